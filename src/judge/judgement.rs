//! Everything the judges found in one submission. It holds no points, so it outlives a change to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Finding;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub outcome: Outcome,
    /// Worth knowing, at no cost: which files were built, a harmless departure from the handout.
    pub notes: Vec<String>,
    /// How the program talks, as the Hex referee learned it.
    pub learned: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// A ruling for each criterion id.
    Judged(BTreeMap<String, Ruling>),
    /// The compiler's first errors.
    BuildFailed(String),
    /// Why a person must look at the submission.
    NeedsReview(String),
    /// A fault of the grader or its machine.
    Error(String),
}

impl From<Outcome> for Judgement {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            notes: Vec::new(),
            learned: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub topic: String,
    pub value: String,
}

/// A judge's word on one criterion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    /// The share earned, from 0 to 1, or `None` where the judge cannot tell. Only 1 passes.
    pub credit: Option<f64>,
    pub findings: Vec<Finding>,
}

impl Ruling {
    pub fn passed() -> Self {
        Self::partial(1.0, Vec::new())
    }

    pub fn failed(findings: Vec<Finding>) -> Self {
        Self::partial(0.0, findings)
    }

    pub fn partial(credit: f64, findings: Vec<Finding>) -> Self {
        Self {
            credit: Some(credit),
            findings,
        }
    }

    pub fn unknown(why: Finding) -> Self {
        Self {
            credit: None,
            findings: vec![why],
        }
    }

    pub fn is_pass(&self) -> bool {
        self.credit.is_some_and(|credit| credit >= 1.0)
    }
}
