//! The files of a class run. Each submission's share waits on disk, so memory stays flat.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{Overrides, Run};
use crate::intake::Lms;
use crate::lms::feedback;
use crate::report::html::{self, Overview, Reader};
use crate::report::words::one_line;
use crate::report::{Record, grades};

pub const INDEX: &str = "index.html";
pub const GRADES: &str = "grades.csv";
pub const RESULTS: &str = "results.json";
pub const WORKSHEET: &str = "worksheet.csv";
pub const FEEDBACK: &str = "feedback.zip";
pub const FILES: [&str; 5] = [INDEX, GRADES, RESULTS, WORKSHEET, FEEDBACK];
pub const FOLDERS: [&str; 2] = ["students", "staff"];

/// Rises only if a field of `results.json` is removed or changes its meaning.
const RESULTS_FORMAT: u32 = 1;

pub struct Published {
    /// The LMS that the feedback zip is for.
    pub lms: Option<Lms>,
    /// Submissions whose page is not in the feedback zip.
    pub left_out: Vec<String>,
    /// The instructor's files that were in the way, at their new paths.
    pub kept: Vec<PathBuf>,
}

impl Run<'_> {
    /// Writes one submission's pages and JSON, while its findings are at hand. `own` is the record
    /// for its author.
    pub(super) fn stage(&self, index: usize, record: &Record, own: &Record) -> io::Result<()> {
        for (name, record, reader) in [
            (own.student_page(), own, Reader::Student),
            (record.staff_page(), record, Reader::Staff),
        ] {
            let page = html::submission_page(&self.grader.assignment().title, record, reader);
            fs::write(self.out.staged(&name), page)?;
        }
        fs::write(self.staged_json(index), serde_json::to_vec_pretty(record)?)
    }

    pub(super) fn publish(&self, records: &[Record]) -> io::Result<Published> {
        let mut names: Vec<String> = records.iter().map(Record::student_page).collect();
        names.extend(records.iter().map(Record::staff_page));
        let mut output = |name: &str| {
            names.push(name.into());
            self.out.staged(name)
        };
        let lms = (self.worksheet.map(|(worksheet, _)| worksheet.lms)).or(self.class.lms());
        let mut left_out = Vec::new();
        if let Some(lms) = lms {
            let mut pages = Vec::new();
            for (index, (entry, record)) in self.class.entries.iter().zip(records).enumerate() {
                match feedback::page_name(lms, entry, self.seat(index)) {
                    Some(name) => pages.push((name, self.out.staged(&record.student_page()))),
                    None => left_out.push(record.who()),
                }
            }
            feedback::write_zip(&output(FEEDBACK), &pages)?;
        }
        if let Some((worksheet, join)) = self.worksheet {
            fs::write(output(WORKSHEET), worksheet.filled(join, records))?;
        }
        fs::write(
            output(GRADES),
            grades::render(&self.blank.criteria, records),
        )?;
        let absent = self.worksheet.iter().flat_map(|(_, join)| &join.absent);
        let overview = Overview {
            title: &self.grader.assignment().title,
            blank: self.blank,
            records,
            absent: absent.map(|student| one_line(&student.name)).collect(),
        };
        fs::write(output(INDEX), html::class_page(&overview))?;
        self.write_results(File::create(output(RESULTS))?)?;

        let kept = self.out.publish(&names)?;
        Overrides::offer(&self.out.root().join(Overrides::FILE))?;
        Ok(Published {
            lms,
            left_out,
            kept,
        })
    }

    fn staged_json(&self, index: usize) -> PathBuf {
        self.out.staged(&format!("{index}.json"))
    }

    fn write_results(&self, file: File) -> io::Result<()> {
        let mut json = BufWriter::new(file);
        let assignment = serde_json::to_string(&self.blank.assignment)?;
        write!(
            json,
            r#"{{"format": {RESULTS_FORMAT}, "assignment": {assignment}, "submissions": ["#
        )?;
        for index in 0..self.class.entries.len() {
            json.write_all(if index == 0 { b"\n" } else { b",\n" })?;
            json.write_all(&fs::read(self.staged_json(index))?)?;
        }
        json.write_all(b"\n]}\n")?;
        json.flush()
    }
}
