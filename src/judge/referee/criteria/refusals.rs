//! `illegal-moves` and `bad-input`: what the program does with lines that it should refuse.

use super::proof::Losses;
use crate::dialogue::{RunError, Turn};
use crate::games::hex::Size;
use crate::judge::Finding;
use crate::judge::referee::dialect::{Kind, Mode};
use crate::judge::referee::play::clock::{Clock, Run};
use crate::judge::referee::play::mistake::{Harm, Mistake, Outcome, Trial};
use crate::judge::referee::play::table::{Series, turn_screen};

/// The second starts with a column's letter. Neither starts with the key of a usual command.
const WORDS: [&str; 2] = ["word", "banana"];
/// So many rounds share a run. More would leave the quiet cells, or let a computer win.
const ROUNDS_A_RUN: usize = 5;

struct Fault {
    finding: Finding,
    costs_turn: bool,
}

/// The bugs in refusing a move that a word would only show again.
#[derive(Clone, Copy, Default)]
pub struct KnownBugs {
    costs_turn: bool,
    checks_once: bool,
}

fn trial(size: Size, moves_before: usize, mistakes: &[Mistake]) -> Trial {
    Trial {
        size,
        moves_before,
        rounds: vec![mistakes.to_vec()],
    }
}

/// Checks occupied cells and the four edges, for each player and in each of the games.
pub fn illegal_moves(
    all: &mut [Series],
    sizes: &[Size],
    losses: &mut Losses,
) -> Result<KnownBugs, RunError> {
    let usual = all[0].mode.size;
    let largest = sizes.last().copied().filter(|size| size.get() == Size::MAX);
    let edge = |mistake: fn(i16) -> Mistake, far: Option<Mistake>| {
        let beyond = |size: Size, moves| trial(size, moves, &[mistake(size.get().into())]);
        let mut trials = vec![beyond(usual, 0), beyond(usual, 1)];
        // Off a 12x12 array lies not spare room but the next row.
        trials.extend(largest.map(|size| beyond(size, 0)));
        trials.extend(far.map(|far| trial(usual, 0, &[far])));
        trials
    };
    let occupied = [(1, 1), (2, 1), (2, 2), (3, 2)]
        .map(|(moves, ago)| trial(usual, moves, &[Mistake::Occupied(ago)]));
    let kinds = [
        (40, occupied.to_vec()),
        (
            15,
            edge(|side| Mistake::At(side, 2), Some(Mistake::At(22, 2))),
        ),
        (
            15,
            edge(|side| Mistake::At(2, side), Some(Mistake::At(2, 98))),
        ),
        (15, edge(|_| Mistake::At(-1, 2), None)),
        (15, edge(|_| Mistake::At(2, -1), None)),
    ];
    let (mut bugs, mut refused) = (KnownBugs::default(), Vec::new());
    for (cost, trials) in kinds {
        if let Some(fault) = first_fault(all, &trials)? {
            let hint = "Check the row, the column and then the cell, and ask the same player again until all three are right.";
            bugs.costs_turn |= fault.costs_turn;
            losses.add(cost, fault.finding.with_hint(hint));
        } else {
            refused.push(trials[0].rounds[0][0]);
        }
    }
    // A taken cell, a column and a row are what programs check apart.
    refused.truncate(3);
    if let Some(fault) = fault_in_a_row(all, &refused)? {
        let hint = "A move that is typed again needs every check again. Use one `while` loop for all of them, not an `if` or a loop for each.";
        bugs.checks_once = true;
        losses.add(30, fault.finding.with_hint(hint));
    }
    Ok(bugs)
}

/// Tries every pair of mistakes that are `refused` when they come alone, for both players.
fn fault_in_a_row(all: &mut [Series], refused: &[Mistake]) -> Result<Option<Fault>, RunError> {
    let size = all[0].mode.size;
    let pairs = (refused.iter()).flat_map(|&a| refused.iter().map(move |&b| vec![a, b]));
    let three = refused.first().map(|&mistake| vec![mistake; 3]);
    let rounds: Vec<Vec<Mistake>> = pairs.chain(three).collect();
    for series in all {
        let starts: &[usize] = match series.mode.kind {
            Kind::TwoPlayers => &[2, 3],
            Kind::Computer if series.mode.draws_late => &[],
            Kind::Computer => &[2],
        };
        for rounds in rounds.chunks(ROUNDS_A_RUN) {
            for &moves_before in starts {
                let together = Trial {
                    size,
                    moves_before,
                    rounds: rounds.to_vec(),
                };
                // A late board takes an extra move to show, which puts the next round out of step.
                let is_clean = !series.mode.draws_late
                    && (series.clock.is_out()
                        || together
                            .play(series)?
                            .is_none_or(|seen| seen.harm.is_none()));
                if is_clean {
                    continue;
                }
                // A round by itself makes the shorter proof, and no win can get in its way.
                for (index, round) in rounds.iter().enumerate() {
                    let start = starts[(moves_before + index) % starts.len()];
                    if let Some(fault) = fault(series, &trial(size, start, round))? {
                        return Ok(Some(fault));
                    }
                }
            }
        }
    }
    Ok(None)
}

