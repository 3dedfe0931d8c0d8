//! The Coin Swap rubric: every allowed reading gets full marks, and one bug costs its own criterion.

use std::fs;
use std::path::Path;

use crate::support::{Project, example};

#[track_caller]
fn assert_loses(submission: &Path, lost: &[&str]) {
    let graded = Project::new().check("coinswap", submission);
    assert_eq!(graded.status(), "graded", "{graded}");
    assert_eq!(graded.failed(), lost, "{graded}");
    let falls_short = lost.iter().any(|&id| id != "messages");
    assert_eq!(graded.code, i32::from(falls_short));
}

/// Grades `correct.cpp` with one piece of it replaced.
#[track_caller]
fn assert_edit_loses(old: &str, new: &str, lost: &[&str]) {
    let correct = fs::read_to_string(example("coinswap/correct.cpp")).unwrap();
    assert_eq!(correct.matches(old).count(), 1, "`{old}` must be unique");
    let project = Project::new();
    assert_loses(&project.write("main.cpp", correct.replace(old, new)), lost);
}

/// A test for each row: `name: example => criteria lost;`.
macro_rules! examples {
    ($($name:ident: $path:literal => [$($lost:ident),*];)*) => {$(
        #[test]
        fn $name() {
            assert_loses(&example("coinswap").join($path), &[$(stringify!($lost)),*]);
        }
    )*};
}

/// A test for each row: `name: old text, new text => criteria lost;`.
macro_rules! edits {
    ($($name:ident: $old:literal, $new:literal => [$($lost:ident),*];)*) => {$(
        #[test]
        fn $name() {
            assert_edit_loses($old, $new, &[$(stringify!($lost)),*]);
        }
    )*};
}

examples! {
    reads_with_cin: "correct.cpp" => [];
    reads_with_scanf_in_c: "scanf.c" => [];
    reads_lines_and_has_its_own_layout: "getline.cpp" => [];
    polls_for_input: "polling.cpp" => [];
    reads_in_a_child_process: "child-process.cpp" => [];
    has_a_stale_file_and_a_second_main: "several-files" => [];
    skips_the_extra_credit: "no-extra-credit.cpp" => [messages];
    lets_o_move_right: "wrong-direction.cpp" => [direction];
}

// A bug takes the extra credit with it only where one of the two reasons is never seen.
edits! {
    clears_the_screen_for_each_board:
        r#""\n 1 2 3 4 5"#, r#""\033[2J\033[H\n 1 2 3 4 5"# => [];

    says_that_x_leaves:
        "Enter 0 to exit", "Enter 'x' to exit" => [];
    draws_the_board_again_after_a_refusal:
        "continue;", "draw(board); continue;" => [];
    refuses_in_its_own_words:
        r#""Invalid move, please retry. "#, r#""\nNo. "# => [messages];
    gives_the_reason_a_line_of_its_own:
        r#""Invalid move"#, r#""\nInvalid move"# => [];
    gives_both_reasons_where_both_hold:
        "else if (occupied) cout", "if (occupied) cout" => [];
    asks_for_enter_before_it_closes:
        r#"program ...\n";"#, r#"program ...\nPress Enter to continue . . . "; cin.ignore(); cin.get();"# => [];
    welcomes_in_its_header_too:
        "Program: #6, Coin Swap", "Welcome to the coin swap lab" => [];
    echoes_each_move:
        "bool onBoard", "cout << from << ' ' << to << endl; bool onBoard" => [win];
    says_ok_and_lets_x_move_left:
        "if (backward) cout", r#"backward &= board[from] != 'X'; if (!backward && !occupied) cout << "Fine\n"; if (backward) cout"# => [direction, win];
    objects_to_a_legal_move_but_makes_it:
        "else if (occupied) cout", "else cout" => [win];

    lets_x_move_left:
        "board[from] == 'X' && to < from", "false" => [direction];
    lets_x_jump_left:
        "'X' && to < from", "'X' && to == from - 1" => [direction];
    lets_o_move_far_right:
        "'O' && to > from", "'O' && to > from && to < from + 3" => [direction];
    hangs_on_a_long_backward_move:
        "if (backward) cout", "while (backward && board[to] == ' ' && from - to == 4); if (backward) cout" => [direction];
    refuses_a_backward_move_but_makes_it:
        "if (backward) cout", "if (backward && !occupied) swap((char&)board[from], (char&)board[to]); if (backward) cout" => [direction];

    objects_to_a_backward_move_and_checks_no_further:
        "return backward || occupied;", "return !backward && occupied;" => [direction, messages];
    crashes_on_any_backward_move:
        "if (backward) cout", "if (backward) abort(); if (backward) cout" => [direction, messages];
    lets_a_backward_move_land_on_a_coin:
        "return backward || occupied;", "return backward != occupied;" => [occupied, messages];

    never_checks_the_destination:
        "board[to] != ' '", "false" => [occupied, messages];
    lets_a_coin_land_on_an_x:
        "board[to] != ' '", "board[to] == 'O'" => [occupied];
    lets_a_coin_land_on_itself:
        "board[to] != ' '", "board[to] != ' ' && to != from" => [occupied];
    crashes_on_an_empty_source:
        "bool backward = false;", "bool backward = board.at(board[from] == ' ' ? 9 : 0) == 0;" => [occupied];

    draws_the_board_without_its_gap:
        "cout << square", "if (square != ' ') cout << square" => [win];
    draws_the_board_backwards:
        "char square : board", "char square : string(board.rbegin(), board.rend())" => [win];
    never_draws_the_board_again:
        "turn++;\n        draw(board);", "turn++;" => [win];
    wins_a_move_early:
        r#"board != "OO XX""#, r#"board.substr(0, 2) != "OO""# => [win];
    never_counts_the_moves:
        "turn++;", "" => [win];
    draws_the_board_before_the_move:
        "swap(board[from - 1], board[to - 1]);\n        turn++;\n        draw(board);",
        "draw(board); swap(board[from - 1], board[to - 1]); turn++;" => [win];
    never_wins:
        r#"board != "OO XX""#, r#"board != "OOXX ""# => [win];
    never_congratulates:
        "Congratulations, you did it! ", "" => [win];
    floods_after_the_win:
        r#"cout << "Congratulations"#, r#"for (;;) cout << "Congratulations"# => [win];

    misspells_a_reason:
        "is not empty", "is not emtpy" => [messages];
    gives_one_reason_for_everything:
        "if (backward) cout", "if (backward || occupied) cout" => [messages];

    quits_at_a_refused_move:
        "continue;", "return 0;" => [direction, occupied, messages];
    refuses_jumps:
        "return backward || occupied;", "return backward || occupied || abs(to - from) > 1;" => [direction, occupied, win];
    refuses_everything:
        "return backward || occupied;", "return true;" => [direction, occupied, win, messages];
}
