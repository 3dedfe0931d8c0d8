//! What an instructor may tell the referee about one submission.

use serde::{Deserialize, Serialize};

use super::dialect::{Setup, Spelling};

/// Every part is optional. What is given is tried first, and the rest is learned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GivenDialect {
    /// The lines that start a two-player game, such as `["{size}", "1"]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) two_players: Option<Setup>,
    /// The lines that start a game against the computer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) computer: Option<Setup>,
    /// How a move is typed, such as `{COLUMN} {row}`.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(super) spelling: Option<Spelling>,
    /// What the board shows in an empty cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) empty: Option<char>,
    /// The mark that joins left to right, then the mark that joins top to bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) marks: Option<[char; 2]>,
}
