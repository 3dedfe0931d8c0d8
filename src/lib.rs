//! Console games, and a grader for students' versions of them.

pub mod games;

#[cfg(grader)]
pub mod dialogue;
#[cfg(grader)]
pub mod intake;
#[cfg(grader)]
pub mod judge;
#[cfg(grader)]
pub mod report;
#[cfg(grader)]
pub mod sandbox;
#[cfg(target_os = "linux")]
pub mod score;
#[cfg(grader)]
pub mod transcript;
