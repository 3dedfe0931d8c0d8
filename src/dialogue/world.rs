//! The clock and the entropy that a program sees. Every run gets the same.

#![allow(non_upper_case_globals, reason = "libc's names for system calls")]

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use libc::*;
use rustix::time::ClockId;

use super::memory::{MICROSECONDS, Memory, NANOSECONDS, words};
use crate::games::random::Random;
use crate::sandbox::{Call, Reply};

/// 2024-01-15 09:00:00 UTC.
const CALENDAR_START: Duration = Duration::from_secs(1_705_309_200);
const UPTIME_START: Duration = Duration::from_secs(1000);
/// Over a year, with another month, day, hour, minute and second.
const BETWEEN_LUCKS: Duration = Duration::from_millis(34_567_891_234);
/// Each look at the clock moves it on, so that a loop that waits for it ends.
const TICK: Duration = Duration::from_millis(1);
const MAX_ENTROPY_BYTES: u64 = 1 << 20;

pub struct World {
    elapsed: Duration,
    cpu: Duration,
    entropy: Random,
    /// Each thread's latest wait that the kernel times: when it really ends, and when by our clock.
    real_waits: HashMap<u32, (Instant, Duration)>,
    /// The deadline last written for each thread, which it may pass again after a false wake-up.
    translated: HashMap<u32, Duration>,
}

pub enum Answer {
    Now(Reply),
    /// The call is a sleep, to be ended when the clock reads this.
    At(Duration),
}

impl World {
    pub fn new(luck: u32) -> Self {
        Self {
            elapsed: BETWEEN_LUCKS * luck,
            cpu: Duration::ZERO,
            entropy: Random::new(luck.into()),
            real_waits: HashMap::new(),
            translated: HashMap::new(),
        }
    }

    /// The time since the run began.
    pub fn now(&self) -> Duration {
        self.elapsed
    }

    pub fn advance_to(&mut self, time: Duration) {
        self.elapsed = self.elapsed.max(time);
    }

    /// Lets the clock catch up later if a wait that the kernel times runs its whole length.
    pub fn note_real_wait(&mut self, thread: u32, length: Duration) {
        self.real_waits
            .insert(thread, (Instant::now() + length, self.elapsed + length));
    }

    /// `None` for a call that concerns neither clock nor entropy.
    pub fn answer(&mut self, call: &Call) -> io::Result<Option<Answer>> {
        let [first, second, third, fourth, ..] = call.args;
        let memory = || Memory::of(call.thread);
        let done = Answer::Now(Reply::Return(0));
        Ok(Some(match call.number {
            SYS_clock_gettime => {
                let time = self.read(call.thread, first as clockid_t);
                memory()?.write_time(second, time, NANOSECONDS)?;
                done
            }
            SYS_gettimeofday => {
                if first != 0 {
                    memory()?.write_time(
                        first,
                        self.read(call.thread, CLOCK_REALTIME),
                        MICROSECONDS,
                    )?;
                }
                done
            }
            #[cfg(target_arch = "x86_64")]
            SYS_time => {
                let seconds = self.read(call.thread, CLOCK_REALTIME).as_secs();
                if first != 0 {
                    memory()?.write(first, &seconds.to_ne_bytes())?;
                }
                Answer::Now(Reply::Return(seconds as i64))
            }
            SYS_nanosleep => Answer::At(self.elapsed + memory()?.read_time(first, NANOSECONDS)?),
            SYS_clock_nanosleep => {
                let time = memory()?.read_time(third, NANOSECONDS)?;
                Answer::At(match second as c_int & TIMER_ABSTIME {
                    0 => self.elapsed + time,
                    _ => time.saturating_sub(start_of(first as clockid_t)),
                })
            }
            SYS_futex if second as c_int & FUTEX_CMD_MASK == FUTEX_WAIT_BITSET => {
                self.translate_deadline(
                    call.thread,
                    fourth,
                    second as c_int & FUTEX_CLOCK_REALTIME != 0,
                )?;
                Answer::Now(Reply::Proceed)
            }
            SYS_getrandom => Answer::Now(self.give_entropy(call.thread, first, second)?),
            SYS_brk => {
                pin_new_program(call.thread)?;
                Answer::Now(Reply::Proceed)
            }
            _ => return Ok(None),
        }))
    }

    pub fn give_entropy(&mut self, thread: u32, address: u64, length: u64) -> io::Result<Reply> {
        let mut bytes = vec![0; length.min(MAX_ENTROPY_BYTES) as usize];
        self.entropy.fill(&mut bytes);
        Memory::of(thread)?.write(address, &bytes)?;
        Ok(Reply::Return(bytes.len() as i64))
    }

    fn read(&mut self, thread: u32, clock: clockid_t) -> Duration {
        if let Some((real_end, end)) = self.real_waits.remove(&thread)
            && Instant::now() >= real_end
        {
            self.advance_to(end);
        }
        self.elapsed += TICK;
        self.cpu += TICK;
        match clock {
            CLOCK_PROCESS_CPUTIME_ID | CLOCK_THREAD_CPUTIME_ID | ..0 => self.cpu,
            _ => start_of(clock) + self.elapsed,
        }
    }

    /// A lock's deadline was reckoned on our clock, and the kernel will compare it with its own.
    fn translate_deadline(&mut self, thread: u32, address: u64, calendar: bool) -> io::Result<()> {
        let memory = Memory::of(thread)?;
        let deadline = memory.read_time(address, NANOSECONDS)?;
        if self.translated.get(&thread) == Some(&deadline) {
            return Ok(());
        }
        let (start, clock) = match calendar {
            true => (CALENDAR_START, ClockId::Realtime),
            false => (UPTIME_START, ClockId::Monotonic),
        };
        let length = deadline.saturating_sub(start + self.elapsed);
        self.note_real_wait(thread, length);
        let real =
            Duration::try_from(rustix::time::clock_gettime(clock)).unwrap_or_default() + length;
        self.translated.insert(thread, real);
        memory.write_time(address, real, NANOSECONDS)
    }
}

fn start_of(clock: clockid_t) -> Duration {
    match clock {
        CLOCK_REALTIME | CLOCK_REALTIME_COARSE | CLOCK_TAI => CALENDAR_START,
        _ => UPTIME_START,
    }
}

/// The C library's first system call is `brk(0)`. It has not yet looked for the vDSO's functions,
/// which read the real clock unseen, nor at the random bytes that end up all over its stack.
fn pin_new_program(thread: u32) -> io::Result<()> {
    const VDSO_NAMES_WITHIN: usize = 4096;
    const VDSO_PREFIX: &[u8] = if cfg!(target_arch = "x86_64") {
        b"__vdso_"
    } else {
        b"__kernel_"
    };
    let memory = Memory::of(thread)?;
    let vector: Vec<u64> = words(&std::fs::read(format!("/proc/{thread}/auxv"))?).collect();
    let entry = |key| {
        vector
            .chunks_exact(2)
            .find(|pair| pair[0] == key)
            .map(|pair| pair[1])
    };
    if let Some(address) = entry(AT_RANDOM) {
        memory.write(address, b"sixteen set byte")?;
    }
    if let Some(address) = entry(AT_SYSINFO_EHDR) {
        let mut page = memory.read(address, VDSO_NAMES_WITHIN)?;
        for at in 0..page.len() {
            if page[at] == b'_' && page[at..].starts_with(VDSO_PREFIX) {
                page[at] = b'-';
            }
        }
        memory.write(address, &page)?;
    }
    Ok(())
}
