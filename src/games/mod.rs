//! The finished games. Nothing here depends on the grader or on Linux.

pub mod cli;
pub mod coinswap;
pub mod hex;
pub mod random;
pub mod terminal;
