//! A running program, seen turn by turn.

pub mod screen;
mod turn;

pub use turn::{Limit, Stop, Turn};
