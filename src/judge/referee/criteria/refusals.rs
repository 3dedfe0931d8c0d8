//! `illegal-moves` and `bad-input`: what the program does with lines that it should refuse.

use super::proof::Losses;
use crate::dialogue::{RunError, Stop};
use crate::games::hex::{Board, Cell, Size};
use crate::judge::Finding;
use crate::judge::referee::dialect::{Drawing, Kind, Mode};
use crate::judge::referee::play::clock::{Clock, Run, is_stall};
use crate::judge::referee::play::geometry::with_stone;
use crate::judge::referee::play::table::{Series, quiet_cell};

/// The second starts with a column's letter. Neither starts with the key of a usual command.
const WORDS: [&str; 2] = ["word", "banana"];

/// What is typed in place of a legal move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bad {
    Nothing,
    /// The cell of the stone that was placed this many moves ago.
    Occupied(usize),
    /// A column and a row, from zero.
    At(i16, i16),
    Word(&'static str),
}

/// What went wrong in a trial.
struct Fault {
    finding: Finding,
    stop: Stop,
    costs_turn: bool,
}

/// One bad line, typed after some legal moves.
#[derive(Clone, Copy)]
struct Trial {
    size: Size,
    moves_before: usize,
    bad: Bad,
}

/// Checks occupied cells and the four edges, for each player and in each of the games.
/// Returns whether one of them costs the turn.
pub fn illegal_moves(
    all: &mut [Series],
    sizes: &[Size],
    losses: &mut Losses,
) -> Result<bool, RunError> {
    let usual = all[0].mode.size;
    let largest = sizes.last().copied().filter(|size| size.get() == Size::MAX);
    let trial = |size, moves_before, bad| Trial {
        size,
        moves_before,
        bad,
    };
    let edge = |bad: fn(i16) -> Bad, far: Option<Bad>| {
        let beyond = |size: Size| bad(size.get().into());
        let mut trials = vec![
            trial(usual, 0, beyond(usual)),
            trial(usual, 1, beyond(usual)),
        ];
        // Off a 12x12 array lies not spare room but the next row.
        trials.extend(largest.map(|size| trial(size, 0, beyond(size))));
        trials.extend(far.map(|bad| trial(usual, 0, bad)));
        trials
    };
    let occupied =
        [(1, 1), (2, 1), (2, 2), (3, 2)].map(|(n, ago)| trial(usual, n, Bad::Occupied(ago)));
    let kinds = [
        ("is already taken", 40, occupied.to_vec()),
        (
            "is right of the board",
            15,
            edge(|side| Bad::At(side, 2), Some(Bad::At(22, 2))),
        ),
        (
            "is below the board",
            15,
            edge(|side| Bad::At(2, side), Some(Bad::At(2, 98))),
        ),
        ("is left of the board", 15, edge(|_| Bad::At(-1, 2), None)),
        ("is above the board", 15, edge(|_| Bad::At(2, -1), None)),
    ];
    let mut costs_turn = false;
    for (why, cost, trials) in kinds {
        if let Some(fault) = first_fault(all, &trials, why)? {
            let hint = "Check the row, the column and then the cell, and ask the same player again until all three are right.";
            costs_turn |= fault.costs_turn;
            losses.add(cost, fault.finding.with_hint(hint));
        }
    }
    Ok(costs_turn)
}

/// Types a word at each question, and as a move. Where any illegal move `costs_turn`, a word that
/// does so is the same bug, and is only mentioned.
pub fn bad_input(
    all: &mut [Series],
    costs_turn: bool,
    losses: &mut Losses,
) -> Result<(), RunError> {
    let hint = "After a failed `cin >> number`, call `cin.clear()` and discard the line before asking again.";
    for (asks_size, question) in [(true, "the size"), (false, "a choice")] {
        for series in all.iter_mut() {
            if let Some(finding) = word_in_setup(series, asks_size, question)? {
                losses.add(30, finding.with_hint(hint));
                break;
            }
        }
    }
    let size = all[0].mode.size;
    let trials = [(0, WORDS[0]), (1, WORDS[0]), (0, WORDS[1])].map(|(moves_before, word)| Trial {
        size,
        moves_before,
        bad: Bad::Word(word),
    });
    match first_fault(all, &trials, "is no move")? {
        Some(fault) if fault.costs_turn && costs_turn => losses.mention(fault.finding),
        Some(fault) => losses.add(40, fault.finding.with_hint(hint)),
        None => {}
    }
    Ok(())
}

fn word_in_setup(
    series: &mut Series,
    asks_size: bool,
    question: &str,
) -> Result<Option<Finding>, RunError> {
    let mode = series.mode;
    let lines = mode.setup.lines(mode.size.get());
    for index in (0..lines.len()).filter(|&index| mode.setup.is_size_line(index) == asks_size) {
        // Enter alone answers a pause, where nothing is asked for.
        if lines[index].is_empty() || series.clock.is_out() {
            continue;
        }
        let typed = [&lines[..index], &[WORDS[0].to_owned()]].concat();
        let attempt = |clock: &mut Clock| {
            let mut run = Run::start(series.program, clock)?;
            run.send(&typed, clock)?;
            if run.turns().last().is_some_and(|t| t.output.is_empty()) {
                run.send(&typed[index..], clock)?;
            }
            Ok::<_, RunError>(run)
        };
        let run = series.clock.insist(attempt, |run| is_stall(run.stop()))?;
        if let Some(run) = run.filter(|run| run.stop().is_abnormal()) {
            let summary = format!(
                "Given a word as {question}, the program {}.",
                run.stop().describe()
            );
            return Ok(Some(Finding::in_dialogue(summary, run.turns())));
        }
    }
    Ok(None)
}

