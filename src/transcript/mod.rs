//! Transcripts: the lines to type, and the snapshot of what a correct program prints.

mod input;
pub mod snapshot;

pub use input::{decode_text, input_lines};
