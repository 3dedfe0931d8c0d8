//! Plays one game against the program's computer, and records all that the computer does.

use super::announcement::Announcement;
use super::duel::{Ending, Moment};
use super::geometry::{winning_cells, with_stone};
use super::table::{Reply, Series, Table, quiet_cell};
use crate::dialogue::{RunError, Stop};
use crate::games::hex::{Board, Cell, Player, Size};

/// A turn of the computer's that breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Foul {
    NoStone,
    /// A stone that was on the board changed or vanished.
    Overwrote,
    ExtraStones,
    /// The new stone has the user's mark.
    WrongMark,
}

/// One legal move of the computer's.
#[derive(Clone, Debug)]
pub struct Answer {
    pub before: Board,
    pub cell: Cell,
    /// What the program said in that turn.
    pub lines: Vec<String>,
    /// The length of the dialogue up to this move.
    pub turns: usize,
}

#[derive(Clone, Debug)]
pub struct Bout {
    pub ending: Ending,
    pub last: Moment,
    pub answers: Vec<Answer>,
    /// Our moves, each with the length of the dialogue before it.
    pub typed: Vec<(Cell, usize)>,
    /// The first of each kind, with the cells concerned. The game goes on from the drawn board.
    pub fouls: Vec<(Foul, Moment, Vec<Cell>)>,
}

impl Bout {
    /// Forgets all from the first foul on, for a program whose boards cannot be believed.
    pub fn stop_at_first_foul(&mut self) {
        if let Some((_, moment, _)) = std::mem::take(&mut self.fouls).into_iter().next() {
            self.answers
                .retain(|answer| answer.turns <= moment.turns.len());
            if self.ending != Ending::Broke {
                (self.ending, self.last) = (Ending::Unclear, moment);
            }
        }
        // The winning stone itself may be hidden.
        if self.ending == Ending::FalseWin {
            self.ending = Ending::Unclear;
        }
    }
}

struct Game<'s, 'a> {
    table: Table<'s, 'a>,
    board: Board,
    moves: Vec<Cell>,
    mover: Player,
    answers: Vec<Answer>,
}

/// Plays the moves that `choose` makes, until the game ends or `choose` has none.
///
/// # Errors
/// If the program could not be run.
pub fn bout(
    series: &mut Series,
    size: Size,
    mut choose: impl FnMut(&Board) -> Option<Cell>,
) -> Result<Bout, RunError> {
    let human = series.mode.first;
    let mut game = Game::open(series.open(size)?);
    let mut reply = game.table.send(&[])?;
    let mut fouls: Vec<(Foul, Moment, Vec<Cell>)> = Vec::new();
    // A foul counts once the next move shows that the game was not over.
    let mut suspected = None;
    let mut typed = Vec::new();
    let ending = loop {
        let won = game.board.winner().is_some();
        match reply.stop {
            _ if won && reply.crashed_after_result() => break Ending::Won,
            stop if stop.is_stall() => break Ending::Stalled,
            stop if stop.is_abnormal() => break Ending::Broke,
            _ if reply.is_final && won => break Ending::Won,
            _ if reply.is_final => break Ending::FalseWin,
            _ if won && reply.is_ordinary() => break Ending::MissedWin,
            _ => {}
        }
        let chosen = if won { None } else { choose(&game.board) };
        let next = chosen.filter(|&cell| game.board.stone(cell).is_none());
        let Some(cell) = next.or_else(|| quiet_cell(&game.board)) else {
            break if won { Ending::Won } else { Ending::Unclear };
        };
        if game.table.series.clock.is_out() {
            break Ending::Unclear;
        }
        let earlier = suspected
            .take()
            .map(|(foul, at)| (foul, game.moment(&reply), at));
        let mut answer = game.table.play(cell)?;
        if !won && game.may_be_over(cell, &answer) {
            game.table.read_ending(&mut answer)?;
        }
        // A board that a pause held back may have the computer's stone on the cell that we chose.
        let is_held_back = reply.may_be_paused
            && reply.looks_final
            && earlier
                .as_ref()
                .is_some_and(|(foul, ..)| *foul == Foul::NoStone)
            && answer.boards.iter().all(|b| b.stone(cell) != Some(human));
        let went_on = !is_held_back
            && (answer.with_stone(cell)).is_some_and(|b| b.stone_count() > game.moves.len() / 2);
        let restarted = [&reply, &answer]
            .iter()
            .any(|r| r.starts_afresh(&game.board));
        if !went_on && (won || reply.looks_final) && (restarted || !answer.is_ordinary()) {
            if won {
                game.table.ended_with(&reply);
                break Ending::Won;
            }
            // A new remark followed by a crash looks the same as a finished game and a menu.
            if !matches!(answer.stop, Stop::Crashed(_)) && !answer.stop.is_stall() {
                break Ending::FalseWin;
            }
        }
        fouls.extend(earlier.filter(|(foul, ..)| fouls.iter().all(|seen| seen.0 != *foul)));
        if won {
            break Ending::MissedWin;
        }
        if next.is_none() {
            break Ending::Open;
        }
        if went_on {
            game.table.went_on_after(&reply);
        }
        typed.push((cell, reply.turns));
        game.put(cell, human);
        reply = answer;
        if !went_on
            && reply.stop == Stop::Waiting
            && !reply.is_final
            && game.board.winner().is_none()
        {
            break Ending::Unclear;
        }
        suspected = game.follow(&reply);
        if game.board.winner().is_some() {
            game.table.read_ending(&mut reply)?;
        }
    };
    Ok(Bout {
        ending,
        last: game.moment(&reply),
        answers: game.answers,
        typed,
        fouls,
    })
}

