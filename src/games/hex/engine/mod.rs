//! The computer player. A move depends on the position, the level and the seed, and on nothing else.

use super::{Board, Cell, Player};
use crate::games::random::Random;

/// How strongly the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Level {
    /// A beginner can beat it
    Easy,
    /// Answers at once and punishes loose play
    #[default]
    Medium,
    /// Thinks for a moment
    Hard,
    /// Thinks for up to a second
    Max,
}

/// The computer's move for `player`, or `None` on a full board.
pub fn choose_move(board: &Board, player: Player, level: Level, seed: u64) -> Option<Cell> {
    let playouts = match level {
        Level::Easy => 200,
        Level::Medium => 600,
        Level::Hard => 5_000,
        Level::Max => 30_000,
    };
    winning_cell(board, player)
        .or_else(|| winning_cell(board, player.opponent()))
        .or_else(|| best_by_playouts(board, player, playouts, seed))
}

fn winning_cell(board: &Board, player: Player) -> Option<Cell> {
    board.empty_cells().find(|&cell| {
        let mut after = board.clone();
        after.set(cell, Some(player));
        after.winning_path(player).is_some()
    })
}

/// The cell whose owner most often wins when the board is filled at random.
fn best_by_playouts(board: &Board, player: Player, playouts: u32, seed: u64) -> Option<Cell> {
    let mut random = Random::new(seed);
    let empty: Vec<Cell> = board.empty_cells().collect();
    let mut order: Vec<usize> = (0..empty.len()).collect();
    let mut scores = vec![0; empty.len()];
    let mut filled = board.clone();
    for _ in 0..playouts {
        random.shuffle(&mut order);
        let owners = || [player, player.opponent()].into_iter().cycle();
        for (&index, owner) in order.iter().zip(owners()) {
            filled.set(empty[index], Some(owner));
        }
        let winner = filled.winner();
        for (&index, owner) in order.iter().zip(owners()) {
            scores[index] += u32::from(Some(owner) == winner);
        }
    }
    let best = (0..empty.len()).max_by_key(|&index| scores[index])?;
    Some(empty[best])
}
