//! A program that speaks the Hex text protocol, and the time that it takes to move.

use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot start `{0}`: {1}")]
    Start(String, io::Error),
    #[error("`{0}` failed at `{1}`: {2}")]
    Exchange(String, String, io::Error),
    #[error("`{0}` made the illegal move `{1}`")]
    IllegalMove(String, String),
}

pub struct Contestant {
    pub command: String,
    pub thinking: Thinking,
    settings: Vec<String>,
    process: Option<Process>,
}

impl Contestant {
    pub fn new(command: &str, settings: Vec<String>) -> Self {
        Self {
            command: command.to_owned(),
            thinking: Thinking::default(),
            settings,
            process: None,
        }
    }

    /// Sends one command, starting the program if need be, and returns its answer.
    pub fn ask(&mut self, request: &str) -> Result<String, Fault> {
        let process = match &mut self.process {
            Some(process) => process,
            None => {
                let started = Process::start(&self.command, &self.settings);
                let started = started.map_err(|error| Fault::Start(self.command.clone(), error))?;
                self.process.insert(started)
            }
        };
        let fault = |error| Fault::Exchange(self.command.clone(), request.to_owned(), error);
        process.exchange(request).map_err(fault)
    }

    /// Asks for a move, and adds the time taken to the totals.
    pub fn think(&mut self, colour: &str) -> Result<String, Fault> {
        let (cpu_before, start) = (self.cpu_time(), Instant::now());
        let answer = self.ask(&format!("genmove {colour}"))?;
        self.thinking.wall.push(start.elapsed());
        if let (Some(before), Some(after)) = (cpu_before, self.cpu_time()) {
            self.thinking.cpu.push(after.saturating_sub(before));
        }
        Ok(answer)
    }

    pub fn stop(&mut self) {
        self.process = None;
    }

    /// The time that the program's living threads have run for, where Linux reports it.
    fn cpu_time(&self) -> Option<Duration> {
        let id = self.process.as_ref()?.child.id();
        let running_time = |thread: io::Result<std::fs::DirEntry>| {
            let counts = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
            Some(Duration::from_nanos(
                counts.split(' ').next()?.parse().ok()?,
            ))
        };
        let threads = std::fs::read_dir(format!("/proc/{id}/task")).ok()?;
        threads.map(running_time).sum()
    }
}

struct Process {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Process {
    fn start(command: &str, settings: &[String]) -> io::Result<Self> {
        let mut words = command.split_whitespace();
        let mut child = Command::new(words.next().unwrap_or_default())
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let answers = BufReader::new(child.stdout.take().expect("the output is piped"));
        let mut process = Self { child, answers };
        process.exchange("name")?;
        for setting in settings {
            process.exchange(setting)?;
        }
        Ok(process)
    }

    fn exchange(&mut self, request: &str) -> io::Result<String> {
        let input = self.child.stdin.as_mut().expect("the input is piped");
        input.write_all(format!("{request}\n").as_bytes())?;
        let mut answer = String::new();
        for line in (&mut self.answers).lines() {
            let line = line?;
            if line.is_empty() && !answer.is_empty() {
                return match answer.strip_prefix('=') {
                    Some(text) => Ok(text.trim().to_owned()),
                    None => Err(io::Error::other(format!("it answered `{answer}`"))),
                };
            }
            answer += &line;
        }
        Err(io::Error::other("it ended without answering"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the program has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// How long each move took.
#[derive(Default)]
pub struct Thinking {
    wall: Vec<Duration>,
    cpu: Vec<Duration>,
}

impl fmt::Display for Thinking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} moves", self.wall.len())?;
        for (clock, times) in [("wall", &self.wall), ("CPU", &self.cpu)] {
            if let Some(longest) = times.iter().max().map(Duration::as_secs_f64) {
                let mean = times.iter().sum::<Duration>().as_secs_f64() / times.len() as f64;
                write!(f, "; {clock} {mean:.3} s a move, longest {longest:.3} s")?;
            }
        }
        Ok(())
    }
}
