//! A running program, seen turn by turn.
//!
//! The kernel tells the grader of each read, so a turn ends exactly when the program waits for
//! input. Nothing here sleeps or waits for silence.

mod interest;
mod memory;
mod meter;
mod paused;
mod program;
pub mod screen;
mod supervisor;
mod terminal;
mod turn;
mod world;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tempfile::TempDir;

pub use crate::sandbox::RunError;
use crate::sandbox::Sandbox;
use crate::sandbox::policy::Trespass;
pub use program::{Program, StartingFile};
use supervisor::Supervisor;
use terminal::Terminal;
pub use turn::{Limit, Stop, Turn};

/// The line that stands for Ctrl-D, the end of input.
pub const END_OF_INPUT: &str = "^D";

/// Dropping a dialogue stops the program and all that it started.
pub struct Dialogue {
    // First, so that the processes are gone before their folder is.
    supervisor: Supervisor,
    _scratch: Option<TempDir>,
    sandbox: Arc<Sandbox>,
    trespasses: Arc<Mutex<BTreeSet<Trespass>>>,
    turns: Vec<Turn>,
}

impl Dialogue {
    fn begin(
        program: &Program,
        folder: PathBuf,
        scratch: Option<TempDir>,
        (cpu, wall): (Duration, Duration),
    ) -> Result<Self, RunError> {
        let Program {
            sandbox, command, ..
        } = program;
        let terminal = Terminal::open()?;
        let process = sandbox.start(command, &folder, terminal.program_end())?;
        let mut supervisor = Supervisor::new(
            process,
            terminal,
            folder,
            sandbox.confinement(),
            command.limits,
            world::World::new(program.luck),
        );
        supervisor.meter.allow_cpu(cpu);
        supervisor.meter.allow_idling(wall);
        let mut dialogue = Self {
            supervisor,
            _scratch: scratch,
            sandbox: Arc::clone(sandbox),
            trespasses: Arc::clone(&program.trespasses),
            turns: Vec::new(),
        };
        dialogue.take_turn(None)?;
        Ok(dialogue)
    }

    /// Types `line` and Enter.
    ///
    /// # Panics
    /// If the program is not waiting for input.
    pub fn send(&mut self, line: &str) -> Result<&Turn, RunError> {
        assert!(self.is_waiting(), "the program has stopped");
        self.take_turn(Some(line))
    }

    /// Types `lines` for as long as the program asks.
    pub fn send_all(&mut self, lines: &[String]) -> Result<(), RunError> {
        for line in lines {
            if !self.is_waiting() {
                break;
            }
            self.send(line)?;
        }
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        self.last().stop == Stop::Waiting
    }

    pub fn last(&self) -> &Turn {
        self.turns.last().expect("a dialogue begins with a turn")
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn into_turns(self) -> Vec<Turn> {
        self.turns
    }

    /// The CPU time of all the run's processes, in steps of 10 ms.
    pub fn cpu_time(&self) -> Duration {
        self.supervisor.meter.cpu_used(&self.supervisor.census())
    }

    /// The time that the run has computed or hung. A busy machine does not add to it.
    pub fn time_used(&self) -> Duration {
        self.cpu_time() + self.supervisor.meter.idle()
    }

    /// From now on the run may use this much more CPU time, whatever its limit was.
    pub fn allow_cpu(&mut self, more: Duration) {
        let total = self.cpu_time() + more;
        self.supervisor.meter.allow_cpu(total);
    }

    fn take_turn(&mut self, typed: Option<&str>) -> Result<&Turn, RunError> {
        let keys = match typed {
            None => Vec::new(),
            Some(END_OF_INPUT) => vec![terminal::END_OF_INPUT],
            Some(line) => format!("{line}\n").into_bytes(),
        };
        let (output, stop) = self.supervisor.turn(keys)?;
        let refused = &mut self.supervisor.calls.trespasses;
        if !refused.is_empty() {
            self.trespasses
                .lock()
                .expect("no holder panics")
                .append(refused);
        }
        let output = self.sandbox.without_scratch_paths(&output);
        self.turns.push(Turn {
            typed: typed.map(str::to_owned),
            output,
            stop,
        });
        Ok(self.last())
    }
}
