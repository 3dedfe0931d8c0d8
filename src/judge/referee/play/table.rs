//! A game in progress, spoken in the program's own dialect.

use std::collections::{BTreeMap, BTreeSet};

use super::clock::{Clock, Run, text};
use crate::dialogue::{Program, RunError, Stop, Turn};
use crate::games::hex::{Board, Cell, Player, Size};
use crate::judge::referee::dialect::{Drawing, Kind, Mode, Screen, words};

/// Cells off every edge, diagonal and usual opening, which no faulty win check cares about.
/// No two are each other's mirror image.
pub const QUIET_CELLS: [Cell; 8] = [
    Cell::new(1, 3),
    Cell::new(4, 1),
    Cell::new(2, 4),
    Cell::new(2, 1),
    Cell::new(4, 3),
    Cell::new(3, 2),
    Cell::new(1, 1),
    Cell::new(4, 4),
];

/// The presses of Enter that the end of a game may need.
const MAX_PAUSES: usize = 3;

/// The first quiet cell that is free on `board`, or else any free cell.
pub fn quiet_cell(board: &Board) -> Option<Cell> {
    let mut cells = QUIET_CELLS.into_iter().chain(board.size().cells());
    cells.find(|&cell| board.stone(cell).is_none())
}

pub fn turn_screen(turn: &Turn, mode: &Mode) -> Screen {
    mode.layout.read(&text(std::slice::from_ref(turn)))
}

/// One series of games in one mode, with what the series has shown of the program's habits.
pub struct Series<'a> {
    pub program: &'a Program,
    pub mode: &'a Mode,
    pub clock: Clock,
    ordinary: BTreeSet<String>,
    /// The shapes of the questions that follow a finished game.
    after_game: BTreeSet<String>,
    /// The lines that get past a question which follows a mistake, by its shape. Empty if none do.
    pub dismissals: BTreeMap<String, Vec<String>>,
    usual_setup: Option<Vec<Vec<String>>>,
}

/// What came back for one move.
#[derive(Clone, Debug)]
pub struct Reply {
    pub stop: Stop,
    pub boards: Vec<Drawing>,
    pub lines: Vec<String>,
    /// The lines that come with no ordinary move.
    pub news: Vec<String>,
    /// It has news, new capitals or a fresh board, so the game may be over.
    pub looks_final: bool,
    /// The program has ended, or asks what it asks after a game.
    pub is_final: bool,
    /// The length of the dialogue so far.
    pub turns: usize,
    /// The program waits after something other than its usual prompt, perhaps only for Enter.
    pub may_be_paused: bool,
}

impl Reply {
    pub fn shows(&self, board: &Board) -> bool {
        self.boards.iter().any(|drawing| drawing.shows(board))
    }

    /// The last board that has a stone on `cell`.
    pub fn with_stone(&self, cell: Cell) -> Option<&Drawing> {
        self.boards
            .iter()
            .rfind(|board| board.stone(cell).is_some())
    }

    /// Whether its last board is that of a new game, which has taken the place of `position`.
    pub fn starts_afresh(&self, position: &Board) -> bool {
        // A new game may hold the computer's opening, our move and the answer to it.
        const NEW_STONES: usize = 3;
        let stones = position.size().cell_count() - position.empty_cells().count();
        let left = self.boards.last().map(Drawing::stone_count);
        left.is_some_and(|left| left <= NEW_STONES && left * 2 < stones)
    }

    /// Whether a message that comes with no ordinary move speaks of a win.
    pub fn speaks_of_a_win(&self) -> bool {
        words::mentions(&self.news, "win won congrat kazan")
    }

    /// Whether the program declared a win, and only then crashed.
    pub fn crashed_after_result(&self) -> bool {
        matches!(self.stop, Stop::Crashed(_)) && self.speaks_of_a_win()
    }

    /// Whether the program asks for the next move in its usual words.
    pub fn is_ordinary(&self) -> bool {
        self.stop == Stop::Waiting && !self.looks_final && !self.lines.is_empty()
    }
}

impl<'a> Series<'a> {
    pub fn new(program: &'a Program, mode: &'a Mode, clock: Clock) -> Self {
        Self {
            program,
            mode,
            clock,
            ordinary: mode.ordinary.clone(),
            after_game: BTreeSet::new(),
            dismissals: BTreeMap::new(),
            usual_setup: None,
        }
    }

    /// The shapes of the messages in each turn of a set-up that goes well, from the program's start.
    pub fn usual_setup(&mut self) -> Result<Vec<Vec<String>>, RunError> {
        if self.usual_setup.is_none() {
            let mode = self.mode;
            let table = self.open(mode.size)?;
            let shapes = table
                .turns()
                .iter()
                .map(|turn| turn_screen(turn, mode).shapes());
            self.usual_setup = Some(shapes.collect());
        }
        Ok(self.usual_setup.clone().unwrap_or_default())
    }

