//! `computer-legal` and `computer-announced`.

use std::collections::BTreeMap;
use std::time::Duration;

use super::matches::{Match, Matches};
use super::proof::{Losses, at, at_last_move, diagram};
use super::wins;
use crate::dialogue::{Program, RunError};
use crate::games::hex::Cell;
use crate::judge::referee::dialect::Mode;
use crate::judge::referee::play::bout::{Answer, Bout, Foul, bout, has_pair, names};
use crate::judge::referee::play::clock::Clock;
use crate::judge::referee::play::duel::{Ending, Moment};
use crate::judge::referee::play::geometry::with_stone;
use crate::judge::referee::play::shrink::shrink_moves;
use crate::judge::referee::play::table::Series;
use crate::judge::{Finding, Ruling};

const MAX_SHRINK_RUNS: usize = 12;
const SHRINK_BUDGET: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Foul(Foul),
    Ending(Ending),
}

impl Fault {
    fn find(self, bout: &Bout) -> Option<(&Moment, &[Cell])> {
        match self {
            Self::Foul(foul) => (bout.fouls.iter().find(|seen| seen.0 == foul))
                .map(|(_, moment, cells)| (moment, &cells[..])),
            Self::Ending(ending) => (bout.ending == ending).then_some((&bout.last, &[][..])),
        }
    }
}

/// `is_excused` says of each game whether its wrong ending is the fault of the search for a win.
pub fn legal(
    program: &Program,
    matches: &Matches,
    is_excused: &[bool],
) -> Result<Ruling, RunError> {
    let mode = &matches.mode;
    let mut shortest: BTreeMap<Fault, &Bout> = BTreeMap::new();
    let mut faulty = 0;
    for (Match { bout, .. }, is_excused) in matches.games.iter().zip(is_excused) {
        let mut faults: Vec<Fault> = bout.fouls.iter().map(|seen| Fault::Foul(seen.0)).collect();
        if wins::is_wrong(bout.ending) && !is_excused {
            faults.push(Fault::Ending(bout.ending));
        }
        let hangs = matches.endless.is_some() && bout.ending == Ending::Stalled;
        faulty += usize::from(hangs || !faults.is_empty());
        for fault in faults {
            let length = |bout: &Bout| fault.find(bout).map(|(moment, _)| moment.turns.len());
            let known = shortest.entry(fault).or_insert(bout);
            if length(bout) < length(known) {
                *known = bout;
            }
        }
    }
    let mut findings = Vec::new();
    for (fault, bout) in shortest {
        findings.extend(finding(fault, &shrunk(program, mode, fault, bout)?, mode));
    }
    let endless = matches.endless.iter();
    findings.extend(endless.filter_map(|bout| finding(Fault::Ending(Ending::Stalled), bout, mode)));
    if findings.is_empty()
        && matches
            .games
            .iter()
            .all(|game| game.bout.answers.is_empty())
    {
        return Ok(unfollowed(matches));
    }
    // A rare fault costs less than one that spoils most games.
    let mut cost = match faulty * 4 / matches.games.len().max(1) {
        0 => 40,
        1 | 2 => 70,
        _ => 100,
    };
    let mut losses = Losses::default();
    for finding in findings {
        losses.add(std::mem::take(&mut cost), finding);
    }
    Ok(losses.ruling())
}

pub fn unfollowed(matches: &Matches) -> Ruling {
    let turns = matches
        .games
        .first()
        .map_or(&[][..], |game| &game.bout.last.turns);
    let summary = "The computer's moves could not be followed on the program's boards.";
    Ruling::unknown(Finding::in_dialogue(summary, turns))
}

