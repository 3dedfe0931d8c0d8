//! The keyboard and screen that a console game talks to.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

/// In bytes. A longer line is refused whole, so that no input can use up memory.
const LONGEST_LINE: u64 = 1 << 20;

pub struct Terminal<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
}

impl<'a> Terminal<'a> {
    pub fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write) -> Self {
        Self { input, output }
    }

    pub fn print(&mut self, text: impl Display) -> io::Result<()> {
        write!(self.output, "{text}")
    }

    pub fn println(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.output, "{text}")
    }

    /// Shows what was printed, before a wait.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// The next line without the white space around it, or `None` at the end of input.
    pub fn read_line(&mut self) -> io::Result<Option<String>> {
        loop {
            self.flush()?;
            let mut line = Vec::new();
            let mut bounded = (&mut self.input).take(LONGEST_LINE);
            if bounded.read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            if bounded.limit() > 0 || line.ends_with(b"\n") {
                let text = String::from_utf8_lossy(&line).replace('\u{feff}', "");
                return Ok(Some(text.trim().to_owned()));
            }
            self.input.skip_until(b'\n')?;
            self.print("That line is too long. Please type another: ")?;
        }
    }
}
