//! Types lines that a program should refuse, and sees whether the game goes on unharmed.

use super::clock::Clock;
use super::geometry::with_stone;
use super::table::{Reply, Series, Table, quiet_cell};
use crate::dialogue::{RunError, Stop, Turn};
use crate::games::hex::{Board, Cell, Player, Size};
use crate::judge::referee::dialect::{Drawing, Kind, Mode, words};

/// What is typed in place of a legal move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// The cell of the stone that was placed this many moves ago.
    Occupied(usize),
    /// A column and a row, from zero.
    At(i16, i16),
    Word(&'static str),
}

/// Some legal moves, and then rounds of mistakes in a row, with a legal move after each round.
#[derive(Clone)]
pub struct Trial {
    pub size: Size,
    pub moves_before: usize,
    pub rounds: Vec<Vec<Mistake>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Harm {
    Stopped(Stop),
    BoardChanged,
    LostTurn(Player),
    StonePlaced,
    StoppedOnNextMove(Stop),
    Stuck,
}

pub struct Outcome {
    pub harm: Option<Harm>,
    /// The mistakes of the last round played, each as it was typed.
    pub typed: Vec<(Mistake, String)>,
    pub turns: Vec<Turn>,
    /// The last legal move was taken the first time that it was typed.
    pub resumed: bool,
    /// What the program said, in place of its usual prompt, before a legal move that it did not take.
    obstacle: Option<String>,
}

impl Trial {
    /// The same moves without the mistakes.
    pub fn control(&self) -> Self {
        Self {
            rounds: vec![Vec::new(); self.rounds.len()],
            ..*self
        }
    }

    /// Plays the trial, and learns how to get past a pause or a question that follows a mistake.
    /// `None` if the program needs more time than is left.
    pub fn play(&self, series: &mut Series) -> Result<Option<Outcome>, RunError> {
        let (program, mode, known) = (series.program, series.mode, &series.dismissals);
        let timed = |clock: &mut Clock| {
            let mut series = Series::new(program, mode, clock.clone());
            series.dismissals = known.clone();
            let outcome = self.attempt(&mut series);
            *clock = series.clock;
            outcome
        };
        let stalled = |outcome: &Outcome| outcome.turns.last().is_some_and(|t| t.stop.is_stall());
        let outcome = series.clock.insist(timed, stalled)?;
        // Among several mistakes an answer could count as one more, and hand a lost turn back.
        let is_single = self.rounds.concat().len() == 1;
        let obstacle = outcome
            .as_ref()
            .and_then(|outcome| outcome.obstacle.as_ref());
        let Some(question) = obstacle.filter(|_| is_single) else {
            return Ok(outcome);
        };
        let shape = words::shape(question);
        let before = series.dismissals.get(&shape).cloned();
        if before.as_ref().is_some_and(Vec::is_empty) {
            return Ok(outcome);
        }
        for answer in answers_to(question) {
            if series.clock.is_out() {
                break;
            }
            series.dismissals.insert(shape.clone(), answer);
            let again = self.attempt(series)?;
            if again.resumed {
                return Ok(Some(again));
            }
        }
        series.dismissals.insert(shape, before.unwrap_or_default());
        Ok(outcome)
    }

    fn attempt(&self, series: &mut Series) -> Result<Outcome, RunError> {
        let table = series.open(self.size)?;
        let mut game = Game {
            board: table.start(),
            placed: Vec::new(),
            mover: table.series.mode.first,
            table,
            outcome: Outcome {
                harm: None,
                typed: Vec::new(),
                turns: Vec::new(),
                resumed: false,
                obstacle: None,
            },
        };
        while game.placed.len() < self.moves_before
            && let Some(cell) = quiet_cell(&game.board)
        {
            let reply = game.table.play(cell)?;
            game.advance(cell, reply.boards.last());
        }
        for round in &self.rounds {
            if game.outcome.harm.is_none()
                && game.table.stop() == Stop::Waiting
                && let Some(cell) = quiet_cell(&game.board)
            {
                game.outcome.harm = game.round(round, cell)?;
            }
        }
        game.outcome.turns = game.table.turns().to_vec();
        Ok(game.outcome)
    }
}

/// Enter, once or twice; then yes; then the keys that `question` offers.
fn answers_to(question: &str) -> Vec<Vec<String>> {
    const MAX_KEYS: usize = 4;
    let keys = words::pieces(question).filter(|piece| piece.chars().count() == 1);
    let replies = ["y", "Y", "yes"].into_iter().chain(keys.take(MAX_KEYS));
    let enters = [1, 2].map(|count| vec![String::new(); count]);
    let replies = replies.map(|reply| vec![reply.to_owned()]);
    enters.into_iter().chain(replies).collect()
}

struct Game<'s, 'a> {
    table: Table<'s, 'a>,
    board: Board,
    placed: Vec<Cell>,
    mover: Player,
    outcome: Outcome,
}

impl Game<'_, '_> {
    /// Records our move to `cell`, and the computer's answer if `drawn` shows one.
    fn advance(&mut self, cell: Cell, drawn: Option<&Drawing>) {
        self.board.set(cell, Some(self.mover));
        self.placed.push(cell);
        match (self.table.series.mode.kind, drawn) {
            (Kind::TwoPlayers, _) => self.mover = self.mover.opponent(),
            (Kind::Computer, Some(drawing)) => {
                self.placed.extend(drawing.differences(&self.board));
                self.board = drawing.board(self.board.size());
            }
            (Kind::Computer, None) => {}
        }
    }

