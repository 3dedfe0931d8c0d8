//! A started run. Dropping it ends every process that the run made.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;

use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, WaitIdStatus};

use super::{Listener, Sandbox};

#[derive(Debug)]
pub struct Process {
    /// `None` on a kernel that offers no seccomp notifications.
    pub listener: Option<Listener>,
    exit_signal: OwnedFd,
    group: Group,
}

#[derive(Debug)]
struct Group {
    leader: Pid,
    sandbox: Arc<Sandbox>,
}

impl Process {
    pub(super) fn adopt(
        leader: Pid,
        listener: Option<Listener>,
        sandbox: Arc<Sandbox>,
    ) -> io::Result<Self> {
        let group = Group { leader, sandbox };
        group.sandbox.watchdog.watch(leader)?;
        let exit_signal = rustix::process::pidfd_open(leader, PidfdFlags::empty())?;
        Ok(Self {
            listener,
            exit_signal,
            group,
        })
    }

    /// The first process, and the group that all its descendants stay in.
    pub fn id(&self) -> Pid {
        self.group.leader
    }

    /// Polls as readable once the first process has ended.
    pub fn exit_signal(&self) -> BorrowedFd<'_> {
        self.exit_signal.as_fd()
    }

    /// How the first process ended. It stays unreaped, so its id cannot pass to a stranger.
    pub fn exit_status(&self) -> io::Result<WaitIdStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(self.id()), options)?;
        Ok(status.expect("a blocking wait returns a status"))
    }

    pub fn kill(&self) {
        self.group.kill();
    }
}

impl Group {
    fn kill(&self) {
        let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.sandbox.watchdog.forget(self.leader);
        // The grader is a subreaper, so orphans come to it too.
        let group = || WaitId::Pgid(Some(self.leader));
        while let Ok(_) | Err(Errno::INTR) = rustix::process::waitid(group(), WaitIdOptions::EXITED)
        {
        }
    }
}
