//! The Coin Swap dialogue. The handout fixes its text to the byte, trailing spaces included.

use std::fmt::Display;
use std::io;

use super::entry::{Entries, Entry};
use super::{Move, Position, Reading, solve};
use crate::games::terminal::Terminal;

const OPENING: &str = "\n\
    Author: Dale Reed \n\
    Program: #6, Coin Swap \n\
    TA: Claude Shannon, Th 4-5 \n\
    Nov 17, 2016 \n\
    \n\
    Welcome to the coin swap puzzle. \n\
    Make moves to solve the puzzle where the objective is to swap the \n\
    place of the pieces on either side of the board. X can only move \n\
    to the right into an empty square, or can jump to the right over \n\
    an O into an empty square. Conversely O can only move to the left \n\
    into an empty square, or can jump to the left over an X into an \n\
    empty square. \n \n\
    For each move enter the source (1..5) and destination (1..5). \n\
    Enter 0 to exit the program. \n";
const WON: &str = "Congratulations, you did it! \n\nExiting program ...\n";
const LEFT: &str = "\nExiting program...\n";

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub reading: Reading,
    /// Whether a refusal starts with the extra credit's `***` reason.
    pub reasons: bool,
}

/// Plays until the puzzle is solved, the player leaves or the input ends.
///
/// # Errors
/// If reading or writing fails.
pub fn play(terminal: &mut Terminal, options: Options) -> io::Result<()> {
    let mut console = Console {
        terminal,
        options,
        position: Position::START,
        move_number: 1,
        history: Vec::new(),
    };
    console.run()
}

struct Console<'a, 'io> {
    terminal: &'a mut Terminal<'io>,
    options: Options,
    position: Position,
    move_number: u64,
    /// The position and the move number before each move.
    history: Vec<(Position, u64)>,
}

impl Console<'_, '_> {
    fn run(&mut self) -> io::Result<()> {
        let mut entries = Entries::default();
        self.terminal.print(OPENING)?;
        self.draw()?;
        while self.position != Position::SOLVED {
            let number = self.move_number;
            self.terminal
                .print(format_args!("{number}. Enter source and destination: "))?;
            match entries.next(self.terminal)? {
                Entry::Move(step) => self.attempt(step)?,
                Entry::OffBoard => self.refuse("Squares are numbered from 1 to 5.")?,
                Entry::Undo => self.undo()?,
                Entry::Hint => self.hint()?,
                Entry::Leave => return self.terminal.print(LEFT),
                Entry::Unreadable => self.ask_again(
                    "Type two squares such as 2 3, or u to undo, h for a hint, 0 to exit.",
                )?,
            }
        }
        self.terminal.print(WON)
    }

    fn attempt(&mut self, step: Move) -> io::Result<()> {
        match self.position.play(step, self.options.reading) {
            Ok(next) => {
                self.history.push((self.position, self.move_number));
                self.position = next;
                self.move_number += 1;
                self.draw()
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn refuse(&mut self, reason: impl Display) -> io::Result<()> {
        // The sample run counts a refused move, and the starter code does not.
        if self.options.reading == Reading::Puzzle {
            self.move_number += 1;
        }
        self.ask_again(reason)
    }

    fn ask_again(&mut self, reason: impl Display) -> io::Result<()> {
        if self.options.reasons {
            self.terminal.print(format_args!("*** {reason} "))?;
        }
        self.terminal.println("Invalid move, please retry. ")
    }

    fn undo(&mut self) -> io::Result<()> {
        let Some(earlier) = self.history.pop() else {
            return self.terminal.println("There is no move to undo.");
        };
        (self.position, self.move_number) = earlier;
        self.draw()
    }

    fn hint(&mut self) -> io::Result<()> {
        match solve(self.position, self.options.reading).as_deref() {
            Some([step, ..]) => self.terminal.println(format_args!("Hint: try {step}.")),
            _ => self.terminal.println(
                "This is a dead end: the puzzle cannot be solved from here. Type u to undo.",
            ),
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal
            .println(format_args!("\n 1 2 3 4 5\n {}", self.position))
    }
}
