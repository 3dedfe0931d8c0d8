//! One game of the engine against itself, with the root searched by Gumbel sequential halving,
//! which improves on the network's policy even with a few dozen lines.

use playgrade::games::hex::engine::internals::{
    Edge, Evaluator, Network, NodeId, Position, Search, point_of,
};
use playgrade::games::hex::{Board, Player, Size};
use playgrade::games::random::Random;

use crate::lesson::{Record, Target};

/// The root's moves are halved this many times.
const HALVINGS: usize = 3;
/// How many logits a unit of searched value is worth.
const VALUE_WEIGHT: f32 = 10.0;
/// How much of a later surprise is credited to the move before.
const TRACE_DECAY: f32 = 0.8;

struct Turn {
    position: Position,
    /// The share of play that each edge deserves.
    shares: Vec<(Edge, f32)>,
    value: f32,
    /// The value of the move played, which exploration may make lower.
    played_value: f32,
}

pub fn game(network: &Network, size: Size, lines: usize, random: &mut Random) -> Vec<Record> {
    let mut search = Search::new(Evaluator::new(network, size, random.word().into()));
    let mut id = opening(&mut search, size, random);
    let mut turns = Vec::new();
    while !search.nodes[id].edges.is_empty() {
        let halved = halve(&mut search, id, lines, random);
        let node = &search.nodes[id];
        let (played, shares, value) = if node.proof.is_some() {
            let best = *search.best_edge(id).expect("the node has edges");
            let wins = node.value > 0.0;
            (
                best,
                Vec::from_iter(wins.then_some((best, 1.0))),
                node.value,
            )
        } else {
            let (shares, value) = improved_policy(&search, id);
            (node.edges[halved], shares, value)
        };
        let position = node.position;
        id = search.node(position.after(played.point));
        turns.push(Turn {
            position,
            shares,
            value,
            played_value: -search.nodes[id].value,
        });
    }
    records(&mut search, id, &turns)
}

/// A few random stones: the most even of several tries, since a lopsided game teaches little.
fn opening(search: &mut Search, size: Size, random: &mut Random) -> NodeId {
    let stones = [1, 1, 1, 2, 2, 3, 4, 7][random.below(8)];
    let tries = (0..=random.below(4)).map(|_| {
        let mut cells: Vec<_> = size.cells().map(point_of).collect();
        random.shuffle(&mut cells);
        let empty = Position::new(&Board::new(size), Player::X);
        let id = search.node(cells.into_iter().take(stones).fold(empty, Position::after));
        (search.nodes[id].value.abs().to_bits(), id)
    });
    tries.min().expect("there is at least one try").1
}

fn searched_value(search: &Search, edge: &Edge) -> Option<f32> {
    edge.child.map(|child| -search.nodes[child].value)
}

/// Returns the number of the edge that is left at the end.
fn halve(search: &mut Search, id: NodeId, lines: usize, random: &mut Random) -> usize {
    let mut gumbel = || -(-((random.word() >> 9) as f32 / 8_388_608.0 + 1e-8).ln()).ln();
    let edges = search.nodes[id].edges.iter();
    let drawn: Vec<f32> = edges.map(|edge| edge.prior.ln() + gumbel()).collect();
    let best_open = |search: &Search, count: usize, value_weight: f32| {
        let node = &search.nodes[id];
        let merit = |&index: &usize| {
            let value = searched_value(search, &node.edges[index]).unwrap_or(-1.0);
            drawn[index] + value_weight * value
        };
        let is_open = |&index: &usize| node.open.contains(node.edges[index].point);
        let mut open: Vec<usize> = (0..drawn.len()).filter(is_open).collect();
        open.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        open.truncate(count);
        open
    };
    for halving in 0..HALVINGS {
        let count = 1 << (HALVINGS - halving);
        let value_weight = if halving == 0 { 0.0 } else { VALUE_WEIGHT };
        for _ in 0..(lines + count) / HALVINGS / count {
            for index in best_open(search, count, value_weight) {
                let node = &search.nodes[id];
                if node.proof.is_none() && node.open.contains(node.edges[index].point) {
                    search.follow(id, index);
                }
            }
        }
    }
    best_open(search, 1, VALUE_WEIGHT).pop().unwrap_or(0)
}

/// The network's policy tilted toward the moves that searched well, and the value under it.
fn improved_policy(search: &Search, id: NodeId) -> (Vec<(Edge, f32)>, f32) {
    let node = &search.nodes[id];
    let tilt = |edge: &Edge, value: f32| edge.prior * (VALUE_WEIGHT * value).exp();
    let mean = |weight: &dyn Fn(&Edge, f32) -> f32| {
        let (mut sum, mut total) = (node.estimate * 1e-20, 1e-20);
        for edge in node.open_edges() {
            if let Some(value) = searched_value(search, edge) {
                sum += weight(edge, value) * value;
                total += weight(edge, value);
            }
        }
        sum / total
    };
    let unsearched = mean(&|edge, _| edge.prior);
    let weight = |edge: &Edge| tilt(edge, searched_value(search, edge).unwrap_or(unsearched));
    let total: f32 = node.open_edges().map(weight).sum();
    let shares = node.open_edges().map(|edge| (*edge, weight(edge) / total));
    (shares.collect(), mean(&tilt))
}

fn records(search: &mut Search, last: NodeId, turns: &[Turn]) -> Vec<Record> {
    let (end, mut later_value) = (search.nodes[last].position, search.nodes[last].value);
    let connected = Player::BOTH.map(|player| {
        let connections = search.evaluator.analyse(&end, player);
        let sides = |cell| connections.sides_reached(point_of(cell));
        let bits = |[near, far]: [bool; 2]| u8::from(near) | u8::from(far) << 1;
        end.size.cells().map(sides).map(bits).collect::<Vec<_>>()
    });
    let record = |turn: &Turn| {
        let surprise = -later_value - turn.played_value;
        later_value = (turn.value + TRACE_DECAY * surprise).clamp(-1.0, 1.0);
        let to_move = turn.position.to_move;
        let [own, other] = [to_move, to_move.opponent()].map(|player| &connected[player as usize]);
        let mut board = Board::new(end.size);
        let mut targets = Vec::new();
        for (index, cell) in end.size.cells().enumerate() {
            let point = point_of(cell);
            let holds = |&player: &Player| turn.position.held(player).contains(point);
            board.set(cell, Player::BOTH.into_iter().find(holds));
            let share = turn.shares.iter().find(|(edge, _)| edge.point == point);
            targets.push(Target {
                share: share.map_or(0, |(_, share)| (share.sqrt() * 255.0).round() as u8),
                connected: own[index] | other[index] << 2,
            });
        }
        Record {
            board,
            to_move,
            value: later_value,
            targets,
        }
    };
    turns.iter().rev().map(record).collect()
}
