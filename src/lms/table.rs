//! A CSV file as people save it, which can be written back with its untouched rows as they were.

use std::path::Path;
use std::{fs, io};

use crate::transcript::decode_text;

/// How far down the header may be, below title rows.
const HEADER_WITHIN: usize = 10;
const MAX_BYTES: u64 = 50 << 20;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not UTF-8 text; use the file as downloaded, or save it as \"CSV UTF-8\"")]
    NotText,
    #[error("it is larger than 50 MB")]
    TooLarge,
    #[error("line {0} opens a quotation mark that is never closed")]
    OpenQuote(usize),
}

#[derive(Clone, Debug)]
pub struct Table {
    pub header: Row,
    /// Without the empty ones.
    pub rows: Vec<Row>,
    pub separator: u8,
    line_end: &'static str,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    cells: Vec<String>,
    /// The row as it was read, until a cell changes.
    verbatim: Option<String>,
}

impl Row {
    /// Trimmed, and empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim())
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn set(&mut self, column: usize, text: String) {
        if self.cells[column] != text {
            self.cells[column] = text;
            self.verbatim = None;
        }
    }
}

/// A file's text, and whether it began with a byte order mark.
pub fn read_text(path: &Path) -> Result<(String, bool), TableError> {
    if fs::metadata(path)?.len() > MAX_BYTES {
        return Err(TableError::TooLarge);
    }
    let bytes = fs::read(path)?;
    let text = decode_text(&bytes).ok_or(TableError::NotText)?;
    Ok((text, encoding_rs::Encoding::for_bom(&bytes).is_some()))
}

impl Table {
    /// Tries each separator and each header row until `recognise` knows the table.
    pub fn find<T>(
        text: &str,
        recognise: impl Fn(&Self) -> Option<T>,
    ) -> Result<Option<(Self, T)>, TableError> {
        let first_end = text.find('\n').map_or("", |end| &text[..end]);
        let line_end = if first_end.ends_with('\r') {
            "\r\n"
        } else {
            "\n"
        };
        for separator in *b",;\t" {
            let mut rows = rows_of(text, separator);
            for _ in 0..HEADER_WITHIN.min(rows.len()) {
                let table = Self {
                    header: rows.remove(0),
                    rows,
                    separator,
                    line_end,
                };
                if let Some(kind) = recognise(&table) {
                    table.check_quotes()?;
                    return Ok(Some((table, kind)));
                }
                rows = table.rows;
            }
        }
        Ok(None)
    }

    /// The first column with one of these names, in any letter case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        (self.header.cells()).position(|cell| names.iter().any(|n| cell.eq_ignore_ascii_case(n)))
    }

    /// The header and the rows. Title rows and empty ones stay out, as an LMS would refuse them.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for row in std::iter::once(&self.header).chain(&self.rows) {
            match &row.verbatim {
                Some(verbatim) => text.push_str(verbatim),
                None => text.push_str(&csv_line(&row.cells, self.separator)),
            }
            text.push_str(self.line_end);
        }
        text
    }

    /// An open quotation swallows the rows after it.
    fn check_quotes(&self) -> Result<(), TableError> {
        let is_open = |text: &String| text.contains('\n') && text.matches('"').count() % 2 == 1;
        match (self.rows.iter()).find(|row| row.verbatim.as_ref().is_some_and(is_open)) {
            Some(row) => Err(TableError::OpenQuote(row.line)),
            None => Ok(()),
        }
    }
}

fn rows_of(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = (csv::ReaderBuilder::new().has_headers(false).flexible(true))
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, 1);
    while reader.read_record(&mut record).unwrap_or(false) {
        let span = &text[start..reader.position().byte() as usize];
        let body = span.trim_start_matches(['\r', '\n']);
        let row = Row {
            line: line + span[..span.len() - body.len()].matches('\n').count(),
            cells: record.iter().map(String::from).collect(),
            verbatim: Some(body.trim_end_matches(['\r', '\n']).into()),
        };
        if row.cells().any(|cell| !cell.is_empty()) {
            rows.push(row);
        }
        start += span.len();
        line += span.matches('\n').count();
    }
    rows
}

/// One row, without its line end.
pub fn csv_line(cells: &[String], separator: u8) -> String {
    let mut line = Vec::new();
    let written = (csv::WriterBuilder::new().delimiter(separator))
        .from_writer(&mut line)
        .write_record(cells);
    written.expect("writing to memory cannot fail");
    line.pop();
    String::from_utf8_lossy(&line).into_owned()
}

/// A number whose last `.` or `,` is the decimal point, as both Moodle and Canvas read it.
pub fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let digits = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    let plain = digits.chars().all(|c| c.is_ascii_digit() || c == '.');
    digits.parse().ok().filter(|_| plain && !cell.is_empty())
}
