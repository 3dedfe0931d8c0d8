//! Proves from the rules that the graded Coin Swap transcripts try what their names promise.

use std::collections::BTreeSet;

use playgrade::games::coinswap::{Move, Position, Reading};

use crate::support::{Transcript, reachable, transcripts};

type Pair = (Position, Move);

fn is_legal(&(position, step): &Pair) -> bool {
    position.play(step, Reading::Puzzle).is_ok()
}

fn is_backward(&(position, step): &Pair) -> bool {
    position.is_backward(step)
}

fn is_occupied(&(position, step): &Pair) -> bool {
    position.coin(step.destination).is_some()
}

fn readings_agree(&(position, step): &Pair) -> bool {
    position.play(step, Reading::Puzzle) == position.play(step, Reading::Lab)
}

fn pairs_at(positions: BTreeSet<Position>, wanted: impl Fn(&Pair) -> bool) -> BTreeSet<Pair> {
    positions
        .into_iter()
        .filter(|&position| position != Position::SOLVED)
        .flat_map(|position| Move::all().map(move |step| (position, step)))
        .filter(wanted)
        .collect()
}

fn all_pairs(wanted: impl Fn(&Pair) -> bool) -> BTreeSet<Pair> {
    pairs_at(reachable(Reading::Puzzle), wanted)
}

/// The pairs that a transcript tries, in order, and the position that it ends in.
fn walk(transcript: &Transcript) -> (Vec<Pair>, Position) {
    let mut position = Position::START;
    let mut pairs = Vec::new();
    for line in &transcript.lines {
        let step = Move::all().find(|step| step.to_string() == *line);
        let step = step.unwrap_or_else(|| panic!("{}: `{line}` is no move", transcript.name));
        pairs.push((position, step));
        position = position.play(step, Reading::Puzzle).unwrap_or(position);
    }
    (pairs, position)
}

fn named(prefix: &str) -> impl Iterator<Item = Transcript> {
    let all = transcripts("coinswap").into_iter();
    all.filter(move |transcript| transcript.name.starts_with(prefix))
}

fn tried(prefix: &str) -> impl Iterator<Item = Pair> {
    named(prefix).flat_map(|transcript| walk(&transcript).0)
}

/// The transcripts with this prefix refuse each of `expected` once, and nothing else.
fn assert_refuses(prefix: &str, expected: BTreeSet<Pair>) {
    let mut refused: Vec<Pair> = tried(prefix).filter(|pair| !is_legal(pair)).collect();
    refused.sort();
    assert!(!expected.is_empty());
    assert_eq!(refused, Vec::from_iter(expected), "in {prefix}*");
    for transcript in named(prefix) {
        let next_moves = walk(&transcript).1.successors(Reading::Puzzle).count();
        assert_eq!(next_moves, 0, "{} stops early", transcript.name);
    }
}

#[test]
fn every_pair_on_which_the_readings_agree_is_tried_and_no_other() {
    assert_eq!(all_pairs(|_| true).len(), 550);
    assert_eq!(BTreeSet::from_iter(tried("")), all_pairs(readings_agree));
}

#[test]
fn the_win_transcripts_make_every_legal_move_and_no_other() {
    assert_eq!(BTreeSet::from_iter(tried("win-")), all_pairs(is_legal));
    let solutions: BTreeSet<_> = named("win-solution").map(|run| walk(&run)).collect();
    let ends: Vec<Position> = solutions.into_iter().map(|(_, end)| end).collect();
    assert_eq!(ends, [Position::SOLVED; 2]);
}

#[test]
fn the_direction_transcripts_refuse_every_backward_move_into_the_gap() {
    let backward = all_pairs(|pair| is_backward(pair) && !is_occupied(pair));
    assert_refuses("direction-", backward);
}

#[test]
fn the_occupied_transcripts_refuse_every_move_onto_a_coin() {
    assert_refuses("occupied-", all_pairs(is_occupied));
}

/// Only steps and proper jumps, for which no other reason than the handout's two can be given.
#[test]
fn the_message_transcripts_refuse_moves_with_a_certain_reason() {
    for (prefix, broken_rules) in [("messages-solution-", 1), ("messages-both", 2)] {
        let visited = tried(prefix).map(|(position, _)| position).collect();
        let expected = pairs_at(visited, |pair @ (position, step)| {
            position.check_reach(*step).is_ok()
                && u8::from(is_backward(pair)) + u8::from(is_occupied(pair)) == broken_rules
        });
        assert_refuses(prefix, expected);
    }
}
