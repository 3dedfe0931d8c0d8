//! Plays one scripted two-player game, and compares what the program does with the rules.

use super::geometry::with_stone;
use super::script::Script;
use super::table::{Reply, Series, Table, quiet_cell};
use crate::dialogue::{RunError, Stop, Turn};
use crate::games::hex::{Board, Cell, Player};

/// How a game ended, against the rules' own verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// A player won and the program stopped the game.
    Won,
    /// Nobody has won and the game goes on.
    Open,
    MissedWin,
    FalseWin,
    /// A crash, a flood or another limit but time.
    Broke,
    /// A move took more than its allowance.
    Stalled,
    /// A legal move was not taken.
    Refused,
    /// The program's board and the referee's parted ways, or time ran out.
    Unclear,
}

/// A game as it stood after one move.
#[derive(Clone, Debug)]
pub struct Moment {
    pub board: Board,
    pub moves: Vec<Cell>,
    /// Who made the last move.
    pub mover: Player,
    pub reply: Reply,
    pub turns: Vec<Turn>,
}

impl Moment {
    /// Whether more time only led to another failure at the move that had `stalled`.
    pub fn is_endless_like(&self, stalled: &Self) -> bool {
        self.reply.stop.is_abnormal() && self.board == stalled.board
    }

    pub fn script(&self) -> Script {
        Script::of(&self.board, &self.moves, self.mover)
    }
}

#[derive(Clone, Debug)]
pub struct Duel {
    pub ending: Ending,
    pub last: Moment,
    /// The first move after which the board was wrong, or not drawn.
    pub misdrawn: Option<Moment>,
}

struct Step {
    before: Board,
    after: Board,
    count: usize,
    mover: Player,
    reply: Reply,
    shown: bool,
    wins: bool,
}

/// # Errors
/// If the program could not be run.
pub fn duel(series: &mut Series, script: &Script) -> Result<Option<Duel>, RunError> {
    let first = series.mode.first;
    let moves = script.moves(first);
    let mut table = series.open(script.size)?;
    let Some(&opening) = moves.first().filter(|_| table.stop() == Stop::Waiting) else {
        return Ok(None);
    };
    let moment = |step: &Step, table: &Table| Moment {
        board: step.after.clone(),
        moves: moves[..step.count].to_vec(),
        mover: step.mover,
        reply: step.reply.clone(),
        turns: table.turns()[..step.reply.turns].to_vec(),
    };
    let mut misdrawn = None;
    let mut in_step = true;
    let mut step = take(&mut table, Board::new(script.size), opening, first, 1)?;
    let ending = loop {
        if let Some(ending) = plain_ending(&step, in_step) {
            break ending;
        }
        // Only the next move shows whether this one was taken, and whether it ended the game.
        let scripted = moves.get(step.count).filter(|_| !step.wins);
        let next = scripted.copied().or_else(|| quiet_cell(&step.after));
        let Some(cell) = next.filter(|_| !table.series.clock.is_out()) else {
            break Ending::Unclear;
        };
        let mover = step.mover.opponent();
        let next = take(&mut table, step.after.clone(), cell, mover, step.count + 1)?;
        let kept_turn = with_stone(&step.before, cell, step.mover);
        if !step.shown && in_step && next.reply.shows(&kept_turn) {
            break Ending::Refused;
        }
        // A new round asks for its moves in the usual words.
        let restarted = [&step, &next]
            .iter()
            .any(|s| s.reply.starts_afresh(&step.after));
        if step.reply.looks_final && !next.shown && (restarted || !next.reply.is_ordinary()) {
            if step.wins {
                table.ended_with(&step.reply);
                break Ending::Won;
            }
            // A pause may have held the last board back.
            let held_back = step.reply.boards.is_empty()
                && !table.series.mode.draws_late
                && next.reply.shows(&step.after);
            break if step.shown || held_back {
                Ending::FalseWin
            } else {
                Ending::Unclear
            };
        }
        if !step.shown && misdrawn.is_none() && (next.shown || !step.reply.boards.is_empty()) {
            misdrawn = Some(moment(&step, &table));
        }
        in_step = step.shown || next.shown || next.reply.shows(&step.after);
        if step.wins {
            let went_on = next.shown || next.reply.is_ordinary() || step.reply.is_ordinary();
            break match (went_on, in_step) {
                (false, _) => Ending::Won,
                (true, true) => Ending::MissedWin,
                (true, false) => Ending::Unclear,
            };
        }
        if scripted.is_none() {
            break if in_step {
                Ending::Open
            } else {
                Ending::Unclear
            };
        }
        if step.shown && next.shown {
            table.went_on_after(&step.reply);
        }
        step = next;
    };
    Ok(Some(Duel {
        ending,
        last: moment(&step, &table),
        misdrawn,
    }))
}

fn take(
    table: &mut Table,
    before: Board,
    cell: Cell,
    mover: Player,
    count: usize,
) -> Result<Step, RunError> {
    let mut reply = table.play(cell)?;
    let after = with_stone(&before, cell, mover);
    let wins = after.winning_path(mover).is_some();
    if wins {
        table.read_ending(&mut reply)?;
    }
    Ok(Step {
        shown: reply.shows(&after),
        wins,
        before,
        after,
        count,
        mover,
        reply,
    })
}

/// The ending, if this reply settles it without another move.
fn plain_ending(step: &Step, in_step: bool) -> Option<Ending> {
    let reply = &step.reply;
    // A stone that strayed to another cell may really have won the game.
    let strayed = !step.shown
        && reply.boards.last().is_some_and(|drawing| {
            let lacks = |&cell: &Cell| drawing.stone(cell).is_none();
            drawing.stone_count() == step.count
                && drawing.differences(&step.after).iter().any(lacks)
        });
    Some(match reply.stop {
        _ if step.wins && reply.crashed_after_result() => Ending::Won,
        stop if stop.is_stall() => Ending::Stalled,
        stop if stop.is_abnormal() => Ending::Broke,
        _ if reply.is_final && step.wins => Ending::Won,
        _ if reply.is_final && (step.shown || (in_step && !strayed)) => Ending::FalseWin,
        _ if reply.is_final => Ending::Unclear,
        _ if step.wins && step.shown && reply.is_ordinary() => Ending::MissedWin,
        _ => return None,
    })
}
