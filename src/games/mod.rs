//! The finished games. Nothing here depends on the grader or on Linux.

pub mod hex;
pub mod random;
