//! `playgame coinswap` on piped input.

use proptest::prelude::*;

use crate::support::{output, seeded};

const SOLUTION: &str = "2 3\n4 2\n5 4\n3 5\n1 3\n2 1\n4 2\n3 4\n";
const WON: &str = " O O   X X \nCongratulations, you did it! \n\nExiting program ...\n";

fn coinswap(input: impl Into<Vec<u8>>) -> String {
    output(&["coinswap"], input)
}

#[test]
fn a_solution_wins_however_it_is_spaced_or_saved() {
    let clean = coinswap(SOLUTION);
    assert!(clean.ends_with(WON));
    for variant in [
        SOLUTION.replace(' ', ""),
        SOLUTION.replace(' ', "\n"),
        SOLUTION.replace(' ', "\t+0"),
        SOLUTION.replace('\n', " "),
        SOLUTION.replace('\n', "\r"),
        SOLUTION.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{SOLUTION}"),
        SOLUTION.trim_end().to_owned(),
    ] {
        assert_eq!(coinswap(variant.as_str()), clean, "for {variant:?}");
    }
}

#[test]
fn zero_x_and_the_end_of_input_all_leave() {
    let left = coinswap("");
    assert!(left.ends_with("1. Enter source and destination: \nExiting program...\n"));
    for input in ["0\n2 3\n", "x\n2 3\n", "2", "2 x\n3\n"] {
        assert_eq!(coinswap(input), left, "for {input:?}");
    }
}

#[test]
fn following_the_hints_solves_the_puzzle() {
    for args in [&["coinswap"][..], &["coinswap", "--lab"]] {
        let mut typed = String::new();
        while let Some((_, hint)) = output(args, format!("{typed}h")).split_once("Hint: try ") {
            typed += &format!("{}\n", &hint[..3]);
        }
        assert!(output(args, typed).ends_with(WON));
    }
}

#[test]
fn an_enormous_line_is_refused_whole() {
    let printed = coinswap(format!("4 3{}\n{SOLUTION}", " ".repeat(3 << 20)));
    assert_eq!(printed.matches("too long").count(), 1);
    assert!(printed.ends_with(WON));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_bad_line_never_changes_the_position(
        bad in "[6-9] ?[0-9]{1,30}|[1-5] [6-9][0-9 ]{0,9}|[1-5]?[a-gé#.,-][ -~]{0,9}",
        after in 0..8_usize,
    ) {
        let (start, rest) = SOLUTION.split_at(after * "2 3\n".len());
        let printed = coinswap(format!("{start}{bad}\n{rest}"));
        prop_assert_eq!(printed.matches("Invalid move").count(), 1);
        prop_assert!(printed.ends_with(WON));
    }

    #[test]
    fn any_bytes_end_cleanly(input: Vec<u8>) {
        prop_assert!(coinswap(input).ends_with("...\n"));
    }
}
