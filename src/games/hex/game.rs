//! A game of Hex: players alternate, and the first to join their sides wins.

use super::{Board, Cell, Player, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    to_move: Player,
    moves: Vec<Cell>,
    winner: Option<Player>,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("{0} is off the {1} board")]
    OffBoard(Cell, Size),
    #[error("{0} is already taken by {1}")]
    Occupied(Cell, Player),
    #[error("{0} has already won")]
    GameOver(Player),
}

impl Game {
    pub fn new(size: Size, first: Player) -> Self {
        Self {
            board: Board::new(size),
            to_move: first,
            moves: Vec::new(),
            winner: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn to_move(&self) -> Player {
        self.to_move
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// # Errors
    /// If the move is illegal. The game is then unchanged.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if let Some(winner) = self.winner {
            return Err(IllegalMove::GameOver(winner));
        }
        if !self.board.size().contains(cell) {
            return Err(IllegalMove::OffBoard(cell, self.board.size()));
        }
        if let Some(owner) = self.board.stone(cell) {
            return Err(IllegalMove::Occupied(cell, owner));
        }
        let mover = self.to_move;
        self.board.set(cell, Some(mover));
        self.moves.push(cell);
        self.winner = self.board.winning_path(mover).map(|_| mover);
        self.to_move = mover.opponent();
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.board.set(cell, None);
        self.to_move = self.to_move.opponent();
        self.winner = None;
        Some(cell)
    }
}
