//! Judges a program by replaying transcripts and comparing with their snapshots.

mod blame;
mod compare;
mod explain;
mod page;
mod runs;
mod table;
mod tolerance;

use std::collections::BTreeMap;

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
    let criteria = assignment.rubric.criteria.iter();
    let criteria = criteria.filter(|criterion| criterion.is_by_snapshot());
    let counts = |transcript: &&Transcript| {
        (criteria.clone()).any(|criterion| assignment.counts_for(criterion, &transcript.name))
    };
    let transcripts: Vec<_> = assignment.transcripts.iter().filter(counts).collect();
    let mut judge = Judge {
        assignment,
        runs: Runs::new(program, &transcripts)?,
        rulings: BTreeMap::new(),
    };
    for criterion in criteria {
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
            let ruling = self.rule(criterion, scope)?;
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

    fn rule(&mut self, criterion: &Criterion, scope: Scope) -> Result<Ruling, RunError> {
        let assignment = self.assignment;
        let transcripts: Vec<_> = assignment
            .transcripts
            .iter()
            .filter(|transcript| assignment.counts_for(criterion, &transcript.name))
            .collect();
        let mut evidence = Evidence::default();
        let mut cases: Vec<Case> = Vec::new();
        for transcript in &transcripts {
            let has_failed = !criterion.partial && cases.iter().any(|case| !case.fault.is_excused);
            if has_failed && cases.iter().any(|case| !case.is_cheap_to_repeat) {
                break;
            }
            let Some(run) = self.runs.of(transcript)? else {
                if has_failed {
                    break;
                }
                return Ok(Ruling::unknown(Finding::new(
                    "The program is so slow that it used up its total time before every transcript was tried.",
                )));
            };
            let inquiry = self.inquiry(criterion, transcript, scope);
            if let Some(fault) = inquiry.first_fault(&transcript.turns, &run, &mut evidence) {
                let essential = without_refusals(&transcript.turns[..=fault.turn], inquiry.refusal);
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
