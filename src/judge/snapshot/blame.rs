//! Finds the first turn of a run that a criterion is to answer for.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::compare::{Comparer, TurnComparison, wording};
use super::explain::explain;
use super::page::{Page, Symbol};
use super::runs::Run;
use super::tolerance::{Pattern, Tolerance};
use crate::dialogue::{Stop, Turn};
use crate::judge::Finding;

/// What a criterion answers for. It narrows when criteria that it builds on have failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// Which inputs are refused, and in what words.
    Refusals,
    /// Only the words of a refusal.
    Wording,
}

pub struct Fault {
    pub turn: usize,
    pub finding: Finding,
    /// Another criterion has already lost its points for this.
    pub is_excused: bool,
}

/// The kinds of refusal that a criterion's snapshots hold, and those that the program got right.
#[derive(Default)]
pub struct Evidence {
    expected: BTreeSet<Vec<Symbol>>,
    seen: BTreeSet<Vec<Symbol>>,
}

impl Evidence {
    pub fn is_complete(&self) -> bool {
        !self.expected.is_empty() && self.expected == self.seen
    }
}

pub struct Inquiry<'a> {
    pub tolerance: Tolerance,
    pub refusal: Option<&'a Pattern>,
    pub scope: Scope,
}

impl Inquiry<'_> {
    pub fn first_fault(
        &self,
        expected: &[Turn],
        run: &Run,
        evidence: &mut Evidence,
    ) -> Option<Fault> {
        if self.scope == Scope::Everything && run.turns.starts_with(expected) {
            return None;
        }
        if self.scope != Scope::Everything {
            self.note_refusals(expected, evidence);
        }
        let mut comparer = Comparer::new(&self.tolerance, self.refusal);
        let mut drawing = Drawing::Right;
        for (index, (wanted, got)) in expected.iter().zip(&run.turns).enumerate() {
            let closed = run
                .after_enter
                .filter(|_| index + 1 == run.turns.len() && !self.tolerance.is_exact());
            let comparison = match closed {
                Some(stop) => comparer.compare(wanted, &without_closing_wait(got, stop, wanted)),
                None => comparer.compare(wanted, got),
            };
            let verdict = match self.scope {
                Scope::Everything if comparison.is_match() => Verdict::Fine,
                Scope::Everything => Verdict::Wrong,
                _ => self.judge_refusal(index, &comparison, &mut drawing, evidence),
            };
            if verdict != Verdict::Fine {
                let finding = explain(&run.turns[..=index], wanted.stop, &comparison);
                return Some(Fault {
                    turn: index,
                    finding,
                    is_excused: verdict == Verdict::Excused,
                });
            }
        }
        None
    }

    fn judge_refusal(
        &self,
        index: usize,
        turn: &TurnComparison,
        drawing: &mut Drawing,
        evidence: &mut Evidence,
    ) -> Verdict {
        if index == 0 {
            if turn.shows_another_state {
                *drawing = Drawing::WrongFromTheStart;
            }
            return if turn.stops_alike {
                Verdict::Fine
            } else {
                Verdict::Wrong
            };
        }
        if turn.should_refuse != turn.refuses || !turn.stops_alike {
            let is_about_refusal = turn.should_refuse || turn.refuses;
            let answers =
                is_about_refusal && self.scope == Scope::Refusals && *drawing != Drawing::WentWrong;
            return if answers {
                Verdict::Wrong
            } else {
                Verdict::Excused
            };
        }
        if turn.should_refuse {
            if self.kind_of(&turn.expected) != self.kind_of(&turn.actual) {
                return if *drawing == Drawing::WentWrong {
                    Verdict::Excused
                } else {
                    Verdict::Wrong
                };
            }
            evidence.seen.insert(self.kind_of(&turn.expected));
        } else if turn.shows_another_state && *drawing == Drawing::Right {
            *drawing = Drawing::WentWrong;
        }
        Verdict::Fine
    }

    fn note_refusals(&self, expected: &[Turn], evidence: &mut Evidence) {
        let mut comparer = Comparer::new(&self.tolerance, self.refusal);
        let refusals = expected
            .iter()
            .map(|turn| comparer.compare(turn, turn))
            .filter(|turn| turn.should_refuse);
        evidence
            .expected
            .extend(refusals.map(|turn| self.kind_of(&turn.expected)));
    }

    fn kind_of(&self, page: &Page) -> Vec<Symbol> {
        if self.tolerance.takes_any_refusal() {
            Vec::new()
        } else {
            wording(page)
        }
    }
}

/// The last turn of a program that ends as `stop` once Enter is pressed, less its request for that.
fn without_closing_wait(got: &Turn, stop: Stop, wanted: &Turn) -> Turn {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(?m:^)[^\n]*\b(press|hit|any key)\b[^\n]*\s*\z").expect("it is valid")
    });
    let mut turn = Turn {
        stop,
        ..got.clone()
    };
    if let Some(request) = REQUEST
        .find(&got.output)
        .filter(|_| !REQUEST.is_match(&wanted.output))
    {
        turn.output.truncate(request.start());
    }
    turn
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Fine,
    Wrong,
    Excused,
}

/// Whether the program's output for accepted inputs says that its state is still the snapshot's.
#[derive(PartialEq, Eq)]
enum Drawing {
    Right,
    /// The program shows things its own way, which says nothing about its state.
    WrongFromTheStart,
    /// Its state may have parted from the snapshot's, so later answers prove nothing against it.
    WentWrong,
}
