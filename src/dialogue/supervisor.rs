//! Watches one run until it next waits for input, ends or passes a limit.

use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::interest::{Interest, StandardInput, blocked_call, interest};
use super::meter::{self, Meter};
use super::paused::{PausedCalls, Rest};
use super::terminal::Terminal;
use super::world::World;
use super::{Limit, Stop};
use crate::sandbox::census::{Census, Thread};
use crate::sandbox::policy::{self, Decision};
use crate::sandbox::{Call, Confinement, Limits, Process, Reply, RunError};

/// Most turns are over within this. Until then output is left in the terminal, to save wake-ups.
/// It is longer than a scheduler tick, so that waiting for it needs no timer of its own.
const QUICK_TURN: Duration = Duration::from_millis(5);
/// A program that has printed this much in one turn may fill the terminal, and is read at once.
const TALKATIVE_BYTES: usize = 3000;
/// How soon to look again when one thread is paused and others are still busy. Long turns look less often.
const RECHECK: Duration = Duration::from_micros(200);
/// A whole run may print this many times what one turn may.
const TURNS_OF_OUTPUT: usize = 16;

/// Enough to see what a flood repeats.
const FLOOD_BYTES_KEPT: usize = 16 << 10;

pub struct Supervisor {
    // First, so that the processes are gone before their terminal is.
    process: Process,
    terminal: Terminal,
    folder: PathBuf,
    confinement: Confinement,
    limits: Limits,
    pub calls: PausedCalls,
    pub meter: Meter,
    /// At least as many as the run has now.
    threads: usize,
    had_children: bool,
    signalled_itself: bool,
    output: Vec<u8>,
    output_left: usize,
    is_talkative: bool,
}

struct Ready {
    call: bool,
    exit: bool,
    screen: bool,
}

impl Supervisor {
    pub fn new(
        process: Process,
        terminal: Terminal,
        folder: PathBuf,
        confinement: Confinement,
        limits: Limits,
        world: World,
    ) -> Self {
        Self {
            calls: PausedCalls::new(process.id().as_raw_pid() as u32, world),
            process,
            terminal,
            folder,
            confinement,
            limits,
            meter: Meter::new(limits),
            threads: 1,
            had_children: false,
            signalled_itself: false,
            output: Vec::new(),
            is_talkative: false,
            output_left: limits.output_kb.kilobytes() * TURNS_OF_OUTPUT,
        }
    }

    /// Types `keys`, and returns what the program printed and why it stopped.
    pub fn turn(&mut self, keys: Vec<u8>) -> Result<(Vec<u8>, Stop), RunError> {
        let began = Instant::now();
        for reader in self.calls.begin_turn(keys) {
            self.answer(reader)?;
        }
        let mut stop = self.watch(began)?;
        self.collect_output()?;
        if self.output.len() > self.output_room() {
            self.output = self.output[..self.output_room().min(FLOOD_BYTES_KEPT)].to_vec();
            stop = Stop::Exceeded(Limit::Output);
        }
        // A limit passed since the last reading counts too. In a quick turn none can have been.
        if !stop.is_abnormal() && began.elapsed() > QUICK_TURN {
            stop = self.measure()?.map_or(stop, Stop::Exceeded);
        }
        if stop != Stop::Waiting {
            self.process.kill();
        }
        self.output_left -= self.output.len();
        self.is_talkative |= self.output.len() > TALKATIVE_BYTES;
        Ok((std::mem::take(&mut self.output), stop))
    }

    pub fn census(&self) -> Census {
        match self.is_alone() {
            true => Census::of_one(self.process.id(), self.had_children),
            false => Census::of_group(self.process.id()),
        }
    }

    fn watch(&mut self, began: Instant) -> Result<Stop, RunError> {
        loop {
            let held = self.calls.held();
            let may_be_resting = held > 0 || self.process.listener.is_none();
            let quick = !self.is_talkative && began.elapsed() < QUICK_TURN;
            let patience = match (may_be_resting, quick) {
                (true, _) => (began.elapsed() / 16).clamp(RECHECK, meter::PERIOD),
                (false, true) => QUICK_TURN,
                (false, false) => meter::PERIOD,
            };
            let ready = self.poll(patience, !quick)?;
            if ready.exit {
                return self.ending();
            }
            if ready.screen {
                self.collect_output()?;
            }
            if self.output.len() > self.output_room() {
                return Ok(Stop::Exceeded(Limit::Output));
            }
            if ready.call
                && let Some(listener) = &self.process.listener
                && let Some(call) = listener.receive()?
            {
                // A process takes the record of its memory with it.
                let is_last_chance =
                    call.number == libc::SYS_exit_group && began.elapsed() > QUICK_TURN;
                let passed = if is_last_chance {
                    self.measure()?
                } else {
                    None
                };
                if let Some(limit) = passed.or(self.answer(call)?) {
                    return Ok(Stop::Exceeded(limit));
                }
            }
            if self.meter.since_last_reading() >= meter::PERIOD
                && let Some(limit) = self.measure()?
            {
                return Ok(Stop::Exceeded(limit));
            }
            // Just after a call is answered, its thread is sure to be busy.
            let is_busy = ready.call && self.calls.held() == held;
            match self.rest(is_busy)? {
                Rest::AwaitingInput => return Ok(Stop::Waiting),
                Rest::Oversleeping => return Ok(Stop::Exceeded(Limit::Wall)),
                Rest::Resumed | Rest::Blocked => {}
            }
        }
    }

