//! Takes each submission from its entry to its record, on all cores.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, io};

use anyhow::Context;
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::judgements::{Judgements, Source};
use super::{OutFolder, Overrides, Summary};
use crate::assignment::Config;
use crate::grader::Grader;
use crate::intake::{Class, Entry, IntakeError};
use crate::judge::{Judgement, Outcome};
use crate::lms::{Join, Seat, Worksheet};
use crate::report::Record;
use crate::report::words::one_line;
use crate::score::{SubmissionResult, score};

pub struct Run<'a> {
    pub grader: &'a Grader,
    /// A result without marks, which lists the criteria.
    pub blank: &'a SubmissionResult,
    pub class: &'a Class,
    pub worksheet: Option<&'a (Worksheet, Join)>,
    pub overrides: &'a Overrides,
    pub out: &'a OutFolder,
}

impl Run<'_> {
    /// # Errors
    /// Only if the results cannot be written. No submission can stop the run.
    pub fn grade(&self, jobs: NonZeroUsize) -> anyhow::Result<Summary> {
        let cannot_write = || format!("cannot write to {}", self.out.root().display());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get());
        let pool = pool.build().context("cannot start the grading threads")?;
        let judgements = Judgements::open();
        let progress = progress_bar(self.class.entries.len());
        let next = AtomicUsize::new(0);
        // Students replay in their own folder, and learn nothing of the instructor's paths.
        let mut as_handed_out = self.grader.assignment().clone();
        as_handed_out.config = Config::built_in();
        // Each thread takes one entry at a time. With a parallel iterator, a thread that waits inside
        // one submission would start another, and so on without bound.
        let work = |_: rayon::BroadcastContext| -> io::Result<Vec<_>> {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(entry) = self.class.entries.get(index) else {
                    return Ok(done);
                };
                let (judgement, source) = self.judge(entry, &judgements);
                let own = score(
                    &as_handed_out,
                    &entry.id,
                    &own_path(entry),
                    judgement.clone(),
                );
                let path = self.class.path_of(entry).to_string_lossy().into_owned();
                let result = score(self.grader.assignment(), &entry.id, &path, judgement);
                let [own, record] = [own, result].map(|result| self.record(index, result));
                let give_up = |_: &io::Error| next.store(self.class.entries.len(), Relaxed);
                self.stage(index, &record, &own).inspect_err(give_up)?;
                done.push((index, record.into_brief(), source));
                progress.inc(1);
            }
        };
        let done: io::Result<Vec<_>> = pool.broadcast(work).into_iter().collect();
        progress.finish_and_clear();
        let mut done: Vec<_> = done
            .with_context(cannot_write)?
            .into_iter()
            .flatten()
            .collect();
        done.sort_by_key(|(index, ..)| *index);
        let cached = done
            .iter()
            .filter(|(.., source)| *source == Source::Cached)
            .count();
        let records: Vec<Record> = done.into_iter().map(|(_, record, _)| record).collect();
        let published = self.publish(&records).with_context(cannot_write)?;
        Ok(Summary::new(self, &records, cached, &published))
    }

    pub(super) fn seat(&self, index: usize) -> Option<&Seat> {
        self.worksheet.map(|(_, join)| &join.seats[index])
    }

    fn judge(&self, entry: &Entry, judgements: &Judgements) -> (Judgement, Source) {
        let unjudged = |outcome: Outcome| (outcome.into(), Source::Fresh);
        let attempt = || match self.class.read(entry) {
            Ok(submission) => judgements.judge(self.grader, &submission),
            Err(IntakeError::Unusable(cause)) => unjudged(Outcome::NeedsReview(cause.to_string())),
            Err(error) => unjudged(Outcome::Error(error.to_string())),
        };
        catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| {
            unjudged(Outcome::Error(
                "playgrade hit a bug of its own on this submission".into(),
            ))
        })
    }

    fn record(&self, index: usize, result: SubmissionResult) -> Record {
        let (entry, seat) = (&self.class.entries[index], self.seat(index));
        let mut record = Record::from(result);
        let students = seat.map_or(&[][..], |seat| &seat.students);
        let listed = students
            .first()
            .filter(|_| seat.is_some_and(|seat| !seat.is_team));
        let owner = entry.label.as_ref().map(|label| &label.owner);
        let name = listed.map(|student| &student.name).or(owner);
        record.name = name
            .filter(|name| !name.is_empty() && **name != entry.id)
            .cloned();
        record.lateness = (students.iter()).find_map(|s| s.lateness.as_deref().map(one_line));
        record.late = record.lateness.is_some() || entry.label.as_ref().is_some_and(|l| l.late);
        record
            .warnings
            .extend(entry.contested_id.as_ref().map(|id| {
                format!(
                    "Another entry has the id \"{}\" too; remove the one that does not count.",
                    one_line(id)
                )
            }));
        record
            .warnings
            .extend(seat.and_then(|seat| seat.warning.clone()));
        self.overrides.apply(&mut record);
        record
    }
}

/// How a student would name the submission, from the folder that holds it.
fn own_path(entry: &Entry) -> String {
    let file = entry
        .path()
        .filter(|path| entry.label.is_none() && path.is_file());
    (file.and_then(|path| path.file_name()))
        .map_or(".".into(), |name| name.to_string_lossy().into())
}

/// On standard error, and only if that is a terminal.
fn progress_bar(total: usize) -> ProgressBar {
    // Before the first submission is done there is nothing to estimate from.
    let left = |state: &ProgressState, text: &mut dyn fmt::Write| {
        if state.pos() > 0 {
            let _ = write!(text, ", {:#} left", HumanDuration(state.eta()));
        }
    };
    let style = ProgressStyle::with_template("Grading {bar:40.cyan} {pos}/{len}{left}");
    let style = style.expect("the template is valid").with_key("left", left);
    let bar = ProgressBar::new(total as u64).with_style(style);
    bar.tick();
    bar
}
