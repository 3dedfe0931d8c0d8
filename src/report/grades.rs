//! `grades.csv`: a row for each submission, for a spreadsheet.

use super::Record;
use super::words::{one_line, status_name};
use crate::score::{CriterionResult, Points};

pub fn render(criteria: &[CriterionResult], records: &[Record]) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut write = |row: Vec<String>| csv.write_record(row).expect("rows are of one length");
    let ids = criteria.iter().map(|criterion| &*criterion.id);
    let header = ["id", "name", "status", "score", "max_score"].into_iter();
    write(
        (header
            .chain(ids)
            .chain(["late", "comment", "attention"])
            .map(text))
        .collect(),
    );
    let points = |points: Option<Points>| points.map(|p| p.to_string()).unwrap_or_default();
    for record in records {
        let result = &record.result;
        let mut row = vec![
            text(&result.id),
            text(record.name.as_deref().unwrap_or_default()),
            status_name(result.status).into(),
            points(result.score),
            points(Some(result.max_score)),
        ];
        row.extend(
            (0..criteria.len()).map(|i| points(result.criteria.get(i).and_then(|c| c.score))),
        );
        row.push(text(
            (record.lateness.as_deref()).unwrap_or(if record.late { "late" } else { "" }),
        ));
        row.push(text(record.comment.as_deref().unwrap_or_default()));
        row.push(text(&record.concerns().join(" ")));
        write(row);
    }
    let bytes = csv.into_inner().expect("writing to memory cannot fail");
    // Excel reads a file without the mark in the local code page.
    let bom = if bytes.is_ascii() { "" } else { "\u{feff}" };
    format!("{bom}{}", String::from_utf8_lossy(&bytes))
}

/// A cell that no spreadsheet takes for a formula.
fn text(cell: &str) -> String {
    let cell = one_line(cell);
    match cell.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{cell}"),
        false => cell,
    }
}
