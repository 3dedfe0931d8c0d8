//! The tables of `grading.toml`.
//!
//! Serialising one gives what can alter a judgement, for cache keys. So points, titles, hints and
//! the like are skipped.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::build::BuildSettings;
use crate::judge::referee::{Check, GivenDialect};
use crate::judge::snapshot::{Pattern, Tolerance};
use crate::judge::source::SourceRules;
use crate::sandbox::Limits;
use crate::score::{Points, Status};

pub const FORMAT: u32 = 1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ConfigFile {
    #[expect(dead_code, reason = "checked before the rest is read")]
    format: Option<u32>,
    #[serde(default)]
    pub assignment: BTreeMap<String, Spanned<Rubric>>,
}

/// One `[assignment.NAME]` table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rubric {
    #[serde(skip_serializing)]
    pub title: Option<String>,
    /// The instructor's solution: anything that `check` takes.
    #[serde(skip_serializing)]
    pub reference: Option<Spanned<PathBuf>>,
    /// An installed program and its arguments, in place of `reference`.
    #[serde(skip_serializing)]
    pub reference_command: Option<Spanned<String>>,
    /// The instructor's own files, added to every submission.
    pub files: Vec<Spanned<String>>,
    /// Matches a line with which the program turns an input down.
    pub refusal: Option<Pattern>,
    pub build: BuildSettings,
    pub limits: Limits,
    pub tolerance: Tolerance,
    /// More tolerance for the transcripts that each key matches.
    pub tolerance_for: BTreeMap<Spanned<String>, Tolerance>,
    pub criteria: Vec<Criterion>,
    /// How a submission talks, by its id, for the Hex referee.
    #[serde(skip_serializing)]
    pub dialects: BTreeMap<String, GivenDialect>,
    #[serde(skip_serializing)]
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Criterion {
    pub id: Spanned<String>,
    #[serde(skip_serializing)]
    pub title: Option<String>,
    #[serde(skip_serializing)]
    pub points: Points,
    #[serde(default, skip_serializing)]
    pub extra_credit: bool,
    #[serde(default, skip_serializing)]
    pub hidden: bool,
    #[serde(skip_serializing)]
    pub hint: Option<String>,

    /// Names, with `*` and `?`. Without any, the transcripts that no other criterion names.
    pub transcripts: Option<Vec<Spanned<String>>>,
    /// Gives credit for each transcript passed, in place of all or nothing.
    #[serde(default)]
    pub partial: bool,
    /// Criteria whose faults are not to be charged to this one again.
    #[serde(default)]
    pub builds_on: Vec<Spanned<String>>,
    /// Criteria that, once failed, answer for every input that is refused in their words.
    #[serde(default)]
    pub defers_to: Vec<Spanned<String>>,
    pub tolerance: Option<Tolerance>,

    pub referee: Option<Check>,
    pub source: Option<SourceRules>,
}

impl Criterion {
    /// The ids of the criteria that must be judged before this one.
    pub fn prerequisites(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.builds_on.iter().chain(&self.defers_to)
    }

    pub fn id(&self) -> &str {
        self.id.get_ref()
    }

    pub fn is_by_snapshot(&self) -> bool {
        self.referee.is_none() && self.source.is_none()
    }
}

/// A submission whose result is known, for `verify`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Example {
    pub path: Spanned<PathBuf>,
    /// Exactly the criteria that it must fail.
    pub fails: Option<Vec<Spanned<String>>>,
    pub score: Option<Points>,
    pub status: Option<Status>,
}
