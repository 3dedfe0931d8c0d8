//! How a move is typed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::games::hex::Cell;

const COLUMNS: [&str; 4] = ["{COLUMN}", "{column}", "{column1}", "{column0}"];
const ROWS: [&str; 2] = ["{row}", "{row0}"];

/// A pattern such as `{COLUMN} {row}`. A newline in it starts another line of input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spelling {
    pattern: String,
    /// As on a Go board, the column after H is J.
    pub skips_i: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the move {0:?} needs one of {COLUMNS:?} and one of {ROWS:?}")]
pub struct SpellingError(String);

impl TryFrom<String> for Spelling {
    type Error = SpellingError;

    fn try_from(pattern: String) -> Result<Self, SpellingError> {
        let has_one = |names: &[&str]| names.iter().any(|name| pattern.contains(name));
        match has_one(&COLUMNS) && has_one(&ROWS) {
            true => Ok(Self::new(pattern)),
            false => Err(SpellingError(pattern)),
        }
    }
}

impl From<Spelling> for String {
    fn from(spelling: Spelling) -> Self {
        spelling.pattern
    }
}

impl Spelling {
    fn new(pattern: impl Into<String>) -> Self {
        Self {
            pattern: pattern.into(),
            skips_i: false,
        }
    }

    /// The handout's spelling, then the same without its space or its capital.
    pub fn common() -> [Self; 4] {
        [
            "{COLUMN} {row}",
            "{COLUMN}{row}",
            "{column} {row}",
            "{column}{row}",
        ]
        .map(Self::new)
    }

    pub fn rare() -> Vec<Self> {
        let mut patterns = Vec::new();
        for column in ["{COLUMN}", "{column}"] {
            patterns.extend(["\n", ",", "-"].map(|gap| format!("{column}{gap}{{row}}")));
            patterns.extend([" ", "", "\n", ","].map(|gap| format!("{{row}}{gap}{column}")));
            patterns.extend([" ", ""].map(|gap| format!("{column}{gap}{{row0}}")));
        }
        for (column, row) in [("{column1}", "{row}"), ("{column0}", "{row0}")] {
            for gap in [" ", ",", "\n"] {
                patterns.extend([format!("{row}{gap}{column}"), format!("{column}{gap}{row}")]);
            }
        }
        patterns.into_iter().map(Self::new).collect()
    }

    /// The same, for a program that waits for Enter after each move.
    pub fn with_pause(&self) -> Self {
        Self::new(format!("{}\n", self.pattern))
    }

    /// `text` in place of a move, with the Enter that follows one.
    pub fn instead(&self, text: &str) -> Vec<String> {
        let pause = self.pattern.ends_with('\n').then(String::new);
        std::iter::once(text.to_owned()).chain(pause).collect()
    }

    pub fn has_letters(&self) -> bool {
        self.is_lower_case() || self.pattern.contains("{COLUMN}")
    }

    pub fn is_lower_case(&self) -> bool {
        self.pattern.contains("{column}")
    }

    /// The number of the top row.
    pub fn first_row(&self) -> u8 {
        u8::from(!self.pattern.contains("{row0}"))
    }

    pub fn lines(&self, cell: Cell) -> Vec<String> {
        self.lines_at(cell.column.into(), cell.row.into())
    }

    /// Counted from zero, so -1 lies just off the board.
    pub fn lines_at(&self, column: i16, row: i16) -> Vec<String> {
        let typed = (self.pattern)
            .replace("{COLUMN}", &self.letter(b'A', column))
            .replace("{column}", &self.letter(b'a', column))
            .replace("{column1}", &(column + 1).to_string())
            .replace("{column0}", &column.to_string())
            .replace("{row}", &(row + 1).to_string())
            .replace("{row0}", &row.to_string());
        typed.split('\n').map(String::from).collect()
    }

    pub fn letter(&self, first: u8, column: i16) -> String {
        let skipped = i16::from(self.skips_i && column >= 8);
        char::from((i16::from(first) + column + skipped) as u8).to_string()
    }

    /// The cell as this program's player calls it.
    pub fn name(&self, cell: Cell) -> String {
        self.lines(cell).join(" ").trim_end().to_owned()
    }
}

/// As `grading.toml` takes it.
impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.pattern)
    }
}
