//! Play once the winner is proved: finish promptly, or hold out.

use std::cmp::Reverse;

use super::distance::{Routes, Steps};
use super::graph::Graph;
use super::points::{Point, Points, point_of};
use super::position::Position;
use super::search::{NodeId, Search};
use crate::games::hex::Player;

/// The move that keeps the proved win and leaves the shortest way to complete it.
pub fn finish(
    search: &mut Search,
    position: Position,
    root: NodeId,
    budget: usize,
) -> Option<Point> {
    let mover = position.to_move;
    let proved = search.best_edge(root).map(|edge| edge.point);
    let node = &search.nodes[root];
    let needed = node.proof?.cells | (node.position.held(mover) & position.empty);
    let mut graph = Graph::new();
    let mut moves: Vec<Point> = (needed | shortest_ways(&mut graph, &position, mover).1)
        .iter()
        .collect();
    moves.sort_by_cached_key(|&point| {
        let (length, cells) = shortest_ways(&mut graph, &position.after(point), mover);
        (length, Reverse(cells.len()))
    });
    let keeps_win = |&point: &Point| {
        proved == Some(point) || {
            let proof = search.evaluator.prove(&position.after(point).filled());
            proof.is_some_and(|proof| proof.winner == mover)
        }
    };
    moves.into_iter().find(keeps_win).or_else(|| {
        // The connection search keeps only some carriers, so it may not find its proof again.
        let root = search.unproved_node(position);
        search.run(root, budget);
        search.best_edge(root).map(|edge| edge.point)
    })
}

/// The move that was hardest to refute, or else the block that leaves the longest proof.
pub fn resist(search: &mut Search, position: Position, root: NodeId) -> Option<Point> {
    if let Some(edge) = search.best_edge(root) {
        return Some(edge.point);
    }
    let winner = position.to_move.opponent();
    let mut graph = Graph::new();
    let (_, blocks) = shortest_ways(&mut graph, &position, winner);
    blocks.iter().max_by_key(|&point| {
        let after = position.after(point);
        let proof = search.evaluator.analyse(&after, winner).proof(winner);
        let length = shortest_ways(&mut graph, &after, winner).0;
        (proof.map_or(usize::MAX, Points::len), length)
    })
}

/// A measure of the stones that `player` still needs, and the cells on any way that needs no more.
fn shortest_ways(graph: &mut Graph, position: &Position, player: Player) -> (u8, Points) {
    graph.rebuild(
        position,
        player,
        position.size.cells().map(point_of).collect(),
    );
    let distances = Steps::adjacent(graph).distances(Routes::One);
    let is_on_way =
        |&point: &Point| (graph.vertex_at(point)).is_some_and(|cell| distances.detour(cell) == 0);
    (
        distances.best,
        position.empty.iter().filter(is_on_way).collect(),
    )
}