fn shrunk(program: &Program, mode: &Mode, fault: Fault, found: &Bout) -> Result<Bout, RunError> {
    let typed = |bout: &Bout| {
        let turns = fault.find(bout).map(|(moment, _)| moment.turns.len())?;
        let cells = bout.typed.iter().take_while(|(_, before)| *before < turns);
        Some(cells.map(|&(cell, _)| cell).collect::<Vec<Cell>>())
    };
    let mut series = Series::new(program, mode, Clock::brisk(mode.pace, SHRINK_BUDGET));
    let (mut best, mut runs) = (found.clone(), 0);
    shrink_moves(typed(found).unwrap_or_default(), |moves| {
        runs += 1;
        if runs > MAX_SHRINK_RUNS || series.clock.is_out() {
            return Ok(None);
        }
        let mut left = moves.iter().copied();
        let again = bout(&mut series, found.last.board.size(), |_| left.next())?;
        let shorter = typed(&again).filter(|cells| cells.len() <= moves.len());
        if shorter.is_some() {
            best = again;
        }
        Ok(shorter)
    })?;
    Ok(best)
}

fn finding(fault: Fault, bout: &Bout, mode: &Mode) -> Option<Finding> {
    let (moment, cells) = fault.find(bout)?;
    let size = moment.board.size();
    let named: Vec<String> = cells.iter().map(|&cell| mode.spelling.name(cell)).collect();
    let named = named.join(", ");
    let what = match fault {
        Fault::Foul(Foul::NoStone) => "the computer placed no stone".to_owned(),
        Fault::Foul(Foul::Overwrote) => format!("the computer's turn changed the stone on {named}"),
        Fault::Foul(Foul::ExtraStones) => format!("the computer placed several stones: {named}"),
        Fault::Foul(Foul::WrongMark) => format!("the computer put the user's mark on {named}"),
        Fault::Ending(ending @ (Ending::MissedWin | Ending::FalseWin)) => {
            return Some(wins::finding(ending, moment, mode, None));
        }
        Fault::Ending(_) => format!("the program {}", moment.reply.stop.describe()),
    };
    let summary = format!("In the last turn of this {size} game against the computer, {what}.");
    let finding = match cells {
        [] => at_last_move(moment, mode, summary),
        _ => at(
            moment,
            mode,
            summary,
            cells,
            "The board after the computer's turn.",
        ),
    };
    Some(finding.with_hint(
        "Check that the chosen cell is on the board and empty. When the strategy has no such \
         cell, fall back on any empty one.",
    ))
}

/// A finding that replays `bout` up to one of the computer's moves.
pub fn at_answer(
    bout: &Bout,
    answer: &Answer,
    mode: &Mode,
    summary: String,
    marked: &[Cell],
    caption: &str,
) -> Finding {
    let board = with_stone(&answer.before, answer.cell, mode.first.opponent());
    Finding {
        hex_board: Some(diagram(&board, mode, marked, caption)),
        ..Finding::in_dialogue(summary, &bout.last.turns[..answer.turns])
    }
}

/// `None` if the computer never made a move to announce.
pub fn announced(matches: &Matches) -> Option<Ruling> {
    let mode = &matches.mode;
    let bouts = matches.games.iter().map(|game| &game.bout);
    let all: Vec<(&Bout, &Answer)> = bouts
        .flat_map(|bout| bout.answers.iter().map(move |answer| (bout, answer)))
        .collect();
    // Two numbers name a cell too, in either order and from 0 or 1, if the program keeps to one way.
    let ways = [(0, false), (0, true), (1, false), (1, true)];
    let unannounced = ways.map(|(first, column_first)| {
        let is_silent = |(_, answer): &&(&Bout, &Answer)| {
            let cell = if column_first {
                answer.cell.transposed()
            } else {
                answer.cell
            };
            let [row, column] = [cell.row, cell.column].map(|n| (n + first).to_string());
            !names(&answer.lines, answer.cell, mode) && !has_pair(&answer.lines, &row, &column)
        };
        all.iter().filter(is_silent).collect::<Vec<_>>()
    });
    let silent = unannounced
        .into_iter()
        .min_by_key(Vec::len)
        .filter(|_| !all.is_empty())?;
    let Some((bout, answer)) = silent.iter().min_by_key(|(_, answer)| answer.turns) else {
        return Some(Ruling::passed());
    };
    // An example in a prompt matches a move now and then, which earns nothing.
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
