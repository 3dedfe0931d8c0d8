//! What becomes of a system call that the filter stopped and the dialogue has no use for.
//!
//! Decisions rest on the call's registers alone. A program could change its memory between our
//! look and the kernel's.

#![allow(non_upper_case_globals, reason = "libc's names for system calls")]

use libc::*;
use rustix::process::Pid;

use super::sys::group_of;
use super::{Call, Confinement, Reply};

/// A refusal that a student or instructor would want to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trespass {
    Network,
    OtherProcess,
}

impl Trespass {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Network => "The program tried to use the network. The sandbox refused.",
            Self::OtherProcess => {
                "The program tried to signal or inspect another process. The sandbox refused."
            }
        }
    }
}

pub enum Decision {
    Reply(Reply),
    Refuse(Trespass),
    /// Allowed while the run is under its process limit.
    NewTask,
    /// Allowed. A `SIGKILL` that follows is the program's own doing.
    OwnSignal,
}

/// Harmless, or kept to the scratch folder by Landlock.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_close, SYS_dup3, SYS_read, SYS_readv, SYS_preadv, SYS_pwrite64, SYS_pwritev, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_signalfd4,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_timer_create,
    SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete, SYS_setitimer, SYS_getitimer,
    SYS_clock_getres, SYS_futex, SYS_brk, SYS_msync, SYS_mincore, SYS_membarrier, SYS_chdir,
    SYS_fchdir, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_mknodat, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_flock, SYS_statfs, SYS_fstatfs, SYS_waitid, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_restart_syscall, SYS_uname, SYS_sysinfo, SYS_getcpu, SYS_getpgid,
    SYS_getgroups, SYS_getresuid, SYS_getresgid, SYS_setresuid, SYS_setresgid, SYS_setuid,
    SYS_setgid, SYS_getpriority, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_recvfrom, SYS_sendto, SYS_shutdown,
    SYS_exit_group,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_HERE: &[c_long] = &[
    SYS_dup2, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pipe, SYS_pause, SYS_alarm,
    SYS_creat, SYS_unlink, SYS_rmdir, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_getdents,
    SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_fadvise64,
];
#[cfg(target_arch = "aarch64")]
const HARMLESS_HERE: &[c_long] = &[38]; // renameat, which libc does not name here

/// Refused as if missing, so that the C library falls back on an older call.
const MISSING: &[c_long] = &[
    SYS_openat2,
    SYS_copy_file_range,
    SYS_pidfd_open,
    SYS_epoll_pwait2,
    SYS_preadv2,
];

#[rustfmt::skip]
const TERMINAL_REQUESTS: &[Ioctl] = &[
    TCSETS, TCSETSW, TCSETSF, TCGETS2, TCSETS2, TCSETSW2, TCSETSF2, TCFLSH, TCSBRK, TIOCGWINSZ,
    TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
];

const NEW_NAMESPACE_OR_PARENT: c_int = CLONE_NEWUSER
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP
    | CLONE_PARENT;

pub fn decide(call: &Call, group: Pid, confinement: Confinement) -> Decision {
    let [first, second, third, fourth, ..] = call.args.map(|argument| argument as c_int);
    let allow_if = |allowed| {
        Decision::Reply(if allowed {
            Reply::Proceed
        } else {
            Reply::Fail(EPERM)
        })
    };
    // A folder that its owner cannot read would hide its files from the disk limit.
    let owner_may_enter = |mode| allow_if(mode & 0o700 == 0o700);
    match call.number {
        // Nothing ever leaves the process group, so that one signal ends the whole run.
        SYS_setsid | SYS_setpgid => allow_if(false),
        // The support folder stays open. Without `close_range`, callers close one by one.
        SYS_close if first == super::SUPPORT_DESCRIPTOR => Decision::Reply(Reply::Return(0)),
        SYS_close_range | SYS_clone3 => Decision::Reply(Reply::Fail(ENOSYS)),
        SYS_clone if first & NEW_NAMESPACE_OR_PARENT == 0 => Decision::NewTask,
        #[cfg(target_arch = "x86_64")]
        SYS_fork | SYS_vfork => Decision::NewTask,
        SYS_kill | SYS_tkill | SYS_tgkill if is_within(first, group) => Decision::OwnSignal,
        _ if confinement == Confinement::Off => allow_if(true),

        SYS_kill | SYS_tkill | SYS_tgkill if is_gone(first) => Decision::Reply(Reply::Fail(ESRCH)),
        SYS_kill
        | SYS_tkill
        | SYS_tgkill
        | SYS_rt_sigqueueinfo
        | SYS_ptrace
        | SYS_process_vm_readv
        | SYS_process_vm_writev => Decision::Refuse(Trespass::OtherProcess),
        // The C library tries a local socket to look up user names, which is no one's mischief.
        SYS_socket if first != AF_UNIX => Decision::Refuse(Trespass::Network),
        // A connected stream reaches its other end only. A datagram could go to any address.
        SYS_socketpair => allow_if(first == AF_UNIX && second & 0xf == SOCK_STREAM),
        SYS_ioctl if TERMINAL_REQUESTS.contains(&(second as Ioctl)) => allow_if(true),
        SYS_ioctl => Decision::Reply(Reply::Fail(ENOTTY)),
        SYS_fcntl => allow_if(matches!(
            second,
            F_SETFL | F_DUPFD_CLOEXEC | F_GETLK | F_SETLK | F_SETLKW
        )),
        SYS_prctl => allow_if(matches!(
            first,
            PR_SET_NAME | PR_GET_NAME | PR_SET_PDEATHSIG
        )),
        SYS_mmap => allow_if(fourth & MAP_ANONYMOUS == 0),
        SYS_umask => allow_if(first & 0o700 == 0),
        SYS_mkdirat => owner_may_enter(third),
        #[cfg(target_arch = "x86_64")]
        SYS_mkdir => owner_may_enter(second),
        SYS_fallocate => Decision::Reply(Reply::Fail(EOPNOTSUPP)),
        number if MISSING.contains(&number) => Decision::Reply(Reply::Fail(ENOSYS)),
        number => allow_if(HARMLESS.contains(&number) || HARMLESS_HERE.contains(&number)),
    }
}

/// Whether a signal's target (0 is the sender's group, a negative number a group) is in the run.
fn is_within(target: c_int, group: Pid) -> bool {
    match target {
        0 => true,
        ..0 => target == -group.as_raw_pid(),
        _ => group_of(target) == Some(group.as_raw_pid()),
    }
}

fn is_gone(target: c_int) -> bool {
    target > 0 && group_of(target).is_none()
}
