//! Console games, and a grader for students' versions of them.

pub mod games;

#[cfg(target_os = "linux")]
pub mod dialogue;
#[cfg(target_os = "linux")]
pub mod intake;
#[cfg(target_os = "linux")]
pub mod judge;
#[cfg(target_os = "linux")]
pub mod score;
#[cfg(target_os = "linux")]
pub mod transcript;
