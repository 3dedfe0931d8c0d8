//! Compares a run with its snapshot, one turn after another.

use std::collections::HashMap;

use super::page::{Line, Page, Symbol};
use super::table::first_misplaced;
use super::tolerance::{Pattern, Tolerance};
use crate::dialogue::{Stop, Turn};

/// Where two outputs first differ, as offsets into their pages.
#[derive(Clone, Copy, Debug)]
pub struct Divergence {
    pub expected: usize,
    pub actual: usize,
}

pub struct TurnComparison {
    pub expected: Page,
    pub actual: Page,
    pub divergence: Option<Divergence>,
    pub stops_alike: bool,
    /// Whether the snapshot turns this input down.
    pub should_refuse: bool,
    pub refuses: bool,
    /// Whether the difference is one of state, and not only in the words beside a right figure.
    pub shows_another_state: bool,
}

impl TurnComparison {
    pub fn is_match(&self) -> bool {
        self.divergence.is_none() && self.stops_alike
    }
}

/// What the lines of a refusal say.
pub fn wording(page: &Page) -> Vec<Symbol> {
    let refusals = page.lines.iter().filter(|line| line.is_refusal);
    refusals
        .flat_map(|line| line.symbols.iter().copied())
        .collect()
}

/// Holds what earlier turns of the run have settled.
pub struct Comparer<'a> {
    tolerance: &'a Tolerance,
    refusal: Option<&'a Pattern>,
    after_refusal: bool,
    /// How far the program shifts its figures of each height.
    margins: HashMap<usize, isize>,
    last_figure: Vec<Line>,
    /// The fewest tokens on a line of the snapshot's latest figure.
    fewest_tokens: usize,
}

impl<'a> Comparer<'a> {
    pub fn new(tolerance: &'a Tolerance, refusal: Option<&'a Pattern>) -> Self {
        Self {
            tolerance,
            refusal,
            after_refusal: false,
            margins: HashMap::new(),
            last_figure: Vec::new(),
            fewest_tokens: 0,
        }
    }

    pub fn compare(&mut self, expected_turn: &Turn, actual_turn: &Turn) -> TurnComparison {
        // The opening text may well explain which inputs are invalid.
        let refusal = self.refusal.filter(|_| expected_turn.typed.is_some());
        let should_refuse = refusal.is_some_and(|refusal| refusal.is_match(&expected_turn.output));
        self.after_refusal |= should_refuse;
        let page =
            |turn: &Turn| Page::new(&turn.output, self.tolerance, refusal, self.after_refusal);
        let expected = page(expected_turn);
        let mut actual = if actual_turn.output == expected_turn.output {
            expected.clone()
        } else {
            page(actual_turn)
        };

        let expected_figure = expected.figure();
        let fewest_tokens = expected_figure.iter().map(Line::token_count).min();
        self.fewest_tokens = fewest_tokens.unwrap_or(self.fewest_tokens);
        // `No.` or an echo of the input has no word in it, but is too short to be part of a drawing.
        for line in actual.lines.iter_mut().filter(|line| line.may_show_state()) {
            line.is_figure = line.token_count() >= self.fewest_tokens;
        }
        let figure = actual.figure();
        let draws_nothing_new = self.is_redrawn(&figure);
        // A program that objects and then makes the move has not refused it.
        let refuses =
            actual.refuses() && (draws_nothing_new || should_refuse && !expected_figure.is_empty());
        if !draws_nothing_new {
            self.last_figure = figure;
        } else if should_refuse && expected_figure.is_empty() {
            actual.lines.retain(|line| !line.is_figure);
        }
        let divergence = if should_refuse
            && self.tolerance.takes_any_refusal()
            && self.is_some_refusal(&expected, &actual)
        {
            None
        } else {
            self.diverge(
                &expected.lines,
                &actual.lines,
                (expected.text.len(), actual.text.len()),
            )
            .or_else(|| {
                let row = first_misplaced(&expected.lines, &actual.lines)?;
                Some(Divergence {
                    expected: expected.lines[row].offsets[0],
                    actual: actual.lines[row].offsets[0],
                })
            })
        };
        let shows_another_state = divergence.is_some() && {
            let figure = actual.figure();
            expected_figure.is_empty()
                || !figure.is_empty() && self.diverge(&expected_figure, &figure, (0, 0)).is_some()
        };
        let stops_alike = match (expected_turn.stop, actual_turn.stop) {
            (Stop::Exited(_), Stop::Exited(_)) if !self.tolerance.compares_exit_status() => true,
            (wanted, got) => wanted == got,
        };
        TurnComparison {
            refuses,
            shows_another_state,
            expected,
            actual,
            divergence,
            stops_alike,
            should_refuse,
        }
    }

