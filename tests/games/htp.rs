//! `playgame htp`, driven as a controller drives it.

use proptest::prelude::*;

use crate::support::{output, seeded};

fn answers(commands: impl Into<Vec<u8>>) -> Vec<String> {
    let text = output(&["htp", "--level", "medium"], commands);
    let answers = text.split_terminator("\n\n");
    answers.map(|answer| answer.trim_end().to_owned()).collect()
}

/// Commands that set up a 6x6 board with stones of one colour.
fn set_up(colour: &str, cells: &str) -> String {
    let plays = cells
        .split(' ')
        .map(|cell| format!("play {colour} {cell}\n"));
    format!("boardsize 6\n{}", plays.collect::<String>())
}

#[test]
fn ids_are_echoed_and_comments_and_empty_lines_are_skipped() {
    let commands =
        "\u{feff}# hello\r\n\r\n7 name # who?\r\n\tprotocol_version\n8 jump\n9\nquit\nname\n";
    let expected = [
        "=7 playgame",
        "= 2",
        "?8 unknown command",
        "?9 unknown command",
        "=",
    ];
    assert_eq!(answers(commands), expected);
}

#[test]
fn every_listed_command_is_known() {
    let listed = answers("list_commands").remove(0);
    assert!(listed.contains("\ngenmove\n"));
    for command in listed[2..].lines() {
        let answers = answers(format!("known_command {command}\n{command}\n"));
        assert_eq!(answers[0], "= true");
        assert_ne!(answers[1], "? unknown command");
    }
    assert_eq!(answers("known_command jump"), ["= false"]);
}

#[test]
fn black_joins_top_to_bottom_and_white_left_to_right() {
    let ending = |colour, cells| {
        let commands = format!("genmove {colour}\nfinal_score\ngenmove b\ngenmove w\n");
        answers(set_up(colour, cells) + &commands).split_off(6)
    };
    let black = ending("black", "c1 c2 c3 c5 c6");
    assert_eq!(black, ["= c4", "= B+", "= resign", "= resign"]);
    let white = ending("W", "A3 B3 C3 E3 F3");
    assert_eq!(white, ["= d3", "= W+", "= resign", "= resign"]);
}

#[test]
fn the_board_follows_moves_swaps_and_undo() {
    let commands = "boardsize 6 6\nplay b c1\nplay w swap-pieces\nplay b f6\nplay w resign\nundo\n\
                    genmove w\nundo\nreg_genmove w\nshowboard\n";
    insta::assert_snapshot!(answers(commands).pop().unwrap().replace("= ", "="), @r"
    =
       a b c d e f
     1 . . . . . .
      2 . . . . . .
       3 W . . . . .
        4 . . . . . .
         5 . . . . . .
          6 . . . . . B
    ");
}

#[test]
fn a_bad_command_names_its_fault_and_changes_nothing() {
    let bad = "play w a1\nplay w g1\nplay w 11\nplay red b2\nplay w\nplay w swap-pieces\n\
               boardsize 13\nboardsize 7 8\nlevel best\nfinal_score\n";
    let mut answers = answers(set_up("b", "a1 a2") + "showboard\n" + bad + "showboard\n");
    assert_eq!(answers.pop().unwrap(), answers[3]);
    insta::assert_snapshot!(answers[4..].join("\n"), @r"
    ? illegal move: a1 is occupied
    ? illegal move: g1 is not a cell of the 6x6 board
    ? illegal move: 11 is not a cell of the 6x6 board
    ? invalid color red: use black or white
    ? wrong number of arguments for play
    ? illegal move: only a lone first stone can be swapped
    ? unacceptable size: the size must be from 6 to 12, and the board square
    ? unacceptable size: the size must be from 6 to 12, and the board square
    ? invalid level best: use easy, medium, hard or max
    ? cannot score: the game is not over
    ");
}

#[test]
fn clearing_the_board_forgets_its_moves() {
    let answers = answers("play b k11\nclear_board\nundo\nplay w k11\n");
    assert_eq!(answers, ["=", "=", "? cannot undo", "="]);
}

#[test]
fn a_move_depends_on_the_position_and_not_on_how_it_arose() {
    let direct = answers("play b c3\nplay w f6\nplay b h4\ngenmove w\n");
    let roundabout = answers("genmove b\nundo\nplay b h4\nplay b c3\nplay w f6\ngenmove w\n");
    assert_eq!(direct.last(), roundabout.last());
}

#[test]
fn an_endless_line_gets_one_answer() {
    let answers = answers("x".repeat(1 << 20) + "\nname");
    assert_eq!(answers, ["? unknown command", "= playgame"]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_bytes_are_survived(mut bytes in prop::collection::vec(any::<u8>(), 0..2000)) {
        bytes.extend(b"\nname\n");
        prop_assert_eq!(answers(bytes).pop().unwrap(), "= playgame");
    }
}
