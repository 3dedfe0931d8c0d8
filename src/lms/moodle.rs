//! Moodle's offline grading worksheet.
//!
//! Its headers are in the teacher's language, but their order is fixed: identifier, [name and other
//! identity], status, [dates, group, marker], grade, maximum, [workflow], whether the grade can be
//! changed, time of submission, [online text], time of grading, [feedback comments].

use std::sync::LazyLock;

use regex::Regex;

use super::table::{Table, number};
use super::worksheet::{Layout, Student, WorksheetError};
use crate::report::{Record, words};
use crate::score::Status;

/// The number in `Participant 123` or `Katılımcı123`.
fn participant_number(cell: &str) -> Option<&str> {
    let (word, digits) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    (!word.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

pub fn id_column(table: &Table) -> Option<usize> {
    let column = table.column(&["Identifier"]).unwrap_or(0);
    let named = table.header.cells().filter(|cell| !cell.is_empty()).count();
    let is_header = named >= 3 && participant_number(table.header.cell(column)).is_none();
    participant_number(table.rows.first()?.cell(column))?;
    is_header.then_some(column)
}

pub fn layout(table: &Table, id: usize) -> Result<Layout, WorksheetError> {
    let rows: Vec<_> = (table.rows.iter().enumerate())
        .filter_map(|(index, row)| Some((index, row, participant_number(row.cell(id))?)))
        .collect();
    let all = |column: usize, test: &dyn Fn(&str) -> bool| {
        rows.iter().all(|(_, row, _)| test(row.cell(column)))
    };
    let width = table.header.width();
    let is_positive = |cell: &str| number(cell).is_some_and(|most| most > 0.0);
    let is_maximum = |column| all(column, &is_positive);
    let is_grade = |column| all(column, &|cell| number(cell).is_some() || is_blank(cell));
    let is_constant = |column| all(column, &|cell| cell == rows[0].1.cell(column));
    let by_position = || {
        let maximum = (2..width).rfind(|&c| is_maximum(c) && is_constant(c) && is_grade(c - 1))?;
        Some((maximum - 1, maximum))
    };
    let (grade, maximum) = match table.column(&["Grade"]) {
        Some(grade) => (table
            .column(&["Maximum Grade"])
            .map(|maximum| (grade, maximum)))
        .or_else(|| by_position().filter(|(found, _)| *found == grade)),
        None => by_position(),
    }
    .ok_or(WorksheetError::NoMaximum)?;
    if let Some((_, row, _)) = rows
        .iter()
        .find(|(_, row, _)| !is_positive(row.cell(maximum)))
    {
        return Err(WorksheetError::BadMaximum(row.line));
    }

    // Comments follow the time of grading. A comment in any other column would spoil the upload.
    let is_time = |&column: &usize| {
        table.header.cell(column).contains(['(', '（']) || all(column, &is_time_or_dash)
    };
    let after_times = || Some((maximum + 1..width).filter(is_time).take(2).last()? + 1);
    let comment = (table.column(&["Feedback comments"]).or_else(after_times))
        .filter(|&column| column + 1 == width || !is_time(&column))
        .filter(|&column| column < width && !table.header.cell(column).is_empty());

    let status = table.column(&["Status"]);
    // Under blind marking the status follows the identifier, and with names there is more between.
    let name = table.column(&["Full name"]).or_else(|| {
        let mut names: Vec<&str> = rows.iter().map(|(_, row, _)| row.cell(id + 1)).collect();
        names.sort_unstable();
        names.dedup();
        let varied = grade > id + 2 && names.len() * 4 > rows.len() * 3;
        status
            .map_or(varied, |status| status > id + 1)
            .then_some(id + 1)
    });
    let can_change = table.column(&["Grade can be changed"]);
    let students = rows.iter().map(|&(index, row, digits)| {
        let status_is = |word| status.is_some_and(|status| row.cell(status).starts_with(word));
        let identity: Vec<String> = row.cells().take(grade).map(String::from).collect();
        Student {
            number: digits.into(),
            name: row.cell(name.unwrap_or(id)).into(),
            lateness: match status {
                Some(status) => lateness(row.cell(status)),
                None => identity.iter().find_map(|cell| lateness(cell)),
            },
            is_draft: status_is("Draft"),
            has_submitted: status_is("Submitted"),
            is_locked: can_change.is_some_and(|column| row.cell(column) == "No"),
            identity,
            maximum: number(row.cell(maximum)),
            row: index,
        }
    });
    Ok(Layout {
        grade,
        comment,
        students: students.collect(),
    })
}

/// Recent releases put `'` before a cell that a spreadsheet might take for a formula.
fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "'-")
}

/// A time has a day, a year, an hour and two digits of minutes.
fn is_time_or_dash(cell: &str) -> bool {
    let digits = cell.chars().filter(|c| c.is_numeric()).count();
    (is_blank(cell) && !cell.is_empty()) || ((8..=14).contains(&digits) && cell.len() < 100)
}

/// The status is parts joined by ` - `. In any language, lateness is the part with a duration;
/// those about an extension or an overdue assignment have a colon.
fn lateness(status: &str) -> Option<String> {
    let is_duration = |part: &&str| {
        part.contains(char::is_numeric) && !part.contains(':') && part.split(' ').count() >= 3
    };
    (status.split(" - ").skip(1).find(is_duration)).map(String::from)
}

/// The marks as HTML, which is how Moodle stores a comment. They start with our own words, so no
/// spreadsheet takes them for a formula. They replace our own `earlier` ones, and follow any other.
pub fn comment(earlier: &str, record: &Record) -> String {
    static SCORE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("Score: [0-9.]+/[0-9]").expect("it is valid"));
    let unscored = [Status::NeedsReview, Status::Error].map(words::status_meaning);
    let openings = unscored
        .into_iter()
        .flatten()
        .filter_map(|opening| earlier.find(opening));
    let ours = openings
        .chain(SCORE.find(earlier).map(|found| found.start()))
        .min();
    let kept = earlier[..ours.unwrap_or(earlier.len())]
        .trim_end()
        .trim_end_matches("<br>");
    let result = &record.result;
    let mut lines = Vec::new();
    if result.score.is_some() {
        lines.push(format!("Score: {}", words::total(result)));
    }
    lines.extend(words::status_meaning(result.status).map(String::from));
    lines.extend(
        record
            .comment
            .iter()
            .flat_map(|c| c.lines())
            .map(words::one_line),
    );
    for criterion in (result.criteria.iter()).filter(|c| result.score.and(c.score).is_some()) {
        let (title, mark) = (
            words::criterion_title(criterion),
            words::criterion_mark(criterion),
        );
        let comment = (record.criterion_comments.get(&criterion.id))
            .map(|comment| format!(" ({})", words::one_line(comment)));
        lines.push(format!("{title}: {mark}{}", comment.unwrap_or_default()));
    }
    // Moodle's CSV reader takes a backslash for an escape.
    let escaped = |line: &String| {
        let line = line.replace('&', "&amp;").replace('\\', "&#92;");
        line.replace('<', "&lt;").replace('>', "&gt;")
    };
    let kept = (!kept.is_empty()).then(|| kept.to_owned());
    Vec::from_iter(kept.into_iter().chain(lines.iter().map(escaped))).join("<br>")
}
