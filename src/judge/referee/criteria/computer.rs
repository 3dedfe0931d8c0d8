//! `computer-legal`: one new stone a turn, through whole games that end rightly.

use std::collections::BTreeMap;
use std::time::Duration;

use super::matches::{Match, Matches};
use super::proof::{Losses, at, at_last_move, diagram};
use super::wins;
use crate::dialogue::{Program, RunError};
use crate::games::hex::Cell;
use crate::judge::referee::dialect::Mode;
use crate::judge::referee::play::bout::{Answer, Bout, Foul, bout};
use crate::judge::referee::play::clock::{Clock, describe_stop};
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
    let never_moved = (matches.games.iter()).all(|game| game.bout.answers.is_empty());
    // Where the referee lost track of most games, a rare fault may be its own misreading.
    let is_doubtful = !matches.were_followed && faulty * 4 < matches.games.len();
    if is_doubtful || (findings.is_empty() && never_moved) {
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
    let bouts = matches.games.iter().map(|game| &game.bout);
    let lost = bouts.min_by_key(|bout| bout.ending != Ending::Unclear);
    let turns = lost.map_or(&[][..], |bout| &bout.last.turns);
    let summary = "The games against the computer could not be followed on the program's boards.";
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
        Fault::Ending(_) => format!("the program {}", describe_stop(moment.reply.stop)),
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
