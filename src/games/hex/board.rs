//! A Hex board: stones on cells, and which of them join a player's two sides.

use std::collections::VecDeque;

use super::{Cell, Player, Size};

/// Any arrangement of stones, whether or not a game could reach it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    stones: Vec<Option<Player>>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            stones: vec![None; size.cell_count()],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on `cell`. A cell off the board holds none.
    pub fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones[self.size.index(cell)?]
    }

    /// Puts a stone on `cell`, or clears it.
    ///
    /// # Panics
    /// If `cell` is off the board.
    pub fn set(&mut self, cell: Cell, stone: Option<Player>) {
        let index = self.index(cell);
        self.stones[index] = stone;
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.stone(cell).is_none())
    }

    pub fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.winning_path(player).is_some())
    }

    /// One shortest chain of `player`'s stones, from their first side to their second.
    pub fn winning_path(&self, player: Player) -> Option<Vec<Cell>> {
        let first_side = self.size.cells().filter(|&cell| player.progress(cell) == 0);
        let search = self.search(player, first_side);
        let end = search
            .reached
            .iter()
            .find(|&&cell| player.progress(cell) + 1 == self.size.get())?;
        let mut path: Vec<Cell> =
            std::iter::successors(Some(*end), |&cell| search.came_from[self.index(cell)]).collect();
        path.reverse();
        Some(path)
    }

    /// The stones connected to the one on `cell`, itself included.
    pub fn group(&self, cell: Cell) -> Vec<Cell> {
        self.stone(cell)
            .map(|player| self.search(player, [cell]).reached)
            .unwrap_or_default()
    }

    fn search(&self, player: Player, starts: impl IntoIterator<Item = Cell>) -> Search {
        let mut unseen: Vec<bool> = self.stones.iter().map(|&s| s == Some(player)).collect();
        let mut search = Search {
            reached: Vec::new(),
            came_from: vec![None; self.stones.len()],
        };
        let mut queue: VecDeque<_> = starts.into_iter().map(|cell| (cell, None)).collect();
        while let Some((cell, from)) = queue.pop_front() {
            if std::mem::take(&mut unseen[self.index(cell)]) {
                search.reached.push(cell);
                search.came_from[self.index(cell)] = from;
                queue.extend(cell.neighbours(self.size).map(|next| (next, Some(cell))));
            }
        }
        search
    }

    fn index(&self, cell: Cell) -> usize {
        self.size.index(cell).expect("the cell is on the board")
    }
}

/// A breadth-first search over one player's stones.
struct Search {
    /// Nearest first.
    reached: Vec<Cell>,
    came_from: Vec<Option<Cell>>,
}
