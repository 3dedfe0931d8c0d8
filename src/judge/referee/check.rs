//! The criteria that the referee judges by play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    BoardSize,
    Modes,
    Board,
    MoveFormat,
    IllegalMoves,
    BadInput,
    WinDetection,
    Result,
    ComputerLegal,
    ComputerAnnounced,
    ComputerSmart,
}

impl Check {
    pub const ALL: [Self; 11] = [
        Self::BoardSize,
        Self::Modes,
        Self::Board,
        Self::MoveFormat,
        Self::IllegalMoves,
        Self::BadInput,
        Self::WinDetection,
        Self::Result,
        Self::ComputerLegal,
        Self::ComputerAnnounced,
        Self::ComputerSmart,
    ];
}