    fn poll(&self, patience: Duration, with_screen: bool) -> Result<Ready, RunError> {
        let exit = self.process.exit_signal();
        let calls = self.process.listener.as_ref().map_or(exit, AsFd::as_fd);
        let mut watched = [calls, exit, self.terminal.screen()]
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        let patience = Timespec::try_from(patience).expect("a few milliseconds fit");
        let wait = |watched: &mut [PollFd]| match rustix::event::poll(watched, Some(&patience)) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error),
        };
        wait(&mut watched[..2 + usize::from(with_screen)])?;
        // The listener hangs up as the last thread begins to exit, and would then wake us at once,
        // again and again, on the processor that the exit needs.
        if watched[0].revents() == PollFlags::HUP {
            wait(&mut watched[1..2])?;
        }
        let [call, exit, screen] = watched.map(|fd| fd.revents().contains(PollFlags::IN));
        Ok(Ready { call, exit, screen })
    }

    fn answer(&mut self, call: Call) -> Result<Option<Limit>, RunError> {
        let listener = self
            .process
            .listener
            .as_ref()
            .expect("calls come from the listener");
        if self.calls.take(call, listener, &self.terminal)? {
            return Ok(None);
        }
        let reply = match policy::decide(&call, self.process.id(), self.confinement) {
            Decision::Reply(reply) => reply,
            Decision::Refuse(trespass) => {
                self.calls.trespasses.insert(trespass);
                Reply::Fail(libc::EPERM)
            }
            Decision::OwnSignal => {
                self.signalled_itself = true;
                Reply::Proceed
            }
            Decision::NewTask => {
                if self.threads >= self.limits.processes.count() {
                    self.threads = self.census().threads().count();
                }
                if self.threads >= self.limits.processes.count() {
                    return Ok(Some(Limit::Processes));
                }
                self.threads += 1;
                self.had_children = true;
                Reply::Proceed
            }
        };
        listener.reply(&call, reply)?;
        Ok(None)
    }

    /// Moves the run on if none of its threads can move by itself.
    fn rest(&mut self, is_busy: bool) -> Result<Rest, RunError> {
        if self.process.listener.is_none() {
            return self.rest_without_listener();
        }
        let is_resting = !is_busy
            && self.calls.held() > 0
            && (self.is_alone() || self.blocked_threads()?.is_some());
        let listener = self.process.listener.as_ref().expect("checked above");
        if is_resting {
            return self.calls.at_rest(listener);
        }
        self.calls.wake_overdue(listener)?;
        Ok(Rest::Blocked)
    }

    /// Asks `/proc` what each blocked thread is waiting for.
    fn rest_without_listener(&mut self) -> Result<Rest, RunError> {
        let Some(threads) = self.blocked_threads()? else {
            return Ok(Rest::Blocked);
        };
        let mut calls = threads.iter().filter_map(|thread| blocked_call(thread.id));
        let awaited = calls.any(|call| {
            interest(&call, &self.terminal, StandardInput::Unknown).ok()
                == Some(Interest::AwaitsInput)
        });
        Ok(
            if !awaited
                || self.terminal.has_input()?
                || self.census().threads().ne(threads.iter().copied())
            {
                Rest::Blocked
            } else if self.calls.type_unasked(&self.terminal)? {
                Rest::Resumed
            } else {
                Rest::AwaitingInput
            },
        )
    }

    /// The run's threads, if every one is blocked on something that the grader has seen to.
    fn blocked_threads(&mut self) -> Result<Option<Vec<Thread>>, RunError> {
        let Some(threads) = self.census().threads_if_none_is_busy() else {
            return Ok(None);
        };
        // A thread may be blocked on a full screen or on a call that we have not heard, or may
        // have been woken by another while the first count was going round.
        let printed = self.output.len();
        self.collect_output()?;
        let ready = self.poll(Duration::ZERO, false)?;
        if self.output.len() > printed
            || ready.call
            || ready.exit
            || self.census().threads().ne(threads.iter().copied())
        {
            return Ok(None);
        }
        self.threads = threads.len();
        Ok(Some(threads))
    }

    fn is_alone(&self) -> bool {
        self.threads == 1 && self.process.listener.is_some()
    }

    fn measure(&mut self) -> Result<Option<Limit>, RunError> {
        let census = self.census();
        // A thread that waits for the grader, to answer it or to empty its screen, is not idle.
        let is_idle = census.threads_if_none_is_busy().is_some() && {
            let ready = self.poll(Duration::ZERO, true)?;
            !ready.call && !ready.screen
        };
        self.meter.read(&census, is_idle, &self.folder)
    }

    fn ending(&mut self) -> Result<Stop, RunError> {
        self.process.kill();
        self.collect_output()?;
        let status = self.process.exit_status()?;
        let last_words =
            String::from_utf8_lossy(&self.output[self.output.len().saturating_sub(100)..]);
        Ok(match status.terminating_signal() {
            None => Stop::Exited(status.exit_status().unwrap_or_default() as u8),
            Some(libc::SIGKILL | libc::SIGTERM) if !self.signalled_itself => {
                return Err(RunError::KilledFromOutside);
            }
            Some(libc::SIGXFSZ) => Stop::Exceeded(Limit::FileSize),
            Some(libc::SIGABRT) if last_words.contains("std::bad_alloc") => {
                Stop::Exceeded(Limit::Memory)
            }
            Some(signal) => Stop::Crashed(signal),
        })
    }

    fn output_room(&self) -> usize {
        self.limits.output_kb.kilobytes().min(self.output_left)
    }

    fn collect_output(&mut self) -> Result<(), RunError> {
        let room = self.output_room();
        Ok(self.terminal.collect(&mut self.output, room)?)
    }
}
