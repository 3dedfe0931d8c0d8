//! Seccomp notifications: the system calls that a program must ask the supervisor about.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

/// A system call that is paused until it gets a reply.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub id: u64,
    pub thread: u32,
    pub number: libc::c_long,
    pub args: [u64; 6],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Let the kernel run the call.
    Proceed,
    Return(i64),
    Fail(libc::c_int),
}

#[derive(Debug)]
pub struct Listener(OwnedFd);

impl Listener {
    pub(super) fn new(fd: OwnedFd) -> Self {
        const SYNC_WAKE_UP: libc::c_ulong = 1;
        // Hands the processor straight from program to supervisor and back. Kernels before 6.6
        // refuse the flag, and are only slower.
        // SAFETY: this request takes an integer.
        unsafe {
            libc::ioctl(
                fd.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS,
                SYNC_WAKE_UP,
            )
        };
        Self(fd)
    }

    /// The next call, once the listener polls as readable. `None` if its thread has since died
    /// or been interrupted.
    pub fn receive(&self) -> io::Result<Option<Call>> {
        // SAFETY: the structure is all integers, and the kernel requires it zeroed.
        let mut notice: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request writes one `seccomp_notif`.
        let status = unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &mut notice,
            )
        };
        Ok(still_there(status)?.then_some(Call {
            id: notice.id,
            thread: notice.pid,
            number: notice.data.nr.into(),
            args: notice.data.args,
        }))
    }

    /// Returns whether the call was still waiting.
    pub fn reply(&self, call: &Call, reply: Reply) -> io::Result<bool> {
        let (val, error, flags) = match reply {
            Reply::Proceed => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Reply::Return(value) => (value, 0, 0),
            Reply::Fail(errno) => (0, -errno, 0),
        };
        let response = libc::seccomp_notif_resp {
            id: call.id,
            val,
            error,
            flags,
        };
        // SAFETY: this request reads one `seccomp_notif_resp`.
        still_there(unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &response,
            )
        })
    }

    /// Whether the call's thread is still paused in it.
    pub fn is_waiting(&self, call: &Call) -> bool {
        // SAFETY: this request reads one `u64`.
        unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_ID_VALID,
                &call.id,
            ) == 0
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn still_there(status: libc::c_int) -> io::Result<bool> {
    if status == 0 {
        return Ok(true);
    }
    let error = io::Error::last_os_error();
    match error.raw_os_error() {
        Some(libc::ENOENT | libc::EINTR) => Ok(false),
        _ => Err(error),
    }
}
