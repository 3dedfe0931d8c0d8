//! The instructor's own solution.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context as _, bail};

use super::context::playgame;
use crate::assignment::Assignment;
use crate::build::{Candidate, Origin};
use crate::grader::Grader;
use crate::intake::read_submission;

pub struct Reference {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Reference {
    pub fn of(assignment: &Assignment) -> anyhow::Result<Self> {
        let Assignment {
            config,
            rubric,
            name,
            ..
        } = assignment;
        if let Some(written) = &rubric.reference {
            let path = config.resolve(written.get_ref());
            if !path.exists() {
                bail!(config.error_at(
                    written.span(),
                    &format!("{} does not exist", path.display())
                ));
            }
            return Ok(Self {
                path,
                arguments: Vec::new(),
            });
        }
        let Some(command) = &rubric.reference_command else {
            bail!(
                "`{name}` has no reference; add `reference = \"PATH\"` under [assignment.{name}]"
            );
        };
        let mut words = shlex::split(command.get_ref())
            .unwrap_or_default()
            .into_iter();
        let path = words.next().and_then(|program| {
            if program == "playgame" {
                playgame()
            } else {
                which::which(program).ok()
            }
        });
        let path =
            path.ok_or_else(|| config.error_at(command.span(), "this program is not installed"))?;
        Ok(Self {
            path,
            arguments: words.map(OsString::from).collect(),
        })
    }

    pub fn build(&self, grader: &Grader) -> anyhow::Result<Candidate> {
        let built = grader.program(&read_submission(&self.path)?, Origin::User(&self.arguments));
        built.with_context(|| format!("cannot build the reference, {}", self.path.display()))
    }
}
