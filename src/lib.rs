//! Console games, and a grader for students' versions of them.
//!
//! The games build everywhere. The grader needs Linux on x86-64 or ARM64, where `build.rs` sets
//! `cfg(grader)`. See `docs/architecture.md`.

pub mod games;

#[cfg(grader)]
pub mod assignment;
#[cfg(grader)]
pub mod build;
#[cfg(grader)]
pub mod cache;
#[cfg(grader)]
pub mod class;
#[cfg(grader)]
pub mod cli;
#[cfg(grader)]
pub mod dialogue;
#[cfg(grader)]
pub mod files;
#[cfg(grader)]
pub mod fingerprint;
#[cfg(grader)]
pub mod grader;
#[cfg(grader)]
pub mod intake;
#[cfg(grader)]
pub mod judge;
#[cfg(grader)]
pub mod lms;
#[cfg(grader)]
pub mod report;
#[cfg(grader)]
pub mod sandbox;
#[cfg(grader)]
pub mod score;
#[cfg(grader)]
pub mod transcript;
