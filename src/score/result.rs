//! A submission's result: the record that every report presents, and the JSON format.

use serde::{Deserialize, Serialize};

use super::Points;
use crate::judge::{Fact, Finding};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub id: String,
    pub assignment: String,
    pub status: Status,
    /// Includes extra credit. `None` for `NeedsReview` and `Error`.
    pub score: Option<Points>,
    /// Without extra credit.
    pub max_score: Points,
    /// Why the status is not `Graded`: the compiler's errors, or a cause in plain words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub criteria: Vec<CriterionResult>,
    #[serde(default)]
    pub notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub learned: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    BuildFailed,
    NeedsReview,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CriterionResult {
    pub id: String,
    pub title: String,
    /// `None` for a criterion that could not be judged.
    pub passed: Option<bool>,
    pub score: Option<Points>,
    pub max_score: Points,
    pub extra_credit: bool,
    /// Students see a hidden criterion's mark, and none of its findings.
    pub hidden: bool,
    pub findings: Vec<Finding>,
}

impl SubmissionResult {
    /// Whether every criterion but extra credit passed.
    pub fn is_pass(&self) -> bool {
        let mut required = self
            .criteria
            .iter()
            .filter(|criterion| !criterion.extra_credit);
        self.status == Status::Graded && required.all(|criterion| criterion.passed == Some(true))
    }

    /// The result as its author may see it.
    pub fn for_student(&self) -> Self {
        let mut shown = self.clone();
        for criterion in shown
            .criteria
            .iter_mut()
            .filter(|criterion| criterion.hidden)
        {
            criterion.findings.clear();
        }
        shown
    }
}
