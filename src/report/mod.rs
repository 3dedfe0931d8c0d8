//! Presents results to people and to other tools. Reports decide nothing.

pub mod gradescope;
pub mod junit;
pub mod text;
pub mod words;
