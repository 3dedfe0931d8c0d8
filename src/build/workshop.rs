//! The folder that one submission is built in, and the programs that come out of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;
use tempfile::TempDir;

use super::sources::{file_name, folder_of, in_utf8, looks_stale, pattern, sources};
use super::{BuildError, BuildSettings, Builder, Candidate, Language};
use crate::dialogue::screen::{printable, visible};
use crate::dialogue::{Program, RunError, StartingFile, Stop, Turn};
use crate::files::write_within;
use crate::intake::SubmittedFile;
use crate::judge::shortened;
use crate::sandbox::{Command, Role, Sandbox};

/// How GCC reports that one of its own steps was killed.
static KILLED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^[^\s:]+: (fatal error|internal compiler error): ((Killed|Terminated|Hangup|Interrupt) |\S+ terminated with signal (1|2|9|15) )",
    )
});
/// How it reports that the machine let it down in some other way.
static HINDERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^[^\s:]+: (fatal )?error: .*(cannot execute|Resource temporarily unavailable|Too many open files|Input/output error)",
    )
});
static FIRST_ERROR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(.*: In .*\n)?.*\berror: "));
static OBJECT_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\S*ld: |\.playgrade/\d+\.o: ?"));

pub struct Workshop<'a> {
    builder: &'a Builder,
    folder: Arc<TempDir>,
    files: Vec<SubmittedFile>,
    arguments: &'a [OsString],
}

