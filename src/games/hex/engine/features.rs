//! The network's input: what the connection search knows about each cell.
//!
//! The board is always shown with the player to move joining left to right.

use super::connections::Connections;
use super::distance::{Routes, Steps};
use super::graph::{Carrier, Vertex, only};
use super::points::{Points, point_of};
use super::position::Position;
use super::reach::Reach;
use crate::games::hex::{Cell, Player, Size};

/// Facts that come in twos, one for each side, and change places when the board is turned round.
const PAIRED_SLOTS: usize = 16;
pub const SLOTS: usize = PAIRED_SLOTS + 15;
/// Each slot holds a number below this.
pub const SLOT_VALUES: usize = 16;
/// The value of a player's slots on a cell that is not theirs to use.
const BLOCKED: u8 = SLOT_VALUES as u8 - 1;
/// In the last slot, an empty cell where a move loses. Lower values are candidates, higher stones.
const NEEDLESS: u8 = 2;

#[derive(Clone)]
pub struct Features {
    pub size: Size,
    /// Row by row.
    pub cells: Vec<[u8; SLOTS]>,
}

/// Where the network sees `cell` when `to_move` is to move.
pub fn index_in_view(size: Size, to_move: Player, cell: Cell) -> usize {
    let row = usize::from(to_move.opponent().progress(cell));
    row * usize::from(size.get()) + usize::from(to_move.progress(cell))
}

impl Features {
    /// `players` holds the analysis for the player to move, then for the opponent.
    pub fn new(position: &Position, players: [&Connections; 2], candidates: Points) -> Self {
        let Position { size, to_move, .. } = *position;
        let mut cells = vec![[BLOCKED; SLOTS]; size.cell_count()];
        for cell in size.cells() {
            let point = point_of(cell);
            cells[index_in_view(size, to_move, cell)][SLOTS - 1] = if candidates.contains(point) {
                u8::from(candidates != position.empty)
            } else if position.empty.contains(point) {
                NEEDLESS
            } else {
                NEEDLESS + 1 + u8::from(position.held(to_move).contains(point))
            };
        }
        for (turn, player) in [to_move, to_move.opponent()].into_iter().enumerate() {
            let Connections {
                graph, from_side, ..
            } = players[turn];
            let plain = Steps::adjacent(graph).distances(Routes::Two);
            let linked = Steps::linked(graph, from_side);
            let measures = [
                plain,
                linked.distances(Routes::Two),
                linked.distances(Routes::One),
            ];
            let stakes = stakes(players[turn]);
            for cell in size.cells() {
                let slots = &mut cells[index_in_view(size, to_move, cell)];
                let (paired, single) = slots.split_at_mut(PAIRED_SLOTS);
                let (paired, single) = (&mut paired[8 * turn..], &mut single[7 * turn..]);
                paired[0] = player.progress(cell).min(5);
                paired[1] = (size.get() - 1 - player.progress(cell)).min(5);
                for (slot, measure) in single.iter_mut().zip(&measures) {
                    *slot = measure.best.min(BLOCKED);
                }
                let Some(vertex) = graph.vertex_at(point_of(cell)) else {
                    continue;
                };
                for side in 0..2 {
                    paired[2 + side] = grade(&from_side[side], vertex);
                    paired[4 + side] = measures[0].from_side[side][usize::from(vertex)].min(12);
                    paired[6 + side] = measures[1].from_side[side][usize::from(vertex)].min(8);
                }
                for (slot, measure) in single[3..].iter_mut().zip(&measures) {
                    *slot = measure.detour(vertex).min(7);
                }
                single[6] = (stakes.iter()).fold(0, |bits, stake| {
                    bits << 1 | u8::from(stake & only(vertex) != 0)
                });
            }
        }
        Self { size, cells }
    }

    /// Whether a move in the cell at `index` is not yet proved to lose.
    pub fn is_candidate(&self, index: usize) -> bool {
        self.cells[index][SLOTS - 1] < NEEDLESS
    }

    /// The same position turned half way round, which reverses the order of the cells.
    pub fn rotate(&mut self) {
        self.cells.reverse();
        for slots in &mut self.cells {
            for pair in slots[..PAIRED_SLOTS].chunks_exact_mut(2) {
                pair.swap(0, 1);
            }
        }
    }
}

/// How firmly `vertex` is connected to a side, by the kind of connection and the cells it rests on.
fn grade(reach: &Reach, vertex: Vertex) -> u8 {
    let full = &reach.full[usize::from(vertex)];
    let semi = &reach.semi[usize::from(vertex)];
    let bucket = |common: Carrier| match common.count_ones() {
        0 => 0,
        1 => 1,
        2 => 2,
        3..=4 => 3,
        5..=8 => 4,
        9..=14 => 5,
        _ => 6,
    };
    match (full.carriers(), semi.carriers()) {
        ([], []) => 0,
        ([], _) => 1 + bucket(semi.common),
        _ => 8 + bucket(full.common),
    }
}

/// The cells where the opponent would threaten a group's full connection to a side, break its semi
/// connection to a side, and threaten a link between groups.
fn stakes(player: &Connections) -> [Carrier; 3] {
    let mut stakes = [0; 3];
    for group in player.graph.inner_groups().map(usize::from) {
        for reach in &player.from_side {
            if !reach.full[group].carriers().is_empty() {
                stakes[0] |= reach.full[group].common;
            } else if !reach.semi[group].carriers().is_empty() {
                stakes[1] |= reach.semi[group].common;
            }
        }
        for link in &player.graph.links[group] {
            if only(link.to) == 0 {
                stakes[2] |= link.carrier;
            }
        }
    }
    stakes
}
