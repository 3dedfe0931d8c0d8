//! Wording that every report shares.

use crate::dialogue::screen::printable;
use crate::judge::Exchange;
use crate::score::{CriterionResult, Points, Status, SubmissionResult};

pub const HIDDEN: &str = "The details of this criterion are hidden.";
/// Stands where a difference marks something that is absent.
pub const NOTHING: &str = "∅";

/// A name chosen by someone else, made safe for one line of any report.
pub fn one_line(text: &str) -> String {
    printable(text.as_bytes()).replace(['\n', '\t'], " ")
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in `results.json`.
pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Graded => "graded",
        Status::BuildFailed => "build-failed",
        Status::NeedsReview => "needs-review",
        Status::Error => "error",
    }
}

pub fn status_label(status: Status) -> &'static str {
    match status {
        Status::Graded => "Graded",
        Status::BuildFailed => "Build failed",
        Status::NeedsReview => "Needs review",
        Status::Error => "Grader error",
    }
}

/// What a status other than `Graded` means for the student.
pub fn status_meaning(status: Status) -> Option<&'static str> {
    match status {
        Status::Graded => None,
        Status::BuildFailed => Some(
            "The program did not build, so it could not be run. Start with the first error: \
             later ones often follow from it.",
        ),
        Status::NeedsReview => {
            Some("This submission has no score yet, because a person needs to look at it.")
        }
        Status::Error => Some(
            "This submission has no score yet, because the grader failed. That is not your fault.",
        ),
    }
}

/// `40/40`, or `?/40` where there is no score.
pub fn out_of(score: Option<Points>, max_score: Points) -> String {
    match score {
        Some(score) => format!("{score}/{max_score}"),
        None => format!("?/{max_score}"),
    }
}

pub fn total(result: &SubmissionResult) -> String {
    out_of(result.score, result.max_score)
}

pub fn criterion_mark(criterion: &CriterionResult) -> String {
    out_of(criterion.score, criterion.max_score)
}

pub fn criterion_title(criterion: &CriterionResult) -> String {
    let title = one_line(&criterion.title);
    if criterion.extra_credit && !title.to_lowercase().contains("extra credit") {
        return format!("{title} (extra credit)");
    }
    title
}

/// Whether the criterion fell short for reasons that the reader may not see.
pub fn is_withheld(criterion: &CriterionResult) -> bool {
    criterion.hidden && criterion.findings.is_empty() && criterion.passed == Some(false)
}

/// A typed line. An empty one would be invisible.
pub fn typed_line(line: &str) -> String {
    match line {
        "" => "(just Enter)".into(),
        _ if line.trim() != line => visible(&one_line(line)),
        _ => one_line(line),
    }
}

/// The marked part of a difference, with its white space drawn where that could be the difference.
pub fn marked_text(marked: &str) -> String {
    match marked {
        "" => NOTHING.into(),
        _ if marked.trim() != marked || marked.contains("  ") => visible(marked),
        _ => marked.into(),
    }
}

fn visible(text: &str) -> String {
    (text.replace(' ', "·").replace('\t', "→")).replace('\n', "↵\n")
}

/// The meaning of the symbols that stand for white space in `marked`.
pub fn legend(marked: [&str; 2]) -> Option<String> {
    let drawn = marked.map(marked_text).concat();
    let symbols = [
        ("·", "is a space"),
        ("→", "is a tab"),
        ("↵", "is the end of a line"),
        (NOTHING, "is nothing at all"),
    ];
    let used: Vec<String> = (symbols.iter())
        .filter(|(symbol, _)| drawn.contains(symbol) && !marked.concat().contains(symbol))
        .map(|(symbol, meaning)| format!("{symbol} {meaning}"))
        .collect();
    (!used.is_empty()).then(|| used.join(", "))
}

/// The end of a dialogue, back to where it stops fitting in `max_lines`. The last turn always stays.
pub fn last_turns(dialogue: &[Exchange], max_lines: usize) -> &[Exchange] {
    let mut lines = 0;
    let fitting = dialogue.iter().rev().take_while(|turn| {
        lines += turn.output.lines().count().max(1);
        lines <= max_lines
    });
    &dialogue[dialogue.len().saturating_sub(fitting.count().max(1))..]
}