impl<'a> Workshop<'a> {
    /// The instructor's files replace the student's of the same name.
    pub fn new(
        builder: &'a Builder,
        submitted: &[SubmittedFile],
        arguments: &'a [OsString],
    ) -> Result<Self, BuildError> {
        let folder = builder.sandbox.scratch()?;
        let own = submitted.iter().filter(|file| !builder.is_provided(file));
        let files: Vec<_> = own.chain(&builder.provided).map(in_utf8).collect();
        for file in &files {
            write_within(folder.path(), file.path.as_ref(), &file.bytes).map_err(|error| {
                match error.kind() {
                    std::io::ErrorKind::InvalidFilename
                    | std::io::ErrorKind::NotADirectory
                    | std::io::ErrorKind::IsADirectory
                    | std::io::ErrorKind::AlreadyExists => BuildError::Unfit(format!(
                        "The file `{}` cannot be unpacked: {error}.",
                        printable(file.path.as_bytes())
                    )),
                    _ => error.into(),
                }
            })?;
        }
        Ok(Self {
            builder,
            folder: Arc::new(folder),
            files,
            arguments,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn files(&self) -> &[SubmittedFile] {
        &self.files
    }

    pub fn file(&self, path: &str) -> Option<&SubmittedFile> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn sandbox(&self) -> &Arc<Sandbox> {
        &self.builder.sandbox
    }

    pub fn settings(&self) -> &BuildSettings {
        &self.builder.settings
    }

    /// Runs a tool, confined to this folder.
    pub fn execute(&self, command: Command) -> Result<Turn, RunError> {
        Program::new(Arc::clone(self.sandbox()), command, Vec::new()).run_in(self.folder())
    }

    /// Runs one step of the build, and tells whose fault a failure is.
    pub fn run(&self, command: Command) -> Result<(), BuildError> {
        let turn = self.execute(command)?;
        let log = visible(&turn.output);
        if turn.stop == Stop::Exited(0) {
            return Ok(());
        }
        self.sandbox().check_disk()?;
        let ran_out_of_disk = ["No space left on device", "Disk quota exceeded"]
            .iter()
            .any(|words| String::from_utf8_lossy(&log).contains(words));
        Err(match turn.stop {
            _ if ran_out_of_disk => RunError::DiskFull(std::env::temp_dir()).into(),
            Stop::Crashed(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => {
                BuildError::CompilerKilled
            }
            Stop::Exited(_) if KILLED.is_match(&log) => BuildError::CompilerKilled,
            Stop::Exited(_) if HINDERED.is_match(&log) => {
                BuildError::BrokenToolchain(shortened(&printable(&log)))
            }
            // The shell's statuses for a command that it cannot find or run.
            Stop::Exited(126 | 127) => BuildError::BrokenToolchain(shortened(&printable(&log))),
            Stop::Exited(_) => {
                let start = FIRST_ERROR
                    .find(&log)
                    .filter(|error| !error.as_bytes().starts_with(b"collect2"))
                    .map_or(0, |error| error.start());
                BuildError::Failed(shortened(&printable(
                    &OBJECT_NAME.replace_all(&log[start..], b""),
                )))
            }
            stop => BuildError::Stopped(stop),
        })
    }

    /// A compiled program, which may read nothing of its build but itself.
    pub fn native_candidate(&self, executable: &str, used: Vec<&SubmittedFile>) -> Candidate {
        let path = self.folder().join(executable);
        let invocation = Invocation {
            executable: path.clone(),
            arguments: vec!["./program".into()],
            search_path: Vec::new(),
            readable: vec![path],
        };
        self.candidate(invocation, used, Vec::new())
    }

    /// A program that finds the whole build in its folder, to read.
    pub fn interpreted_candidate(
        &self,
        mut invocation: Invocation,
        used: Vec<&SubmittedFile>,
    ) -> Result<Candidate, BuildError> {
        invocation.readable.push(self.folder().to_owned());
        let copied: Vec<PathBuf> = self
            .data_files(&used)
            .map(|file| self.folder().join(&file.path))
            .collect();
        let mut links = Vec::new();
        let mut entries = walkdir::WalkDir::new(self.folder())
            .min_depth(1)
            .into_iter();
        while let Some(entry) = entries.next().transpose().map_err(std::io::Error::from)? {
            // A folder that holds a copy is a real one, with links to the rest of its contents.
            if !copied.iter().any(|copy| copy.starts_with(entry.path())) {
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                let path = entry
                    .path()
                    .strip_prefix(self.folder())
                    .unwrap_or(entry.path())
                    .to_owned();
                links.push(StartingFile::Link {
                    path,
                    target: entry.into_path(),
                });
            }
        }
        Ok(self.candidate(invocation, used, links))
    }

    pub fn candidate(
        &self,
        invocation: Invocation,
        used: Vec<&SubmittedFile>,
        mut starting_files: Vec<StartingFile>,
    ) -> Candidate {
        // The student may have run the program from the top folder, or from that of its `main`.
        let home = used.first().map_or("", |main| folder_of(&main.path));
        for file in self.data_files(&used) {
            let from_home = Path::new(&file.path).strip_prefix(home).ok();
            let from_home = from_home.filter(|path| {
                !self
                    .folder()
                    .join(path.iter().next().unwrap_or_default())
                    .exists()
            });
            let paths = [Path::new(&file.path)].into_iter().chain(from_home);
            starting_files.extend(paths.map(|path| StartingFile::Copy {
                path: path.to_owned(),
                bytes: file.bytes.clone(),
            }));
        }
        let command = Command {
            executable: invocation.executable,
            arguments: [&invocation.arguments, self.arguments].concat(),
            search_path: invocation.search_path,
            readable: self
                .sandbox()
                .readable(&[invocation.readable, self.settings().readable.clone()].concat()),
            limits: self.builder.limits,
            role: Role::Program,
        };
        Candidate {
            program: Program::new(Arc::clone(self.sandbox()), command, starting_files),
            is_c_or_cpp: sources(&self.files)
                .iter()
                .any(|(file, language)| *language != Language::Python && used.contains(file)),
            looks_stale: used.iter().any(|file| looks_stale(&file.path)),
            sources: used
                .into_iter()
                .filter(|file| !self.builder.is_provided(file))
                .cloned()
                .collect(),
            note: None,
            broken_rival: None,
            _folder: Arc::clone(&self.folder),
        }
    }

    /// The files that a run may open: the instructor's, and those that the source names. Copying
    /// every screenshot and report for each run would be slow.
    fn data_files<'s>(
        &'s self,
        used: &[&SubmittedFile],
    ) -> impl Iterator<Item = &'s SubmittedFile> {
        let code: Vec<_> = used
            .iter()
            .map(|file| {
                (
                    file.path.clone(),
                    String::from_utf8_lossy(&file.bytes).into_owned(),
                )
            })
            .collect();
        self.files.iter().filter(move |file| {
            let quoted = ['"', '\''].map(|quote| format!("{}{quote}", file_name(&file.path)));
            let is_named = || {
                code.iter()
                    .any(|(_, text)| quoted.iter().any(|name| text.contains(name)))
            };
            !code.iter().any(|(path, _)| *path == file.path)
                && (self.builder.is_provided(file) || is_named())
        })
    }
}

/// How a built program is started.
pub struct Invocation {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub search_path: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
}
