//! The pseudo-terminal that a program runs on.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::OFlags;
use rustix::io::{Errno, Result};
use rustix::pty::OpenptFlags;
use rustix::termios::{
    InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Winsize,
};

/// Ctrl-D: hands over what was typed so far, or ends the input if that is nothing.
pub const END_OF_INPUT: u8 = 4;

/// A terminal drops whatever one line holds beyond 4,095 bytes.
const MAX_LINE_BYTES: usize = 4000;

pub struct Terminal {
    ours: OwnedFd,
    theirs: OwnedFd,
    device: u64,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let ours = rustix::pty::openpt(flags)?;
        rustix::pty::unlockpt(&ours)?;
        rustix::fs::fcntl_setfl(&ours, OFlags::NONBLOCK)?;
        let theirs = rustix::pty::ioctl_tiocgptpeer(&ours, flags)?;
        // Bytes pass both ways as they are: no echo, no added CR, no editing keys.
        let mut modes = rustix::termios::tcgetattr(&theirs)?;
        modes.local_modes -= LocalModes::ECHO | LocalModes::ISIG | LocalModes::IEXTEN;
        modes.input_modes -= InputModes::IXON;
        modes.output_modes -= OutputModes::OPOST;
        rustix::termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        let size = Winsize {
            ws_row: 50,
            ws_col: 132,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        rustix::termios::tcsetwinsize(&theirs, size)?;
        let device = rustix::fs::fstat(&theirs)?.st_rdev;
        Ok(Self {
            ours,
            theirs,
            device,
        })
    }

    pub fn program_end(&self) -> BorrowedFd<'_> {
        self.theirs.as_fd()
    }

    /// Polls as readable when the program has printed.
    pub fn screen(&self) -> BorrowedFd<'_> {
        self.ours.as_fd()
    }

    pub fn is_device(&self, device: u64) -> bool {
        device == self.device || device == rustix::fs::makedev(5, 0) // /dev/tty
    }

    /// Whether a read would find something. The kernel first delivers what is in flight.
    pub fn has_input(&self) -> Result<bool> {
        let mut input = [PollFd::new(&self.theirs, PollFlags::IN)];
        Ok(rustix::event::poll(&mut input, Some(&Timespec::default()))? > 0)
    }

    /// Whether the program has set its terminal so that a read with nothing typed returns at once.
    pub fn reads_return_at_once(&self) -> Result<bool> {
        let modes = rustix::termios::tcgetattr(&self.theirs)?;
        let no_minimum = [SpecialCodeIndex::VMIN, SpecialCodeIndex::VTIME]
            .map(|code| modes.special_codes[code])
            == [0, 0];
        Ok(
            no_minimum && !modes.local_modes.contains(LocalModes::ICANON)
                || rustix::fs::fcntl_getfl(&self.theirs)?.contains(OFlags::NONBLOCK),
        )
    }

    /// Types as much of `keys` as the terminal can hold, and removes that much.
    pub fn type_keys(&self, keys: &mut Vec<u8>) -> Result<()> {
        let modes = rustix::termios::tcgetattr(&self.theirs)?;
        let mut chunk: Vec<u8> = keys.drain(..keys.len().min(MAX_LINE_BYTES)).collect();
        if !keys.is_empty() && modes.local_modes.contains(LocalModes::ICANON) {
            chunk.push(END_OF_INPUT);
        }
        // The program may have turned the echo on, but it is no part of what the program prints.
        let mut quiet = modes.clone();
        quiet.local_modes -= LocalModes::ECHO | LocalModes::ECHONL;
        rustix::termios::tcsetattr(&self.theirs, OptionalActions::Now, &quiet)?;
        rustix::io::write(&self.ours, &chunk)?;
        self.has_input()?;
        rustix::termios::tcsetattr(&self.theirs, OptionalActions::Now, &modes)
    }

    /// Appends all that has been printed, or stops once `output` is longer than `limit`.
    pub fn collect(&self, output: &mut Vec<u8>, limit: usize) -> Result<()> {
        let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
        // The kernel reports "nothing" only after it has delivered what is in flight.
        while output.len() <= limit {
            match rustix::io::read(&self.ours, &mut buffer) {
                Ok(([], _)) | Err(Errno::AGAIN) => break,
                Ok((bytes, _)) => output.extend_from_slice(bytes),
                Err(Errno::INTR) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
