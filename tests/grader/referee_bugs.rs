//! Each planted bug in a Hex program costs its own criterion, and its finding can be replayed.

use serde_json::{Value, json};

use crate::referee_dialects::{check_variant, failed_by_play, replay_variant};
use crate::support::{Graded, Project};

fn findings<'a>(graded: &'a Graded, id: &str) -> &'a [Value] {
    graded.criterion(id)["findings"].as_array().unwrap()
}

/// Exactly these criteria fail, each with a finding in these words that a replay bears out.
fn assert_costs(options: &str, expected: &[(&str, &str)]) -> Graded {
    let graded = check_variant(&Project::new(), options);
    let ids: Vec<&str> = expected.iter().map(|(id, _)| *id).collect();
    assert_eq!(failed_by_play(&graded), ids, "{graded}");
    for (id, words) in expected {
        let mut all = findings(&graded, id).iter();
        let finding = all.find(|finding| finding["summary"].as_str().unwrap().contains(words));
        let finding = finding.unwrap_or_else(|| panic!("no {words:?} in {}", graded.criterion(id)));
        if let Some(last) = finding["dialogue"]
            .as_array()
            .and_then(|turns| turns.last())
            && !words.contains("CPU time")
        {
            let shown: Vec<&str> = last["output"].as_str().unwrap().lines().take(12).collect();
            let replayed = replay_variant(options, finding);
            assert!(
                replayed.starts_with(&shown.join("\n")),
                "{finding:#}\n{replayed}"
            );
        }
    }
    graded
}

// To keep the suite quick, one program carries bugs of several criteria. The others must still pass.
macro_rules! bugs {
    ($($name:ident: $options:literal => $($id:literal $words:literal),+;)*) => {$(
        #[test]
        fn $name() {
            assert_costs($options, &[$(($id, $words)),+]);
        }
    )*};
}

bugs! {
    eight_neighbours: "bug-eight-neighbours bug-size-checked-once bug-taken-checked-once new-round" =>
        "board-size" "after a size that it refused", "illegal-moves" "second bad move", "win-detection" "False win";
    no_backtracking: "bug-no-backtracking replay-menu bug-edges-checked-first error-asks bug-mends-once" =>
        "illegal-moves" "second bad move", "bad-input" "twice in a row", "win-detection" "Missed win";
    a_false_win_behind_a_pause: "bug-eight-neighbours ending-pauses" => "win-detection" "False win";
    plays_on_after_a_win: "bug-plays-on bug-errors-cost-turn lower-case" =>
        "move-format" "A 1", "illegal-moves" "backtick", "win-detection" "shows the win", "result" "No game ended";
    no_north_east: "bug-no-north-east bug-refuses-6 bug-no-announcement" =>
        "board-size" "6x6", "win-detection" "Missed win", "computer-announced" "did not print";
    never_turns_back: "bug-never-turns-back bug-takes-13 bug-word-crashes" =>
        "board-size" "13x13", "bad-input" "crashed", "win-detection" "winds back";
    first_start_only: "bug-first-start-only bug-takes-5 bug-user-overwrites" =>
        "board-size" "5x5", "illegal-moves" "already taken", "win-detection" "Missed win";
    odd_boards: "bug-odd-boards bug-size-floods bug-right-edge-wraps" =>
        "illegal-moves" "right of the board", "bad-input" "flooded", "win-detection" "7x7";
    a_search_that_crashes: "bug-search-crashes bug-mode-floods bug-row-0-costs-turn" =>
        "illegal-moves" "lost the turn", "bad-input" "a choice", "win-detection" "crashed";
    wrong_winner: "bug-wrong-winner bug-no-first-board bug-computer-passes" =>
        "board" "before it has drawn", "result" "names the other side", "computer-legal" "no stone";
    one_winner: "bug-one-winner ending-pauses replay-menu bug-move-floods bug-computer-overwrites" =>
        "bad-input" "flooded", "result" "other side wins", "computer-legal" "changed the stone";
    no_winner: "bug-no-winner bug-word-moves bug-computer-moves-twice" =>
        "bad-input" "board changed", "result" "does not say", "computer-legal" "several stones";
    no_capitals: "bug-no-capitals bug-one-digit-rows bug-computer-crashes" =>
        "move-format" "C 10", "result" "not in capitals", "computer-legal" "crashed";
    part_of_the_path: "bug-part-capitals bug-o-loses-turn bug-announces-wrong-row" =>
        "illegal-moves" "o lost the turn", "result" "whole path", "computer-announced" "did not print";
    strays_in_capitals: "bug-all-winners-capital bug-drawn-transposed bug-no-blocks" =>
        "board" "exchanged", "result" "not connected", "computer-smart" "stopped a win";
    always_capitals: "bug-always-capitals bug-random" =>
        "result" "every stone", "computer-smart" "at random";
    a_crash_after_the_result: "bug-crashes-at-end bug-warns-and-goes-on bug-errors-cost-turn" =>
        "board-size" "5x5", "illegal-moves" "lost the turn", "result" "crashed";
    a_hidden_row: "bug-bottom-row-blank" => "board" "does not show";
    a_missing_column: "bug-last-column-hidden" => "board" "7 columns";
    a_skipped_board: "bug-no-board-after-second" => "board" "not on the board";
    a_legal_move_refused: "bug-last-column-refused" => "illegal-moves" "not taken";
    a_search_that_crashes_after_long: "bug-search-runs-away" => "win-detection" "never answered";
    a_computer_that_hangs: "bug-computer-hangs" => "computer-legal" "CPU time";
    a_computer_that_never_moves: "bug-computer-crashes-at-once mode-reversed one-board-a-round" =>
        "computer-legal" "at its very start", "computer-announced" "No game", "computer-smart" "No game";
    no_two_player_game: "bug-no-two-players" => "modes" "two-player game";
    no_computer: "bug-no-computer" => "modes" "against the computer", "computer-legal" "No game",
        "computer-announced" "No game", "computer-smart" "No game";
}

#[test]
fn a_digit_in_the_next_prompt_earns_a_wrong_announcement_nothing() {
    let options = "bug-announces-wrong-row computer-first";
    let graded = assert_costs(options, &[("computer-announced", "did not print")]);
    assert_eq!(graded.criterion("computer-announced")["score"], 0);
}

#[test]
fn a_rare_false_win_is_shrunk_costs_little_and_is_found_again() {
    let graded = assert_costs("bug-wraps-on-12", &[("win-detection", "12x12")]);
    let finding = &findings(&graded, "win-detection")[0];
    assert_eq!(finding["typed"], json!(["12", "1", "A 5", "B 2", "L 4"]));
    assert_eq!(finding["hex_board"]["rows"][3], "...........x");
    assert_eq!(graded.criterion("win-detection")["score"], 18);
    assert_eq!(check_variant(&Project::new(), "bug-wraps-on-12"), graded);
}
