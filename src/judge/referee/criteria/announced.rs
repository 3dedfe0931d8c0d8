//! `computer-announced`: the program prints each move that its computer makes.

use std::collections::{BTreeMap, BTreeSet};

use super::computer::at_answer;
use super::matches::Matches;
use crate::games::hex::Cell;
use crate::judge::Ruling;
use crate::judge::referee::play::announcement::Announcement;
use crate::judge::referee::play::bout::{Answer, Bout};

/// `None` if the computer never made a move to announce.
pub fn judge(matches: &Matches) -> Option<Ruling> {
    let mode = &matches.mode;
    let bouts = matches.games.iter().map(|game| &game.bout);
    let all: Vec<(&Bout, &Answer)> = bouts
        .flat_map(|bout| bout.answers.iter().map(move |answer| (bout, answer)))
        .collect();
    let prompts = standing_lines(&all);
    let unnamed: Vec<_> = (all.iter())
        .map(|&(bout, answer)| {
            let lines = answer.lines.iter().filter(|line| !prompts.contains(line));
            (bout, answer, Announcement::wordy(lines))
        })
        .filter(|(_, answer, said)| !said.names(answer.cell, mode))
        .collect();
    // Two numbers name a cell too, in either order and from 0 or 1, if the program keeps to one way.
    let ways = [(0, false), (0, true), (1, false), (1, true)];
    let unannounced = ways.map(|(first, column_first)| {
        let is_silent = |(_, answer, said): &&(&Bout, &Answer, Announcement)| {
            let cell = if column_first {
                answer.cell.transposed()
            } else {
                answer.cell
            };
            let [row, column] = [cell.row, cell.column].map(|n| (n + first).to_string());
            !said.has_pair(&row, &column)
        };
        unnamed.iter().filter(is_silent).collect::<Vec<_>>()
    });
    let silent = unannounced
        .into_iter()
        .min_by_key(Vec::len)
        .filter(|_| !all.is_empty())?;
    let Some((bout, answer, _)) = silent.iter().min_by_key(|(_, answer, _)| answer.turns) else {
        return Some(Ruling::passed());
    };
    // A wrong announcement matches a move now and then, which earns nothing.
    let (credit, how_often) = match silent.len() * 5 / all.len() {
        0 => (0.75, " Most of its moves are announced."),
        1..=3 => (0.4, " Some of its moves are announced."),
        _ => (0.0, ""),
    };
    let cell = mode.spelling.name(answer.cell);
    let summary =
        format!("The computer played {cell}, and the program did not print that cell.{how_often}");
    let finding = at_answer(
        bout,
        answer,
        mode,
        summary,
        &[answer.cell],
        "The computer's move.",
    )
    .with_hint(
        "Step 5 of the handout: print the move that the computer chose, as its letter and number.",
    );
    Some(Ruling::partial(credit, vec![finding]))
}

/// The lines that come with most moves, whatever their row and column. Their letters and digits,
/// as in `Player 2, your move`, are no part of an announcement.
fn standing_lines<'a>(all: &[(&Bout, &'a Answer)]) -> BTreeSet<&'a String> {
    let mut cells: BTreeMap<&String, Vec<Cell>> = BTreeMap::new();
    for (_, answer) in all {
        for line in &answer.lines {
            cells.entry(line).or_default().push(answer.cell);
        }
    }
    cells.retain(|_, cells| {
        cells.len() * 2 > all.len()
            && cells.iter().any(|cell| cell.row != cells[0].row)
            && cells.iter().any(|cell| cell.column != cells[0].column)
    });
    cells.into_keys().collect()
}
