//! Plays games against a program whose dialect is known. Nothing here decides credit.

pub mod announcement;
pub mod bout;
pub mod clock;
pub mod duel;
pub mod geometry;
pub mod mistake;
pub mod opponent;
pub mod random_games;
pub mod script;
pub mod shrink;
pub mod table;
