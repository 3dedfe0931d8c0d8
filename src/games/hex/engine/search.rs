//! Best-first search guided by the network, over a graph in which transpositions share a node.
//!
//! It also proves: when a move loses, so does every move outside the cells of the winner's proof.

use std::collections::HashMap;

use super::evaluator::{Evaluator, Proof};
use super::points::{Point, Points};
use super::position::Position;

/// What passing through a node costs, in the evaluator's units.
const STEP_WORK: usize = 25;
/// How much a move's prior counts against the values found so far.
const EXPLORATION: f32 = 1.4;
/// How much worse than its node an untried move is presumed to be, once the likely ones are tried.
const UNTRIED_PENALTY: f32 = 0.25;

pub type NodeId = usize;

pub struct Node {
    pub position: Position,
    pub proof: Option<Proof>,
    /// For the player to move, from -1 to 1: the mean over this node and the moves still open.
    pub value: f32,
    /// The network's own value.
    pub estimate: f32,
    /// The moves that are not proved to lose.
    pub open: Points,
    pub edges: Vec<Edge>,
    /// The cells with which the opponent wins after any move that is not open.
    refutation: Points,
    visits: u32,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub point: Point,
    pub prior: f32,
    pub visits: u32,
    pub child: Option<NodeId>,
}

pub struct Search<'a> {
    pub evaluator: Evaluator<'a>,
    pub nodes: Vec<Node>,
    ids: HashMap<Position, NodeId>,
}

impl<'a> Search<'a> {
    pub fn new(evaluator: Evaluator<'a>) -> Self {
        Self {
            evaluator,
            nodes: Vec::new(),
            ids: HashMap::new(),
        }
    }

    /// The node for `position` filled in, which is evaluated if it is new.
    pub fn node(&mut self, position: Position) -> NodeId {
        let position = position.filled();
        if let Some(&id) = self.ids.get(&position) {
            return id;
        }
        let proof = self.evaluator.prove(&position);
        let id = self.add(position, proof);
        self.ids.insert(position, id);
        id
    }

    /// A node for `position` as it stands, left unproved so that a search must find the move.
    pub fn unproved_node(&mut self, position: Position) -> NodeId {
        self.evaluator.analyse_both(&position);
        self.add(position, None)
    }

