//! Canvas's gradebook: students' identity, then a column `Title (id)` for each assignment.

use super::join::letters_and_digits;
use super::table::{Table, number};
use super::worksheet::{Layout, Student, WorksheetError};
use crate::report::words::one_line;

pub fn id_column(table: &Table) -> Option<usize> {
    table.column(&["Student", "LastName"])?;
    table.column(&["ID"])
}

pub fn layout(
    table: &Table,
    id: usize,
    assignment: &[&str],
    chosen: Option<&str>,
) -> Result<Layout, WorksheetError> {
    let grade = grade_column(table, assignment, chosen)?;
    let maxima = (table.rows.iter()).find(|row| row.cell(0).contains("Points Possible"));
    let maximum = maxima.and_then(|row| number(row.cell(grade)));
    let identity_width = table.column(&["Section"]).unwrap_or(id + 1);
    let rows = (table.rows.iter().enumerate()).filter(|(_, row)| !row.cell(id).is_empty());
    let students = rows.map(|(index, row)| Student {
        number: row.cell(id).into(),
        name: row.cells().take(id).collect::<Vec<_>>().join(", "),
        lateness: None,
        is_draft: false,
        has_submitted: false,
        is_locked: false,
        identity: row.cells().take(identity_width).map(String::from).collect(),
        maximum: maximum.filter(|&most| most > 0.0),
        row: index,
    });
    Ok(Layout {
        grade,
        comment: None,
        students: students.collect(),
    })
}

/// A guess among several columns could overwrite another assignment's grades, so there is none.
fn grade_column(
    table: &Table,
    assignment: &[&str],
    chosen: Option<&str>,
) -> Result<usize, WorksheetError> {
    let columns: Vec<(usize, &str, &str)> = (table.header.cells().enumerate())
        .filter_map(|(column, header)| {
            let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
            id.parse::<u64>().ok().map(|_| (column, title.trim(), id))
        })
        .collect();
    let fits = |&&(column, title, id): &&(usize, &str, &str)| match chosen {
        Some(chosen) => [table.header.cell(column), title, id]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(chosen.trim())),
        None => columns.len() == 1 || assignment.iter().any(|name| mentions(title, name)),
    };
    if let [(column, ..)] = columns.iter().filter(fits).collect::<Vec<_>>()[..] {
        return Ok(*column);
    }
    let headers: Vec<String> = (columns.iter())
        .map(|&(column, ..)| format!("\"{}\"", one_line(table.header.cell(column))))
        .collect();
    Err(WorksheetError::WhichColumn(match headers.is_empty() {
        true => "no column of the form \"Title (id)\"".into(),
        false => headers.join(", "),
    }))
}

/// Whether a run of `title`'s whole words spells `name`: `hex` is in `HW 2: Hex`, not in `Hexagons`.
fn mentions(title: &str, name: &str) -> bool {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).collect();
    let name = letters_and_digits(name);
    let spells = |run: &[&str]| letters_and_digits(&run.concat()) == name;
    !name.is_empty() && (1..=words.len()).any(|length| words.windows(length).any(spells))
}
