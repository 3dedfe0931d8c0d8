//! Seeded two-player games, for the faults that no transcript foresees.

use super::geometry::loops;
use super::script::{Script, oriented};
use crate::games::hex::{Board, Cell, Player, Size};
use crate::games::random::Random;

/// Keeps a correct search that tries every path quick, so that slowness cannot hide or fake a fault.
const MAX_LOOPS: usize = 7;

/// Both players put stones anywhere until one wins.
pub fn scattered(size: Size, first: Player, random: &mut Random) -> Script {
    let mut board = Board::new(size);
    let mut free: Vec<Cell> = size.cells().collect();
    let mut moves = Vec::new();
    let mut mover = first;
    random.shuffle(&mut free);
    // The board is never filled, since some programs then stop for that reason alone.
    while free.len() > 2 {
        let Some(index) = free.iter().position(|&cell| fits(&mut board, cell, mover)) else {
            break;
        };
        moves.push(free.remove(index));
        mover = mover.opponent();
        if board.winning_path(mover.opponent()).is_some() {
            break;
        }
    }
    Script::of(&board, &moves, mover.opponent())
}

/// A branching chain that creeps from side to side, played in any order.
pub fn creeping(size: Size, hero: Player, random: &mut Random) -> Script {
    let mut board = Board::new(size);
    let start = oriented(Cell::new(0, random.below(size.get().into()) as u8), hero);
    board.set(start, Some(hero));
    let mut stones = vec![start];
    for _ in 0..size.cell_count() * 20 {
        let from = match random.below(5) {
            0 => stones[random.below(stones.len())],
            _ => stones[stones.len() - 1],
        };
        let around: Vec<Cell> = from.neighbours(size).collect();
        let cell = around[random.below(around.len())];
        let touches = cell.neighbours(size).filter(|&n| board.stone(n).is_some());
        let is_back = hero.progress(cell) < hero.progress(from);
        if board.stone(cell).is_some() || touches.count() > 1 || (is_back && random.below(2) == 0) {
            continue;
        }
        board.set(cell, Some(hero));
        stones.push(cell);
        if hero.progress(cell) + 1 == size.get() || stones.len() * 5 >= size.cell_count() * 2 {
            break;
        }
    }
    random.shuffle(&mut stones);
    Script {
        size,
        hero,
        stones,
        others: Vec::new(),
    }
}

/// Puts a stone on `cell` unless its group would have too many loops.
fn fits(board: &mut Board, cell: Cell, player: Player) -> bool {
    board.set(cell, Some(player));
    let fits = loops(board, cell) <= MAX_LOOPS;
    board.set(cell, fits.then_some(player));
    fits
}
