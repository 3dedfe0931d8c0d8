//! Console games, and a grader for students' versions of them.

pub mod games;
