//! `playgrade`, tested through the real binary with real compilers.

#![cfg(grader)]

mod coinswap;
mod source_rules;
mod class;
mod support;
