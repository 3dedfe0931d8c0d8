//! Tells from a system call whether a program is asking for input.

#![allow(non_upper_case_globals, reason = "libc's names for system calls")]

use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::time::Duration;

use libc::*;

use super::memory::{MICROSECONDS, Memory, NANOSECONDS, words};
use super::terminal::Terminal;
use crate::sandbox::{Call, census};

/// No program can have more descriptors than this open.
const MAX_DESCRIPTORS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    /// Blocks until something is typed.
    AwaitsInput,
    /// Looks for input, and returns at once if there is none.
    PeeksAtInput,
    ReadsEntropy,
    /// Waits for nothing but time.
    Sleeps(Duration),
    /// Waits, at most this long, for something other than input.
    WaitsUpTo(Duration),
    Other,
}

/// What is known of descriptor 0, in every process of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandardInput {
    /// The terminal, as it was handed over.
    Untouched,
    Unknown,
}

impl StandardInput {
    /// The filter stops each call that could replace the descriptor or change how it reads.
    pub fn after(self, call: &Call) -> Self {
        match call.number {
            SYS_ioctl if matches!(call.args[1] as Ioctl, TIOCGWINSZ | TIOCGPGRP) => self,
            SYS_close | SYS_dup3 | SYS_fcntl | SYS_ioctl => Self::Unknown,
            #[cfg(target_arch = "x86_64")]
            SYS_dup2 => Self::Unknown,
            _ => self,
        }
    }
}

pub fn interest(call: &Call, terminal: &Terminal, input: StandardInput) -> io::Result<Interest> {
    let [first, second, third, fourth, fifth, _] = call.args;
    let asker = Asker {
        thread: call.thread,
        terminal,
    };
    let milliseconds = |count: u64| {
        u64::try_from(count as c_int)
            .ok()
            .map(Duration::from_millis)
    };
    match call.number {
        SYS_read if first as c_int == 0 && input == StandardInput::Untouched => {
            Ok(Interest::AwaitsInput)
        }
        SYS_read | SYS_readv => match asker.device(first as c_int)? {
            Some(device) if terminal.is_device(device) => {
                Ok(match terminal.reads_return_at_once()? {
                    true => Interest::PeeksAtInput,
                    false => Interest::AwaitsInput,
                })
            }
            Some(device) if is_entropy(device) && call.number == SYS_read => {
                Ok(Interest::ReadsEntropy)
            }
            _ => Ok(Interest::Other),
        },
        SYS_ioctl if second as Ioctl == FIONREAD => {
            asker.waits_on(&[first as c_int], Some(Duration::ZERO))
        }
        SYS_ppoll => asker.polls(first, second, asker.timeout(third, NANOSECONDS)?),
        SYS_pselect6 => asker.selects(first, second, asker.timeout(fifth, NANOSECONDS)?),
        SYS_epoll_pwait => asker.epolls(first, milliseconds(fourth)),
        #[cfg(target_arch = "x86_64")]
        SYS_poll => asker.polls(first, second, milliseconds(third)),
        #[cfg(target_arch = "x86_64")]
        SYS_select => asker.selects(first, second, asker.timeout(fifth, MICROSECONDS)?),
        #[cfg(target_arch = "x86_64")]
        SYS_epoll_wait => asker.epolls(first, milliseconds(fourth)),
        _ => Ok(Interest::Other),
    }
}

/// The call that a blocked thread is in, for kernels that do not announce calls.
pub fn blocked_call(thread: u32) -> Option<Call> {
    let text = census::read(thread, "syscall");
    let mut fields = text.split_whitespace();
    let number = fields.next()?.parse().ok()?;
    let args: Vec<u64> = fields
        .take(6)
        .flat_map(|field| u64::from_str_radix(field.trim_start_matches("0x"), 16))
        .collect();
    Some(Call {
        id: 0,
        thread,
        number,
        args: args.try_into().ok()?,
    })
}

fn is_entropy(device: u64) -> bool {
    [8, 9]
        .map(|minor| rustix::fs::makedev(1, minor))
        .contains(&device)
}

struct Asker<'a> {
    thread: u32,
    terminal: &'a Terminal,
}

impl Asker<'_> {
    fn polls(&self, address: u64, count: u64, timeout: Option<Duration>) -> io::Result<Interest> {
        if count == 0 {
            return Ok(timeout.map_or(Interest::Other, Interest::Sleeps));
        }
        let entries = Memory::of(self.thread)?.read(
            address,
            (count as usize).min(MAX_DESCRIPTORS) * size_of::<pollfd>(),
        )?;
        // An entry is a descriptor and then, from bit 32, the events wanted.
        let wanted =
            words(&entries).filter(|entry| (entry >> 32) as c_short & (POLLIN | POLLRDNORM) != 0);
        self.waits_on(
            &wanted.map(|entry| entry as c_int).collect::<Vec<_>>(),
            timeout,
        )
    }

    fn selects(&self, count: u64, address: u64, timeout: Option<Duration>) -> io::Result<Interest> {
        let count = (count as u32 as usize).min(MAX_DESCRIPTORS);
        if count == 0 {
            return Ok(timeout.map_or(Interest::Other, Interest::Sleeps));
        }
        let set = Memory::of(self.thread)?.read(address, count.div_ceil(8))?;
        let wanted =
            (0..count).filter(|descriptor| set[descriptor / 8] >> (descriptor % 8) & 1 == 1);
        self.waits_on(
            &wanted
                .map(|descriptor| descriptor as c_int)
                .collect::<Vec<_>>(),
            timeout,
        )
    }

    fn epolls(&self, descriptor: u64, timeout: Option<Duration>) -> io::Result<Interest> {
        let info = census::read(self.thread, &format!("fdinfo/{}", descriptor as c_int));
        let wanted =
            info.lines().filter_map(
                |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
                    ["tfd:", watched, "events:", events, ..]
                        if u32::from_str_radix(events, 16).ok()? & EPOLLIN as u32 != 0 =>
                    {
                        watched.parse().ok()
                    }
                    _ => None,
                },
            );
        self.waits_on(&wanted.collect::<Vec<_>>(), timeout)
    }

    fn waits_on(&self, descriptors: &[c_int], timeout: Option<Duration>) -> io::Result<Interest> {
        let is_terminal = |&descriptor: &c_int| {
            self.device(descriptor)
                .is_ok_and(|device| device.is_some_and(|device| self.terminal.is_device(device)))
        };
        Ok(match (descriptors.iter().any(is_terminal), timeout) {
            (true, Some(Duration::ZERO)) => Interest::PeeksAtInput,
            (true, _) => Interest::AwaitsInput,
            (false, Some(length)) => Interest::WaitsUpTo(length),
            (false, None) => Interest::Other,
        })
    }

    fn timeout(&self, address: u64, unit: Duration) -> io::Result<Option<Duration>> {
        (address != 0)
            .then(|| Memory::of(self.thread)?.read_time(address, unit))
            .transpose()
    }

    /// The character device that a descriptor is open on, if it is one.
    fn device(&self, descriptor: c_int) -> io::Result<Option<u64>> {
        let file = std::fs::metadata(format!("/proc/{}/fd/{descriptor}", self.thread))?;
        Ok(file.file_type().is_char_device().then(|| file.rdev()))
    }
}
