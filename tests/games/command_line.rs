//! The options of `playgame`, and how it ends.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use predicates::str::contains;

use crate::support::{PLAYGAME, output, playgame};

#[test]
fn every_help_page_has_an_example() {
    assert!(output(&["--help"], "").contains("Examples:"));
    for command in ["coinswap", "hex", "htp", "completions"] {
        assert!(output(&[command, "--help"], "").contains("Example"));
    }
}

#[test]
fn the_version_is_the_packages() {
    let version = format!("playgame {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(output(&["--version"], ""), version);
}

#[test]
fn completions_know_the_options() {
    assert!(output(&["completions", "bash"], "").contains("--computer-first"));
}

#[test]
fn an_unknown_level_is_refused_with_the_known_ones() {
    let run = playgame(&["hex", "--level", "genius"]).assert();
    run.code(2).stderr(contains("easy, medium, hard, max"));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for args in [
        &["coinswap"][..],
        &["hex"],
        &["htp"],
        &["completions", "zsh"],
    ] {
        let (input, mut keyboard) = io::pipe().unwrap();
        keyboard.write_all(b"name\n").unwrap();
        let (_, closed) = io::pipe().unwrap();
        let mut command = Command::new(PLAYGAME);
        command.args(args).stdin(input).stdout(closed);
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        drop(keyboard);
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success(), "{args:?}: {ended:?}");
        assert_eq!(ended.stderr, b"");
    }
}
