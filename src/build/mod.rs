//! Turns a submission's files into programs. The compiler is confined as the program is.

mod gold;
mod leading;
mod linkset;
mod native;
mod precompiled;
mod scripted;
mod settings;
mod sources;
mod tool;
mod workshop;

use std::ffi::OsString;
use std::io;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use crate::dialogue::screen::printable;
use crate::dialogue::{Program, RunError, Stop};
use crate::fingerprint::Fingerprint;
use crate::intake::{Content, SubmittedFile};
use crate::sandbox::{Limits, Sandbox};
use native::Compilers;
pub use settings::{BuildSettings, Language};
pub use tool::{MissingTool, Tool};
use workshop::Workshop;

/// How many programs a submission may hold. Each is tried.
const MAX_CANDIDATES: usize = 16;

/// Leaving some untried could leave out the one that was meant.
fn check_program_count(count: usize) -> Result<(), BuildError> {
    match count {
        ..=MAX_CANDIDATES => Ok(()),
        _ => Err(BuildError::Unfit(format!(
            "There are {count} separate programs, and the limit is {MAX_CANDIDATES}."
        ))),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler's first errors.
    #[error("{0}")]
    Failed(String),
    #[error("The compiler {}.", .0.describe())]
    Stopped(Stop),
    /// Nothing here can be built, so a person must look.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    MissingTool(#[from] MissingTool),
    #[error("the build tools do not work on this machine: {0}")]
    BrokenToolchain(String),
    #[error("the compiler was killed from outside, perhaps because the machine ran out of memory")]
    CompilerKilled,
    #[error(transparent)]
    Run(#[from] RunError),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Run(error.into())
    }
}

/// One whole program in a submission.
pub struct Candidate {
    pub program: Program,
    /// The student's files that went into it. None, for an executable.
    pub sources: Vec<SubmittedFile>,
    /// Which files were used, if not all.
    pub note: Option<String>,
    pub looks_stale: bool,
    pub is_c_or_cpp: bool,
    /// The errors of another program in the submission, which may be the intended one.
    pub broken_rival: Option<String>,
    _folder: Arc<TempDir>,
}

impl Candidate {
    /// `all` lists each source file, and whether it failed to compile.
    fn note_choice<'a>(&mut self, all: impl Iterator<Item = (&'a str, bool)>) {
        let (used, unused): (Vec<_>, Vec<_>) =
            all.partition(|(path, _)| self.sources.iter().any(|file| file.path == *path));
        let list = |files: &[(&str, bool)]| {
            let names = files.iter().map(|&(path, failed)| {
                format!("{path}{}", if failed { " (does not compile)" } else { "" })
            });
            printable(names.collect::<Vec<_>>().join(", ").as_bytes())
        };
        self.note = (!unused.is_empty())
            .then(|| format!("Built from {}. Left out: {}.", list(&used), list(&unused)));
    }
}

/// Who stands behind a submission.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Class,
    /// The user named it on the command line, with these arguments for it. If it is a script, it
    /// may start the programs that it names.
    User(&'a [OsString]),
}

pub struct Builder {
    sandbox: Arc<Sandbox>,
    settings: BuildSettings,
    limits: Limits,
    provided: Vec<SubmittedFile>,
    compilers: OnceLock<Compilers>,
    /// Whether C++, and C, have been seen to build.
    proven: [OnceLock<()>; 2],
    python: OnceLock<Result<Tool, MissingTool>>,
    command_tools: OnceLock<Result<Vec<Tool>, MissingTool>>,
}

impl Builder {
    /// `limits` are for the built programs, and `provided` are the instructor's files.
    pub fn new(
        sandbox: Arc<Sandbox>,
        settings: BuildSettings,
        limits: Limits,
        provided: Vec<SubmittedFile>,
    ) -> Self {
        Self {
            sandbox,
            settings,
            limits,
            provided,
            compilers: OnceLock::new(),
            proven: Default::default(),
            python: OnceLock::new(),
            command_tools: OnceLock::new(),
        }
    }

