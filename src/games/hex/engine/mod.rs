//! The computer player. A move depends on the position, the level and the seed, and on nothing else.
//!
//! `connections` proves what each player can force, `features` shows that to the `network`, and
//! `search` looks ahead with both. `docs/engine.md` tells more.

mod connections;
mod convolution;
mod distance;
mod endgame;
mod evaluator;
mod features;
mod graph;
mod network;
mod playouts;
mod points;
mod position;
mod reach;
mod search;

use super::{Board, Cell, Player};
use evaluator::Evaluator;
use network::Network;
use position::Position;
use search::Search;

/// What the trainer and the tests need of the engine's insides. It may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use super::convolution::{CHANNELS, Kernel, LARGEST_WEIGHT, TAPS, taps};
    pub use super::evaluator::Evaluator;
    pub use super::features::{Features, SLOT_VALUES, index_in_view};
    pub use super::network::{Network, WEIGHT_ONE, layout};
    pub use super::points::{POINT_COUNT, Point, cell_of, point_of};
    pub use super::position::Position;
    pub use super::search::{Edge, Node, NodeId, Search};
    pub use super::search_move;
}

/// Each level's limit on a search. A unit of work takes about ten nanoseconds.
const MEDIUM_WORK: usize = 500_000;
const HARD_WORK: usize = 12_000_000;
const MAX_WORK: usize = 55_000_000;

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
    let search = |budget| search_move(Network::trained(), board, player, budget, seed);
    winning_cell(board, player)
        .or_else(|| winning_cell(board, player.opponent()))
        .or_else(|| match level {
            Level::Easy => playouts::best_cell(board, player, seed),
            Level::Medium => search(MEDIUM_WORK),
            Level::Hard => search(HARD_WORK),
            Level::Max => search(MAX_WORK),
        })
}

fn winning_cell(board: &Board, player: Player) -> Option<Cell> {
    board.empty_cells().find(|&cell| {
        let mut after = board.clone();
        after.set(cell, Some(player));
        after.winning_path(player).is_some()
    })
}

/// The best move found with about `budget` units of work.
#[doc(hidden)]
pub fn search_move(
    network: &Network,
    board: &Board,
    player: Player,
    budget: usize,
    seed: u64,
) -> Option<Cell> {
    let position = Position::new(board, player);
    let mut search = Search::new(Evaluator::new(network, board.size(), seed));
    let root = search.node(position);
    search.run(root, budget);
    let point = match search.nodes[root].proof {
        None => search.best_edge(root).map(|edge| edge.point),
        Some(proof) if proof.winner == player => {
            endgame::finish(&mut search, position, root, budget)
        }
        Some(_) => endgame::resist(&mut search, position, root),
    };
    point
        .map(points::cell_of)
        .or_else(|| board.empty_cells().next())
}
