//! Answers a run's system calls, and holds those that must wait for input or for the clock.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::interest::{Interest, StandardInput, interest};
use super::memory::{Fault, Memory};
use super::terminal::{END_OF_INPUT, Terminal};
use super::world::{Answer, World};
use crate::sandbox::policy::Trespass;
use crate::sandbox::{Call, Listener, Reply, RunError};

/// How long a person takes to type a line, by the program's clock.
const TYPING_TIME: Duration = Duration::from_secs(1);
/// One look for input may be a program clearing its keyboard. This many is a program waiting.
const PEEKS_THAT_MEAN_WAITING: u32 = 16;
/// While one thread awaits input, others may sleep and print this often before the turn ends.
const WAKINGS_WHILE_AWAITED: u32 = 20;
/// Sleeps are free, but nobody would sit through this much between two inputs.
const MAX_SLEEP_IN_A_TURN: Duration = Duration::from_secs(600);

/// A sleeper whose neighbours never rest is woken by the real clock, this much late.
const OVERSLEEP: Duration = Duration::from_millis(100);

/// What a run is doing when none of its threads can move by itself.
pub enum Rest {
    /// A sleeper was woken, so the run goes on.
    Resumed,
    AwaitingInput,
    Oversleeping,
    /// Blocked on something that the kernel will end, or nothing will.
    Blocked,
}

pub struct PausedCalls {
    world: World,
    /// Typed, and not yet asked for.
    keys: Vec<u8>,
    /// Whether any have gone into the terminal, where they may still be.
    has_typed: bool,
    input: StandardInput,
    /// The first process's, kept open from line to line.
    memory: Option<Memory>,
    first_process: u32,
    readers: Vec<Call>,
    sleepers: Vec<Sleeper>,
    turn: TurnCounts,
    pub trespasses: BTreeSet<Trespass>,
}

struct Sleeper {
    call: Call,
    until: Duration,
    at_the_latest: Instant,
}

#[derive(Default)]
struct TurnCounts {
    peeks: u32,
    wakings_while_awaited: u32,
    slept: Duration,
}

impl PausedCalls {
    pub fn new(first_process: u32, world: World) -> Self {
        Self {
            world,
            keys: Vec::new(),
            has_typed: false,
            input: StandardInput::Untouched,
            memory: None,
            first_process,
            readers: Vec::new(),
            sleepers: Vec::new(),
            turn: TurnCounts::default(),
            trespasses: BTreeSet::new(),
        }
    }

    pub fn held(&self) -> usize {
        self.readers.len() + self.sleepers.len()
    }

    /// Begins a turn. Returns the calls that were waiting for it, to be answered afresh.
    pub fn begin_turn(&mut self, keys: Vec<u8>) -> Vec<Call> {
        self.keys = keys;
        self.turn = TurnCounts::default();
        self.world.advance_to(self.world.now() + TYPING_TIME);
        std::mem::take(&mut self.readers)
    }

    /// Answers or holds `call`. Returns false if it concerns neither input, clock nor entropy.
    pub fn take(
        &mut self,
        call: Call,
        listener: &Listener,
        terminal: &Terminal,
    ) -> Result<bool, RunError> {
        let reply = match self.consider(call, terminal) {
            Ok(Consideration::NotOurs) => return Ok(false),
            Ok(Consideration::Held) => return Ok(true),
            Ok(Consideration::Reply(reply)) => reply,
            Ok(Consideration::Line(length)) => {
                // A signal may have cut the call short. It will then be made again.
                if listener.reply(&call, Reply::Return(length as i64))? {
                    self.keys.clear();
                }
                return Ok(true);
            }
            Err(Fault::Ours(error)) if listener.is_waiting(&call) => return Err(error),
            Err(_) => Reply::Proceed,
        };
        listener.reply(&call, reply)?;
        Ok(true)
    }

    fn consider(&mut self, call: Call, terminal: &Terminal) -> Result<Consideration, Fault> {
        self.input = self.input.after(&call);
        let answer = match interest(&call, terminal, self.input)? {
            kind @ (Interest::AwaitsInput | Interest::PeeksAtInput) => {
                return self.offer_input(call, kind, terminal);
            }
            Interest::ReadsEntropy => Answer::Now(self.world.give_entropy(
                call.thread,
                call.args[1],
                call.args[2],
            )?),
            Interest::Sleeps(length) => Answer::At(self.world.now() + length),
            Interest::WaitsUpTo(length) => {
                self.world.note_real_wait(call.thread, length);
                Answer::Now(Reply::Proceed)
            }
            Interest::Other => match self.world.answer(&call)? {
                Some(answer) => answer,
                None => return Ok(Consideration::NotOurs),
            },
        };
        Ok(match answer {
            Answer::Now(reply) => Consideration::Reply(reply),
            Answer::At(until) => {
                let at_the_latest =
                    Instant::now() + until.saturating_sub(self.world.now()) + OVERSLEEP;
                self.sleepers.push(Sleeper {
                    call,
                    until,
                    at_the_latest,
                });
                Consideration::Held
            }
        })
    }

