//! The grader's only `unsafe` code: the system calls that no safe crate wraps.

mod listener;
mod spawn;

pub use listener::{Call, Listener, Reply};
pub use spawn::{Launch, SpawnError, spawn};

/// The kernel's Landlock version, if it has Landlock turned on.
pub fn landlock_version() -> Option<u32> {
    const CREATE_RULESET_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads nothing through its null pointer.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            CREATE_RULESET_VERSION,
        )
    };
    version.try_into().ok()
}

/// Whether programs can be started without address randomisation. Containers often refuse it.
pub fn can_pin_addresses() -> bool {
    // On a thread of its own, since the setting stays with the thread.
    let probe = std::thread::spawn(|| {
        // SAFETY: `personality` takes an integer.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) != -1 }
    });
    probe.join().unwrap_or(false)
}

/// The process group of a process or thread, if it exists. It is 0 for the kernel's own threads,
/// which rustix's wrapper cannot return.
pub fn group_of(id: libc::pid_t) -> Option<libc::pid_t> {
    // SAFETY: `getpgid` takes an integer.
    Some(unsafe { libc::getpgid(id) }).filter(|&group| group >= 0)
}

/// The CPU time of one process's own threads, if it exists.
pub fn cpu_clock(process: libc::pid_t) -> Option<std::time::Duration> {
    let (mut clock, mut time) = (
        0,
        libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        },
    );
    // SAFETY: each call writes one value of the type that it is given.
    let known = unsafe {
        libc::clock_getcpuclockid(process, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    known.then(|| std::time::Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
