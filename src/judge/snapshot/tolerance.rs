//! What may differ from a snapshot.

use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

/// A `tolerance` table. An assignment's, a criterion's and a transcript's are laid over each other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tolerance {
    mode: Option<Mode>,
    ignore_case: Option<bool>,
    exit_status: Option<bool>,
    refusal_wording: Option<Wording>,
    /// Text that is left out on both sides.
    pub ignore: Vec<Pattern>,
    /// Text that may differ, so long as it matches on both sides.
    pub wildcards: Vec<Pattern>,
    /// Wildcards that apply once the snapshot has had a refusal.
    pub wildcards_after_refusal: Vec<Pattern>,
    /// Groups of texts that stand for each other.
    pub alternatives: Vec<Alternatives>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Mode {
    Forgiving,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Wording {
    Same,
    Any,
}

impl Tolerance {
    /// `over`'s settings replace ours, and its lists extend ours.
    pub fn with(&self, over: &Self) -> Self {
        Self {
            mode: over.mode.or(self.mode),
            ignore_case: over.ignore_case.or(self.ignore_case),
            exit_status: over.exit_status.or(self.exit_status),
            refusal_wording: over.refusal_wording.or(self.refusal_wording),
            ignore: [&self.ignore[..], &over.ignore].concat(),
            wildcards: [&self.wildcards[..], &over.wildcards].concat(),
            wildcards_after_refusal: [
                &self.wildcards_after_refusal[..],
                &over.wildcards_after_refusal,
            ]
            .concat(),
            alternatives: [&self.alternatives[..], &over.alternatives].concat(),
        }
    }

    /// For a snapshot from which refusals were cut, since its later turns still show their effects.
    pub fn after_a_refusal(mut self) -> Self {
        self.wildcards.append(&mut self.wildcards_after_refusal);
        self
    }

    pub fn is_exact(&self) -> bool {
        self.mode == Some(Mode::Exact)
    }

    pub fn ignores_case(&self) -> bool {
        self.ignore_case == Some(true)
    }

    pub fn compares_exit_status(&self) -> bool {
        self.exit_status.unwrap_or(self.is_exact())
    }

    pub fn takes_any_refusal(&self) -> bool {
        self.refusal_wording == Some(Wording::Any)
    }
}

/// A regular expression in which `^` and `$` match at each line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(std::sync::Arc<Regex>);

impl Pattern {
    /// Where it matches, or only where its group named `part` does.
    pub fn parts<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        // Most patterns match in few turns, and finding that out is far cheaper than capturing.
        let matches = self.0.is_match(text).then(|| self.0.captures_iter(text));
        matches.into_iter().flatten().map(|found| {
            found
                .name("part")
                .unwrap_or_else(|| found.get_match())
                .range()
        })
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        match RegexBuilder::new(&source).multi_line(true).build() {
            Ok(regex) => Ok(Self(regex.into())),
            Err(error) => {
                let error = error.to_string();
                let cause = error.rsplit("error: ").next().unwrap_or_default();
                Err(format!("this is not a regular expression: {cause}"))
            }
        }
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.as_str().to_owned()
    }
}

/// Matches any of several literal texts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Alternatives(pub Pattern);

impl TryFrom<Vec<String>> for Alternatives {
    type Error = String;

    fn try_from(mut texts: Vec<String>) -> Result<Self, String> {
        if texts.len() < 2 || texts.iter().any(String::is_empty) {
            return Err(
                "a group of alternatives needs two or more texts, none of them empty".into(),
            );
        }
        // Longest first, so that "Bye now" is not taken for "Bye".
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let choices: Vec<String> = texts.iter().map(|text| regex::escape(text)).collect();
        choices.join("|").try_into().map(Self)
    }
}
