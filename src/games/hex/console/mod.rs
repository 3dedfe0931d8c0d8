//! The Hex dialogue: the size, the mode, then moves until someone wins.

mod drawing;

use std::fmt::Display;
use std::io;

use self::drawing::{Drawing, colour, painted};
use super::engine::{Level, choose_move};
use super::{Cell, Game, Player, Size};
use crate::games::terminal::Terminal;

const COMPUTER: Player = Player::X;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub level: Level,
    pub seed: u64,
    pub computer_first: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    TwoPlayers,
    AgainstComputer,
}

#[derive(Clone, Copy)]
enum Entry {
    Move(Cell),
    Undo,
    Hint,
}

/// Why a game stops before anyone has won.
#[derive(Debug, thiserror::Error)]
enum Interruption {
    #[error("the player left")]
    Left,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Plays one game, until it is won, the player quits or the input ends.
///
/// # Errors
/// If reading or writing fails.
pub fn play(terminal: &mut Terminal, options: Options) -> io::Result<()> {
    match Console::set_up(terminal, options).and_then(Console::run) {
        Ok(()) => Ok(()),
        Err(Interruption::Left) => terminal.println("\nGoodbye."),
        Err(Interruption::Io(error)) => Err(error),
    }
}

/// Asks until `parse` accepts the answer, which it is given in lower case.
fn ask<T>(
    terminal: &mut Terminal,
    prompt: &str,
    advice: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, Interruption> {
    loop {
        terminal.print(prompt)?;
        let line = terminal.read_line()?.ok_or(Interruption::Left)?;
        match line.to_ascii_lowercase().as_str() {
            "" => {}
            "q" | "quit" | "exit" => return Err(Interruption::Left),
            answer => match parse(answer) {
                Some(value) => return Ok(value),
                None => terminal.println(advice)?,
            },
        }
    }
}

struct Console<'a, 'io> {
    terminal: &'a mut Terminal<'io>,
    options: Options,
    mode: Mode,
    game: Game,
}

impl<'a, 'io> Console<'a, 'io> {
    fn set_up(terminal: &'a mut Terminal<'io>, options: Options) -> Result<Self, Interruption> {
        terminal.println("Welcome to Hex.")?;
        let sizes = format!("{} to {}", Size::MIN, Size::MAX);
        let size = ask(
            terminal,
            &format!("Board size ({sizes}): "),
            &format!(
                "Invalid size: the board is square, from {sizes}. Type a size such as 8 or 8x8."
            ),
            |answer| answer.parse().ok(),
        )?;
        let mode = ask(
            terminal,
            "Mode (1 = two players, 2 = against the computer): ",
            "Invalid mode: type 1 or 2.",
            |answer| match answer {
                "1" => Some(Mode::TwoPlayers),
                "2" => Some(Mode::AgainstComputer),
                _ => None,
            },
        )?;
        let first = match mode {
            Mode::TwoPlayers => Player::X,
            Mode::AgainstComputer if options.computer_first => COMPUTER,
            Mode::AgainstComputer => COMPUTER.opponent(),
        };
        Ok(Self {
            terminal,
            options,
            mode,
            game: Game::new(size, first),
        })
    }

    fn run(mut self) -> Result<(), Interruption> {
        self.introduce()?;
        loop {
            if let Some(winner) = self.game.winner() {
                let result = format!("{} wins!", self.name(winner));
                return Ok(self.terminal.println(result)?);
            }
            if self.is_computer(self.game.to_move()) {
                let cell = self.best_move()?;
                self.terminal
                    .println(format_args!("The computer plays {cell}."))?;
                self.attempt(cell)?;
                continue;
            }
            match self.ask_for_entry()? {
                Entry::Move(cell) => self.attempt(cell)?,
                Entry::Undo => self.undo()?,
                Entry::Hint => {
                    let cell = self.best_move()?;
                    self.terminal.println(format_args!("Hint: try {cell}."))?;
                }
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        self.terminal.println("")?;
        for (player, sides) in [(Player::X, "left to right"), (Player::O, "top to bottom")] {
            let sides = painted(colour(player), sides);
            let goal = format!("{} joins {sides}.", self.name(player));
            self.terminal.println(goal)?;
        }
        self.terminal
            .println("Type a move such as A 1, or undo, hint or quit.")?;
        self.draw()
    }

    fn ask_for_entry(&mut self) -> Result<Entry, Interruption> {
        let prompt = format!("{} to move: ", self.name(self.game.to_move()));
        let last = self.game.board().size().get() - 1;
        let corner = Cell::new(last, last);
        let advice = format!(
            "Invalid move: type a column from A to {} and a row from 1 to {}, such as A 1.",
            corner.letter(),
            corner.number(),
        );
        ask(self.terminal, &prompt, &advice, |answer| match answer {
            "u" | "undo" => Some(Entry::Undo),
            "h" | "hint" => Some(Entry::Hint),
            _ => answer.parse().ok().map(Entry::Move),
        })
    }

    fn attempt(&mut self, cell: Cell) -> io::Result<()> {
        match self.game.play(cell) {
            Ok(()) => self.draw(),
            Err(rule) => self.terminal.println(format_args!("Invalid move: {rule}.")),
        }
    }

    /// Against the computer, its reply goes back too, so that the user is to move again.
    fn undo(&mut self) -> io::Result<()> {
        let count = match self.mode {
            Mode::TwoPlayers => 1,
            Mode::AgainstComputer => 2,
        };
        if self.game.moves().len() < count {
            return self.terminal.println("There is no move to undo.");
        }
        let undone = (0..count).filter_map(|_| self.game.undo());
        let names: Vec<String> = undone.map(|cell| cell.to_string()).collect();
        self.terminal
            .println(format_args!("Took back {}.", names.join(" and ")))?;
        self.draw()
    }

    fn best_move(&mut self) -> io::Result<Cell> {
        // The player sees the board while the engine thinks.
        self.terminal.flush()?;
        let Options { level, seed, .. } = self.options;
        let choice = choose_move(self.game.board(), self.game.to_move(), level, seed);
        Ok(choice.expect("a Hex board has a winner before it is full"))
    }

    fn is_computer(&self, player: Player) -> bool {
        self.mode == Mode::AgainstComputer && player == COMPUTER
    }

    fn name(&self, player: Player) -> impl Display + use<> {
        let who = match (self.mode, player) {
            (Mode::TwoPlayers, Player::X) => "Player 1",
            (Mode::TwoPlayers, Player::O) => "Player 2",
            (Mode::AgainstComputer, COMPUTER) => "Computer",
            (Mode::AgainstComputer, _) => "User",
        };
        painted(colour(player).bold(), format!("{who} ({player})"))
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal.print(Drawing::new(&self.game))
    }
}
