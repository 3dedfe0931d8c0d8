//! Puts a turn that differs from its snapshot into words for a student.

use super::compare::{Divergence, TurnComparison};
use super::page::Page;
use crate::dialogue::screen::printable;
use crate::dialogue::{Stop, Turn};
use crate::judge::{Difference, Excerpt, Finding, shortened};

const LINES_BEFORE: usize = 12;
const BYTES_BEFORE: usize = 1000;

/// `turns` end with the one at fault, which should have stopped as `wanted`.
pub fn explain(turns: &[Turn], wanted: Stop, comparison: &TurnComparison) -> Finding {
    let turn = turns.last().expect("a fault lies in a turn");
    let when = match turn.typed.as_deref() {
        None => "At the start".to_owned(),
        Some("") => "After Enter".to_owned(),
        Some(line) => format!("After `{}`", printable(line.as_bytes())),
    };
    Finding {
        difference: comparison
            .divergence
            .filter(|_| !turn.stop.is_abnormal())
            .map(|at| difference(comparison, at)),
        ..Finding::in_dialogue(
            format!(
                "{when} the program {}.",
                what_went_wrong(turn.stop, wanted, comparison)
            ),
            turns,
        )
    }
}

fn what_went_wrong(got: Stop, wanted: Stop, comparison: &TurnComparison) -> String {
    let printed_too_little = comparison
        .divergence
        .is_some_and(|at| comparison.actual.text[at.actual..].trim_ascii().is_empty());
    match (got, wanted) {
        _ if got.is_abnormal() => got.describe(),
        (Stop::Exited(_), Stop::Waiting) => format!(
            "{} too early: it should have asked for more input",
            got.describe()
        ),
        (Stop::Waiting, _) if printed_too_little => {
            "asked for input here, but should have printed this first".into()
        }
        _ if comparison.should_refuse && !comparison.refuses && comparison.actual.refuses() => {
            "objected to that input, but then acted on it".into()
        }
        _ if comparison.should_refuse && !comparison.refuses => {
            "should have refused that input, with a message".into()
        }
        _ if comparison.refuses && !comparison.should_refuse => {
            "refused an input that is allowed".into()
        }
        (Stop::Waiting, Stop::Exited(_)) => "asked for more input, but should have ended".into(),
        (_, Stop::Exited(status)) if comparison.divergence.is_none() => {
            format!("{}, but its exit status should be {status}", got.describe())
        }
        _ if printed_too_little => "ended before it had printed everything".into(),
        _ if comparison.should_refuse => {
            "refused the input, but did not print what is expected".into()
        }
        _ => "printed something other than what is expected".into(),
    }
}

fn difference(comparison: &TurnComparison, at: Divergence) -> Difference {
    let TurnComparison {
        expected, actual, ..
    } = comparison;
    let (text, offset) = with_wildcards_of(actual, expected, at.expected);
    Difference {
        expected: excerpt(&text, offset),
        actual: excerpt(&actual.text, at.actual),
    }
}

/// The expected text, showing the program's own choice wherever it has one. `offset` moves along.
fn with_wildcards_of(actual: &Page, expected: &Page, mut offset: usize) -> (Vec<u8>, usize) {
    let mut text = expected.text.clone();
    let kinds = |page: &Page| {
        page.wildcards
            .iter()
            .map(|&(_, kind)| kind)
            .collect::<Vec<_>>()
    };
    if kinds(actual) == kinds(expected) {
        for ((ours, _), (theirs, _)) in expected.wildcards.iter().zip(&actual.wildcards).rev() {
            text.splice(ours.clone(), actual.text[theirs.clone()].iter().copied());
            if ours.end <= offset {
                offset = offset + theirs.len() - ours.len();
            }
        }
    }
    (text, offset)
}

fn excerpt(text: &[u8], offset: usize) -> Excerpt {
    let (before, rest) = text.split_at(offset);
    let recent_lines: usize = before
        .rsplit(|&byte| byte == b'\n')
        .take(LINES_BEFORE)
        .map(|line| line.len() + 1)
        .sum();
    let start = before
        .len()
        .saturating_sub((recent_lines - 1).min(BYTES_BEFORE));
    let is_continuation = |byte: &&u8| start > 0 && **byte & 0xC0 == 0x80;
    let start = start + before[start..].iter().take_while(is_continuation).count();
    let marked = match rest
        .utf8_chunks()
        .next()
        .map(|chunk| chunk.valid().chars().next())
    {
        None | Some(Some('\n')) => 0,
        Some(Some(character)) => character.len_utf8(),
        Some(None) => 1,
    };
    Excerpt {
        before: format!(
            "{}{}",
            if start > 0 { "[...]\n" } else { "" },
            printable(&before[start..])
        ),
        marked: printable(&rest[..marked]),
        after: shortened(&printable(&rest[marked..])),
    }
}
