//! Reads the cell that a program names in its messages.

use crate::games::hex::Cell;
use crate::judge::referee::dialect::{Mode, words};

/// Parts the tokens of one line from those of the next.
const LINE_END: &str = "\n";

/// The words of one turn's messages.
pub struct Announcement {
    tokens: Vec<String>,
    is_wordy: bool,
}

impl Announcement {
    /// For finding out which cell is named, where a stray letter and number must not pass for one.
    pub fn terse(line: &str) -> Self {
        Self {
            tokens: words::tokens(line),
            is_wordy: false,
        }
    }

    /// For checking a known cell, whose two halves may be a sentence or a line apart.
    pub fn wordy<'a>(lines: impl Iterator<Item = &'a String>) -> Self {
        let ended = |line: &String| words::tokens(line).into_iter().chain([LINE_END.into()]);
        Self {
            tokens: lines.flat_map(ended).collect(),
            is_wordy: true,
        }
    }

    /// Whether it gives the letter and number of `cell`, as in `C4`, `4c` or `column C, row 4`.
    pub fn names(&self, cell: Cell, mode: &Mode) -> bool {
        let letter = mode.spelling.letter(b'a', cell.column.into());
        let number = (cell.row + mode.spelling.first_row()).to_string();
        // In `Player 2 takes D 5` the letter has a number of its own.
        let is_free = |at: usize| !self.tokens.get(at + 1).is_some_and(|t| words::is_number(t));
        self.has_pair(&letter, &number) || self.pairs(&number, &letter).any(is_free)
    }

    pub fn has_pair(&self, first: &str, second: &str) -> bool {
        self.pairs(first, second).next().is_some()
    }

    /// The places where `second` follows `first` with only words between.
    fn pairs(&self, first: &str, second: &str) -> impl Iterator<Item = usize> {
        // Between two numbers a letter is a label, as in `x: 3, y: 4`.
        let are_numbers = words::is_number(first) && words::is_number(second);
        let counts = move |&at: &usize| {
            let token = self.tokens[at].as_str();
            token == second || words::is_number(token) || (!are_numbers && self.is_column(token))
        };
        (self.tokens.iter().enumerate()).filter_map(move |(index, token)| {
            let reach = match token == first {
                true if self.is_wordy => 12,
                true => 3,
                // A missing space may glue the letter to the word before.
                false => usize::from(words::is_letter(first) && token.ends_with(first)),
            };
            let next = (index + 1..self.tokens.len()).take(reach).find(counts)?;
            (self.tokens[next] == second).then_some(next)
        })
    }

    /// In a sentence, `a`, `I` and the end of `computer's` are words.
    fn is_column(&self, token: &str) -> bool {
        words::is_letter(token) && (!self.is_wordy || "bcdefghjklm".contains(token))
    }
}
