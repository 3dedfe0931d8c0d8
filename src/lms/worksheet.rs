//! The instructor's Moodle worksheet or Canvas gradebook, filled in and otherwise left alone.

use std::path::Path;

use super::table::{self, Table, TableError};
use super::{Join, canvas, moodle};
use crate::intake::Lms;
use crate::report::Record;

#[derive(Debug, thiserror::Error)]
pub enum WorksheetError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(
        "it is neither a Moodle grading worksheet (Identifier, Grade, ... and a row for each participant) nor a Canvas gradebook (Student, ID, ...)"
    )]
    Unknown,
    #[error(
        "line {line} has {found} cells and the header has {expected}, so the LMS would refuse it"
    )]
    Ragged {
        line: usize,
        found: usize,
        expected: usize,
    },
    #[error(
        "it has no Grade column followed by a Maximum Grade above zero; an assignment that is graded on a scale must be changed to points"
    )]
    NoMaximum,
    #[error("on line {0}, the maximum grade is not a plain number above zero")]
    BadMaximum(usize),
    #[error("choose the assignment's column with --column; the gradebook has {0}")]
    WhichColumn(String),
    #[error("--column is for a Canvas gradebook, and this is a Moodle worksheet")]
    ColumnForMoodle,
    #[error("it comes from {worksheet:?}, and the download from {download:?}")]
    OtherLms { worksheet: Lms, download: Lms },
    #[error(
        "none of its rows belongs to any submission. Is it this assignment's? Moodle numbers the participants of each assignment afresh, Canvas's anonymous ids match no row, and in a plain folder each entry must be named by a number, name or email address in the worksheet"
    )]
    NoMatch,
}

/// A student's row.
#[derive(Clone, Debug)]
pub struct Student {
    /// Moodle's participant number, or Canvas's user id.
    pub number: String,
    pub name: String,
    /// In the LMS's words and language.
    pub lateness: Option<String>,
    pub is_draft: bool,
    pub has_submitted: bool,
    pub is_locked: bool,
    /// The cells that say who this is: name, email address, group and so on.
    pub(super) identity: Vec<String>,
    pub(super) maximum: Option<f64>,
    pub(super) row: usize,
}

/// What an LMS's module finds in its table.
pub(super) struct Layout {
    pub grade: usize,
    pub comment: Option<usize>,
    pub students: Vec<Student>,
}

pub struct Worksheet {
    pub lms: Lms,
    table: Table,
    layout: Layout,
    has_bom: bool,
}

impl Worksheet {
    /// A gradebook's column is `column` if given, else the one that has one of `assignment`'s names.
    ///
    /// # Errors
    /// If the file is not a worksheet, or it is unclear where the grades go.
    pub fn read(
        path: &Path,
        assignment: &[&str],
        column: Option<&str>,
    ) -> Result<Self, WorksheetError> {
        let (text, has_bom) = table::read_text(path)?;
        let recognise = |table: &Table| {
            let canvas = canvas::id_column(table).map(|id| (Lms::Canvas, id));
            canvas.or_else(|| Some((Lms::Moodle, moodle::id_column(table)?)))
        };
        let (table, (lms, id)) = Table::find(&text, recognise)?.ok_or(WorksheetError::Unknown)?;
        let expected = table.header.width();
        if let Some(row) = table.rows.iter().find(|row| row.width() != expected) {
            return Err(WorksheetError::Ragged {
                line: row.line,
                found: row.width(),
                expected,
            });
        }
        let layout = match lms {
            Lms::Canvas => canvas::layout(&table, id, assignment, column)?,
            Lms::Moodle if column.is_some() => return Err(WorksheetError::ColumnForMoodle),
            Lms::Moodle => moodle::layout(&table, id)?,
        };
        Ok(Self {
            lms,
            table,
            layout,
            has_bom,
        })
    }

    pub fn students(&self) -> &[Student] {
        &self.layout.students
    }

    pub fn grade_column(&self) -> &str {
        self.table.header.cell(self.layout.grade)
    }

    pub fn separator(&self) -> u8 {
        self.table.separator
    }

    /// The worksheet with grades and comments. `records` are in the order of the join's entries.
    pub fn filled(&self, join: &Join, records: &[Record]) -> String {
        let mut table = self.table.clone();
        for (seat, record) in join.seats.iter().zip(records) {
            for student in &seat.students {
                let row = &mut table.rows[student.row];
                let grade = scaled_grade(record, student.maximum);
                // Moodle skips an empty grade. Canvas would erase the one it has, or an excusal.
                let excused = row.cell(self.layout.grade).eq_ignore_ascii_case("EX");
                if self.lms == Lms::Moodle || (grade.is_some() && !excused) {
                    row.set(self.layout.grade, grade.clone().unwrap_or_default());
                }
                let has_news = grade.is_some() || record.comment.is_some();
                if let Some(column) = self.layout.comment
                    && (has_news || row.cell(column).is_empty())
                {
                    row.set(column, moodle::comment(row.cell(column), record));
                }
            }
        }
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        format!("{bom}{}", table.to_text())
    }
}

/// Moodle skips a grade above the maximum, so extra credit is cut there. Both systems read a
/// decimal point in every language.
fn scaled_grade(record: &Record, maximum: Option<f64>) -> Option<String> {
    let (score, out_of) = (
        record.result.score?.as_f64(),
        record.result.max_score.as_f64(),
    );
    let maximum = maximum.unwrap_or(out_of);
    let scaled = if out_of > 0.0 {
        score * maximum / out_of
    } else {
        score
    };
    Some(((scaled * 100.0).round() / 100.0).min(maximum).to_string())
}
