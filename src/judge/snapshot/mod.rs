//! Judges a program by replaying transcripts and comparing with their snapshots.

mod blame;
mod compare;
mod explain;
mod page;
mod runs;
mod table;
mod tolerance;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Finding, Ruling};
use crate::assignment::{Assignment, Criterion, matches};
use crate::dialogue::{Program, RunError, Turn};
use crate::transcript::Transcript;
use blame::{Evidence, Fault, Inquiry, Scope};
use runs::Runs;
pub use tolerance::{Pattern, Tolerance};

/// How many failed transcripts are shown for a criterion that gives partial credit.
const FINDINGS_SHOWN: usize = 3;

/// A ruling for each criterion that is judged by transcripts.
pub fn judge(
    program: &Program,
    assignment: &Assignment,
) -> Result<BTreeMap<String, Ruling>, RunError> {
    let is_graded = |transcript: &&Transcript| assignment.is_graded(&transcript.name);
    let transcripts: Vec<_> = assignment.transcripts.iter().filter(is_graded).collect();
    let mut judge = Judge {
        assignment,
        runs: Runs::new(program, &transcripts)?,
        rulings: BTreeMap::new(),
    };
    let criteria = assignment.rubric.criteria.iter();
    for criterion in criteria.filter(|criterion| criterion.is_by_snapshot()) {
        judge.passes(criterion)?;
    }
    Ok(judge.rulings)
}

struct Judge<'a> {
    assignment: &'a Assignment,
    runs: Runs<'a>,
    rulings: BTreeMap<String, Ruling>,
}

/// A fault, and where it was met.
struct Case<'a> {
    fault: Fault,
    /// The snapshot up to the fault, less the earlier inputs that it refuses.
    essential: Vec<Turn>,
    inquiry: Inquiry<'a>,
    is_cheap_to_repeat: bool,
}

impl<'a> Judge<'a> {
    fn passes(&mut self, criterion: &Criterion) -> Result<bool, RunError> {
        if !self.rulings.contains_key(criterion.id()) {
            let scope = self.scope_of(criterion)?;
            let deferred = self.refusals_deferred_by(criterion)?;
            let ruling = self.rule(criterion, scope, &deferred)?;
            self.rulings.insert(criterion.id().to_owned(), ruling);
        }
        Ok(self.rulings[criterion.id()].is_pass())
    }

    fn scope_of(&mut self, criterion: &Criterion) -> Result<Scope, RunError> {
        let mut scope = Scope::Everything;
        for base in criterion
            .builds_on
            .iter()
            .filter_map(|id| self.assignment.criterion(id.get_ref()))
        {
            if !self.passes(base)? && scope != Scope::Wording {
                // A base that builds on others has answered for which inputs are refused.
                scope = if base.builds_on.is_empty() {
                    Scope::Refusals
                } else {
                    Scope::Wording
                };
            }
        }
        Ok(scope)
    }

