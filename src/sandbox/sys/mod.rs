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