/// The first fault that does not also show without the bad line.
fn first_fault(all: &mut [Series], trials: &[Trial], why: &str) -> Result<Option<Fault>, RunError> {
    let is_only_game = all.len() == 1;
    for series in all {
        let is_computer = series.mode.kind == Kind::Computer;
        // The computer's game has one typist, and may read moves with code of its own.
        let is_needed = |trial: &&Trial| match trial.bad {
            _ if !is_computer => true,
            Bad::Occupied(_) => trial.moves_before == 2,
            _ => trial.moves_before == 0 && (is_only_game || trial.size == trials[0].size),
        };
        if is_computer && series.mode.draws_late {
            continue;
        }
        for &trial in trials.iter().filter(is_needed) {
            if series.clock.is_out() {
                break;
            }
            let (program, mode) = (series.program, series.mode);
            let timed = |clock: &mut Clock| {
                let mut series = Series::new(program, mode, clock.clone());
                let fault = attempt(&mut series, trial, why);
                *clock = series.clock;
                fault
            };
            let stalled =
                |fault: &Option<Fault>| fault.as_ref().is_some_and(|fault| is_stall(fault.stop));
            let fault = series.clock.insist(timed, stalled)?.flatten();
            let control = Trial {
                bad: Bad::Nothing,
                ..trial
            };
            if let Some(fault) = fault
                && attempt(series, control, why)?.is_none()
            {
                return Ok(Some(fault));
            }
        }
    }
    Ok(None)
}

fn attempt(series: &mut Series, trial: Trial, why: &str) -> Result<Option<Fault>, RunError> {
    let mode = series.mode;
    let mut table = series.open(trial.size)?;
    let mut board = table.start();
    let (mut placed, mut mover) = (Vec::new(), mode.first);
    while placed.len() < trial.moves_before {
        let Some(cell) = quiet_cell(&board) else {
            break;
        };
        let reply = table.play(cell)?;
        board.set(cell, Some(mover));
        placed.push(cell);
        match (mode.kind, reply.boards.last()) {
            (Kind::TwoPlayers, _) => mover = mover.opponent(),
            (Kind::Computer, Some(drawing)) => {
                placed.extend(drawing.differences(&board));
                board = drawing.board(trial.size);
            }
            (Kind::Computer, None) => {}
        }
    }
    let bad_lines = bad_lines(trial.bad, mode, &placed);
    let Some(cell) = quiet_cell(&board).filter(|_| table.stop() == Stop::Waiting) else {
        return Ok(None);
    };
    let is_word = matches!(trial.bad, Bad::Word(_));
    let mut reply = table.send(&bad_lines)?;
    // A program that reads two words is still waiting for the second.
    if is_word && reply.lines.is_empty() && reply.boards.is_empty() {
        reply = table.send(&bad_lines)?;
    }
    let strays = |drawing: &Drawing, board: &Board| {
        let mut changed = drawing.differences(board);
        changed.retain(|&cell| drawing.stone(cell).is_some());
        changed.len()
    };
    let mut costs_turn = false;
    let outcome = 'outcome: {
        match reply.stop {
            Stop::Waiting => {}
            Stop::Exited(_) if is_word => return Ok(None),
            stop => break 'outcome format!("the program {}", stop.describe()),
        }
        if reply
            .boards
            .iter()
            .any(|drawing| strays(drawing, &board) > 0)
        {
            break 'outcome "the board changed".to_owned();
        }
        let legal = mode.spelling.lines(cell);
        // A pause for Enter, or what is left of the bad line, may swallow a move. That costs no turn.
        for lines in [&legal, &legal, &vec![String::new()], &legal] {
            let drawn = table.place(lines, cell, &board)?;
            let replies = usize::from(mode.kind == Kind::Computer || mode.draws_late);
            match drawn {
                Some(drawing) if drawing.stone(cell) != Some(mover) => {
                    costs_turn = true;
                    break 'outcome format!("{} lost the turn", mode.mark(mover));
                }
                Some(drawing) if strays(&drawing, &with_stone(&board, cell, mover)) > replies => {
                    break 'outcome "a stone was placed for it".to_owned();
                }
                Some(_) => return Ok(None),
                None if table.stop().is_abnormal() => {
                    break 'outcome format!(
                        "on the next move the program {}",
                        table.stop().describe()
                    );
                }
                None => {}
            }
        }
        if is_word {
            return Ok(None);
        }
        "the program took no legal move after it".to_owned()
    };
    let summary = format!(
        "`{}` {why} in this {} {}, and {outcome}.",
        bad_lines.join(" ").trim_end(),
        trial.size,
        mode.kind.describe()
    );
    Ok(Some(Fault {
        finding: Finding::in_dialogue(summary, table.turns()),
        stop: table.stop(),
        costs_turn,
    }))
}

fn bad_lines(bad: Bad, mode: &Mode, placed: &[Cell]) -> Vec<String> {
    let spelling = &mode.spelling;
    match bad {
        Bad::Nothing => Vec::new(),
        Bad::Occupied(ago) => {
            (placed.iter().rev().nth(ago - 1)).map_or(Vec::new(), |&cell| spelling.lines(cell))
        }
        Bad::At(column, row) => spelling.lines_at(column, row),
        Bad::Word(word) if spelling.is_lower_case() => vec![word.to_owned()],
        Bad::Word(word) => vec![word.to_uppercase()],
    }
}
