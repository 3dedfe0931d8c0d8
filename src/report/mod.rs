//! Presents results to people and to other tools. Reports decide nothing.

pub mod grades;
pub mod gradescope;
pub mod html;
pub mod junit;
mod record;
pub mod text;
pub mod words;

pub use record::{Record, Verdict};
