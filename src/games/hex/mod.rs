//! Hex. The rules (`Cell`, `Board`, `Game`) do no I/O and are shared by the console, the engine and the referee.

mod board;
mod cell;
pub mod console;
pub mod engine;
mod game;
pub mod htp;
mod player;

pub use board::Board;
pub use cell::{Cell, CellError, Size, SizeError};
pub use game::{Game, IllegalMove};
pub use player::Player;
