//! Starts a confined process.
//!
//! Until its `execve` the child borrows the parent's memory, as after `vfork`, so a start costs
//! the same however large the grader is. It also shares the parent's descriptors until its filter
//! is installed, which is how the filter's listener reaches the parent.

use std::convert::Infallible;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::process::{Pid, Resource, Rlimit, WaitOptions};
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use seccompiler::sock_filter;

use super::Listener;

pub struct Launch<'a> {
    pub executable: &'a CStr,
    pub arguments: &'a [CString],
    pub environment: &'a [CString],
    pub folder: &'a CStr,
    pub terminal: BorrowedFd<'a>,
    /// A descriptor to pass on, and its number in the child.
    pub inherited: (BorrowedFd<'a>, c_int),
    pub resources: &'a [(Resource, u64)],
    /// With a Landlock ruleset, root's capabilities are dropped too.
    pub ruleset: Option<BorrowedFd<'a>>,
    pub filter: Option<&'a [sock_filter]>,
}

/// A step of the start that failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot {step}: {cause}")]
pub struct SpawnError {
    pub step: &'static str,
    pub cause: io::Error,
}

struct Shared<'a> {
    launch: &'a Launch<'a>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    listener: Option<OwnedFd>,
    failure: Option<SpawnError>,
}

/// The process leads a new session and process group, on `launch.terminal`.
pub fn spawn(launch: &Launch) -> Result<(Pid, Option<Listener>), SpawnError> {
    let pointers = |strings: &[CString]| {
        let pointers = strings.iter().map(|string| string.as_ptr());
        pointers.chain([std::ptr::null()]).collect()
    };
    let mut shared = Shared {
        launch,
        arguments: pointers(launch.arguments),
        environment: pointers(launch.environment),
        listener: None,
        failure: None,
    };
    let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_FILES | libc::SIGCHLD;
    // SAFETY: `CLONE_VFORK` suspends this thread until the child execs or exits, so the child has
    // `stack` and `shared` to itself. It neither allocates, locks nor unwinds.
    let pid = unsafe {
        libc::clone(
            child,
            stack.as_mut_ptr_range().end.cast(),
            flags,
            (&raw mut shared).cast(),
        )
    };
    let pid = checked("start a process", pid.into())?;
    let pid = Pid::from_raw(pid).expect("clone returns the child's id");
    if let Some(failure) = shared.failure {
        let _ = rustix::process::waitpid(Some(pid), WaitOptions::empty());
        return Err(failure);
    }
    Ok((pid, shared.listener.map(Listener::new)))
}

extern "C" fn child(shared: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Shared`, and does not touch it until this process is gone.
    let shared = unsafe { &mut *shared.cast::<Shared>() };
    let Err(failure) = become_program(shared);
    shared.failure = Some(failure);
    127
}

fn become_program(shared: &mut Shared) -> Result<Infallible, SpawnError> {
    let launch = shared.launch;
    step("start a session", rustix::process::setsid())?;
    step(
        "take the terminal",
        rustix::process::ioctl_tiocsctty(launch.terminal),
    )?;
    step(
        "enter the scratch folder",
        rustix::process::chdir(launch.folder),
    )?;
    for &(resource, most) in launch.resources {
        let limit = Rlimit {
            current: Some(most),
            maximum: Some(most),
        };
        step(
            "set a resource limit above the one that playgrade itself runs under (see `ulimit -Ha`)",
            rustix::process::setrlimit(resource, limit),
        )?;
    }
    reset_inherited_state();
    step(
        "give up new privileges",
        rustix::thread::set_no_new_privs(true),
    )?;
    if let Some(ruleset) = launch.ruleset {
        drop_capabilities()?;
        // SAFETY: the call takes two integers.
        checked("apply the Landlock rules", unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
        })?;
    }
    if let Some(filter) = launch.filter {
        shared.listener = Some(install(filter)?);
    }
    hand_over_descriptors(launch)?;
    // SAFETY: both arrays end in null, and point at strings that `launch` keeps alive.
    unsafe {
        libc::execve(
            launch.executable.as_ptr(),
            shared.arguments.as_ptr(),
            shared.environment.as_ptr(),
        )
    };
    Err(SpawnError {
        step: SpawnError::EXECUTE,
        cause: io::Error::last_os_error(),
    })
}

impl SpawnError {
    pub const EXECUTE: &'static str = "execute the program";
    pub const FILTER: &'static str = "install a seccomp filter with a listener";
}

/// Makes only calls that the filter allows outright, since nobody could reply to any other.
fn hand_over_descriptors(launch: &Launch) -> Result<(), SpawnError> {
    let passed = |status: c_int| checked("pass on a descriptor", status.into());
    let (terminal, (inherited, number)) = (launch.terminal.as_raw_fd(), launch.inherited);
    // SAFETY: these calls take integers. The first makes the descriptor table private, so the
    // grader's own descriptors stay as they are.
    unsafe {
        let close_range = |first: u32, last: u32, flags: u32| {
            passed(libc::syscall(
                libc::SYS_close_range,
                first,
                last,
                flags | libc::CLOSE_RANGE_UNSHARE,
            ) as c_int)
        };
        close_range(3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)?;
        close_range(0, 2, 0)?;
        for _standard in 0..3 {
            passed(libc::dup(terminal))?;
        }
        match inherited.as_raw_fd() {
            same if same == number => passed(libc::fcntl(same, libc::F_SETFD, 0))?,
            other => passed(libc::dup3(other, number, 0))?,
        };
    }
    Ok(())
}

/// Undoes what the grader's own start left behind, so that every run begins alike.
fn reset_inherited_state() {
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    // SAFETY: the calls take integers and a zeroed set, which is empty. The child has its own
    // signal table. Failures leave things as they were, which is harmless.
    unsafe {
        libc::personality(libc::ADDR_NO_RANDOMIZE as _);
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
    }
}

fn drop_capabilities() -> Result<(), SpawnError> {
    // Stops `execve` from offering root its capabilities back, which would also turn address
    // randomisation on again. Only root may ask, and `no_new_privs` holds either way.
    let _ = rustix::thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    step(
        "drop capabilities",
        rustix::thread::set_capabilities(None, none),
    )
}

fn install(filter: &[sock_filter]) -> Result<OwnedFd, SpawnError> {
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut().cast(),
    };
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` describes `filter`, whose type has the kernel's layout. On success the
    // call returns a new descriptor that nothing else owns.
    unsafe {
        let status = libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        );
        Ok(OwnedFd::from_raw_fd(checked(SpawnError::FILTER, status)?))
    }
}

fn step<T>(step: &'static str, result: rustix::io::Result<T>) -> Result<T, SpawnError> {
    result.map_err(|errno| SpawnError {
        step,
        cause: errno.into(),
    })
}

fn checked(step: &'static str, status: libc::c_long) -> Result<c_int, SpawnError> {
    match status {
        -1 => Err(SpawnError {
            step,
            cause: io::Error::last_os_error(),
        }),
        _ => Ok(status as c_int),
    }
}
