//! Starts untrusted processes, confined by the kernel.
//!
//! Landlock keeps a process to its own files. A seccomp filter passes the harmless system calls
//! and hands the rest to the grader thread that started it, which is its supervisor. Neither needs
//! root or user namespaces.

pub mod census;
mod filter;
mod limits;
pub mod policy;
mod process;
mod readable;
mod sys;
mod watchdog;

use std::ffi::{CString, OsStr, OsString};
use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use regex::bytes::Regex;
use rustix::process::Resource;
use seccompiler::BpfProgram;
use tempfile::TempDir;

use crate::files::write_executable;
pub use filter::Role;
pub use limits::{Amount, Limits};
pub use process::Process;
pub use readable::Readable;
use sys::SpawnError;
pub use sys::{Call, Listener, Reply, can_pin_addresses, landlock_version};
use watchdog::Watchdog;

const PRELOAD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
/// Programs reach the support folder through this descriptor, which they cannot close. Its real
/// path differs each time, and the loader would leave pieces of that on the stack.
const SUPPORT_DESCRIPTOR: i32 = 200;
const SUPPORT: &str = "support";
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// With less free space than this, a failure may be the disk's.
const LOW_DISK_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    On,
    /// Limits, the pinned clock and the clean-up still apply.
    Off,
}

/// A fault of the grader or its machine, never of the program.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(
        "this kernel cannot confine programs: Landlock is missing or turned off. It needs Linux 5.13 or later with `landlock` among the `lsm=` boot options, and a container must allow its system calls"
    )]
    NoLandlock,
    #[error(transparent)]
    Spawn(#[from] SpawnError),
    #[error(
        "the program was killed from outside the grader, perhaps because the machine ran out of memory"
    )]
    KilledFromOutside,
    #[error("the machine is too busy: the program hardly got to run")]
    Starved,
    #[error("the disk that holds {} is full", .0.display())]
    DiskFull(PathBuf),
    #[error(
        "cannot read a child process's memory, so its clock and input cannot be supervised ({0}); `kernel.yama.ptrace_scope` must be 0 or 1"
    )]
    NoMemoryAccess(io::Error),
    #[error("cannot run a program in {} (TMPDIR chooses that folder): {}", std::env::temp_dir().display(), .0)]
    Io(#[from] io::Error),
}

impl RunError {
    /// Whether the executable is for another system, or its interpreter is missing.
    pub fn is_unrunnable_file(&self) -> bool {
        matches!(self, Self::Spawn(error) if error.step == SpawnError::EXECUTE
            && matches!(error.cause.raw_os_error(), Some(libc::ENOEXEC | libc::ENOENT | libc::ELIBBAD)))
    }
}

impl From<rustix::io::Errno> for RunError {
    fn from(errno: rustix::io::Errno) -> Self {
        Self::Io(errno.into())
    }
}

/// One command to run.
#[derive(Clone, Debug)]
pub struct Command {
    pub executable: PathBuf,
    /// The first is the name that the program sees as its own.
    pub arguments: Vec<OsString>,
    /// Searched for programs before the system's folders.
    pub search_path: Vec<PathBuf>,
    pub readable: Arc<Readable>,
    pub limits: Limits,
    pub role: Role,
}

/// The work folder and settings that all runs share.
#[derive(Debug)]
pub struct Sandbox {
    confinement: Confinement,
    private: Vec<PathBuf>,
    program_filter: BpfProgram,
    tool_filter: BpfProgram,
    has_listener: AtomicBool,
    scratch_paths: Regex,
    support: File,
    watchdog: Watchdog,
    work: TempDir,
}