impl<'s, 'a> Game<'s, 'a> {
    fn open(table: Table<'s, 'a>) -> Self {
        let start = table.start();
        let mut game = Self {
            board: Board::new(start.size()),
            moves: Vec::new(),
            mover: table.series.mode.first,
            answers: Vec::new(),
            table,
        };
        let lines = game.table.opening.lines.clone();
        let drawn = start
            .size()
            .cells()
            .find(|&cell| start.stone(cell).is_some());
        let mode = game.table.series.mode;
        let hidden = mode.computer_opens;
        if let Some(cell) = drawn.or_else(|| game.announced(&lines).filter(|_| hidden)) {
            game.answer(cell, lines, game.table.turns().len());
        }
        game
    }

    fn put(&mut self, cell: Cell, player: Player) {
        self.board.set(cell, Some(player));
        self.moves.retain(|&earlier| earlier != cell);
        self.moves.push(cell);
        self.mover = player;
    }

    fn answer(&mut self, cell: Cell, lines: Vec<String>, turns: usize) {
        self.answers.push(Answer {
            before: self.board.clone(),
            cell,
            lines,
            turns,
        });
        self.put(cell, self.table.series.mode.first.opponent());
    }

    /// Whether our move to `cell` wins, or an answer that `reply` does not draw could have.
    fn may_be_over(&self, cell: Cell, reply: &Reply) -> bool {
        let human = self.table.series.mode.first;
        let is_drawn = (reply.boards.iter()).any(|b| b.stone_count() > self.moves.len() + 1);
        reply.looks_final && !is_drawn && {
            let after = with_stone(&self.board, cell, human);
            after.winner().is_some() || !winning_cells(&after, human.opponent()).is_empty()
        }
    }

    /// The first free cell that `lines` name.
    fn announced(&self, lines: &[String]) -> Option<Cell> {
        let mode = self.table.series.mode;
        lines.iter().find_map(|line| {
            let said = Announcement::terse(line);
            self.board
                .empty_cells()
                .find(|&cell| said.names(cell, mode))
        })
    }

    /// Takes over the computer's move from `reply`.
    fn follow(&mut self, reply: &Reply) -> Option<(Foul, Vec<Cell>)> {
        let mode = self.table.series.mode;
        let computer = mode.first.opponent();
        if self.board.winner().is_some() {
            return None;
        }
        // Marking the winning path can damage a board, so one without capitals is trusted more.
        let current = (reply.boards.iter()).filter(|b| b.stone_count() > self.moves.len() / 2);
        let changed = current.filter(|drawing| !drawing.shows(&self.board));
        let Some(drawing) = changed.max_by_key(|drawing| !drawing.has_capitals()) else {
            let ends = reply.is_final || reply.looks_final;
            let wins = winning_cells(&self.board, computer);
            let unseen = match self.announced(&reply.lines) {
                Some(cell) if mode.draws_late || (ends && wins.contains(&cell)) => Some(cell),
                _ if reply.is_final && reply.boards.is_empty() => wins.first().copied(),
                _ => None,
            };
            let Some(cell) = unseen else {
                return Some((Foul::NoStone, Vec::new()));
            };
            self.answer(cell, reply.lines.clone(), reply.turns);
            return None;
        };
        let (added, replaced): (Vec<Cell>, Vec<Cell>) = (drawing.differences(&self.board))
            .into_iter()
            .partition(|&cell| self.board.stone(cell).is_none());
        // An opening move that was neither drawn nor announced shows up with the second.
        if mode.computer_opens && self.moves.len() == 1 && added.len() == 2 && replaced.is_empty() {
            added.iter().for_each(|&cell| self.put(cell, computer));
            return None;
        }
        if let ([cell], []) = (&added[..], &replaced[..]) {
            self.answer(*cell, reply.lines.clone(), reply.turns);
            if drawing.stone(*cell) == Some(computer) {
                return None;
            }
            self.board.set(*cell, Some(mode.first));
            return Some((Foul::WrongMark, added));
        }
        for &cell in replaced.iter().chain(&added) {
            match drawing.stone(cell) {
                Some(owner) => self.put(cell, owner),
                None => {
                    self.board.set(cell, None);
                    self.moves.retain(|&earlier| earlier != cell);
                }
            }
        }
        Some(match replaced.is_empty() {
            true => (Foul::ExtraStones, added),
            false => (Foul::Overwrote, replaced),
        })
    }

    fn moment(&self, reply: &Reply) -> Moment {
        Moment {
            board: self.board.clone(),
            moves: self.moves.clone(),
            mover: self.mover,
            reply: reply.clone(),
            turns: self.table.turns()[..reply.turns].to_vec(),
        }
    }
}
