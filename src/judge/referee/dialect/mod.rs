//! How one program talks: its set-up answers, its move spelling and its board.

mod drawing;
mod layout;
#[cfg(test)]
mod layout_tests;
mod setup;
mod spelling;
pub mod words;

use std::collections::BTreeSet;
use std::time::Duration;

pub use drawing::Drawing;
pub use layout::{Layout, Screen};
pub use setup::Setup;
pub use spelling::Spelling;

use crate::games::hex::{Player, Size};
use crate::judge::Finding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    TwoPlayers,
    Computer,
}

/// How to play one kind of game. Throughout the referee, `Player::X` is whoever joins left to
/// right, and `layout` knows that player's mark.
#[derive(Clone, Debug)]
pub struct Mode {
    pub kind: Kind,
    pub setup: Setup,
    pub spelling: Spelling,
    pub layout: Layout,
    /// A size that is known to work.
    pub size: Size,
    /// Whose move is typed first.
    pub first: Player,
    pub computer_opens: bool,
    /// A stone may show only on a later board.
    pub draws_late: bool,
    /// Capitals appear before the game is over.
    pub early_capitals: bool,
    /// The shapes of the lines that come with an ordinary move.
    pub ordinary: BTreeSet<String>,
    /// The line that tells the first and the second typist apart, if any does.
    pub prompts: [String; 2],
    /// The CPU time of the slowest move seen while learning.
    pub pace: Duration,
    /// Even the plainest move is dear, as when each one starts another program to clear the screen.
    pub is_costly: bool,
}

impl Mode {
    /// The same mode, had the two marks each other's sides.
    pub fn with_sides_exchanged(&self) -> Self {
        let mut mode = self.clone();
        mode.layout.marks.reverse();
        mode.first = self.first.opponent();
        mode
    }

    pub fn mark(&self, player: Player) -> char {
        self.layout.mark(player)
    }
}

impl Kind {
    pub fn describe(self) -> &'static str {
        match self {
            Self::TwoPlayers => "two-player game",
            Self::Computer => "game against the computer",
        }
    }
}

/// What came of looking for one kind of game.
#[derive(Clone, Debug)]
pub enum Offer {
    Playable(Box<Mode>),
    /// It is on the menu, and fails before a move of each side is made.
    Broken(Finding),
    Missing(Finding),
}

impl Offer {
    pub fn mode(&self) -> Option<&Mode> {
        match self {
            Self::Playable(mode) => Some(mode),
            _ => None,
        }
    }
}

/// At least one of the two games is playable.
#[derive(Clone, Debug)]
pub struct Dialect {
    pub two_players: Offer,
    pub computer: Offer,
}

impl Dialect {
    pub fn modes(&self) -> impl Iterator<Item = &Mode> {
        [&self.two_players, &self.computer]
            .into_iter()
            .filter_map(Offer::mode)
    }

    /// The game in which the referee controls most.
    pub fn main(&self) -> &Mode {
        self.modes().next().expect("one game is playable")
    }
}
