//! Judges one position without looking ahead: by proof if it can, and otherwise by the network.

use super::connections::Connections;
use super::features::{Features, index_in_view};
use super::network::{Network, decay};
use super::points::{Point, Points, cell_of};
use super::position::Position;
use crate::games::hex::{Player, Size};
use crate::games::random::Random;

/// What the network costs for each cell, in units of work. A link tried is one unit.
const NETWORK_WORK: usize = 60;
/// What building one player's graph costs for each cell.
const GRAPH_WORK: usize = 5;

/// The winner with best play, and empty cells that suffice even if the loser is given all others.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub winner: Player,
    pub cells: Points,
}

/// The network's opinion of an unproved position.
pub struct Estimate {
    /// From -1, a sure loss for the player to move, to 1.
    pub value: f32,
    /// The moves not yet proved to lose, with weights that say how promising they are.
    pub moves: Vec<(Point, f32)>,
    /// The cells with which the opponent wins after any other move.
    pub refutation: Points,
}

pub struct Evaluator<'a> {
    network: &'a Network,
    players: [Connections; 2],
    random: Random,
    /// Effort so far, in units that take roughly equal time.
    pub work: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, size: Size, seed: u64) -> Self {
        Self {
            network,
            players: Player::BOTH.map(|player| Connections::new(size, player)),
            random: Random::new(seed),
            work: 0,
        }
    }

    pub fn prove(&mut self, position: &Position) -> Option<Proof> {
        let mover = position.to_move;
        [mover, mover.opponent()].into_iter().find_map(|winner| {
            let cells = self.analyse(position, winner).proof(mover)?;
            Some(Proof { winner, cells })
        })
    }

    pub fn analyse(&mut self, position: &Position, player: Player) -> &Connections {
        let connections = &mut self.players[player as usize];
        self.work += connections.analyse(position) + GRAPH_WORK * position.size.cell_count();
        connections
    }

    pub fn analyse_both(&mut self, position: &Position) {
        for player in Player::BOTH {
            self.analyse(position, player);
        }
    }

    /// The network's input, once `position` has been analysed for both players.
    pub fn features(&self, position: &Position) -> Features {
        let mover = position.to_move;
        let players = [mover, mover.opponent()].map(|player| &self.players[player as usize]);
        Features::new(position, players, self.must_play(position).0)
    }

    /// Rates `position`, once it has been analysed for both players.
    pub fn estimate(&mut self, position: &Position) -> Estimate {
        self.work += NETWORK_WORK * position.size.cell_count();
        let mut features = self.features(position);
        // The network errs differently on the board turned round, and a search averages that out.
        let rotated = self.random.below(2) == 1;
        if rotated {
            features.rotate();
        }
        let mut rating = self.network.rate(&features);
        if rotated {
            rating.logits.reverse();
        }
        let (candidates, refutation) = self.must_play(position);
        let index = |point| index_in_view(position.size, position.to_move, cell_of(point));
        let logits = (candidates.iter()).map(|point| (point, rating.logits[index(point)]));
        let mut moves: Vec<(Point, f32)> = logits.collect();
        let highest = (moves.iter()).fold(f32::MIN, |highest, &(_, logit)| highest.max(logit));
        for (_, weight) in &mut moves {
            *weight = decay(highest - *weight);
        }
        Estimate {
            value: rating.value,
            moves,
            refutation,
        }
    }

    fn must_play(&self, position: &Position) -> (Points, Points) {
        let opponent = &self.players[position.to_move.opponent() as usize];
        (opponent.must_play()).unwrap_or((position.empty, Points::default()))
    }
}
