//! Pages that work offline: one for the class, and one for each submission.
//!
//! The templates escape every value, and each page's content security policy lets it load nothing.

mod board;
mod statistics;

use askama::Template;

use super::{Record, words};
use crate::judge::{Difference, Excerpt};
use crate::score::{CriterionResult, Points, Status, SubmissionResult};
use board::Drawing;
use statistics::{CriterionSummary, Distribution};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Sees no findings of hidden criteria, and nothing of the grader's own faults.
    Student,
    Staff,
}

#[derive(Template)]
#[template(path = "submission.html", config = "src/report/html/askama.toml")]
struct SubmissionPage<'a> {
    title: &'a str,
    record: &'a Record,
    result: &'a SubmissionResult,
    for_staff: bool,
}

pub fn submission_page(title: &str, record: &Record, reader: Reader) -> String {
    let mut result = record.result.clone();
    if reader == Reader::Student {
        result = result.for_student();
        result.reason = result.reason.filter(|_| result.status != Status::Error);
    }
    let page = SubmissionPage {
        title,
        record,
        result: &result,
        for_staff: reader == Reader::Staff,
    };
    page.to_string()
}

impl SubmissionPage<'_> {
    fn has_details(&self, criterion: &CriterionResult) -> bool {
        !criterion.findings.is_empty()
            || self.record.criterion_comments.contains_key(&criterion.id)
            || (words::is_withheld(criterion) && self.result.status != Status::BuildFailed)
    }

    fn has_marks(&self) -> bool {
        self.result.criteria.iter().any(|c| c.passed.is_some())
    }
}

/// The class as a whole.
pub struct Overview<'a> {
    pub title: &'a str,
    /// The rubric: only ids, titles and maxima are read.
    pub blank: &'a SubmissionResult,
    pub records: &'a [Record],
    /// The worksheet's students who handed in nothing.
    pub absent: Vec<String>,
}

#[derive(Template)]
#[template(path = "class.html", config = "src/report/html/askama.toml")]
struct ClassPage<'a> {
    class: &'a Overview<'a>,
    /// Those who need a look come first, then failed builds.
    rows: Vec<&'a Record>,
    distribution: Distribution,
    criteria: Vec<CriterionSummary<'a>>,
}

pub fn class_page(class: &Overview) -> String {
    let mut rows: Vec<&Record> = class.records.iter().collect();
    rows.sort_by_key(|record| urgency(record));
    let page = ClassPage {
        class,
        rows,
        distribution: Distribution::of(class.records, class.blank.max_score),
        criteria: (class.blank.criteria.iter())
            .map(|criterion| CriterionSummary::of(criterion, class.records))
            .collect(),
    };
    page.to_string()
}

impl ClassPage<'_> {
    fn count(&self, test: fn(&Record) -> bool) -> usize {
        self.rows.iter().filter(|record| test(record)).count()
    }

    fn needing_a_look(&self) -> usize {
        self.count(Record::needs_a_look)
    }

    fn passing(&self) -> usize {
        self.count(|record| record.result.is_pass())
    }

    fn late(&self) -> usize {
        self.count(|record| record.late)
    }
}

fn urgency(record: &Record) -> u8 {
    match record.result.status {
        Status::Error => 0,
        Status::NeedsReview => 1,
        _ if record.needs_a_look() => 2,
        Status::BuildFailed => 3,
        Status::Graded => 4,
    }
}

/// A CSS class.
fn criterion_tone(criterion: &CriterionResult) -> &'static str {
    match criterion.passed {
        Some(true) => "good",
        Some(false) if criterion.extra_credit => "quiet",
        Some(false) if criterion.score > Some(Points::ZERO) => "partial",
        Some(false) => "bad",
        None => "unsure",
    }
}

fn criterion_symbol(criterion: &CriterionResult) -> &'static str {
    match criterion_tone(criterion) {
        "good" => "✓",
        "quiet" => "–",
        "unsure" => "?",
        _ => "✗",
    }
}

fn status_tone(result: &SubmissionResult) -> &'static str {
    match result.status {
        Status::Graded if result.is_pass() => "good",
        Status::Graded => "quiet",
        Status::BuildFailed => "bad",
        Status::NeedsReview | Status::Error => "unsure",
    }
}

fn points_or(points: &Option<Points>, otherwise: &str) -> String {
    points.map_or(otherwise.into(), |points| points.to_string())
}

fn sides(difference: &Difference) -> [(&'static str, &'static str, &Excerpt); 2] {
    [
        ("expected", "Expected", &difference.expected),
        ("actual", "Your program printed", &difference.actual),
    ]
}

fn legend(difference: &Difference) -> Option<String> {
    words::legend([&difference.expected.marked, &difference.actual.marked])
}

/// Escaped text, in which `code` is set as code.
fn prose(text: &str) -> String {
    let Ok(escaped) = askama::filters::escape(text, askama::filters::Html);
    let escaped = escaped.to_string();
    if escaped.matches('`').count() % 2 == 1 {
        return escaped;
    }
    let parts = escaped.split('`').zip([false, true].into_iter().cycle());
    parts
        .map(|(part, is_code)| match is_code {
            true => format!("<code>{part}</code>"),
            false => part.into(),
        })
        .collect()
}
