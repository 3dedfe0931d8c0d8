//! `playgrade record`: plays the reference, and saves a transcript that counts in the grade.

use std::fs;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context as _, bail, ensure};

use super::reference::{OTHER_LUCKS, RESTS_ON_CHANCE, Reference, failure};
use super::replay::play;
use super::{Context, print};
use crate::assignment::{Assignment, is_plain_name};
use crate::dialogue::{END_OF_INPUT, Program, Stop, Turn};
use crate::files::replace;
use crate::transcript::{INPUT_EXTENSION, SNAPSHOT_EXTENSION, snapshot};

/// What a criterion is worth when one has to be added for the transcript.
const NEW_CRITERION_POINTS: u32 = 10;

const HELP: &str = "\
Recording ends when the program does, or at Ctrl-D. To give the program itself an end of input,
type ^D (two characters) on a line of its own.

Examples:
  playgrade record lab7 first-game
  printf '50\\n25\\n' | playgrade record lab7 two-guesses";

/// Play the reference, and save the dialogue as a test
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A name in grading.toml
    assignment: String,
    /// A name for the transcript
    transcript: String,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let name = args
        .transcript
        .strip_suffix(".txt")
        .unwrap_or(&args.transcript);
    ensure!(
        is_plain_name(&name.replace(['.', ' '], "-")) && !name.starts_with('.'),
        "`{name}` cannot name a transcript; use letters, digits, `-` and `_`, and give its input with `< FILE`"
    );
    let assignment =
        Assignment::without_transcripts(context.config_with(&args.assignment)?, &args.assignment)?;
    ensure!(
        assignment.config.path().is_some(),
        "`{0}` is built in; `playgrade init {0}` writes it out here, to be edited",
        assignment.name
    );
    let grader = context.grader(assignment, &[])?;
    let assignment = grader.assignment();
    let reference = Reference::of(assignment)?.build(&grader)?;

    if io::stdin().is_terminal() {
        eprintln!("Recording `{name}`. Ctrl-D saves it, and Ctrl-C throws it away.");
    }
    let turns = with_end_of_input_if_needed(
        &reference.program,
        play(&reference.program, Vec::new(), true)?,
    )?;
    if let Some(failure) = failure(&turns) {
        bail!("nothing was saved: the reference {failure}");
    }
    save(assignment, name, &turns).with_context(|| {
        format!(
            "cannot write to {}",
            assignment.transcript_folder().display()
        )
    })?;
    let criteria = count_in_the_grade(assignment, name)?;
    let path = assignment.transcript_path(name, INPUT_EXTENSION);
    print(&format!(
        "Saved {} and its snapshot. It counts for: {criteria}.\nNext: playgrade check {} PATH\n",
        path.display(),
        assignment.name
    ))?;
    for luck in OTHER_LUCKS {
        if reference.program.with_luck(luck).replay(&typed(&turns))? != turns {
            eprintln!("warning: {RESTS_ON_CHANCE}; `playgrade verify` tells when that is done");
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A program that answers only once its input ends would otherwise be tested on nothing.
fn with_end_of_input_if_needed(program: &Program, turns: Vec<Turn>) -> anyhow::Result<Vec<Turn>> {
    if turns.len() < 2
        || !turns[1..]
            .iter()
            .all(|turn| turn.output.is_empty() && turn.stop == Stop::Waiting)
    {
        return Ok(turns);
    }
    let longer = program.replay(&[typed(&turns), vec![END_OF_INPUT.to_owned()]].concat())?;
    if !matches!(longer.last(), Some(Turn { stop: Stop::Exited(_), output, .. }) if !output.is_empty())
    {
        return Ok(turns);
    }
    print("The reference answers only at the end of its input, so the transcript ends with ^D.\n")?;
    Ok(longer)
}

fn typed(turns: &[Turn]) -> Vec<String> {
    turns.iter().filter_map(|turn| turn.typed.clone()).collect()
}

fn save(assignment: &Assignment, name: &str, turns: &[Turn]) -> io::Result<()> {
    fs::create_dir_all(assignment.transcript_folder())?;
    let input: String = typed(turns)
        .iter()
        .map(|line| format!("{line}\n"))
        .collect();
    let path = assignment.transcript_path(name, INPUT_EXTENSION);
    if fs::read(&path).is_ok_and(|earlier| earlier != input.as_bytes()) {
        let backups = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
        let backup = backups
            .into_iter()
            .find(|backup| !backup.exists())
            .expect("some number is free");
        fs::copy(&path, &backup)?;
        print(&format!(
            "The earlier input is kept as {}.\n",
            backup.display()
        ))?;
    }
    replace(&path, input.as_bytes())?;
    replace(
        &assignment.transcript_path(name, SNAPSHOT_EXTENSION),
        snapshot::render_file(turns).as_bytes(),
    )
}

/// The criteria that the transcript counts for. One is added if there is none.
fn count_in_the_grade(assignment: &Assignment, name: &str) -> anyhow::Result<String> {
    let criteria = assignment
        .rubric
        .criteria
        .iter()
        .filter(|criterion| assignment.counts_for(criterion, name));
    let ids: Vec<&str> = criteria.map(|criterion| criterion.id()).collect();
    let Some(path) = assignment.config.path().filter(|_| ids.is_empty()) else {
        return Ok(ids.join(", "));
    };
    let id = if assignment.criterion(name).is_some() {
        format!("{name}-transcript")
    } else {
        name.to_owned()
    };
    let text = format!(
        "{}\n\n[[assignment.{}.criteria]]\nid = \"{id}\"\npoints = {NEW_CRITERION_POINTS}\ntranscripts = [\"{name}\"]\n",
        assignment.config.text().trim_end(),
        assignment.name,
    );
    let still_valid = crate::assignment::Config::with_text(path, text.clone()).names();
    still_valid
        .with_context(|| format!("no criterion counts `{name}`; add it to one's `transcripts`"))?;
    replace(path, text.as_bytes())?;
    Ok(format!(
        "{id}, a new criterion of {NEW_CRITERION_POINTS} points in {}",
        path.display()
    ))
}