    fn add(&mut self, position: Position, proof: Option<Proof>) -> NodeId {
        let mut node = Node {
            position,
            proof: None,
            value: 0.0,
            estimate: 0.0,
            open: Points::default(),
            edges: Vec::new(),
            refutation: Points::default(),
            visits: 1,
        };
        if let Some(proof) = proof {
            node.settle(proof);
        } else {
            let estimate = self.evaluator.estimate(&position);
            let total: f32 = estimate.moves.iter().map(|&(_, weight)| weight).sum();
            let edge = |&(point, weight): &(Point, f32)| Edge {
                point,
                prior: weight / total,
                visits: 0,
                child: None,
            };
            node.edges = estimate.moves.iter().map(edge).collect();
            node.open = node.edges.iter().map(|edge| edge.point).collect();
            node.refutation = estimate.refutation;
            node.estimate = estimate.value;
            node.value = estimate.value;
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Searches until `root` is proved, its best move is beyond doubt, or `budget` work is done.
    pub fn run(&mut self, root: NodeId, budget: usize) {
        let start = self.evaluator.work;
        let mut descents = 0_u64;
        while self.nodes[root].proof.is_none() && self.evaluator.work - start < budget {
            self.descend(root);
            descents += 1;
            let node = &self.nodes[root];
            let (mut most, mut second) = (0, 0);
            for edge in node.open_edges() {
                second = second.max(edge.visits.min(most));
                most = most.max(edge.visits);
            }
            let spent = self.evaluator.work - start;
            let descents_left = descents * budget.saturating_sub(spent) as u64 / spent as u64;
            if node.open.len() == 1 || u64::from(most - second) > descents_left {
                break;
            }
        }
    }

    /// A winning move if one is proved, or else the open move that was searched most.
    /// When all lose, that is the move that took longest to refute.
    pub fn best_edge(&self, id: NodeId) -> Option<&Edge> {
        let node = &self.nodes[id];
        let rank = |edge: &Edge| {
            let child = edge.child.map(|child| &self.nodes[child]);
            let winner = child.and_then(|child| Some(child.proof?.winner));
            let merit = edge.visits as f32 + edge.prior;
            let wins = winner == Some(node.position.to_move);
            (wins, node.open.contains(edge.point), merit.to_bits())
        };
        node.edges.iter().max_by_key(|edge| rank(edge))
    }

    fn descend(&mut self, id: NodeId) {
        self.follow(id, self.most_urgent(id));
    }

    /// The PUCT rule: a move's value, plus a bonus for being promising yet little searched.
    fn most_urgent(&self, id: NodeId) -> usize {
        let node = &self.nodes[id];
        let (mut visits, mut open_prior, mut tried_prior) = (1, 0.0, 0.0);
        for edge in node.open_edges() {
            visits += edge.visits;
            open_prior += edge.prior;
            tried_prior += if edge.visits > 0 { edge.prior } else { 0.0 };
        }
        let untried_value = node.value - UNTRIED_PENALTY * (tried_prior / open_prior).sqrt();
        let exploration = EXPLORATION * (visits as f32).sqrt() / open_prior;
        let mut best = (f32::MIN, 0);
        for (index, edge) in node.edges.iter().enumerate() {
            let value = (edge.child).map_or(untried_value, |child| -self.nodes[child].value);
            let urgency = value + exploration * edge.prior / (edge.visits + 1) as f32;
            if urgency > best.0 && node.open.contains(edge.point) {
                best = (urgency, index);
            }
        }
        best.1
    }

    /// Searches one more line below an unproved node, beginning with its edge number `index`.
    pub fn follow(&mut self, id: NodeId, index: usize) {
        self.evaluator.work += STEP_WORK;
        let edge = self.nodes[id].edges[index];
        let child = match edge.child {
            Some(child) => {
                // A child that was searched more by another route already has news for this one.
                let node = &self.nodes[child];
                if node.proof.is_none() && node.visits <= edge.visits {
                    self.descend(child);
                }
                child
            }
            None => self.node(self.nodes[id].position.after(edge.point)),
        };
        let node = &mut self.nodes[id];
        node.edges[index].child = Some(child);
        node.edges[index].visits += 1;
        node.visits += 1;
        self.update(id);
    }

    /// Looks at every child, since any may have been proved by another route.
    fn update(&mut self, id: NodeId) {
        for index in 0..self.nodes[id].edges.len() {
            let Edge { point, child, .. } = self.nodes[id].edges[index];
            if let Some(child) = child
                && let Some(proof) = self.nodes[child].proof
                && self.nodes[id].open.contains(point)
            {
                let held = self.nodes[child].position.held(proof.winner);
                self.nodes[id].learn(proof, held);
                if self.nodes[id].proof.is_some() {
                    return;
                }
            }
        }
        self.nodes[id].value = self.mean_value(&self.nodes[id]);
    }

    /// A move proved to lose counts as one lost line, however long the proof took.
    fn mean_value(&self, node: &Node) -> f32 {
        let (mut sum, mut weight) = (node.estimate, 1.0);
        for edge in &node.edges {
            if let Some(child) = edge.child {
                if node.open.contains(edge.point) {
                    let visits = edge.visits as f32;
                    sum -= visits * self.nodes[child].value;
                    weight += visits;
                } else {
                    sum -= 1.0;
                    weight += 1.0;
                }
            }
        }
        sum / weight
    }
}

impl Node {
    pub fn open_edges(&self) -> impl Iterator<Item = &Edge> {
        (self.edges.iter()).filter(|edge| self.open.contains(edge.point))
    }

    /// Takes in a child's proof. It also rests on the cells that the winner `held` there but not here.
    fn learn(&mut self, Proof { winner, cells }: Proof, held: Points) {
        let cells = cells | (held & self.position.empty);
        if winner == self.position.to_move {
            return self.settle(Proof { winner, cells });
        }
        self.open &= cells;
        self.refutation |= cells;
        if self.open.is_empty() {
            let cells = self.refutation;
            self.settle(Proof { winner, cells });
        }
    }

    fn settle(&mut self, proof: Proof) {
        let wins = proof.winner == self.position.to_move;
        self.value = if wins { 1.0 } else { -1.0 };
        self.proof = Some(proof);
    }
}
