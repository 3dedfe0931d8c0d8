//! The Coin Swap rules and solver, against known totals.

use playgrade::games::coinswap::{Position, Reading, solve};

use crate::support::reachable;

fn solution_lengths(position: Position) -> Vec<usize> {
    if position == Position::SOLVED {
        return vec![0];
    }
    position
        .successors(Reading::Puzzle)
        .flat_map(|(_, next)| solution_lengths(next))
        .map(|length| length + 1)
        .collect()
}

#[test]
fn the_puzzle_has_23_positions_4_dead_ends_and_two_solutions_of_8_moves() {
    let positions = reachable(Reading::Puzzle);
    let stuck = positions.iter().filter(|&&position| {
        position != Position::SOLVED && position.successors(Reading::Puzzle).count() == 0
    });
    assert_eq!(positions.len(), 23);
    assert_eq!(stuck.count(), 4);
    assert_eq!(solution_lengths(Position::START), [8, 8]);
}

#[test]
fn the_three_conditions_alone_reach_30_positions() {
    assert_eq!(reachable(Reading::Lab).len(), 30);
}

#[test]
fn the_solver_finds_a_solution_exactly_where_one_exists() {
    for position in reachable(Reading::Puzzle) {
        assert_eq!(
            solve(position, Reading::Puzzle).map(|moves| moves.len()),
            solution_lengths(position).into_iter().min(),
            "from {position}"
        );
    }
}

#[test]
fn every_solution_is_legal_and_solves_the_puzzle() {
    for reading in [Reading::Puzzle, Reading::Lab] {
        for position in reachable(reading) {
            if let Some(moves) = solve(position, reading) {
                let end = (moves.iter()).try_fold(position, |now, &step| now.play(step, reading));
                assert_eq!(end, Ok(Position::SOLVED));
            }
        }
    }
}