    fn offer_input(
        &mut self,
        call: Call,
        kind: Interest,
        terminal: &Terminal,
    ) -> Result<Consideration, Fault> {
        let ours = |errno| Fault::Ours(RunError::from(errno));
        let [_, buffer, room, ..] = call.args;
        if self.has_typed && terminal.has_input().map_err(ours)? {
            return Ok(Consideration::Reply(Reply::Proceed));
        }
        if self.keys.is_empty() {
            self.turn.peeks += u32::from(kind == Interest::PeeksAtInput);
            if kind == Interest::PeeksAtInput && self.turn.peeks < PEEKS_THAT_MEAN_WAITING {
                return Ok(Consideration::Reply(Reply::Proceed));
            }
            self.readers.push(call);
            return Ok(Consideration::Held);
        }
        // The usual read gets its line directly, which spares a trip through a kernel worker.
        if call.number == libc::SYS_read
            && self.keys.len() as u64 <= room
            && self.keys != [END_OF_INPUT]
        {
            self.write_keys(call.thread, buffer)?;
            return Ok(Consideration::Line(self.keys.len()));
        }
        self.has_typed = true;
        terminal.type_keys(&mut self.keys).map_err(ours)?;
        Ok(Consideration::Reply(Reply::Proceed))
    }

    fn write_keys(&mut self, thread: u32, buffer: u64) -> std::io::Result<()> {
        let is_first = thread == self.first_process;
        // Writing through the kept handle fails once the process has become another program.
        if is_first
            && self
                .memory
                .as_ref()
                .is_some_and(|memory| memory.write(buffer, &self.keys).is_ok())
        {
            return Ok(());
        }
        let memory = Memory::of(thread)?;
        memory.write(buffer, &self.keys)?;
        if is_first {
            self.memory = Some(memory);
        }
        Ok(())
    }

    /// To be called when every thread is blocked. Moves the clock to the next sleeper, if it is time.
    pub fn at_rest(&mut self, listener: &Listener) -> Result<Rest, RunError> {
        self.readers.retain(|call| listener.is_waiting(call));
        self.sleepers
            .retain(|sleeper| listener.is_waiting(&sleeper.call));
        let awaited = !self.readers.is_empty();
        let next = (0..self.sleepers.len()).min_by_key(|&index| self.sleepers[index].until);
        let Some(next) = next else {
            return Ok(if awaited {
                Rest::AwaitingInput
            } else {
                Rest::Blocked
            });
        };
        let length = self.sleepers[next].until.saturating_sub(self.world.now());
        self.turn.wakings_while_awaited += u32::from(awaited);
        if awaited
            && (length > TYPING_TIME || self.turn.wakings_while_awaited > WAKINGS_WHILE_AWAITED)
        {
            return Ok(Rest::AwaitingInput);
        }
        self.turn.slept += length;
        if self.turn.slept > MAX_SLEEP_IN_A_TURN {
            return Ok(Rest::Oversleeping);
        }
        self.wake(next, listener)?;
        Ok(Rest::Resumed)
    }

    /// To be called while other threads are busy, perhaps waiting for a sleeper.
    pub fn wake_overdue(&mut self, listener: &Listener) -> Result<(), RunError> {
        let overdue = self
            .sleepers
            .iter()
            .position(|sleeper| sleeper.at_the_latest <= Instant::now());
        overdue.map_or(Ok(()), |index| self.wake(index, listener))
    }

    fn wake(&mut self, index: usize, listener: &Listener) -> Result<(), RunError> {
        let Sleeper { call, until, .. } = self.sleepers.remove(index);
        self.world.advance_to(until);
        listener.reply(&call, Reply::Return(0))?;
        Ok(())
    }

    /// For a kernel without notifications: types what is left of the line. Returns false if nothing is.
    pub fn type_unasked(&mut self, terminal: &Terminal) -> Result<bool, RunError> {
        let any = !self.keys.is_empty();
        if any {
            terminal.type_keys(&mut self.keys)?;
        }
        Ok(any)
    }
}

enum Consideration {
    NotOurs,
    Held,
    Reply(Reply),
    /// The typed line, of this length, is already in the caller's buffer.
    Line(usize),
}
