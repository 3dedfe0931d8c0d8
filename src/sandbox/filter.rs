//! The seccomp filter: the harmless system calls that run freely. Every other call goes to the
//! supervisor, which answers it or leaves it to `policy`.

use std::collections::BTreeMap;
use std::mem::offset_of;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, Le, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// The common calls. Each one listed slows every start, so rare ones are in `policy` instead.
#[rustfmt::skip]
const FREE: &[c_long] = &[
    SYS_write, SYS_writev, SYS_pread64, SYS_lseek, SYS_dup,
    SYS_pipe2, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack,
    SYS_execve, SYS_wait4, SYS_exit, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_sched_yield, SYS_getpid, SYS_gettid, SYS_getppid, SYS_getsid, SYS_getuid,
    SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrusage, SYS_times,
];

#[cfg(target_arch = "x86_64")]
const FREE_HERE: &[c_long] = &[
    SYS_arch_prctl,
    SYS_access,
    SYS_readlink,
    SYS_stat,
    SYS_lstat,
];
#[cfg(target_arch = "aarch64")]
const FREE_HERE: &[c_long] = &[];

/// `AUDIT_ARCH_*`: a 64-bit, little-endian machine of this kind.
const ARCHITECTURE: u32 = 0xC000_0000
    | if cfg!(target_arch = "x86_64") {
        EM_X86_64
    } else {
        EM_AARCH64
    } as u32;

/// Shared anonymous memory escapes `RLIMIT_DATA`, so only small amounts are free.
const FREE_SHARED_BYTES: u64 = 1 << 16;

/// The loader reads this much of each library, and nothing else reads that much at once.
const ELF_OPENING_BYTES: c_int = 832;

/// What a process is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Any of its descriptors may turn out to be the terminal, so each read is looked at.
    Program,
    /// A compiler, which reads much and is typed nothing.
    Tool,
}

pub fn compile(role: Role) -> BpfProgram {
    // seccompiler has no action for notifications, so a stand-in is compiled and then replaced.
    let stand_in = SeccompAction::Trace(0);
    let architecture = std::env::consts::ARCH.try_into();
    let mut program = architecture
        .and_then(|architecture| {
            SeccompFilter::new(
                rules(role)?,
                stand_in.clone(),
                SeccompAction::Allow,
                architecture,
            )
        })
        .and_then(BpfProgram::try_from)
        .expect("the fixed rules are valid");
    for instruction in &mut program {
        if u32::from(instruction.code) == BPF_RET | BPF_K
            && instruction.k == u32::from(stand_in.clone())
        {
            instruction.k = SECCOMP_RET_USER_NOTIF;
        }
    }
    [free_calls(), program].concat()
}

/// Allows the calls that are always free, and falls through for the rest. The kernel compiles the
/// filter anew for each run, and this takes one instruction a call where seccompiler takes five.
fn free_calls() -> BpfProgram {
    let instruction = |code: u32, k: u32, jt: usize, jf: usize| sock_filter {
        code: code as u16,
        jt: jt.try_into().expect("the list is short"),
        jf: jf.try_into().expect("the list is short"),
        k,
    };
    let load = |offset: usize| instruction(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0, 0);
    let skip =
        |value, if_equal, if_not| instruction(BPF_JMP | BPF_JEQ | BPF_K, value, if_equal, if_not);
    let calls = [FREE, FREE_HERE].concat();
    let mut program = vec![
        // The kernel tries a new filter on every call number to fill a cache, which costs a short
        // run more than it saves. It gives up at once on one that begins by loading an argument.
        load(offset_of!(seccomp_data, args)),
        load(offset_of!(seccomp_data, arch)),
        skip(ARCHITECTURE, 0, calls.len() + 2),
        load(offset_of!(seccomp_data, nr)),
    ];
    for (&call, later) in calls.iter().zip((0..calls.len()).rev()) {
        program.push(skip(call as u32, later, usize::from(later == 0)));
    }
    program.push(instruction(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0));
    program
}

/// The calls that are free if any of their conditions holds.
fn rules(role: Role) -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let condition = |argument, test: SeccompCmpOp, value: c_int| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)
    };
    let int = |argument, test, value| SeccompRule::new(vec![condition(argument, test, value)?]);
    let word = |argument, test, value| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Qword, test, value)?;
        SeccompRule::new(vec![condition])
    };
    let free_read = match role {
        Role::Program => vec![condition(0, Ne, 0)?, condition(2, Eq, ELF_OPENING_BYTES)?],
        Role::Tool => vec![condition(0, Ne, 0)?],
    };
    let bits = |argument, mask: c_int, value| int(argument, MaskedEq(mask as u64), value);
    // Before Linux 6.2, Landlock lets `O_TRUNC` empty a file that is not opened for writing.
    let safe_open = |flags| -> Result<_, BackendError> {
        Ok(vec![
            bits(flags, O_TRUNC, 0)?,
            bits(flags, O_ACCMODE, O_WRONLY)?,
            bits(flags, O_ACCMODE, O_RDWR)?,
        ])
    };

    // A program is measured once more as it exits.
    let free_exit = (role == Role::Tool).then(|| (SYS_exit_group, Vec::new()));
    Ok(BTreeMap::from_iter(free_exit.into_iter().chain([
        (SYS_read, vec![SeccompRule::new(free_read)?]),
        (SYS_openat, safe_open(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, safe_open(1)?),
        // `brk(0)` is how the supervisor hears that a program is starting.
        (SYS_brk, vec![word(0, Ne, 0)?]),
        (
            SYS_mmap,
            vec![bits(3, MAP_SHARED, 0)?, word(1, Le, FREE_SHARED_BYTES)?],
        ),
        // The supervisor hears of any change to standard input, so need not look at it for each read.
        (
            SYS_close,
            vec![SeccompRule::new(vec![
                condition(0, Ne, 0)?,
                condition(0, Ne, super::SUPPORT_DESCRIPTOR)?,
            ])?],
        ),
        (SYS_dup3, vec![int(1, Ne, 0)?]),
        #[cfg(target_arch = "x86_64")]
        (SYS_dup2, vec![int(1, Ne, 0)?]),
        (
            SYS_close_range,
            vec![bits(
                2,
                CLOSE_RANGE_UNSHARE as c_int,
                CLOSE_RANGE_UNSHARE as c_int,
            )?],
        ),
        (SYS_prlimit64, vec![int(0, Eq, 0)?]),
        (SYS_fcntl, vec![int(1, Le, F_GETFL)?]),
        (SYS_ioctl, vec![int(1, Eq, TCGETS as c_int)?]),
        // Only `FUTEX_WAIT_BITSET` (9) takes a deadline on the pinned clock.
        (SYS_futex, vec![bits(1, 8, 0)?, word(3, Eq, 0)?]),
    ])))
}
