//! Whether a submission has enough comments.

use super::file::SourceFile;
use super::inventory::Inventory;
use super::rules::CommentRule;
use crate::judge::{Finding, Ruling};

pub fn judge(rule: CommentRule, files: &[SourceFile], inventory: &Inventory) -> Ruling {
    let filled_lines = |file: &SourceFile| {
        let lines = file.text.lines();
        lines.filter(|line| !line.trim().is_empty()).count()
    };
    let length: usize = files.iter().map(filled_lines).sum();
    let needed = (length.checked_div(rule.one_per_lines).unwrap_or(0)).max(rule.at_least);
    let written = (inventory.comments.iter())
        .flat_map(|comment| comment.lines())
        .filter(|line| is_prose(line))
        .count();
    if written >= needed {
        return Ruling::passed();
    }
    let summary = match written {
        0 => "The program has no comments, apart from any code that is commented out.".to_owned(),
        _ => format!(
            "A program of {length} lines needs at least {needed} lines of comments, and this has {written}."
        ),
    };
    let longest = files.iter().max_by_key(|file| file.text.len());
    let finding = Finding {
        location: longest.map(|file| file.location(0)),
        ..Finding::new(summary)
    };
    let finding = finding.with_hint("Above each function, say in a comment what it is for.");
    Ruling::partial(written as f64 / needed as f64, vec![finding])
}

/// Words in any script or encoding count. A row of dashes and a disabled statement do not.
fn is_prose(line: &str) -> bool {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '/' || c == '*');
    let is_code = line.ends_with([';', '{', '}']) && line.contains(['(', '=', '<', '>']);
    !is_code && line.contains(|c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER)
}
