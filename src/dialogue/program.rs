//! A program that is ready to run, as often as needed and the same way each time.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Dialogue, Turn};
use crate::files::write_within;
use crate::sandbox::policy::Trespass;
use crate::sandbox::{Command, Confinement, Limits, Role, RunError, Sandbox};

#[derive(Clone, Debug)]
pub struct Program {
    pub(super) sandbox: Arc<Sandbox>,
    pub(super) command: Command,
    starting_files: Vec<StartingFile>,
    pub(super) trespasses: Arc<Mutex<BTreeSet<Trespass>>>,
    /// Chooses the clock and the entropy. Grades rest on 0.
    pub(super) luck: u32,
}

/// Something that each run finds in its folder.
#[derive(Clone, Debug)]
pub enum StartingFile {
    /// A copy, which the run may change.
    Copy { path: PathBuf, bytes: Vec<u8> },
    /// A link to something that the run may only read.
    Link { path: PathBuf, target: PathBuf },
}

impl Program {
    pub fn new(sandbox: Arc<Sandbox>, command: Command, starting_files: Vec<StartingFile>) -> Self {
        Self {
            sandbox,
            command,
            starting_files,
            trespasses: Arc::default(),
            luck: 0,
        }
    }

    /// One's own executable, unconfined and with the default limits.
    pub fn trusted(
        executable: impl AsRef<Path>,
        arguments: &[impl AsRef<OsStr>],
    ) -> Result<Self, RunError> {
        let sandbox = Sandbox::new(Confinement::Off, &[])?;
        Ok(Self::installed(
            &sandbox,
            std::path::absolute(executable)?,
            arguments,
        ))
    }

    /// A shell script, for trying the machine out.
    pub fn shell(sandbox: &Arc<Sandbox>, script: &str) -> Self {
        Self::installed(sandbox, "/bin/sh".into(), &["-c", script])
    }

    /// An executable that may read only itself and the system's files, with the default limits.
    pub fn installed(
        sandbox: &Arc<Sandbox>,
        executable: PathBuf,
        arguments: &[impl AsRef<OsStr>],
    ) -> Self {
        let arguments = [executable.as_os_str()]
            .into_iter()
            .chain(arguments.iter().map(AsRef::as_ref));
        let command = Command {
            arguments: arguments.map(OsStr::to_owned).collect(),
            readable: sandbox.readable(std::slice::from_ref(&executable)),
            executable,
            search_path: Vec::new(),
            limits: Limits::default(),
            role: Role::Program,
        };
        Self::new(Arc::clone(sandbox), command, Vec::new())
    }

    /// The same program at another time and with other entropy, to see what rests on chance.
    pub fn with_luck(&self, luck: u32) -> Self {
        Self {
            luck,
            ..self.clone()
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.command.limits
    }

    /// Runs the program in a new folder, up to the end of its first turn.
    pub fn start(&self) -> Result<Dialogue, RunError> {
        self.start_within(
            self.limits().cpu_seconds.seconds(),
            self.limits().wall_seconds.seconds(),
        )
    }

    /// As [`Program::start`], with other time limits.
    pub fn start_within(&self, cpu: Duration, wall: Duration) -> Result<Dialogue, RunError> {
        let scratch = self.sandbox.scratch()?;
        for file in &self.starting_files {
            file.place_in(scratch.path())?;
        }
        Dialogue::begin(self, scratch.path().to_owned(), Some(scratch), (cpu, wall))
    }

    /// Runs a tool that needs no input, in a folder that it may change and that stays.
    pub fn run_in(&self, folder: &Path) -> Result<Turn, RunError> {
        let allowance = (
            self.limits().cpu_seconds.seconds(),
            self.limits().wall_seconds.seconds(),
        );
        Ok(Dialogue::begin(self, folder.to_owned(), None, allowance)?
            .last()
            .clone())
    }

    /// Types `lines` for as long as the program asks, and then stops it.
    pub fn replay(&self, lines: &[String]) -> Result<Vec<Turn>, RunError> {
        let mut dialogue = self.start()?;
        dialogue.send_all(lines)?;
        Ok(dialogue.into_turns())
    }

    /// What the sandbox has refused this program so far.
    pub fn trespasses(&self) -> Vec<Trespass> {
        self.trespasses
            .lock()
            .expect("no holder panics")
            .iter()
            .copied()
            .collect()
    }
}

impl StartingFile {
    fn place_in(&self, folder: &Path) -> io::Result<()> {
        match self {
            Self::Copy { path, bytes } => write_within(folder, path, bytes),
            Self::Link { path, target } => {
                let link = folder.join(path);
                std::fs::create_dir_all(link.parent().unwrap_or(folder))?;
                std::os::unix::fs::symlink(target, link)
            }
        }
    }
}