    pub fn open(&mut self, size: Size) -> Result<Table<'_, 'a>, RunError> {
        let mut run = Run::start(self.program, &mut self.clock)?;
        run.send(&self.mode.setup.lines(size.get()), &mut self.clock)?;
        let mut opening = self.mode.layout.read(&text(run.turns()));
        opening.boards.retain(|board| board.has_side(size.get()));
        Ok(Table {
            series: self,
            run,
            size,
            opening,
        })
    }
}

pub struct Table<'s, 'a> {
    pub series: &'s mut Series<'a>,
    run: Run,
    size: Size,
    /// All that came before the first move. Boards of another size are left out.
    pub opening: Screen,
}

impl Table<'_, '_> {
    /// The position before the first typed move.
    pub fn start(&self) -> Board {
        match self.opening.boards.last() {
            Some(drawing) if self.series.mode.computer_opens => drawing.board(self.size),
            _ => Board::new(self.size),
        }
    }

    pub fn play(&mut self, cell: Cell) -> Result<Reply, RunError> {
        self.send(&self.series.mode.spelling.lines(cell))
    }

    pub fn send(&mut self, lines: &[String]) -> Result<Reply, RunError> {
        let series = &mut *self.series;
        let output = self.run.send(lines, &mut series.clock)?;
        let Screen { boards, lines } = series.mode.layout.read(&output);
        let is_news = |line: &&String| !series.ordinary.contains(&words::shape(line));
        let news: Vec<String> = lines.iter().filter(is_news).cloned().collect();
        let capitals = !series.mode.early_capitals && boards.iter().any(Drawing::has_capitals);
        let afresh = boards.len() > 1 && boards.last().is_some_and(|b| b.stone_count() == 0);
        let asks_again = |line: &String| series.after_game.contains(&words::shape(line));
        let stop = self.run.stop();
        Ok(Reply {
            stop,
            looks_final: !news.is_empty() || capitals || afresh,
            is_final: matches!(stop, Stop::Exited(_))
                || (stop == Stop::Waiting && lines.last().is_some_and(asks_again)),
            may_be_paused: stop == Stop::Waiting && lines.last() == news.last(),
            boards,
            lines,
            news,
            turns: self.turns().len(),
        })
    }

    /// Presses Enter through any pauses in the end of a game, and adds to `reply` what they held back.
    pub fn read_ending(&mut self, reply: &mut Reply) -> Result<(), RunError> {
        if !std::mem::take(&mut reply.may_be_paused) || !reply.looks_final {
            return Ok(());
        }
        for _ in 0..MAX_PAUSES {
            let more = self.send(&[String::new()])?;
            // A menu owes an empty line nothing, so failing on one is no fault.
            if more.stop.is_abnormal() {
                reply.is_final = true;
                break;
            }
            let is_new = |line| !reply.lines.contains(line);
            if more.stop != Stop::Waiting
                || !more.boards.is_empty()
                || more.lines.iter().any(is_new)
            {
                reply.boards.extend(more.boards);
                reply.lines.extend(more.lines);
                reply.news.extend(more.news);
                (reply.stop, reply.is_final, reply.turns) = (more.stop, more.is_final, more.turns);
            }
            if !more.may_be_paused {
                break;
            }
        }
        Ok(())
    }

    /// Types `lines` as a move to `cell` on `board`, and returns a drawing with a stone there.
    pub fn place(
        &mut self,
        lines: &[String],
        cell: Cell,
        board: &Board,
    ) -> Result<Option<Drawing>, RunError> {
        let mut reply = self.send(lines)?;
        let mode = self.series.mode;
        if reply.with_stone(cell).is_none() && mode.draws_late && mode.kind == Kind::TwoPlayers {
            let mut taken = board.clone();
            taken.set(cell, Some(Player::X));
            if let Some(another) = quiet_cell(&taken) {
                reply = self.play(another)?;
            }
        }
        Ok(reply.with_stone(cell).cloned())
    }

    /// Remembers that the game went on after `reply`.
    pub fn went_on_after(&mut self, reply: &Reply) {
        let shapes = reply.news.iter().map(|line| words::shape(line));
        self.series.ordinary.extend(shapes);
    }

    /// Remembers that `reply` ended a game, to spare later games the move that proved it.
    pub fn ended_with(&mut self, reply: &Reply) {
        let question = reply.lines.last().filter(|last| reply.news.contains(last));
        (self.series.after_game).extend(question.map(|line| words::shape(line)));
    }

    pub fn stop(&self) -> Stop {
        self.run.stop()
    }

    pub fn turns(&self) -> &[Turn] {
        self.run.turns()
    }
}
