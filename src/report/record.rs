//! One submission's line in a class's results.

use std::collections::BTreeMap;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::judge::Finding;
use crate::score::{Points, Status, SubmissionResult};

#[derive(Clone, Debug, Serialize)]
pub struct Record {
    /// With the instructor's overrides applied.
    #[serde(flatten)]
    pub result: SubmissionResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// False where the LMS does not say.
    pub late: bool,
    /// How late, in the LMS's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lateness: Option<String>,
    /// The instructor's, for the student.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub criterion_comments: BTreeMap<String, String>,
    /// What the grader gave, where the instructor has changed a mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_overrides: Option<Verdict>,
    /// For the instructor: doubts about whose submission this is, or whether it counts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verdict {
    pub status: Status,
    pub score: Option<Points>,
}

impl From<SubmissionResult> for Record {
    fn from(result: SubmissionResult) -> Self {
        Self {
            result,
            name: None,
            late: false,
            lateness: None,
            comment: None,
            criterion_comments: BTreeMap::new(),
            before_overrides: None,
            warnings: Vec::new(),
        }
    }
}

impl Record {
    /// The name if there is one, else the id.
    pub fn who(&self) -> String {
        super::words::one_line(self.name.as_ref().unwrap_or(&self.result.id))
    }

    /// Why the instructor should look at this submission before the grades go out.
    pub fn concerns(&self) -> Vec<&str> {
        let reason = (self.result.reason.as_deref()).filter(|_| self.result.score.is_none());
        (reason.into_iter().chain(self.warnings.iter().map(|w| &**w))).collect()
    }

    pub fn needs_a_look(&self) -> bool {
        self.result.score.is_none() || !self.warnings.is_empty()
    }

    /// The page that the student may see, from the output folder.
    pub fn student_page(&self) -> String {
        format!("students/{}.html", self.file_stem())
    }

    /// The page that shows everything.
    pub fn staff_page(&self) -> String {
        format!("staff/{}.html", self.file_stem())
    }

    /// Safe in a link and unique on any file system, even one that ignores letter case.
    fn file_stem(&self) -> String {
        let id = &self.result.id;
        let safe = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let stem: String = id.to_lowercase().chars().filter(safe).take(60).collect();
        if stem == *id && !id.is_empty() {
            return stem;
        }
        format!("{stem}~{}", hex::encode(&Sha256::digest(id)[..6]))
    }

    /// Only what the class's tables need, so that thousands fit in memory.
    pub fn into_brief(mut self) -> Self {
        const FINDINGS: usize = 3;
        self.result.notes = Vec::new();
        self.result.learned = Vec::new();
        self.result.reason = self.result.reason.filter(|_| self.result.score.is_none());
        for criterion in &mut self.result.criteria {
            let first = criterion.findings.iter().take(FINDINGS);
            criterion.findings = first.map(|found| Finding::new(&found.summary)).collect();
        }
        self
    }
}
