//! Positions, moves, and the two readings of which moves are legal.

use std::fmt;

const SQUARES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Coin {
    /// Moves right.
    X,
    /// Moves left.
    O,
}

/// One of the five squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(usize);

impl Square {
    /// The square that players call `number`, if there is one.
    pub fn new(number: usize) -> Option<Self> {
        (1..=SQUARES).contains(&number).then(|| Self(number - 1))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SQUARES).map(Self)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub source: Square,
    pub destination: Square,
}

impl Move {
    /// Every pair of squares, legal or not.
    pub fn all() -> impl Iterator<Item = Self> {
        Square::all().flat_map(|source| {
            Square::all().map(move |destination| Self {
                source,
                destination,
            })
        })
    }
}

/// As it is typed: `2 3`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.source, self.destination)
    }
}

/// The handout states the rules twice, and the two statements differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A coin steps forward, or jumps forward over one coin of the other kind.
    Puzzle,
    /// The lab's three conditions: any move that is not backward and ends on the empty square.
    Lab,
}

/// The rule that a move breaks. Where it breaks several, the first listed here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("You cannot move that piece that direction.")]
    Direction,
    #[error("Destination square is not empty.")]
    Occupied,
    #[error("There is no piece on the source square.")]
    EmptySource,
    #[error("A piece can only move one square, or jump over one piece.")]
    TooFar,
    #[error("A piece cannot jump over one of its own kind.")]
    OwnKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position([Option<Coin>; SQUARES]);

impl Position {
    pub const START: Self = Self::with_ends(Coin::X, Coin::O);
    pub const SOLVED: Self = Self::with_ends(Coin::O, Coin::X);

    const fn with_ends(left: Coin, right: Coin) -> Self {
        Self([Some(left), Some(left), None, Some(right), Some(right)])
    }

    pub fn coin(self, square: Square) -> Option<Coin> {
        self.0[square.0]
    }

    /// Whether a coin would move against its own direction.
    pub fn is_backward(self, step: Move) -> bool {
        match self.coin(step.source) {
            Some(Coin::X) => step.destination < step.source,
            Some(Coin::O) => step.destination > step.source,
            None => false,
        }
    }

    /// Checks that a coin steps, or jumps over one of the other kind, in whichever direction.
    ///
    /// # Errors
    /// If the source is empty, or the move has another shape.
    pub fn check_reach(self, step: Move) -> Result<(), Refusal> {
        let coin = self.coin(step.source).ok_or(Refusal::EmptySource)?;
        let (from, to) = (step.source.0, step.destination.0);
        match from.abs_diff(to) {
            1 => Ok(()),
            2 => match self.0[from.midpoint(to)] {
                Some(jumped) if jumped != coin => Ok(()),
                Some(_) => Err(Refusal::OwnKind),
                None => Err(Refusal::TooFar),
            },
            _ => Err(Refusal::TooFar),
        }
    }

    /// The position after `step`.
    ///
    /// # Errors
    /// If `reading` forbids the move.
    pub fn play(mut self, step: Move, reading: Reading) -> Result<Self, Refusal> {
        if self.is_backward(step) {
            return Err(Refusal::Direction);
        }
        if self.coin(step.destination).is_some() {
            return Err(Refusal::Occupied);
        }
        if reading == Reading::Puzzle {
            self.check_reach(step)?;
        }
        self.0.swap(step.source.0, step.destination.0);
        Ok(self)
    }

    /// Each legal move that changes the position, with the position that it gives.
    pub fn successors(self, reading: Reading) -> impl Iterator<Item = (Move, Self)> {
        Move::all()
            .filter_map(move |step| Some((step, self.play(step, reading).ok()?)))
            .filter(move |&(_, next)| next != self)
    }
}

/// As the handout draws it, with a space after each square.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|coin| {
            f.write_str(match coin {
                Some(Coin::X) => "X ",
                Some(Coin::O) => "O ",
                None => "  ",
            })
        })
    }
}
