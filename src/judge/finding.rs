//! One fault in a submission, with its proof. All text here is already safe to print.

use serde::{Deserialize, Serialize};

use crate::dialogue::Turn;
use crate::dialogue::screen::{printable, visible};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    /// A sentence or two for a first-year student.
    pub summary: String,
    /// The lines to type, from the program's start, to see the fault. `None` for a fault in the source.
    pub typed: Option<Vec<String>>,
    /// The end of the dialogue that shows the fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dialogue: Vec<Exchange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex_board: Option<HexDiagram>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The shell command that shows the fault again. Scoring fills it in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

impl Finding {
    pub fn new(summary: impl Into<String>) -> Self {
        Self {
            summary: summary.into(),
            ..Self::default()
        }
    }

    /// A fault that shows in the last of `turns`.
    pub fn in_dialogue(summary: impl Into<String>, turns: &[Turn]) -> Self {
        const TURNS_SHOWN: usize = 12;
        let shown = &turns[turns.len().saturating_sub(TURNS_SHOWN)..];
        Self {
            typed: Some(turns.iter().filter_map(|turn| turn.typed.clone()).collect()),
            dialogue: shown.iter().map(Exchange::from).collect(),
            ..Self::new(summary)
        }
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

/// A turn, as a report shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub typed: Option<String>,
    pub output: String,
}

impl From<&Turn> for Exchange {
    fn from(turn: &Turn) -> Self {
        Self {
            typed: turn.typed.as_ref().map(|line| printable(line.as_bytes())),
            output: shortened(&printable(&visible(&turn.output))),
        }
    }
}

/// The start of `text`, small enough for a report even if the program flooded.
pub fn shortened(text: &str) -> String {
    const MAX_LINES: usize = 60;
    const MAX_BYTES: usize = 4000;
    let lines: usize = text
        .split_inclusive('\n')
        .take(MAX_LINES)
        .map(str::len)
        .sum();
    let (kept, rest) = text.split_at(text.floor_char_boundary(lines.min(MAX_BYTES)));
    let kept = printable(kept.as_bytes());
    match rest {
        "" => kept,
        _ => format!("{kept}[... more output left out]\n"),
    }
}

/// Expected and actual output, each cut at the first difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub expected: Excerpt,
    pub actual: Excerpt,
}

/// Reads as `before`, `marked`, `after`. `marked` is empty where something is missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub before: String,
    pub marked: String,
    pub after: String,
}

/// A Hex position, as the submission's own board is oriented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexDiagram {
    /// Top row first, one character a cell: `.`, `x` or `o`.
    pub rows: Vec<String>,
    /// The cells at fault or the winning path, as (column, row) from zero.
    pub marked: Vec<(u8, u8)>,
    /// The mark that joins left to right.
    pub left_to_right: char,
    pub caption: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
}
