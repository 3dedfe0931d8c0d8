//! Replays every transcript against `playgame` on a terminal, and compares it with its snapshot.

use std::path::Path;

use playgrade::dialogue::{Program, Stop};
use playgrade::transcript::snapshot;

use crate::support::{PLAYGAME, transcripts};

/// A word in a transcript's name, and what the game must then end by printing.
const ENDINGS: [(&str, &str); 5] = [
    ("solution", "Exiting program ...\n"),
    ("x-wins", "Player 1 (x) wins!\n"),
    ("o-wins", "Player 2 (o) wins!\n"),
    ("user-wins", "User (o) wins!\n"),
    ("computer-wins", "Computer (x) wins!\n"),
];

fn replay(folder: &str, command: &str) {
    let args: Vec<&str> = command.split(' ').collect();
    let program = Program::trusted(PLAYGAME, &args).unwrap();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new("../../transcripts").join(folder));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let all = transcripts(folder);
    assert!(!all.is_empty(), "transcripts/{folder} is empty");
    for transcript in all {
        let name = transcript.name.as_str();
        let turns = program.replay(&transcript.lines).unwrap();
        assert_eq!(turns.len(), transcript.lines.len() + 1, "{name} ends early");
        let last = turns.last().unwrap();
        if let Some((_, ending)) = ENDINGS.iter().find(|(word, _)| name.contains(word)) {
            let ends_so = last.output.ends_with(ending.as_bytes()) && last.stop == Stop::Exited(0);
            assert!(ends_so, "{name} does not end as its name says");
        }
        settings.bind(|| insta::assert_snapshot!(name, snapshot::render(&turns)));
    }
}

#[test]
fn coinswap() {
    replay("coinswap", "coinswap");
    replay("coinswap/extras", "coinswap");
}

#[test]
fn coinswap_with_options() {
    replay("coinswap/lab", "coinswap --lab");
    replay("coinswap/plain", "coinswap --plain");
}

#[test]
fn hex_for_two_players() {
    replay("hex", "hex");
}

#[test]
fn hex_against_the_computer() {
    replay("hex/easy", "hex --level easy");
    replay(
        "hex/easy-computer-first",
        "hex --level easy --seed 7 --computer-first",
    );
}
