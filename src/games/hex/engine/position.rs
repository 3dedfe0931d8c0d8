//! The search's view of a board, in which cells that no longer matter are filled in.

use super::points::{Point, Points, point_of, ring};
use crate::games::hex::{Board, Cell, Player, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub size: Size,
    pub to_move: Player,
    pub empty: Points,
    /// Each player's stones, with a row of them beyond each of that player's sides.
    held: [Points; 2],
}

impl Position {
    pub fn new(board: &Board, to_move: Player) -> Self {
        let size = board.size();
        let mut position = Self {
            size,
            to_move,
            empty: size.cells().map(point_of).collect(),
            held: [Points::default(); 2],
        };
        for step in 0..size.get() {
            let last = size.get() - 1;
            let [left, right] = [0, last].map(|column| ring(point_of(Cell::new(column, step))));
            let [top, bottom] = [0, last].map(|row| ring(point_of(Cell::new(step, row))));
            position.held[Player::X as usize] |= [left[3], right[0]].into_iter().collect();
            position.held[Player::O as usize] |= [top[2], bottom[5]].into_iter().collect();
        }
        for cell in size.cells() {
            if let Some(owner) = board.stone(cell) {
                position.place(point_of(cell), owner);
            }
        }
        position
    }

    /// `player`'s stones, and the padding beyond their sides.
    pub fn held(&self, player: Player) -> Points {
        self.held[player as usize]
    }

    /// The position after a move, with nothing filled in.
    pub fn after(mut self, point: Point) -> Self {
        self.place(point, self.to_move);
        self.to_move = self.to_move.opponent();
        self
    }

    /// Fills dead cells, whose colour cannot matter, and captured pairs, where a move in either
    /// cell is made dead by the answer in the other. The winner with best play stays the same.
    pub fn filled(mut self) -> Self {
        let mut unchecked = self.empty;
        while let Some(point) = unchecked.pop() {
            if let Some((owner, pair)) = self.settled_at(point) {
                for point in pair {
                    self.place(point, owner);
                    unchecked |= ring(point).into_iter().collect();
                }
                unchecked &= self.empty;
            }
        }
        self
    }

    /// Who may have `point` for nothing, and with which partner. A dead cell is its own partner.
    fn settled_at(&self, point: Point) -> Option<(Player, [Point; 2])> {
        let around = self.surroundings(point);
        if (around.0[0] | around.0[1]).count_ones() < 3 {
            return None;
        }
        if let Some(owner) = around.killer() {
            return Some((owner, [point; 2]));
        }
        let neighbours = ring(point).into_iter().enumerate();
        for (direction, partner) in neighbours.filter(|&(_, next)| self.empty.contains(next)) {
            let kills = |around: Surroundings, direction, player| {
                around.with(direction, player).killer().is_some()
            };
            for player in Player::BOTH {
                if kills(around, direction, player)
                    && kills(self.surroundings(partner), (direction + 3) % 6, player)
                {
                    return Some((player, [point, partner]));
                }
            }
        }
        None
    }

    fn surroundings(&self, point: Point) -> Surroundings {
        let mut rings = [0; 2];
        for (direction, next) in ring(point).into_iter().enumerate() {
            rings[0] |= u32::from(self.held[0].contains(next)) << direction;
            rings[1] |= u32::from(self.held[1].contains(next)) << direction;
        }
        Surroundings(rings)
    }

    fn place(&mut self, point: Point, owner: Player) {
        self.empty.remove(point);
        self.held[owner as usize].insert(point);
    }
}

/// For each player, a bit for each neighbour that they hold.
#[derive(Clone, Copy)]
struct Surroundings([u32; 2]);

impl Surroundings {
    fn with(mut self, direction: usize, player: Player) -> Self {
        self.0[player as usize] |= 1 << direction;
        self
    }

    /// A player whose stones already join every two neighbours that the cell could join for them:
    /// four in a row, three in a row facing an opposing stone, or two facing two.
    fn killer(self) -> Option<Player> {
        let twice_round = self.0.map(|ring| ring | ring << 6);
        Player::BOTH.into_iter().find(|&player| {
            let own = twice_round[player as usize];
            let other = twice_round[player.opponent() as usize];
            let rest = (own >> 2 & (own >> 3 | other >> 4)) | (other >> 3 & other >> 4);
            own & own >> 1 & rest != 0
        })
    }
}