    /// The refusals in the transcripts of the failed criteria that this one defers to.
    fn refusals_deferred_by(
        &mut self,
        criterion: &Criterion,
    ) -> Result<BTreeSet<&'a [u8]>, RunError> {
        let assignment = self.assignment;
        let mut deferred = BTreeSet::new();
        for other in
            (criterion.defers_to.iter()).filter_map(|id| assignment.criterion(id.get_ref()))
        {
            if !self.passes(other)? {
                let transcripts = self.transcripts_of(other).into_iter();
                let turns = transcripts.flat_map(|transcript| &transcript.turns);
                deferred.extend(turns.filter_map(|turn| self.refusal_in(turn)));
            }
        }
        Ok(deferred)
    }

    fn refusal_in<'t>(&self, turn: &'t Turn) -> Option<&'t [u8]> {
        let refusal = turn
            .typed
            .as_ref()
            .and(self.assignment.rubric.refusal.as_ref())?;
        (turn.output.split(|&byte| byte == b'\n')).find(|line| refusal.is_match(line))
    }

    fn transcripts_of(&self, criterion: &Criterion) -> Vec<&'a Transcript> {
        let all = self.assignment.transcripts.iter();
        all.filter(|transcript| self.assignment.counts_for(criterion, &transcript.name))
            .collect()
    }

    fn rule(
        &mut self,
        criterion: &Criterion,
        scope: Scope,
        deferred: &BTreeSet<&[u8]>,
    ) -> Result<Ruling, RunError> {
        let transcripts = self.transcripts_of(criterion);
        let mut evidence = Evidence::default();
        let mut cases: Vec<Case> = Vec::new();
        for transcript in &transcripts {
            let has_failed = !criterion.partial && cases.iter().any(|case| !case.fault.is_excused);
            if has_failed && cases.iter().any(|case| !case.is_cheap_to_repeat) {
                break;
            }
            let is_deferred = |turn: &Turn| {
                self.refusal_in(turn)
                    .is_some_and(|words| deferred.contains(words))
            };
            let mut inquiry = self.inquiry(criterion, transcript, scope);
            let mut turns = Cow::from(&transcript.turns);
            let run = if !deferred.is_empty() && turns.iter().any(is_deferred) {
                turns.to_mut().retain(|turn| !is_deferred(turn));
                inquiry.tolerance = inquiry.tolerance.after_a_refusal();
                self.runs.replay(&turns)?
            } else {
                self.runs.of(transcript)?
            };
            let Some(run) = run else {
                if has_failed {
                    break;
                }
                return Ok(Ruling::unknown(Finding::new(
                    "The program is so slow that it used up its total time before every transcript was tried.",
                )));
            };
            if let Some(fault) = inquiry.first_fault(&turns, &run, &mut evidence) {
                let essential = without_refusals(&turns[..=fault.turn], inquiry.refusal);
                cases.push(Case {
                    fault,
                    essential,
                    inquiry,
                    is_cheap_to_repeat: !run.hit_a_limit(),
                });
            }
        }
        // Excuses hold only for a program that has shown each kind of refusal at least once.
        if evidence.is_complete()
            || cases.iter().any(|case| !case.fault.is_excused) && !criterion.partial
        {
            cases.retain(|case| !case.fault.is_excused);
        }
        if cases.is_empty() {
            return Ok(Ruling::passed());
        }
        let credit = if criterion.partial {
            1.0 - cases.len() as f64 / transcripts.len() as f64
        } else {
            0.0
        };
        cases.sort_by_key(|case| case.essential.len());
        cases.dedup_by(|later, earlier| later.fault.finding == earlier.fault.finding);
        cases.truncate(if criterion.partial { FINDINGS_SHOWN } else { 1 });
        let findings = cases
            .into_iter()
            .map(|case| self.shortest(case))
            .collect::<Result<_, _>>()?;
        Ok(Ruling::partial(credit, findings))
    }

    fn inquiry(&self, criterion: &Criterion, transcript: &Transcript, scope: Scope) -> Inquiry<'a> {
        let rubric = &self.assignment.rubric;
        let for_transcript = rubric
            .tolerance_for
            .iter()
            .filter(|(pattern, _)| matches(pattern, &transcript.name));
        let layers = criterion
            .tolerance
            .iter()
            .chain(for_transcript.map(|(_, tolerance)| tolerance));
        Inquiry {
            tolerance: layers.fold(rubric.tolerance.clone(), |below, layer| below.with(layer)),
            refusal: rubric.refusal.as_ref(),
            scope,
        }
    }

    /// Refused inputs should change nothing, so the fault is tried again without them.
    fn shortest(&mut self, case: Case) -> Result<Finding, RunError> {
        let Case {
            fault,
            essential,
            inquiry,
            is_cheap_to_repeat,
        } = case;
        if essential.len() <= fault.turn
            && is_cheap_to_repeat
            && let Some(run) = self.runs.replay(&essential)?
            && let Some(again) = inquiry.first_fault(&essential, &run, &mut Evidence::default())
            && again.finding.summary == fault.finding.summary
        {
            return Ok(again.finding);
        }
        Ok(fault.finding)
    }
}

fn without_refusals(turns: &[Turn], refusal: Option<&Pattern>) -> Vec<Turn> {
    let is_kept = |&(index, turn): &(usize, &Turn)| {
        index == 0
            || index + 1 == turns.len()
            || !refusal.is_some_and(|refusal| refusal.is_match(&turn.output))
    };
    turns
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(|(_, turn)| turn.clone())
        .collect()
}
