//! Positions from self-play with what the network should say of them, on disk and in memory.

use playgrade::games::hex::engine::internals::{Evaluator, Features, Position, index_in_view};
use playgrade::games::hex::{Board, Player, Size};

/// What there is to learn about one cell.
#[derive(Clone, Copy, Default)]
pub struct Target {
    /// The square root of the share of play that the move deserves, out of 255.
    pub share: u8,
    /// A bit for each side that the cell ended up connected to: the mover's two, then the other's.
    pub connected: u8,
}

pub struct Record {
    pub board: Board,
    pub to_move: Player,
    pub value: f32,
    /// Row by row.
    pub targets: Vec<Target>,
}

const HEADER_BYTES: usize = 6;
const CELL_BYTES: usize = 3;

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.board.size().get(), self.to_move as u8];
        bytes.extend(self.value.to_le_bytes());
        for (cell, target) in self.board.size().cells().zip(&self.targets) {
            let stone = self.board.stone(cell).map_or(u8::MAX, |owner| owner as u8);
            bytes.extend([stone, target.share, target.connected]);
        }
        bytes
    }

    pub fn read_all(mut bytes: &[u8]) -> Vec<Self> {
        std::iter::from_fn(|| Self::read(&mut bytes)).collect()
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let player = |number| Player::BOTH.get(usize::from(number)).copied();
        let (&[side, to_move, value @ ..], rest) = bytes.split_first_chunk::<HEADER_BYTES>()?;
        let mut board = Board::new(Size::new(side).ok()?);
        let (cells, rest) = rest.split_at_checked(CELL_BYTES * board.size().cell_count())?;
        *bytes = rest;
        let mut targets = Vec::new();
        for (cell, &[stone, share, connected]) in board.size().cells().zip(cells.as_chunks().0) {
            board.set(cell, player(stone));
            targets.push(Target { share, connected });
        }
        Some(Self {
            board,
            to_move: player(to_move)?,
            value: f32::from_le_bytes(value),
            targets,
        })
    }
}

/// A record as the network sees it.
#[derive(Clone)]
pub struct Lesson {
    pub features: Features,
    pub value: f32,
    pub targets: Vec<Target>,
}

impl Lesson {
    pub fn new(record: &Record, evaluator: &mut Evaluator) -> Self {
        let position = Position::new(&record.board, record.to_move);
        evaluator.analyse_both(&position);
        let mut targets = record.targets.clone();
        for (cell, &target) in position.size.cells().zip(&record.targets) {
            targets[index_in_view(position.size, record.to_move, cell)] = target;
        }
        Self {
            features: evaluator.features(&position),
            value: record.value,
            targets,
        }
    }

    pub fn view(&self, rotated: bool) -> Self {
        let mut lesson = self.clone();
        if rotated {
            lesson.features.rotate();
            lesson.targets.reverse();
            for Target { connected, .. } in &mut lesson.targets {
                *connected = (*connected & 0b0101) << 1 | (*connected & 0b1010) >> 1;
            }
        }
        lesson
    }
}
