//! The easy level: no look-ahead, only a few boards filled at random.

use crate::games::hex::{Board, Cell, Player};
use crate::games::random::Random;

const PLAYOUTS: u32 = 200;

/// The cell whose owner most often wins when the board is filled at random.
pub fn best_cell(board: &Board, player: Player, seed: u64) -> Option<Cell> {
    let mut random = Random::new(seed);
    let empty: Vec<Cell> = board.empty_cells().collect();
    let mut order: Vec<usize> = (0..empty.len()).collect();
    let mut scores = vec![0; empty.len()];
    let mut filled = board.clone();
    for _ in 0..PLAYOUTS {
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
