//! Cuts a game down to the moves that its fault needs.

use super::duel::{Duel, Moment, duel};
use super::script::Script;
use super::table::Series;
use crate::dialogue::RunError;
use crate::games::hex::{Board, Cell};

/// Bounded by count, so that the proof is the same on every machine.
const MAX_RUNS: usize = 90;

/// Drops ever smaller runs of `moves` while the fault stays. `retry` plays a shorter list, and
/// returns the part of it that led to the fault.
pub fn shrink_moves(
    mut moves: Vec<Cell>,
    mut retry: impl FnMut(&[Cell]) -> Result<Option<Vec<Cell>>, RunError>,
) -> Result<(), RunError> {
    let mut run = (moves.len() / 4).max(1);
    loop {
        let before = moves.len();
        let mut start = 0;
        while start < moves.len() {
            let end = moves.len().min(start + run);
            match retry(&[&moves[..start], &moves[end..]].concat())? {
                Some(shorter) if shorter.len() < moves.len() => moves = shorter,
                _ => start = end,
            }
        }
        if run == 1 && moves.len() == before {
            return Ok(());
        }
        run = (run / 2).max(1);
    }
}

/// The shortest game found in which `fault` still finds its moment.
pub fn shrink_duel(
    series: &mut Series,
    found: &Moment,
    fault: impl Fn(Duel) -> Option<Moment>,
) -> Result<Moment, RunError> {
    let mut best = found.clone();
    let must_win = found.board.winner().is_some();
    let mut runs = 0;
    let mut retry = |stones: &[Cell]| {
        let script = Script {
            stones: stones.to_vec(),
            ..best.script()
        };
        if runs >= MAX_RUNS || series.clock.is_out() || (must_win && !wins(&script)) {
            return Ok(None);
        }
        runs += 1;
        let shorter = (duel(series, &script)?.and_then(&fault))
            .filter(|moment| moment.mover == best.mover && moment.moves.len() < best.moves.len());
        Ok(shorter.map(|moment| {
            best = moment;
            best.script().stones
        }))
    };
    // Most faults lie in the last stone's own group.
    let mut stones = found.script().stones;
    if let Some(&last) = stones.last() {
        let group = found.board.group(last);
        let own: Vec<Cell> = stones
            .iter()
            .copied()
            .filter(|c| group.contains(c))
            .collect();
        if own.len() < stones.len() {
            stones = retry(&own)?.unwrap_or(stones);
        }
    }
    shrink_moves(stones, retry)?;
    Ok(best)
}

fn wins(script: &Script) -> bool {
    let mut board = Board::new(script.size);
    for &cell in &script.stones {
        board.set(cell, Some(script.hero));
    }
    board.winner().is_some()
}
