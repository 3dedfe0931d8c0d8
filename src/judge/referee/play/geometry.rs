//! Measures of a position that the referee's own players and games need.

use std::collections::VecDeque;

use crate::games::hex::{Board, Cell, Player};

const UNREACHED: u8 = 100;

/// How many more stones a player needs, and the empty cells on the shortest ways.
pub struct Route {
    pub missing: u8,
    pub cells: Vec<Cell>,
}

pub fn route(board: &Board, player: Player) -> Route {
    let size = board.size();
    let near = costs_from(board, player, 0);
    let far = costs_from(board, player, size.get() - 1);
    let through: Vec<(Cell, u8)> = (size.cells().zip(near.iter().zip(&far)))
        .filter(|&(cell, _)| board.stone(cell).is_none())
        .map(|(cell, (near, far))| (cell, near + far - 1))
        .collect();
    let missing = (through.iter().map(|&(_, cost)| cost).min()).unwrap_or(UNREACHED);
    let best = through.into_iter().filter(|&(_, cost)| cost == missing);
    Route {
        missing,
        cells: best.map(|(cell, _)| cell).collect(),
    }
}

/// The cells on which `player` would win at once.
pub fn winning_cells(board: &Board, player: Player) -> Vec<Cell> {
    let route = route(board, player);
    match route.missing {
        1 => route.cells,
        _ => Vec::new(),
    }
}

/// For each cell, the empty cells that a chain to it from line `start` must fill.
fn costs_from(board: &Board, player: Player, start: u8) -> Vec<u8> {
    let size = board.size();
    let mut costs = vec![UNREACHED; size.cell_count()];
    let side = size.cells().filter(|&cell| player.progress(cell) == start);
    let mut queue: VecDeque<(Cell, u8)> = side.map(|cell| (cell, 0)).collect();
    while let Some((cell, before)) = queue.pop_front() {
        let cost = match board.stone(cell) {
            None => before + 1,
            Some(owner) if owner == player => before,
            Some(_) => continue,
        };
        let known = &mut costs[size.index(cell).expect("neighbours are on the board")];
        if cost < *known {
            *known = cost;
            queue.extend(cell.neighbours(size).map(|next| (next, cost)));
        }
    }
    costs
}

/// The independent loops in the group on `cell`. A search that tries every path takes time
/// exponential in this number.
pub fn loops(board: &Board, cell: Cell) -> usize {
    let group = board.group(cell);
    let around = group
        .iter()
        .flat_map(|stone| stone.neighbours(board.size()));
    let links = around.filter(|&n| board.stone(n) == board.stone(cell));
    (links.count() / 2 + 1).saturating_sub(group.len())
}

/// Whether even a correct search that tries every path is done with `board` in a moment.
pub fn is_simple(board: &Board) -> bool {
    const MAX_SIDE: u8 = 8;
    const MAX_LOOPS: usize = 10;
    let mut stones = board.size().cells().filter(|&c| board.stone(c).is_some());
    board.size().get() <= MAX_SIDE && stones.all(|cell| loops(board, cell) <= MAX_LOOPS)
}

pub fn with_stone(board: &Board, cell: Cell, player: Player) -> Board {
    let mut after = board.clone();
    after.set(cell, Some(player));
    after
}
