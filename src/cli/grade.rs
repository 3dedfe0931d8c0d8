//! `playgrade grade`: a whole class. All that the instructor gave is checked before any code runs.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, ensure};

use super::{Context, print};
use crate::assignment::{Assignment, Config, FILE_NAME};
use crate::class::{OutFolder, Overrides, Run, check_inputs};
use crate::intake::Class;
use crate::judge::Outcome;
use crate::lms::{Join, Worksheet, WorksheetError};
use crate::score::score;

const HELP: &str = "\
Exits with 0 once every submission has a result, whatever the scores, and 2 if it could not grade.
To change a mark, fill in DIR/overrides.csv and run it again.

Examples:
  playgrade grade coinswap submissions/ --out graded
  playgrade grade hex download.zip --worksheet Grades.csv --out graded";

/// Grade a whole class, and write grades and feedback that are ready to upload
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// `coinswap`, `hex`, or a name in grading.toml
    assignment: String,
    /// A folder with one entry for each student, or a Moodle or Canvas download
    class: PathBuf,
    /// The folder for the results
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Your Moodle grading worksheet or Canvas gradebook; a filled copy is written to DIR
    #[arg(long, value_name = "CSV")]
    worksheet: Option<PathBuf>,
    /// The Canvas gradebook's column to fill, by title or id [default: the one named like the assignment]
    #[arg(long, value_name = "TITLE", requires = "worksheet")]
    column: Option<String>,
    /// How many submissions to grade at once [default: one more than there are cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let assignment = instructors_assignment(&args, context)?;
    let blank = score(
        &assignment,
        "",
        "",
        Outcome::NeedsReview(String::new()).into(),
    );
    let mut own = vec![args.out.clone()];
    own.extend(args.worksheet.clone());
    if let Some(config) = assignment.config.path() {
        own.extend([config.into(), assignment.config.resolve("transcripts")]);
    }
    let own: Vec<&Path> = own.iter().map(PathBuf::as_path).collect();
    check_inputs(&args.out, &args.class, args.worksheet.as_deref())?;
    let class = Class::open(&args.class, &own)
        .context("the class must be a folder, or the zip that Moodle or Canvas gave you")?;
    ensure!(
        !class.entries.is_empty(),
        "{} holds no submissions",
        args.class.display()
    );
    let worksheet = args.worksheet.as_ref().map(|path| {
        read_worksheet(path, &assignment, args.column.as_deref(), &class)
            .with_context(|| format!("cannot use {}", path.display()))
    });
    let worksheet = worksheet.transpose()?;
    let overrides_file = args.out.join(Overrides::FILE);
    let overrides = Overrides::read(&overrides_file, &blank)
        .with_context(|| format!("cannot use {}", overrides_file.display()))?;

    // An entry may be a link to a folder elsewhere, which is as private as the class.
    let links = class
        .entries
        .iter()
        .filter_map(|e| e.path().filter(|p| p.is_symlink()));
    let private: Vec<&Path> = own.into_iter().chain([&*args.class]).chain(links).collect();
    let run = Run {
        grader: &context.grader(assignment, &private)?,
        blank: &blank,
        class: &class,
        worksheet: worksheet.as_ref(),
        overrides: &overrides,
        out: &OutFolder::open(&args.out)?,
    };
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    // The spare one fills the moments in which another waits for the kernel.
    let summary = run.grade(args.jobs.unwrap_or(cores.saturating_add(1)))?;
    print(&summary.to_string())?;
    Ok(ExitCode::SUCCESS)
}

/// A `grading.toml` inside a submission is never used, even if that is the current folder.
fn instructors_assignment(args: &Args, context: &Context) -> anyhow::Result<Assignment> {
    let config = context.config_path();
    let is_a_students = || -> Option<bool> {
        let folder = std::path::absolute(config)
            .ok()?
            .parent()?
            .canonicalize()
            .ok()?;
        Some(
            config.exists()
                && folder
                    .parent()?
                    .starts_with(args.class.canonicalize().ok()?),
        )
    };
    if is_a_students() != Some(true) {
        return context.assignment(&args.assignment);
    }
    let unused = format!(
        "{} lies inside a submission, so it is not used",
        config.display()
    );
    ensure!(config == FILE_NAME, "{unused}; move it out of the class");
    let built_in =
        Assignment::load(Config::built_in(), &args.assignment).context(unused.clone())?;
    eprintln!("note: {unused}");
    Ok(built_in)
}

fn read_worksheet(
    path: &Path,
    assignment: &Assignment,
    column: Option<&str>,
    class: &Class,
) -> Result<(Worksheet, Join), WorksheetError> {
    let worksheet = Worksheet::read(path, &[&assignment.name, &assignment.title], column)?;
    let join = Join::new(&worksheet, class)?;
    Ok((worksheet, join))
}
