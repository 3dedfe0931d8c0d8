//! Tests of the games, through `playgame` wherever it can show the behaviour.

mod coinswap_console;
mod coinswap_coverage;
mod coinswap_rules;
mod command_line;
mod engine;
mod hex_console;
mod hex_rules;
mod htp;
mod support;
#[cfg(grader)]
mod transcripts;
