//! Console games, and a grader for students' versions of them.

pub mod games;

#[cfg(grader)]
pub mod dialogue;
#[cfg(grader)]
pub mod intake;
#[cfg(grader)]
pub mod judge;
#[cfg(grader)]
pub mod sandbox;
#[cfg(grader)]
pub mod score;
#[cfg(grader)]
pub mod transcript;
