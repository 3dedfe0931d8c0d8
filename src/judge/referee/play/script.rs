//! Two-player games that are fixed before they are played.

use crate::games::hex::{Board, Cell, Player, Size};

/// A game told from the side of the player under test, who moves last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub size: Size,
    pub hero: Player,
    pub stones: Vec<Cell>,
    /// The other player's moves. Too many are cut, and too few are made up with harmless ones.
    pub others: Vec<Cell>,
}

impl Script {
    /// The game in which `hero` made the last of `moves`, or would have.
    pub fn of(board: &Board, moves: &[Cell], hero: Player) -> Self {
        let (stones, others) = (moves.iter()).partition(|&&cell| board.stone(cell) == Some(hero));
        Self {
            size: board.size(),
            hero,
            stones,
            others,
        }
    }

    /// A straight line for `hero` through the middle.
    pub fn line(size: Size, hero: Player) -> Self {
        let across = (0..size.get()).map(|column| Cell::new(column, size.get() / 2));
        Self {
            size,
            hero,
            stones: across.map(|cell| oriented(cell, hero)).collect(),
            others: Vec::new(),
        }
    }

    /// Both players' moves in turn. It stops early if the other player runs out of cells.
    pub fn moves(&self, first: Player) -> Vec<Cell> {
        let other = self.hero.opponent();
        // Harmless stones never reach their far side, and touch each other as late as they can.
        let mut spare: Vec<Cell> = (self.size.cells())
            .filter(|&cell| other.progress(cell) + 1 < self.size.get())
            .filter(|cell| !self.stones.contains(cell) && !self.others.contains(cell))
            .collect();
        spare.sort_by_key(|&cell| (other.progress(cell) == 0, (cell.column + 2 * cell.row) % 3));
        let mut replies = self.others.iter().copied().chain(spare);
        let mut moves = Vec::new();
        for (index, &stone) in self.stones.iter().enumerate() {
            if index > 0 || first == other {
                let Some(reply) = replies.next() else { break };
                moves.push(reply);
            }
            moves.push(stone);
        }
        moves
    }
}

/// A cell of a left-to-right shape, turned to suit `player`.
pub fn oriented(cell: Cell, player: Player) -> Cell {
    match player {
        Player::X => cell,
        Player::O => cell.transposed(),
    }
}
