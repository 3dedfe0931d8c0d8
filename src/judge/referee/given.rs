//! What an instructor may tell the referee about one submission.

use serde::{Deserialize, Serialize};

/// Every part is optional. What is given is tried first, and the rest is learned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GivenDialect {
    /// The lines that start a two-player game, such as `["{size}", "1"]`.
    pub two_players: Option<Vec<String>>,
    /// The lines that start a game against the computer.
    pub computer: Option<Vec<String>>,
    /// How a move is typed, such as `{COLUMN} {row}`.
    pub r#move: Option<String>,
}