impl Sandbox {
    /// Nothing in `private` can be read, even if it lies among the system's files.
    pub fn new(confinement: Confinement, private: &[&Path]) -> Result<Arc<Self>, RunError> {
        if confinement == Confinement::On && landlock_version().is_none() {
            return Err(RunError::NoLandlock);
        }
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        // Each run holds a dozen descriptors, and many systems start with room for only 1,024.
        let mut descriptors = rustix::process::getrlimit(Resource::Nofile);
        descriptors.current = descriptors.maximum;
        let _ = rustix::process::setrlimit(Resource::Nofile, descriptors);

        let work = tempfile::Builder::new()
            .prefix("playgrade-")
            .permissions(PermissionsExt::from_mode(0o700))
            .tempdir_in(std::env::temp_dir().canonicalize()?)?;
        let private = private.iter().copied().chain([work.path()]);
        let sandbox = Self {
            confinement,
            private: private
                .flat_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)))
                .collect(),
            program_filter: filter::compile(Role::Program),
            tool_filter: filter::compile(Role::Tool),
            has_listener: AtomicBool::new(true),
            scratch_paths: Regex::new(&format!(
                "{}/[[:alnum:]]{{8}}",
                regex::escape(&work.path().to_string_lossy())
            ))
            .map_err(io::Error::other)?,
            support: make_support_folder(&work.path().join(SUPPORT))?,
            watchdog: Watchdog::start(work.path())?,
            work,
        };
        Ok(Arc::new(sandbox))
    }

    pub fn confinement(&self) -> Confinement {
        self.confinement
    }

    /// False once a start has found that the kernel offers no seccomp notifications.
    pub fn has_listener(&self) -> bool {
        self.has_listener.load(Ordering::Relaxed)
    }

    /// Puts `.` for each scratch folder's path, as in a traceback: it differs from run to run.
    pub fn without_scratch_paths(&self, output: &[u8]) -> Vec<u8> {
        self.scratch_paths.replace_all(output, b".").into_owned()
    }

    /// A new, empty folder in the work folder. All have names of one length.
    pub fn scratch(&self) -> io::Result<TempDir> {
        tempfile::Builder::new()
            .prefix("")
            .rand_bytes(8)
            .tempdir_in(self.work.path())
    }

    /// The system's toolchain and libraries, and `extra`.
    pub fn readable(&self, extra: &[PathBuf]) -> Arc<Readable> {
        Arc::new(match self.confinement {
            Confinement::On => Readable::new(
                &[extra, &[self.work.path().join(SUPPORT)]].concat(),
                &self.private,
            ),
            Confinement::Off => Readable::default(),
        })
    }

    /// To be asked after a failure that a full disk could explain.
    pub fn check_disk(&self) -> Result<(), RunError> {
        let disk = rustix::fs::statvfs(self.work.path())?;
        let out_of_inodes = disk.f_files > 0 && disk.f_favail < 16;
        if disk.f_bavail * disk.f_frsize < LOW_DISK_BYTES || out_of_inodes {
            return Err(RunError::DiskFull(std::env::temp_dir()));
        }
        Ok(())
    }

    /// Starts `command` on `terminal`, in `folder`, which is all that it can write to.
    pub fn start(
        self: &Arc<Self>,
        command: &Command,
        folder: &Path,
        terminal: BorrowedFd,
    ) -> Result<Process, RunError> {
        let ruleset = match self.confinement {
            Confinement::On => Some(command.readable.ruleset(folder, terminal)?),
            Confinement::Off => None,
        };
        let mut launch = sys::Launch {
            executable: &c_string(command.executable.as_os_str())?,
            arguments: &c_strings(&command.arguments)?,
            environment: &c_strings(&environment(command))?,
            folder: &c_string(folder.as_os_str())?,
            terminal,
            inherited: (self.support.as_fd(), SUPPORT_DESCRIPTOR),
            resources: &command.limits.resources(),
            ruleset: ruleset.as_ref().map(AsFd::as_fd),
            filter: self.has_listener().then_some(match command.role {
                Role::Program => &self.program_filter,
                Role::Tool => &self.tool_filter,
            }),
        };
        let (leader, listener) = loop {
            match sys::spawn(&launch) {
                // Another thread's child briefly holds the descriptor that wrote the executable.
                Err(error)
                    if error.cause.kind() == io::ErrorKind::ExecutableFileBusy
                        && command.executable.starts_with(self.work.path()) =>
                {
                    std::thread::yield_now()
                }
                Err(error)
                    if error.step == SpawnError::FILTER && self.confinement == Confinement::Off =>
                {
                    self.has_listener.store(false, Ordering::Relaxed);
                    launch.filter = None;
                }
                outcome => break outcome?,
            }
        };
        Ok(Process::adopt(leader, listener, Arc::clone(self))?)
    }
}

/// The same on every machine, but for the toolchain's folder.
fn environment(command: &Command) -> Vec<OsString> {
    let support = format!("/proc/self/fd/{SUPPORT_DESCRIPTOR}");
    let folders = command
        .search_path
        .iter()
        .map(|folder| folder.display().to_string());
    let path: Vec<String> = folders
        .chain([SYSTEM_PATH.into(), support.clone()])
        .collect();
    let mut variables = vec![
        format!("PATH={}", path.join(":")),
        format!("LD_PRELOAD={support}/preload.so"),
    ];
    let fixed = "HOME=. TMPDIR=. LANG=C.UTF-8 TZ=UTC0 TERM=xterm NO_COLOR=1 PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1";
    variables.extend(fixed.split(' ').map(String::from));
    // These strings sit above the stack, so their total length decides its addresses.
    let length =
        variables.iter().map(String::len).sum::<usize>() + command.executable.as_os_str().len();
    // A program that reads past its board may land here, so it must not look like an empty cell.
    variables.push(format!("PADDING={}", "%".repeat(1024 - length % 1024)));
    variables.into_iter().map(OsString::from).collect()
}

fn make_support_folder(folder: &Path) -> io::Result<File> {
    fs::create_dir(folder)?;
    fs::write(folder.join("preload.so"), PRELOAD)?;
    // Habits from Windows, which should neither fail nor print an error.
    for name in ["pause", "cls", "color", "title", "chcp", "PAUSE", "CLS"] {
        write_executable(&folder.join(name), b"#!/bin/sh\n")?;
    }
    File::open(folder)
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn c_strings(texts: &[OsString]) -> io::Result<Vec<CString>> {
    texts.iter().map(|text| c_string(text)).collect()
}
