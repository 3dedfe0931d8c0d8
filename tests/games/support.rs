//! Helpers shared by the games' tests.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use playgrade::games::coinswap::{Position, Reading};
use proptest::test_runner::{Config, RngSeed};

pub const PLAYGAME: &str = env!("CARGO_BIN_EXE_playgame");

pub fn playgame(args: &[&str]) -> Command {
    let mut command = Command::new(PLAYGAME);
    command.args(args);
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

/// What `playgame` prints for piped input, having ended cleanly.
pub fn output(args: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = playgame(args).write_stdin(input).assert();
    let stdout = run.success().stderr("").get_output().stdout.clone();
    String::from_utf8(stdout).expect("the games print UTF-8")
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub struct Transcript {
    pub name: String,
    pub lines: Vec<String>,
}

/// The transcripts that lie directly in `transcripts/<folder>`, in name order.
pub fn transcripts(folder: &str) -> Vec<Transcript> {
    let entries = fs::read_dir(Path::new("transcripts").join(folder)).unwrap();
    let paths: BTreeSet<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths
        .iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "txt"))
        .map(|path| Transcript {
            name: path.file_stem().unwrap().to_str().unwrap().to_owned(),
            lines: (fs::read_to_string(path).unwrap().lines())
                .map(str::to_owned)
                .collect(),
        })
        .collect()
}

/// Every Coin Swap position that legal moves lead to.
pub fn reachable(reading: Reading) -> BTreeSet<Position> {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![Position::START];
    while let Some(position) = waiting.pop() {
        if seen.insert(position) {
            waiting.extend(position.successors(reading).map(|(_, next)| next));
        }
    }
    seen
}
