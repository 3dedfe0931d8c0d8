//! An exact solver.

use super::{Move, Position, Reading};

/// A shortest list of moves that solves the puzzle, or `None` if no list does.
pub fn solve(position: Position, reading: Reading) -> Option<Vec<Move>> {
    if position == Position::SOLVED {
        return Some(Vec::new());
    }
    // Coins only go forward, so no position repeats and the whole tree is small.
    position
        .successors(reading)
        .filter_map(|(step, next)| Some([vec![step], solve(next, reading)?].concat()))
        .min_by_key(Vec::len)
}
