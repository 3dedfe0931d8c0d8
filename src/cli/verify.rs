//! `playgrade verify`: checks an assignment against its reference and its examples.

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::{bail, ensure};
use similar::TextDiff;

use super::check::check;
use super::reference::{OTHER_LUCKS, RESTS_ON_CHANCE, Reference, failure};
use super::{Context, FALLS_SHORT, print};
use crate::assignment::{Assignment, ConfigError, Example, StoredTranscript};
use crate::dialogue::{Program, Turn};
use crate::files::replace;
use crate::grader::Grader;
use crate::intake::{Content, Submission, SubmittedFile};
use crate::judge;
use crate::report::{self, words};
use crate::score::{Points, Status, SubmissionResult, score};
use crate::transcript::{INPUT_EXTENSION, SNAPSHOT_EXTENSION, snapshot};

/// Programs that deserve nothing, as what they do and a script that does it.
const IDLERS: [(&str, &str); 2] = [
    ("does nothing", "#!/bin/sh\n"),
    (
        "only reads its input",
        "#!/bin/sh\nwhile read -r _; do :; done\n",
    ),
];

const HELP: &str = "\
Exits with 1 if a snapshot is stale or missing, the reference misses full marks, or an example gets
another result than grading.toml expects.

Examples:
  playgrade verify lab7
  playgrade verify lab7 --accept     Take the reference's output as the new snapshots";

/// Check that the snapshots, the rubric and the reference agree
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// `coinswap`, `hex`, or a name in grading.toml
    assignment: String,
    /// Rewrite the stale and missing snapshots. Tolerances stay as they are
    #[arg(long)]
    accept: bool,
}

/// Prints each check's outcome as it comes.
#[derive(Default)]
struct Tally {
    problems: usize,
}

impl Tally {
    fn problem(&mut self, text: &str) -> std::io::Result<()> {
        self.problems += 1;
        print(&format!("FAILED   {}\n", text.trim_end()))
    }

    fn fine(&self, text: &str) -> std::io::Result<()> {
        print(&format!("ok       {text}\n"))
    }

