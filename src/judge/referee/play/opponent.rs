//! The referee's own players: small, cheap, and the same in every release.

use super::geometry::{route, winning_cells, with_stone};
use super::script::oriented;
use crate::games::hex::{Board, Cell, Player};
use crate::games::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Random,
    /// Fills one straight line, and then plays anywhere.
    LineBuilder,
    /// Extends its shortest path, but wastes every second move.
    PathFinder,
    /// Follows its shortest path, and likes a threat that can be blocked.
    Attacker,
    /// Takes the cells that the computer wants and puts off winning, which crowds the board.
    Spoiler,
}

impl Opponent {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Random => "a player who moves at random",
            Self::LineBuilder => "a player who only builds one straight line",
            Self::PathFinder => "a player who extends a shortest path on every second move",
            Self::Attacker => "a player who follows a shortest path",
            Self::Spoiler => "a player who only gets in the way",
        }
    }

    /// This player's moves as `me`, for one game.
    pub fn moves(self, me: Player, seed: u64) -> impl FnMut(&Board) -> Option<Cell> {
        let mut random = Random::new(seed);
        let mut made = 0;
        move |board| {
            made += 1;
            let side = board.size().get();
            let mut wanted = match self {
                Self::Random => Vec::new(),
                Self::LineBuilder => {
                    // The edges come up often, since a threat there has just one answer.
                    let row = [0, side - 1, side / 2, 1][seed as usize % 4];
                    let line = (0..side).map(|column| oriented(Cell::new(column, row), me));
                    let free = line.filter(|&cell| board.stone(cell).is_none());
                    free.take(1).collect()
                }
                Self::PathFinder if made % 2 == 0 => winning_cells(board, me),
                Self::PathFinder => route(board, me).cells,
                Self::Attacker => attacks(board, me),
                Self::Spoiler => obstacles(board, me),
            };
            if wanted.is_empty() {
                wanted = board.empty_cells().collect();
            }
            wanted.get(random.below(wanted.len())).copied()
        }
    }
}

fn attacks(board: &Board, me: Player) -> Vec<Cell> {
    let route = route(board, me);
    let has_one_answer = |&cell: &Cell| winning_cells(&with_stone(board, cell, me), me).len() == 1;
    let mut threats = route.cells.clone();
    threats.retain(|cell| route.missing == 2 && has_one_answer(cell));
    if threats.is_empty() {
        route.cells
    } else {
        threats
    }
}

fn obstacles(board: &Board, me: Player) -> Vec<Cell> {
    let wins = winning_cells(board, me);
    let theirs = route(board, me.opponent()).cells;
    let touches = |cell: &Cell| {
        (cell.neighbours(board.size())).any(|next| board.stone(next) == Some(me.opponent()))
    };
    let harmless: Vec<Cell> = board.empty_cells().filter(|c| !wins.contains(c)).collect();
    let mut close = harmless.clone();
    close.retain(|cell| theirs.contains(cell) && touches(cell));
    if close.is_empty() { harmless } else { close }
}
