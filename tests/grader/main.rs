//! `playgrade`, tested through the real binary with real compilers.

#![cfg(grader)]

mod support;
