//! Feedback for a terminal. Colour adds emphasis, and nothing is said by colour alone.

mod board;
mod difference;
mod finding;

use anstyle::{AnsiColor, Style};

use super::words::{self, one_line};
use crate::dialogue::screen::printable;
use crate::score::{CriterionResult, Points, Status, SubmissionResult};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
const TYPED: Style = AnsiColor::Cyan.on_default().bold();

/// After a report this long, the marks are given again.
const SCROLLED_AWAY_LINES: usize = 60;
/// Only a line longer than this is ever cut.
const ORDINARY_LENGTH: usize = 200;

/// The whole report, with ANSI styles. Findings of hidden criteria are shown if `result` has them.
pub fn render(result: &SubmissionResult) -> String {
    let (assignment, id) = (one_line(&result.assignment), one_line(&result.id));
    let mut blocks = vec![format!("{BOLD}{assignment}: {id}{BOLD:#}")];
    blocks.extend(status(result));
    let is_judged = (result.criteria.iter()).any(|criterion| criterion.passed.is_some());
    let marks = is_judged.then(|| lines(result.criteria.iter().map(mark_line)));
    blocks.extend(marks.clone());
    for criterion in &result.criteria {
        let details = details(criterion);
        if !details.is_empty() && (result.status != Status::BuildFailed || !criterion.hidden) {
            let (style, title) = (verdict(criterion).0, words::criterion_title(criterion));
            let mark = words::criterion_mark(criterion);
            blocks.push(format!("{style}── {title}: {mark}{style:#}"));
            blocks.push(indented(&details, "  "));
        }
    }
    blocks.extend(remarks(result));
    let length: usize = blocks.iter().map(|block| block.lines().count()).sum();
    blocks.extend(marks.filter(|_| length > SCROLLED_AWAY_LINES));
    let style = match result.score {
        None => UNSURE,
        Some(_) if result.is_pass() => GOOD,
        Some(_) => BAD,
    };
    blocks.push(format!("{style}Score: {}{style:#}\n", words::total(result)));
    blocks.join("\n\n")
}

/// Why the submission was not graded as usual, and the notes on it, without styles.
pub(super) fn plain_overview(result: &SubmissionResult) -> String {
    let blocks: Vec<String> = status(result).into_iter().chain(remarks(result)).collect();
    plain(&blocks.join("\n\n"))
}

/// A criterion's findings, without styles.
pub(super) fn plain_details(criterion: &CriterionResult) -> String {
    plain(&details(criterion))
}

fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

fn status(result: &SubmissionResult) -> Option<String> {
    let meaning = wrapped(words::status_meaning(result.status)?);
    let label = words::status_label(result.status);
    let style = if result.score.is_some() { BAD } else { UNSURE };
    let reason = result.reason.as_deref().unwrap_or_default().trim_end();
    let reason = match result.status {
        Status::BuildFailed => printable(reason.as_bytes()),
        _ => wrapped(reason),
    };
    let reason = indented(&reason, "  ");
    Some(format!("{style}{label}{style:#}\n{meaning}\n\n{reason}"))
}

fn verdict(criterion: &CriterionResult) -> (Style, &'static str) {
    match criterion.passed {
        Some(true) => (GOOD, "pass"),
        Some(false) if criterion.extra_credit => (UNSURE, "miss"),
        Some(false) if criterion.score > Some(Points::ZERO) => (UNSURE, "part"),
        Some(false) => (BAD, "FAIL"),
        None => (UNSURE, "  ? "),
    }
}

fn mark_line(criterion: &CriterionResult) -> String {
    let (style, word) = verdict(criterion);
    let mark = words::criterion_mark(criterion);
    let (title, id) = (words::criterion_title(criterion), one_line(&criterion.id));
    format!("  {style}{word}{style:#} {mark:>8}  {title} {DIM}[{id}]{DIM:#}")
}

fn details(criterion: &CriterionResult) -> String {
    if words::is_withheld(criterion) {
        return words::HIDDEN.into();
    }
    let findings: Vec<String> = criterion.findings.iter().map(finding::render).collect();
    findings.join("\n\n")
}

fn remarks(result: &SubmissionResult) -> Vec<String> {
    let learned = (result.learned.iter()).map(|fact| format!("{}: {}", fact.topic, fact.value));
    let lists = [
        ("Notes", result.notes.clone()),
        ("How the program talks", learned.collect()),
    ];
    let bullet = |item: &String| format!("  - {}", indented(&wrapped(item), "    ").trim_start());
    (lists.iter().filter(|(_, items)| !items.is_empty()))
        .map(|(title, items)| format!("{BOLD}{title}{BOLD:#}\n{}", lines(items.iter().map(bullet))))
        .collect()
}

fn lines(all: impl Iterator<Item = String>) -> String {
    all.collect::<Vec<_>>().join("\n")
}

fn indented(text: &str, margin: &str) -> String {
    lines((text.lines()).map(|line| format!("{margin}{line}").trim_end().into()))
}

/// Prose, made safe and broken at spaces.
fn wrapped(text: &str) -> String {
    const WIDTH: usize = 76;
    lines(printable(text.as_bytes()).lines().map(|line| {
        let (mut broken, mut column) = (String::new(), 0);
        for word in line.split_inclusive(' ') {
            if column > 0 && column + word.trim_end().chars().count() > WIDTH {
                broken.truncate(broken.trim_end().len());
                broken.push('\n');
                column = 0;
            }
            broken.push_str(word);
            column += word.chars().count();
        }
        broken
    }))
}

fn first_chars(text: &str, count: usize) -> String {
    match text.char_indices().nth(count) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}
