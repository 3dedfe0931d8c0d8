//! The two players and the sides that each must join.

use std::fmt;

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Joins left to right.
    X,
    /// Joins top to bottom.
    O,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub fn mark(self) -> char {
        match self {
            Self::X => 'x',
            Self::O => 'o',
        }
    }

    /// How many steps `cell` lies from this player's first side (the left, or the top).
    pub fn progress(self, cell: Cell) -> u8 {
        match self {
            Self::X => cell.column,
            Self::O => cell.row,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mark())
    }
}
