//! `playgrade check`: one submission's marks and feedback.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{CANNOT_GRADE, Context, FALLS_SHORT, print};
use crate::build::Origin;
use crate::grader::Grader;
use crate::intake::{IntakeError, read_submission, submission_id};
use crate::judge::Outcome;
use crate::report;
use crate::score::{Status, SubmissionResult, score};

const HELP: &str = "\
Exits with 0 if every criterion but extra credit passed, 1 if the submission falls short or needs
review, and 2 if it could not be graded.

Examples:
  playgrade check coinswap coinswap.cpp
  playgrade check hex homework1.zip --format json";

/// Grade one submission, and explain what is wrong with it
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// `coinswap`, `hex`, or a name in grading.toml
    assignment: String,
    /// A source file, a folder, an archive or an executable
    path: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show the findings of hidden criteria too
    #[arg(long)]
    show_hidden: bool,
    /// Arguments for the program
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let grader = context.grader(context.assignment(&args.assignment)?, &[&args.path])?;
    let mut result = check(&grader, &args.path, &args.arguments)?;
    if !args.show_hidden {
        result = result.for_student();
    }
    print(&match args.format {
        Format::Text => report::text::render(&result),
        Format::Json => serde_json::to_string_pretty(&result)? + "\n",
        Format::Junit => report::junit::render(&result),
        Format::Gradescope => report::gradescope::render(&result),
    })?;
    if let (Status::Error, Some(cause)) = (result.status, &result.reason) {
        eprintln!("error: {cause}");
        return Ok(CANNOT_GRADE.into());
    }
    Ok(if result.is_pass() {
        ExitCode::SUCCESS
    } else {
        FALLS_SHORT.into()
    })
}

pub fn check(
    grader: &Grader,
    path: &Path,
    arguments: &[OsString],
) -> anyhow::Result<SubmissionResult> {
    let judgement = match read_submission(path) {
        Ok(submission) => grader.judge_from(&submission, Origin::User(arguments)),
        Err(IntakeError::Unusable(cause)) => Outcome::NeedsReview(cause.to_string()).into(),
        Err(error) => return Err(error.into()),
    };
    Ok(score(
        grader.assignment(),
        &submission_id(path),
        &path.to_string_lossy(),
        judgement,
    ))
}
