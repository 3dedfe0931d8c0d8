//! The options that every subcommand shares, and what they lead to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, bail};

use crate::assignment::{Assignment, Config, ConfigError, FILE_NAME};
use crate::dialogue::screen::printable;
use crate::dialogue::{Program, Stop};
use crate::grader::Grader;
use crate::sandbox::{Confinement, Sandbox};

#[derive(clap::Args)]
pub struct Context {
    /// The grading.toml to use [default: the one in this folder, else the built-in one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run programs unconfined: only for your own code, or inside a container
    #[arg(long, global = true)]
    no_sandbox: bool,
}

impl Context {
    pub fn assignment(&self, name: &str) -> anyhow::Result<Assignment> {
        Ok(Assignment::load(self.config_with(name)?, name)?)
    }

    /// The configuration that holds the assignment.
    pub fn config_with(&self, name: &str) -> Result<Config, ConfigError> {
        if self.config.is_none() && !Path::new(FILE_NAME).exists() {
            return Ok(Config::built_in());
        }
        let own = Config::open(self.config_path())?;
        let is_in = |config: &Config| {
            config
                .names()
                .map(|names| names.iter().any(|known| known == name))
        };
        let is_built_in = self.config.is_none() && !is_in(&own)? && is_in(&Config::built_in())?;
        Ok(if is_built_in { Config::built_in() } else { own })
    }

    pub fn config_path(&self) -> &Path {
        self.config.as_deref().unwrap_or(FILE_NAME.as_ref())
    }

    /// `private` is what student code must not read even if it lies among the system's files.
    pub fn grader(&self, assignment: Assignment, private: &[&Path]) -> anyhow::Result<Grader> {
        // The games would play the assignment for a student, and the grader holds its snapshots.
        let mut own: Vec<PathBuf> = [std::env::current_exe().ok(), playgame()]
            .into_iter()
            .flatten()
            .collect();
        own.extend(crate::cache::cache_dir());
        if let Some(config) = assignment.config.path() {
            own.extend([config.to_owned(), assignment.transcript_folder()]);
            own.extend(
                assignment
                    .rubric
                    .reference
                    .iter()
                    .map(|path| assignment.config.resolve(path.get_ref())),
            );
        }
        let private: Vec<&Path> = own
            .iter()
            .map(PathBuf::as_path)
            .chain(private.iter().copied())
            .collect();
        let sandbox = match self.no_sandbox {
            true => working_sandbox(Confinement::Off, &private)?,
            false => working_sandbox(Confinement::On, &private)
                .context("cannot start a confined program, so nothing was graded (`playgrade doctor` tells more; for your own code or inside a container, `--no-sandbox` goes on without confinement)")?,
        };
        Ok(Grader::new(assignment, sandbox))
    }
}

/// A sandbox in which a trivial program has run.
pub fn working_sandbox(
    confinement: Confinement,
    private: &[&Path],
) -> anyhow::Result<Arc<Sandbox>> {
    let sandbox = Sandbox::new(confinement, private)?;
    let turn = Program::shell(&sandbox, ":").start()?.last().clone();
    if turn.stop != Stop::Exited(0) || !turn.output.is_empty() {
        let temporary = std::env::temp_dir();
        bail!(
            "a test program {}: {}(if {} does not allow programs to run, set TMPDIR to another folder)",
            turn.stop.describe(),
            printable(&turn.output),
            temporary.display()
        );
    }
    Ok(sandbox)
}

/// The `playgame` that was installed with this `playgrade`, or else the one on PATH.
pub fn playgame() -> Option<PathBuf> {
    let sibling = std::env::current_exe()
        .ok()
        .map(|own| own.with_file_name("playgame"));
    sibling
        .filter(|path| path.exists())
        .or_else(|| which::which("playgame").ok())
}