/// Types a word at each question, and as a move. Where any illegal move costs the turn, a word that
/// does so is the same bug, and is only mentioned.
pub fn bad_input(all: &mut [Series], bugs: KnownBugs, losses: &mut Losses) -> Result<(), RunError> {
    let hint = "After a failed `cin >> number`, call `cin.clear()` and discard the line before asking again, as often as it takes.";
    for (asks_size, question) in [(true, "the size"), (false, "a choice")] {
        for series in all.iter_mut() {
            if let Some(finding) = word_in_setup(series, asks_size, question)? {
                losses.add(30, finding.with_hint(hint));
                break;
            }
        }
    }
    let size = all[0].mode.size;
    let [word, other] = WORDS.map(Mistake::Word);
    let mut trials = vec![
        trial(size, 0, &[word]),
        trial(size, 1, &[word]),
        trial(size, 0, &[other]),
    ];
    trials.extend((!bugs.checks_once).then(|| trial(size, 0, &[word, word])));
    match first_fault(all, &trials)? {
        Some(fault) if fault.costs_turn && bugs.costs_turn => losses.mention(fault.finding),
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
        let usual = series.usual_setup()?;
        let attempt = |clock: &mut Clock| {
            let mut run = Run::start(series.program, clock)?;
            run.send(&typed, clock)?;
            // Only where the question stands: the next one is another trial's concern.
            if (run.turns().last()).is_some_and(|turn| asks_again(turn, &usual, index, mode)) {
                run.send(&typed[index..], clock)?;
            }
            Ok::<_, RunError>(run)
        };
        let run = series.clock.insist(attempt, |run| run.stop().is_stall())?;
        if let Some(run) = run.filter(|run| run.stop().is_abnormal()) {
            let what = match run.turns().len() > typed.len() + 1 {
                true => "a word twice in a row",
                false => "a word",
            };
            let summary = format!(
                "Given {what} as {question}, the program {}.",
                run.stop().describe()
            );
            return Ok(Some(Finding::in_dialogue(summary, run.turns())));
        }
    }
    Ok(None)
}

/// Whether `turn`, the reply to set-up line `index`, leads to no other question and to no game.
fn asks_again(turn: &Turn, usual: &[Vec<String>], index: usize, mode: &Mode) -> bool {
    let screen = turn_screen(turn, mode);
    let Some(last) = screen.shapes().pop() else {
        return screen.boards.is_empty();
    };
    let asks = |shapes: &Vec<String>| shapes.last() == Some(&last);
    let is_other = |(at, shapes): (usize, &Vec<String>)| at != index && asks(shapes);
    screen.boards.is_empty()
        && !mode.ordinary.contains(&last)
        && !usual.iter().enumerate().any(is_other)
}

fn first_fault(all: &mut [Series], trials: &[Trial]) -> Result<Option<Fault>, RunError> {
    let is_only_game = all.len() == 1;
    for series in all {
        let is_computer = series.mode.kind == Kind::Computer;
        // The computer's game has one typist, and may read moves with code of its own.
        let is_needed = |trial: &&Trial| match trial.rounds[0][0] {
            _ if !is_computer => true,
            Mistake::Occupied(_) => trial.moves_before == 2,
            _ => trial.moves_before == 0 && (is_only_game || trial.size == trials[0].size),
        };
        if is_computer && series.mode.draws_late {
            continue;
        }
        for trial in trials.iter().filter(is_needed) {
            if let Some(fault) = fault(series, trial)? {
                return Ok(Some(fault));
            }
        }
    }
    Ok(None)
}

/// The harm that the mistakes of `trial` do, if the same moves go smoothly without them.
fn fault(series: &mut Series, trial: &Trial) -> Result<Option<Fault>, RunError> {
    if series.clock.is_out() {
        return Ok(None);
    }
    let Some(
        outcome @ Outcome {
            harm: Some(harm), ..
        },
    ) = trial.play(series)?
    else {
        return Ok(None);
    };
    let control = trial.control().play(series)?;
    let is_smooth = control.is_some_and(|control| control.harm.is_none() && control.resumed);
    let summary = format!(
        "{} in this {} {}, and {}.",
        describe_mistakes(&outcome.typed, trial.size),
        trial.size,
        series.mode.kind.describe(),
        describe_harm(harm, series.mode)
    );
    Ok(is_smooth.then(|| Fault {
        finding: Finding::in_dialogue(summary, &outcome.turns),
        costs_turn: matches!(harm, Harm::LostTurn(_)),
    }))
}

fn describe_mistakes(typed: &[(Mistake, String)], size: Size) -> String {
    let Some(((mistake, text), earlier)) = typed.split_last() else {
        return String::new();
    };
    // The character before `a` cannot stand between two of its kind.
    let quoted = |text: &str| match text.contains('`') {
        true => "The move with a backtick for its column".to_owned(),
        false => format!("`{text}`"),
    };
    let why = match *mistake {
        Mistake::Occupied(_) => "is already taken",
        Mistake::At(..0, _) => "is left of the board",
        Mistake::At(_, ..0) => "is above the board",
        Mistake::At(column, _) if column >= size.get().into() => "is right of the board",
        Mistake::At(..) => "is below the board",
        Mistake::Word(_) => "is no move",
    };
    match earlier.len() {
        0 => format!("{} {why}", quoted(text)),
        1 => format!("{}, the second bad move in a row, {why}", quoted(text)),
        _ => format!("{}, the third bad move in a row, {why}", quoted(text)),
    }
}

fn describe_harm(harm: Harm, mode: &Mode) -> String {
    match harm {
        Harm::Stopped(stop) => format!("the program {}", stop.describe()),
        Harm::BoardChanged => "the board changed".to_owned(),
        Harm::LostTurn(player) => format!("{} lost the turn", mode.mark(player)),
        Harm::StonePlaced => "a stone was placed for it".to_owned(),
        Harm::StoppedOnNextMove(stop) => {
            format!("on the next move the program {}", stop.describe())
        }
        Harm::Stuck => "the program took no legal move after it".to_owned(),
    }
}