    /// The programs that the submission holds, likeliest first. Never none.
    pub fn build(&self, content: &Content, origin: Origin) -> Result<Vec<Candidate>, BuildError> {
        let arguments = match origin {
            Origin::Class => &[],
            Origin::User(arguments) => arguments,
        };
        let files = match (content, origin) {
            (Content::Files(files), _) => files,
            (Content::Executable(file), Origin::Class) => {
                return scripted::executable(
                    &Workshop::new(self, &[], arguments)?,
                    file,
                    Vec::new(),
                );
            }
            (Content::Executable(file), Origin::User(_)) => {
                return scripted::executable(
                    &Workshop::new(self, &[], arguments)?,
                    file,
                    scripted::programs_named_by(file),
                );
            }
        };
        let workshop = Workshop::new(self, files, arguments)?;
        if let Some(run) = self.settings.run.as_ref().filter(|_| !files.is_empty()) {
            return scripted::by_commands(
                &workshop,
                self.command_tools().as_ref().map_err(Clone::clone)?,
                run,
            );
        }
        let mut sources = sources::sources(workshop.files());
        sources.retain(|(_, language)| self.settings.languages.contains(language));
        if sources.iter().all(|(file, _)| self.is_provided(file)) {
            let languages: Vec<String> = self
                .settings
                .languages
                .iter()
                .map(Language::to_string)
                .collect();
            return Err(BuildError::Unfit(format!(
                "The submission has no source file in {}.",
                languages.join(" or ")
            )));
        }
        let (scripts, compiled): (Vec<_>, Vec<_>) = sources
            .into_iter()
            .partition(|&(_, language)| language == Language::Python);
        if scripts.is_empty()
            || compiled
                .iter()
                .any(|(file, _)| sources::mentions_main(file))
        {
            let compilers = self
                .compilers
                .get_or_init(|| Compilers::find(&self.settings, &self.sandbox));
            let built = compilers.build(&workshop, &compiled);
            if let Err(BuildError::Failed(_) | BuildError::Stopped(_)) = built {
                self.prove_toolchain(compilers, compiled[0].1)?;
            }
            built
        } else {
            let python = self.python().as_ref().map_err(Clone::clone)?;
            scripted::python(
                &workshop,
                python,
                scripts.into_iter().map(|(file, _)| file).collect(),
            )
        }
    }

    /// A failed build is the student's only if a correct program builds.
    fn prove_toolchain(&self, compilers: &Compilers, language: Language) -> Result<(), BuildError> {
        let proven = &self.proven[usize::from(language == Language::C)];
        if proven.get().is_some() {
            return Ok(());
        }
        let header = if language == Language::C {
            "stdio.h"
        } else {
            "cstdio"
        };
        let sample = SubmittedFile {
            path: "sample".into(),
            bytes: format!("#include <{header}>\nint main(void) {{ return puts(\"\") < 0; }}\n")
                .into(),
        };
        match compilers.build(
            &Workshop::new(self, std::slice::from_ref(&sample), &[])?,
            &[(&sample, language)],
        ) {
            Err(error @ (BuildError::Failed(_) | BuildError::Stopped(_))) => {
                Err(BuildError::BrokenToolchain(error.to_string()))
            }
            built => built.map(|_| *proven.get_or_init(|| ())),
        }
    }

    /// Adds the installed tools that a build may use.
    pub fn add_to(&self, fingerprint: &mut Fingerprint) {
        let mut tools: Vec<Tool> = ["g++", "gcc", "ld", "ld.gold"]
            .into_iter()
            .flat_map(Tool::find)
            .collect();
        if self.settings.run.is_some() {
            tools.extend(self.command_tools().iter().flatten().cloned());
        } else if self.settings.languages.contains(&Language::Python) {
            tools.extend(self.python().clone());
        }
        for tool in tools {
            tool.add_to(fingerprint);
        }
    }

    fn python(&self) -> &Result<Tool, MissingTool> {
        self.python.get_or_init(Tool::python)
    }

    fn command_tools(&self) -> &Result<Vec<Tool>, MissingTool> {
        let commands = self
            .settings
            .command
            .iter()
            .map(|command| command.get_ref())
            .chain(&self.settings.run);
        self.command_tools
            .get_or_init(|| scripted::tools_of(commands.map(String::as_str)))
    }

    fn is_provided(&self, file: &SubmittedFile) -> bool {
        self.provided
            .iter()
            .any(|provided| provided.path == file.path)
    }
}