    /// Makes the `mistakes`, and then the legal move to `cell`.
    fn round(&mut self, mistakes: &[Mistake], cell: Cell) -> Result<Option<Harm>, RunError> {
        let mode = self.table.series.mode;
        let is_word = matches!(mistakes, [Mistake::Word(_), ..]);
        let mut question = None;
        self.outcome.typed.clear();
        for &mistake in mistakes {
            let reply = self.make(mistake)?;
            question = (reply.lines.last().cloned()).filter(|_| reply.may_be_paused);
            match self.table.stop() {
                Stop::Waiting => {}
                Stop::Exited(_) if is_word => return Ok(None),
                stop => {
                    self.outcome.obstacle = question;
                    return Ok(Some(Harm::Stopped(stop)));
                }
            }
            if (reply.boards.iter()).any(|drawing| strays(drawing, &self.board) > 0) {
                return Ok(Some(Harm::BoardChanged));
            }
        }
        let legal = mode.spelling.lines(cell);
        // A pause for Enter, or what is left of the bad line, may swallow a move. That costs no turn.
        let tries = [&legal, &legal, &vec![String::new()], &legal];
        for (tried, lines) in tries.into_iter().enumerate() {
            let Some(drawing) = self.table.place(lines, cell, &self.board)? else {
                self.outcome.obstacle.clone_from(&question);
                match self.table.stop() {
                    stop if stop.is_abnormal() => return Ok(Some(Harm::StoppedOnNextMove(stop))),
                    _ => continue,
                }
            };
            self.outcome.resumed = tried == 0;
            let replies = usize::from(mode.kind == Kind::Computer || mode.draws_late);
            if drawing.stone(cell) != Some(self.mover) {
                return Ok(Some(Harm::LostTurn(self.mover)));
            }
            if strays(&drawing, &with_stone(&self.board, cell, self.mover)) > replies {
                return Ok(Some(Harm::StonePlaced));
            }
            self.advance(cell, Some(&drawing));
            return Ok(None);
        }
        Ok((!is_word).then_some(Harm::Stuck))
    }

    /// Types `mistake`, and the answer to what follows if one is known.
    fn make(&mut self, mistake: Mistake) -> Result<Reply, RunError> {
        let lines = spelled(mistake, self.table.series.mode, &self.placed);
        (self.outcome.typed).push((mistake, lines.join(" ").trim_end().to_owned()));
        let mut reply = self.table.send(&lines)?;
        // A program that reads two words is still waiting for the second.
        if matches!(mistake, Mistake::Word(_)) && reply.lines.is_empty() && reply.boards.is_empty()
        {
            reply = self.table.send(&lines)?;
        }
        let question = reply.lines.last().map(|line| words::shape(line));
        if let Some(answer) = question.and_then(|q| self.table.series.dismissals.get(&q).cloned()) {
            reply.boards.extend(self.table.send(&answer)?.boards);
        }
        Ok(reply)
    }
}

/// The stones in `drawing` that `board` lacks.
fn strays(drawing: &Drawing, board: &Board) -> usize {
    let changed = drawing.differences(board).into_iter();
    changed
        .filter(|&cell| drawing.stone(cell).is_some())
        .count()
}

fn spelled(mistake: Mistake, mode: &Mode, placed: &[Cell]) -> Vec<String> {
    let spelling = &mode.spelling;
    match mistake {
        Mistake::Occupied(ago) => {
            (placed.iter().rev().nth(ago - 1)).map_or(Vec::new(), |&cell| spelling.lines(cell))
        }
        Mistake::At(column, row) => spelling.lines_at(column, row),
        Mistake::Word(word) if spelling.is_lower_case() => vec![word.to_owned()],
        Mistake::Word(word) => vec![word.to_uppercase()],
    }
}
