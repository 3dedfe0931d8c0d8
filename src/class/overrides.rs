//! The instructor's own marks and comments: a CSV file that is read on every run and never changed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use crate::dialogue::screen::printable;
use crate::lms::table::{self, Row, Table};
use crate::report::words::one_line;
use crate::report::{Record, Verdict};
use crate::score::{Points, Status, SubmissionResult};

const COLUMNS: [&str; 4] = ["id", "criterion", "score", "comment"];

/// By submission id, then by criterion id. `None` is the submission as a whole.
#[derive(Default)]
pub struct Overrides(BTreeMap<String, BTreeMap<Option<String>, Override>>);

struct Override {
    score: Option<Points>,
    comment: Option<String>,
}

impl Overrides {
    pub const FILE: &str = "overrides.csv";

    /// Leaves a header to fill in, unless the file exists.
    pub(super) fn offer(path: &Path) -> io::Result<()> {
        match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            file => file?.write_all((COLUMNS.join(",") + "\n").as_bytes()),
        }
    }

    /// `rubric` is any result of the assignment, for its criteria and maxima.
    ///
    /// # Errors
    /// Name the line at fault. A mark that cannot be read is never skipped.
    pub fn read(path: &Path, rubric: &SubmissionResult) -> anyhow::Result<Self> {
        let mut overrides = Self::default();
        if path.symlink_metadata().is_err() {
            return Ok(overrides);
        }
        let (text, _) = table::read_text(path)?;
        if text.trim().is_empty() {
            return Ok(overrides);
        }
        let (table, _) = Table::find(&text, |table| table.column(&["id"]))?
            .ok_or_else(|| anyhow!("it must start with the header {}", COLUMNS.join(",")))?;
        let is_known = |name: &str| COLUMNS.iter().any(|c| c.eq_ignore_ascii_case(name));
        if let Some(name) = (table.header.cells()).find(|c| !c.is_empty() && !is_known(c)) {
            bail!(
                "the column \"{}\" is not one of {}",
                one_line(name),
                COLUMNS.join(", ")
            );
        }
        for row in &table.rows {
            let added = overrides.add(&table, row, rubric);
            added.with_context(|| format!("line {}", row.line))?;
        }
        Ok(overrides)
    }

    fn add(&mut self, table: &Table, row: &Row, rubric: &SubmissionResult) -> anyhow::Result<()> {
        let [id, criterion, score, comment] = COLUMNS.map(|name| {
            let cell = table.column(&[name]).map(|column| row.cell(column));
            cell.filter(|cell| !cell.is_empty())
        });
        let stray =
            |(column, cell): (_, &str)| !cell.is_empty() && table.header.cell(column).is_empty();
        ensure!(
            !row.cells().enumerate().any(stray),
            "there are more cells than columns; put quotation marks round a comment that holds the separator"
        );
        ensure!(
            score.is_none() || !comment.is_some_and(|c| c.bytes().all(|b| b.is_ascii_digit())),
            "the comment is only digits; write a score such as 87.5 with a point"
        );
        let id = id.context("the id is missing")?;
        let ids = || rubric.criteria.iter().map(|criterion| &*criterion.id);
        let criterion = criterion.map(|name| {
            let found = (rubric.criteria.iter()).find(|c| c.id.eq_ignore_ascii_case(name));
            found.with_context(|| {
                let all = ids().collect::<Vec<_>>().join(", ");
                format!("there is no criterion \"{}\"; leave the cell empty to set the total, or use one of {all}", one_line(name))
            })
        });
        let criterion = criterion.transpose()?;
        let with_extra_credit = rubric.criteria.iter().map(|c| c.max_score).sum();
        let most = criterion.map_or(with_extra_credit, |criterion| criterion.max_score);
        let score = score.map(|cell| {
            let points = table::number(cell).and_then(|number| Points::try_from(number).ok());
            (points.filter(|&points| points <= most)).with_context(|| {
                format!(
                    "the score \"{}\" is not a number from 0 to {most}",
                    one_line(cell)
                )
            })
        });
        let change = Override {
            score: score.transpose()?,
            comment: comment.map(|text| printable(text.replace('\r', "").as_bytes())),
        };
        let own = self.0.entry(id.into()).or_default();
        let earlier = own.insert(criterion.map(|criterion| criterion.id.clone()), change);
        ensure!(
            earlier.is_none(),
            "an earlier line has the same id and criterion"
        );
        Ok(())
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A total wins over the sum of the criteria. Once there is a score, the review is done.
    pub(super) fn apply(&self, record: &mut Record) {
        let Some(own) = self.0.get(&record.result.id) else {
            return;
        };
        let result = &mut record.result;
        for criterion in &mut result.criteria {
            let Some(change) = own.get(&Some(criterion.id.clone())) else {
                continue;
            };
            if let Some(score) = change.score {
                criterion.score = Some(score);
                criterion.passed = Some(score == criterion.max_score);
            }
            let comment = change.comment.clone().map(|c| (criterion.id.clone(), c));
            record.criterion_comments.extend(comment);
        }
        let whole = own.get(&None);
        record.comment = whole.and_then(|whole| whole.comment.clone());
        if own.values().all(|change| change.score.is_none()) {
            return;
        }
        record.before_overrides = Some(Verdict {
            status: result.status,
            score: result.score,
        });
        let sum = (result.criteria.iter())
            .map(|criterion| {
                criterion
                    .score
                    .or(criterion.extra_credit.then_some(Points::ZERO))
            })
            .sum();
        let was_open = result.score.is_none();
        result.score = whole.and_then(|whole| whole.score).or(sum);
        if was_open && result.score.is_some() {
            result.status = Status::Graded;
            result.reason = None;
        }
    }
}
