//! `playgame hex` on piped input.

use proptest::prelude::*;

use crate::support::{output, playgame, seeded, transcripts};

const SHORT_GAME: &str = "6\n1\nA 1\nA 2\nB 1\nB 2\nC 1\nC 2\nD 1\nD 2\nE 1\nE 2\nF 1\n";

fn hex(input: impl Into<Vec<u8>>) -> String {
    output(&["hex"], input)
}

/// The rows of the board that was drawn last.
fn last_board(printed: &str) -> Vec<&str> {
    let (_, board) = printed.rsplit_once("   a b c").unwrap();
    let rows = board.lines().skip(1);
    rows.take_while(|row| !row.is_empty()).collect()
}

#[test]
fn the_handouts_example_ends_with_its_path_in_capitals() {
    let all = transcripts("hex");
    let example = all.iter().find(|run| run.name == "handout-example");
    let printed = hex(example.unwrap().lines.join("\n"));
    let rows: Vec<&str> = last_board(&printed).into_iter().map(str::trim).collect();
    let handout = [
        "1 . . . . o . . .",
        "2 . . . . o o . .",
        "3 . . . . . o . .",
        "4 . . o X X o X X",
        "5 . . X o X X . .",
        "6 X X o . . . . .",
        "7 . o . . . x . .",
        "8 . o . . x . . .",
    ];
    assert_eq!(rows, handout);
    assert!(printed.ends_with("Player 1 (x) wins!\n"));
}

#[test]
fn each_row_starts_one_step_further_right_on_every_size() {
    for side in 6..=12 {
        let printed = hex(format!("{side}x{side}\n1\n"));
        let starts: Vec<usize> = (last_board(&printed).iter())
            .map(|row| row.find('.').unwrap())
            .collect();
        assert_eq!(starts, Vec::from_iter(3..3 + side));
    }
}

#[test]
fn a_file_from_windows_plays_the_same_game() {
    let windows = format!("\u{feff}{}", SHORT_GAME.replace('\n', "\r\n"));
    assert_eq!(hex(windows), hex(SHORT_GAME));
}

#[test]
fn the_end_of_input_leaves_at_every_question() {
    for input in ["", "8\n", "8\n1\n", "8\n2\nA 1"] {
        assert!(hex(input).ends_with(": \nGoodbye.\n"), "for {input:?}");
    }
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let args = ["hex", "--seed", "3", "--computer-first"];
    let input = "7\n2\nA 1\nhint\nG 7\n";
    assert_eq!(output(&args, input), output(&args, input));
}

#[test]
fn the_computer_announces_the_stone_that_it_places() {
    let printed = output(&["hex", "--computer-first"], "6\n2\n");
    let (_, announced) = printed.split_once("The computer plays ").unwrap();
    let (letter, digit) = (announced.as_bytes()[0], announced.as_bytes()[1]);
    let row = last_board(&printed)[usize::from(digit - b'1')];
    let stone = row.split_whitespace().nth(usize::from(letter - b'A') + 1);
    assert_eq!(stone, Some("x"));
}

#[test]
fn colour_adds_nothing_but_colour() {
    let mut forced = playgame(&["hex"]);
    forced.env("CLICOLOR_FORCE", "1").write_stdin(SHORT_GAME);
    let coloured = String::from_utf8(forced.output().unwrap().stdout).unwrap();
    let plain = hex(SHORT_GAME);
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_bad_line_gets_a_reason_and_costs_no_turn(
        bad in "A 1|[g-z] ?[0-9]{1,30}|a (0|-1|[7-9])|[0-9é#][ -~]{0,9}",
        stray_bytes in prop::collection::vec(0xf8..=0xff_u8, 0..2),
    ) {
        let (start, rest) = SHORT_GAME.split_at("6\n1\nA 1\n".len());
        let line = [bad.as_bytes(), &stray_bytes, b"\n"].concat();
        let printed = hex([start.as_bytes(), &line, rest.as_bytes()].concat());
        let clean = hex(SHORT_GAME);
        prop_assert_eq!(printed.matches("Invalid move: ").count(), 1);
        prop_assert_eq!(last_board(&printed), last_board(&clean));
    }
}
