//! The closing words of a class run: how it went, whom to look at, and what to upload.

use std::collections::HashSet;
use std::fmt;

use anstyle::Style;

use super::outputs::{FEEDBACK, GRADES, INDEX, Published, WORKSHEET};
use super::{Overrides, Run};
use crate::intake::Lms;
use crate::report::Record;
use crate::report::words::{counted, one_line, status_label};
use crate::score::Status;

const BOLD: Style = Style::new().bold();
/// A longer list is cut short. The class's page has all of it.
const LISTED: usize = 15;

/// Paragraphs, with ANSI styles.
pub struct Summary(Vec<String>);

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.join("\n\n"))
    }
}

impl Summary {
    pub(super) fn new(run: &Run, records: &[Record], cached: usize, published: &Published) -> Self {
        let path = |name: &str| run.out.root().join(name).display().to_string();
        let concerns = records.iter().filter(|r| r.needs_a_look()).map(|record| {
            let id = (record.name.as_ref()).map(|_| format!(" ({})", one_line(&record.result.id)));
            let full_stop = |text: &str| {
                if text.ends_with(char::is_alphanumeric) {
                    "."
                } else {
                    ""
                }
            };
            let sentences = record
                .concerns()
                .into_iter()
                .map(|text| format!("{text}{}", full_stop(text)));
            let concerns = one_line(&sentences.collect::<Vec<_>>().join(" "));
            format!("{}{}: {concerns}", record.who(), id.unwrap_or_default())
        });
        let ids: HashSet<&str> = records.iter().map(|record| &*record.result.id).collect();
        let unused = run.overrides.ids().filter(|id| !ids.contains(id));
        let kept = published.kept.iter().map(|path| path.display().to_string());
        let absent = run.worksheet.iter().flat_map(|(_, join)| &join.absent);
        let missing = absent
            .filter(|student| student.has_submitted)
            .map(|student| one_line(&student.name));
        let lone = run
            .class
            .entries
            .iter()
            .filter(|entry| records.len() == 1 && entry.label.is_none());
        let lone = lone.map(|entry| one_line(&entry.id));
        let lists = [
            list("Look at these first:", concerns),
            list(
                "The worksheet says that these handed in, but no submission is theirs:",
                missing,
            ),
            list(
                "The class has just this one entry. If it holds everyone, grade it in place of the class:",
                lone,
            ),
            list(
                "These overrides were not used, as no submission has the id:",
                unused.map(one_line),
            ),
            list(
                "Files of yours had the names of outputs, and are now here:",
                kept,
            ),
            list(
                &format!("Not in {FEEDBACK}, as the LMS could not tell whose they are:"),
                published.left_out.iter().cloned(),
            ),
        ];
        let mut paragraphs = vec![totals(run, records, cached)];
        paragraphs.extend(lists.into_iter().flatten());
        paragraphs.push(format!(
            "Open {BOLD}{}{BOLD:#} to see the results. To change a mark or add a comment,\nfill in {} and run this again.",
            path(INDEX),
            path(Overrides::FILE),
        ));
        paragraphs.push(uploads(run, published.lms, path));
        Self(paragraphs)
    }
}

fn totals(run: &Run, records: &[Record], cached: usize) -> String {
    let statuses = [
        Status::Graded,
        Status::BuildFailed,
        Status::NeedsReview,
        Status::Error,
    ];
    let counts = statuses.into_iter().filter_map(|status| {
        let count = records.iter().filter(|r| r.result.status == status).count();
        (count > 0).then(|| format!("{count} {}", status_label(status).to_lowercase()))
    });
    let mut text = format!(
        "{BOLD}{}: {}{BOLD:#} ({})",
        one_line(&run.grader.assignment().title),
        counted(records.len(), "submission"),
        counts.collect::<Vec<_>>().join(", "),
    );
    if cached > 0 {
        text.push_str(&format!(
            "\n{cached} had been judged before, and ran no code this time."
        ));
    }
    if let Some((_, join)) = run.worksheet.filter(|(_, join)| !join.absent.is_empty()) {
        let rows = counted(join.absent.len(), "worksheet row");
        text.push_str(&format!(
            "\nThere is no submission for {rows}, which stayed unchanged."
        ));
    }
    text
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let mut lines: Vec<String> = items.map(|item| format!("  {item}")).collect();
    if lines.len() > LISTED {
        let more = lines.split_off(LISTED).len();
        lines.push(format!("  ... and {more} more"));
    }
    (!lines.is_empty()).then(|| format!("{BOLD}{heading}{BOLD:#}\n{}", lines.join("\n")))
}

fn uploads(run: &Run, lms: Option<Lms>, path: impl Fn(&str) -> String) -> String {
    let (grades, feedback) = (path(WORKSHEET), path(FEEDBACK));
    let Some((worksheet, _)) = run.worksheet else {
        let pages = lms.map_or_else(|| path("students"), |_| feedback);
        return format!(
            "Grades are in {}, and students' pages in {pages}.\nFor grades that are ready to upload, add --worksheet with your Moodle worksheet or Canvas gradebook.",
            path(GRADES),
        );
    };
    let separator = match worksheet.separator() {
        b';' => ", with the separator set to semicolon",
        b'\t' => ", with the separator set to tab",
        _ => "",
    };
    match worksheet.lms {
        Lms::Moodle => format!(
            "{BOLD}Upload to Moodle, in this order:{BOLD:#}\n  1. {grades}, under \"Upload grading worksheet\"{separator}\n  2. {feedback}, under \"Upload multiple feedback files in a zip\"\nIf Moodle skips rows as modified more recently, tick its box to update them anyway."
        ),
        Lms::Canvas => format!(
            "{BOLD}Upload to Canvas, in this order:{BOLD:#}\n  1. {grades}, under Grades, \"Import\" (it fills the column \"{}\")\n  2. {feedback}, on the assignment's page, under \"Re-Upload Submissions\"",
            one_line(worksheet.grade_column()),
        ),
    }
}
