//! A small library, built by `build.rs`, that is preloaded into every program. It pins the
//! sources of chance that the supervisor cannot. It confines nothing.

#![no_std]

use core::ffi::{c_int, c_long, c_uint, c_void};

/// Above the kernel's largest process id, so that it names no real process.
const PINNED_PID: c_int = 4_242_424;

#[cfg(target_arch = "x86_64")]
mod number {
    pub const GETPID: super::c_long = 39;
    pub const KILL: super::c_long = 62;
}

#[cfg(target_arch = "aarch64")]
mod number {
    pub const GETPID: super::c_long = 172;
    pub const KILL: super::c_long = 129;
}

// SAFETY: these are the C library's own signatures, and the last has no preconditions.
unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
    fn getentropy(buffer: *mut c_void, length: usize) -> c_int;
    safe fn getsid(pid: c_int) -> c_int;
}

/// `std::random_device` asks the processor directly. This sends it through a system call.
// SAFETY: it replaces a method of libstdc++ with one of the same signature.
#[unsafe(export_name = "_ZNSt13random_device9_M_getvalEv")]
pub extern "C" fn random_device_value(_device: *mut c_void) -> c_uint {
    let mut value: c_uint = 0;
    // SAFETY: the pointer and the length describe `value`.
    unsafe { getentropy((&raw mut value).cast(), size_of::<c_uint>()) };
    value
}

/// For `srand(getpid())`. The first process, which leads the session, always has the same id.
// SAFETY: it replaces the C library's function with one of the same signature.
#[unsafe(no_mangle)]
pub extern "C" fn getpid() -> c_int {
    // SAFETY: `getpid` takes no arguments.
    let real = unsafe { syscall(number::GETPID) } as c_int;
    if real == getsid(0) { PINNED_PID } else { real }
}

// SAFETY: it replaces the C library's function with one of the same signature.
#[unsafe(no_mangle)]
pub extern "C" fn kill(pid: c_int, signal: c_int) -> c_int {
    let real = if pid == PINNED_PID { getsid(0) } else { pid };
    // SAFETY: `kill` takes two integers.
    unsafe { syscall(number::KILL, c_long::from(real), c_long::from(signal)) as c_int }
}

/// The loader times itself with the processor's cycle counter, and leaves the readings on the
/// stack, where an uninitialised variable would find them.
extern "C" fn wipe_loader_leftovers() {
    core::hint::black_box(&mut [0_u8; 12 * 1024]);
}

// SAFETY: the section holds functions for the loader to call, and this one needs no arguments.
#[unsafe(link_section = ".init_array")]
#[used]
static AT_LOAD: extern "C" fn() = wipe_loader_leftovers;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
