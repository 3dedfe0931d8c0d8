//! Reads what the player types as the starter's `cin >>` does: one character for the source, then
//! a whole number for the destination, with any white space or none around them.

use std::io;

use super::{Move, Square};
use crate::games::terminal::Terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Move(Move),
    /// Two numbers, of which one or both name no square.
    OffBoard,
    Undo,
    Hint,
    /// Also the end of input.
    Leave,
    Unreadable,
}

/// Holds a line between entries, since one line may carry several.
#[derive(Default)]
pub struct Entries {
    line: String,
    read: usize,
}

impl Entries {
    pub fn next(&mut self, terminal: &mut Terminal) -> io::Result<Entry> {
        let entry = self.read_entry(terminal)?;
        if matches!(entry, Entry::OffBoard | Entry::Unreadable) {
            // What follows a mistake would pair up wrongly with the next line.
            self.read = self.line.len();
        }
        Ok(entry)
    }

    fn read_entry(&mut self, terminal: &mut Terminal) -> io::Result<Entry> {
        let source = match self.peek(terminal)? {
            None | Some('0') => return Ok(Entry::Leave),
            Some(first) => match first.to_digit(10) {
                Some(digit) => Square::new(digit as usize),
                None => return Ok(self.command()),
            },
        };
        self.read += 1;
        match self.peek(terminal)? {
            None => return Ok(Entry::Leave),
            Some('+') => self.read += 1,
            Some('-') => return Ok(Entry::OffBoard),
            Some(letter) if letter.is_alphabetic() => return Ok(self.command()),
            Some(_) => {}
        }
        let digits = self.take_while(|character| character.is_ascii_digit());
        if digits.is_empty() {
            return Ok(Entry::Unreadable);
        }
        Ok(match (source, digits.parse().ok().and_then(Square::new)) {
            (Some(source), Some(destination)) => Entry::Move(Move {
                source,
                destination,
            }),
            _ => Entry::OffBoard,
        })
    }

    fn command(&mut self) -> Entry {
        let word = self.take_while(char::is_alphabetic);
        // A capital X is more likely meant as a coin.
        if word.starts_with('x') {
            return Entry::Leave;
        }
        match word.to_ascii_lowercase().as_str() {
            "u" | "undo" => Entry::Undo,
            "h" | "hint" => Entry::Hint,
            _ => Entry::Unreadable,
        }
    }

    /// The next character that is not white space, on this line or a later one.
    fn peek(&mut self, terminal: &mut Terminal) -> io::Result<Option<char>> {
        loop {
            self.take_while(char::is_whitespace);
            if let Some(next) = self.line[self.read..].chars().next() {
                return Ok(Some(next));
            }
            let Some(line) = terminal.read_line()? else {
                return Ok(None);
            };
            *self = Self { line, read: 0 };
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &str {
        let rest = &self.line[self.read..];
        let length = rest.len() - rest.trim_start_matches(wanted).len();
        self.read += length;
        &rest[..length]
    }
}
