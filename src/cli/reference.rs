//! The instructor's own solution.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context as _, bail};

use super::context::playgame;
use crate::assignment::Assignment;
use crate::build::{Candidate, Origin};
use crate::dialogue::{Stop, Turn};
use crate::grader::Grader;
use crate::intake::read_submission;

pub struct Reference {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

/// How many other clocks and streams of entropy a reference is tried with.
pub const OTHER_LUCKS: RangeInclusive<u32> = 1..=3;

pub const RESTS_ON_CHANCE: &str = "the reference's output depends on the clock or on random numbers, so a correct program that draws them another way would fail. Cover that output with `tolerance.wildcards`, or have programs read a seed";

/// What went wrong, if the run is no model for students.
pub fn failure(turns: &[Turn]) -> Option<String> {
    let last = turns.last()?;
    let is_traceback =
        String::from_utf8_lossy(&last.output).contains("Traceback (most recent call last)");
    match last.stop {
        Stop::Exited(1) if is_traceback => Some("ended with an uncaught exception".into()),
        stop => stop.is_abnormal().then(|| stop.describe()),
    }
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
