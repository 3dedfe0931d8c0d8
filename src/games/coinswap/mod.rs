//! The Coin Swap puzzle. The rules and the solver do no I/O.

pub mod console;
mod entry;
mod rules;
mod solver;

pub use rules::{Coin, Move, Position, Reading, Refusal, Square};
pub use solver::solve;
