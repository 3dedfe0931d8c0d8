//! The `source` table of a criterion in `grading.toml`.

use serde::{Deserialize, Serialize};

use super::construct::Construct;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct SourceRules {
    pub(super) forbidden_calls: Vec<CallPattern>,
    pub(super) required_calls: Vec<CallPattern>,
    pub(super) forbidden_headers: Vec<Header>,
    pub(super) required_headers: Vec<Header>,
    pub(super) forbidden_constructs: Vec<Construct>,
    pub(super) required_constructs: Vec<Construct>,
    pub(super) comments: Option<CommentRule>,
    pub(super) indentation: Option<IndentationRule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct CommentRule {
    /// Lines of comment that any program needs.
    pub at_least: usize,
    /// A longer program needs a line of comment for every so many lines. Zero turns this off.
    pub one_per_lines: usize,
}

impl Default for CommentRule {
    fn default() -> Self {
        Self {
            at_least: 1,
            one_per_lines: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct IndentationRule {
    /// The share of statements that may be out of line at no cost.
    pub tolerance: Share,
}

impl Default for IndentationRule {
    fn default() -> Self {
        Self {
            tolerance: Share(0.25),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub(super) struct Share(pub f64);

#[derive(Debug, thiserror::Error)]
pub(super) enum RuleError {
    #[error("{0} is not a share: write a number from 0 up to 1, such as 0.25")]
    Share(f64),
    #[error(
        "`{0}` does not name a function: write `printf`, `.at` for a member function, or `toupper/1` for the form with one argument"
    )]
    Call(String),
}

impl TryFrom<f64> for Share {
    type Error = RuleError;

    fn try_from(share: f64) -> Result<Self, RuleError> {
        let valid = (0.0..1.0).contains(&share);
        valid.then_some(Self(share)).ok_or(RuleError::Share(share))
    }
}

/// A header's name, without its brackets or quotes.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(from = "String")]
pub(super) struct Header(pub String);

impl From<String> for Header {
    fn from(written: String) -> Self {
        Self(written.trim_matches(['<', '>', '"', ' ']).to_owned())
    }
}

/// `printf`, `.at` or `toupper/1`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct CallPattern {
    pub name: String,
    pub member: bool,
    pub arguments: Option<usize>,
}

impl TryFrom<String> for CallPattern {
    type Error = RuleError;

    fn try_from(written: String) -> Result<Self, RuleError> {
        let invalid = || RuleError::Call(written.clone());
        let (name, arguments) = match written.split_once('/') {
            Some((name, count)) => (name, Some(count.parse().map_err(|_| invalid())?)),
            None => (written.trim_end_matches("()"), None),
        };
        let member = name.strip_prefix('.');
        let name = member.or(name.strip_prefix("std::")).unwrap_or(name);
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Err(invalid());
        }
        Ok(Self {
            name: name.to_owned(),
            member: member.is_some(),
            arguments,
        })
    }
}

impl From<CallPattern> for String {
    fn from(pattern: CallPattern) -> Self {
        let dot = if pattern.member { "." } else { "" };
        let count = pattern.arguments.map(|count| format!("/{count}"));
        format!("{dot}{}{}", pattern.name, count.unwrap_or_default())
    }
}