    /// Showing the unchanged board again after a refusal harms nothing.
    fn is_redrawn(&self, figure: &[Line]) -> bool {
        let same =
            |(new, old): (&Line, &Line)| new.symbols == old.symbols && new.indent == old.indent;
        let shown = self
            .last_figure
            .len()
            .checked_sub(figure.len())
            .map(|start| &self.last_figure[start..]);
        shown.is_some_and(|shown| figure.iter().zip(shown).all(same))
    }

    /// Whether the program says something more than its prompt, and draws nothing new.
    fn is_some_refusal(&mut self, expected: &Page, actual: &Page) -> bool {
        let prose = |page: &Page| {
            page.lines
                .iter()
                .filter(|line| !line.is_figure && !line.is_refusal)
                .count()
        };
        // The exact mode knows no figures, so there only the pattern can tell.
        let objects =
            actual.refuses() || !self.tolerance.is_exact() && prose(actual) > prose(expected);
        objects
            && self
                .diverge(&expected.figure(), &actual.figure(), (0, 0))
                .is_none()
    }

    fn diverge(
        &mut self,
        expected: &[Line],
        actual: &[Line],
        ends: (usize, usize),
    ) -> Option<Divergence> {
        let mut index = 0;
        for block in expected.chunk_by(|above, below| above.is_figure == below.is_figure) {
            for wanted in block {
                let Some(got) = actual.get(index) else {
                    return Some(Divergence {
                        expected: wanted.offsets[0],
                        actual: ends.1,
                    });
                };
                let same = wanted
                    .symbols
                    .iter()
                    .zip(&got.symbols)
                    .take_while(|(a, b)| a == b)
                    .count();
                let shift = got.indent as isize - wanted.indent as isize;
                let is_shifted =
                    wanted.is_figure && *self.margins.entry(block.len()).or_insert(shift) != shift;
                if is_shifted || wanted.symbols != got.symbols {
                    let at = if is_shifted { 0 } else { same };
                    return Some(Divergence {
                        expected: wanted.offsets[at],
                        actual: got.offsets[at],
                    });
                }
                index += 1;
            }
        }
        actual.get(index).map(|extra| Divergence {
            expected: ends.0,
            actual: extra.offsets[0],
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn agree(expected: &str, actual: &str) -> bool {
        let turn = |text: &str| Turn {
            typed: None,
            output: text.into(),
            stop: Stop::Waiting,
        };
        Comparer::new(&Tolerance::default(), None)
            .compare(&turn(expected), &turn(actual))
            .is_match()
    }

    #[test]
    fn spacing_is_free_in_prose_and_fixed_in_figures() {
        assert!(agree(
            "Total: 5\nAgain? ",
            "\n  Total:\t5  \r\n\n\x1b[1mAgain?\x1b[0m\n"
        ));
        assert!(!agree("Total: 5\n", "total: 5\n"));
        assert!(!agree("Board: X X   O O\n", "Board: X   X O O\n"));
        assert!(!agree("  *\n ***\n*****\n", "*\n***\n*****\n"));
    }

    #[test]
    fn a_value_keeps_its_column_at_any_width() {
        let ledger = "Item    Debit   Credit\nRent      500\nWages              900\n";
        assert!(agree(
            ledger,
            "Item\t\tDebit\t\tCredit\nRent\t\t500\nWages\t\t\t\t900\n"
        ));
        assert!(!agree(
            ledger,
            "Item    Debit   Credit\nRent               500\nWages     900\n"
        ));
        assert!(agree(
            "One.  Two.  Three.\nFour.  Five.\n",
            "One. Two. Three.\nFour. Five.\n"
        ));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::default() })]

        #[test]
        fn boards_agree_at_any_margin_only_if_their_squares_do(
            expected in Just(vec!["X", "X", " ", "O", "O"]).prop_shuffle(),
            actual in Just(vec!["X", "X", " ", "O", "O"]).prop_shuffle(),
            margin in " {0,6}",
            tail in " {0,3}",
        ) {
            let wanted = format!(" 1 2 3 4 5\n {} \nYour move: ", expected.join(" "));
            let got = format!("{margin}1 2 3 4 5\n{margin}{}{tail}\nYour move:", actual.join(" "));
            prop_assert_eq!(agree(&wanted, &got), expected == actual);
        }
    }
}