    fn warning(&self, text: &str) -> std::io::Result<()> {
        print(&format!("warning  {text}\n"))
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let name = &args.assignment;
    let config = context.config_with(name)?;
    ensure!(
        !args.accept || config.path().is_some(),
        "`{name}` is built in; `playgrade init {name}` writes it out here, to be edited"
    );
    let recorder = context.grader(Assignment::without_transcripts(config.clone(), name)?, &[])?;
    let reference = Reference::of(recorder.assignment())?;
    let mut tally = Tally::default();
    let built = reference.build(&recorder)?;
    verify_snapshots(
        recorder.assignment(),
        &built.program,
        args.accept,
        &mut tally,
    )?;

    if tally.problems == 0 {
        match Assignment::load(config, name) {
            Ok(assignment) => {
                if rests_on_chance(&built.program, &assignment)? {
                    tally.warning(RESTS_ON_CHANCE)?;
                }
                verify_rubric(&context.grader(assignment, &[])?, &reference, &mut tally)?
            }
            Err(ConfigError::Invalid(problem)) => tally.problem(&problem)?,
            Err(error) => bail!(error),
        }
    } else if !args.accept {
        print(&format!(
            "\nIf the reference is right, run: playgrade verify {name} --accept\n"
        ))?;
    }
    Ok(if tally.problems == 0 {
        ExitCode::SUCCESS
    } else {
        FALLS_SHORT.into()
    })
}

fn verify_snapshots(
    assignment: &Assignment,
    reference: &Program,
    accept: bool,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    let stored = assignment.stored_transcripts()?;
    for StoredTranscript {
        name,
        lines,
        snapshot: file,
    } in &stored
    {
        let path = assignment.transcript_path(name, SNAPSHOT_EXTENSION);
        let Some(lines) = lines else {
            tally.problem(&format!(
                "{} has no input file; restore {name}.{INPUT_EXTENSION}, or delete the snapshot",
                path.display()
            ))?;
            continue;
        };
        let kept = file.as_deref().map(snapshot::parse_file);
        let now = reference.replay(lines)?;
        let change = match &kept {
            Some(Ok(kept)) if *kept == now => continue,
            Some(Ok(kept)) => format!("is stale\n{}", changes(kept, &now)),
            Some(Err(error)) => format!("is damaged: {error}"),
            None => format!("is missing\n{}", snapshot::render(&now)),
        };
        if let Some(failure) = failure(&now) {
            tally.problem(&format!("on `{name}` the reference {failure}"))?;
        } else if accept {
            replace(&path, snapshot::render_file(&now).as_bytes())?;
            print(&format!(
                "accepted {}, which {}\n",
                path.display(),
                change.replacen("is", "was", 1).trim_end()
            ))?;
        } else {
            tally.problem(&format!("{} {change}", path.display()))?;
        }
    }
    if tally.problems == 0 {
        tally.fine(&format!(
            "every snapshot is what the reference prints ({} in all)",
            stored.len()
        ))?;
    }
    Ok(())
}

fn rests_on_chance(reference: &Program, assignment: &Assignment) -> anyhow::Result<bool> {
    for luck in OTHER_LUCKS {
        let rulings = judge::snapshot::judge(&reference.with_luck(luck), assignment)?;
        if !rulings.values().all(judge::Ruling::is_pass) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn changes(kept: &[Turn], now: &[Turn]) -> String {
    let (kept, now) = (snapshot::render(kept) + "\n", snapshot::render(now) + "\n");
    TextDiff::from_lines(&kept, &now)
        .unified_diff()
        .header("snapshot", "reference")
        .to_string()
}

fn verify_rubric(grader: &Grader, reference: &Reference, tally: &mut Tally) -> anyhow::Result<()> {
    let assignment = grader.assignment();
    let result = graded(check(grader, &reference.path, &reference.arguments)?)?;
    // An executable has no source for source rules to judge.
    let is_source_rule = |id: &str| {
        assignment
            .criterion(id)
            .is_some_and(|criterion| criterion.source.is_some())
    };
    let has_reference_source = |criterion: &&crate::score::CriterionResult| {
        criterion.passed.is_some() || !is_source_rule(&criterion.id)
    };
    if result
        .criteria
        .iter()
        .filter(has_reference_source)
        .all(|criterion| criterion.passed == Some(true))
    {
        tally.fine("the reference earns full marks")?;
    } else {
        tally.problem(&format!(
            "the reference does not earn full marks\n{}",
            report::text::render(&result)
        ))?;
    }
    for example in &assignment.rubric.examples {
        verify_example(grader, example, tally)?;
    }
    for (what, script) in IDLERS {
        let file = SubmittedFile {
            path: "idler".into(),
            bytes: script.into(),
        };
        let judgement = grader.judge(&Submission {
            id: String::new(),
            content: Content::Executable(file),
        });
        let earned: Points = graded(score(assignment, "", "", judgement))?
            .criteria
            .iter()
            .filter_map(|criterion| criterion.score)
            .sum();
        if earned > Points::ZERO {
            tally.warning(&format!("a program that {what} would earn {earned} points"))?;
        }
    }
    // A referee's assignment may keep transcripts only to pin its reference.
    if assignment
        .rubric
        .criteria
        .iter()
        .all(|criterion| criterion.referee.is_none())
    {
        for transcript in assignment
            .transcripts
            .iter()
            .filter(|transcript| !assignment.is_graded(&transcript.name))
        {
            tally.warning(&format!(
                "no criterion counts the transcript `{}`",
                transcript.name
            ))?;
        }
    }
    Ok(())
}

fn verify_example(grader: &Grader, example: &Example, tally: &mut Tally) -> anyhow::Result<()> {
    let config = &grader.assignment().config;
    let path = config.resolve(example.path.get_ref());
    if !path.exists() {
        return Ok(tally.problem(
            &config
                .error_at(example.path.span(), "this example does not exist")
                .to_string(),
        )?);
    }
    let result = graded(check(grader, &path, &[])?)?;
    let failed: BTreeSet<&str> = result
        .criteria
        .iter()
        .filter(|criterion| criterion.passed == Some(false))
        .map(|criterion| &*criterion.id)
        .collect();
    let says_nothing =
        example.fails.is_none() && example.score.is_none() && example.status.is_none();
    let is_as_expected = example.status.unwrap_or(Status::Graded) == result.status
        && example
            .score
            .is_none_or(|points| result.score == Some(points))
        && example
            .fails
            .as_ref()
            .is_none_or(|ids| failed == ids.iter().map(|id| id.get_ref().as_str()).collect())
        && (!says_nothing || result.is_pass());
    if is_as_expected {
        return Ok(tally.fine(&format!("{} gets the expected result", path.display()))?);
    }
    let failed = if failed.is_empty() {
        "nothing".to_owned()
    } else {
        Vec::from_iter(failed).join(", ")
    };
    let got = format!(
        "this example got another result: {}, {}, failing {failed}",
        words::status_label(result.status).to_lowercase(),
        words::total(&result)
    );
    Ok(tally.problem(&config.error_at(example.path.span(), &got).to_string())?)
}

/// A fault of ours says nothing about the rubric.
fn graded(result: SubmissionResult) -> anyhow::Result<SubmissionResult> {
    ensure!(
        result.status != Status::Error,
        "{}",
        result.reason.unwrap_or_default()
    );
    Ok(result)
}
