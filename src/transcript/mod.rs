//! Transcripts: the lines to type, and the snapshot of what a correct program prints.

mod input;
pub mod snapshot;

use crate::dialogue::{Stop, Turn};
pub use input::{decode_text, input_lines};

pub const INPUT_EXTENSION: &str = "txt";
pub const SNAPSHOT_EXTENSION: &str = "snap";

/// A correct program's dialogue.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub name: String,
    /// Never empty.
    pub turns: Vec<Turn>,
}

impl Transcript {
    pub fn ending(&self) -> Stop {
        self.turns.last().map_or(Stop::Waiting, |turn| turn.stop)
    }

    /// Whether these are the lines that were typed, give or take the blanks that editors add.
    pub fn was_recorded_from(&self, lines: &[String]) -> bool {
        let typed = without_blanks(self.turns.iter().filter_map(|turn| turn.typed.as_ref()));
        let lines = without_blanks(lines.iter());
        match self.ending() {
            Stop::Waiting => lines == typed,
            _ => lines.starts_with(&typed),
        }
    }
}

fn without_blanks<'a>(lines: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    lines
        .map(|line| line.trim())
        .filter(|line| !line.is_empty())
        .collect()
}
