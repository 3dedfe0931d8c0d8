//! `playgrade replay`: runs a submission as the grader does, and shows the dialogue.

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context as _;

use super::{Context, FALLS_SHORT, print};
use crate::assignment::Assignment;
use crate::build::{BuildError, Origin};
use crate::dialogue::screen::{printable, visible};
use crate::dialogue::{Program, Turn};
use crate::intake::read_submission;
use crate::transcript::{decode_text, input_lines};

const HELP: &str = "\
The program gets the same clock, random numbers and addresses as when it is graded.

Examples:
  playgrade replay coinswap coinswap.cpp '2 3' '3 2'
  playgrade replay hex homework1 --interactive";

/// Run a submission as the grader does, to see a reported fault again
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// `coinswap`, `hex`, or a name in grading.toml
    assignment: String,
    /// A source file, a folder, an archive or an executable
    path: PathBuf,
    /// The lines to type
    lines: Vec<String>,
    /// Go on with lines from the keyboard or standard input
    #[arg(long, short)]
    interactive: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let assignment = Assignment::load(context.config_with(&args.assignment)?, &args.assignment)?;
    let grader = context.grader(assignment, &[&args.path])?;
    let candidate = match grader.program(&read_submission(&args.path)?, Origin::User(&[])) {
        Err(BuildError::Failed(log)) => {
            print(&format!("The submission does not build.\n{log}"))?;
            return Ok(FALLS_SHORT.into());
        }
        built => built?,
    };
    play(&candidate.program, args.lines, args.interactive)?;
    Ok(ExitCode::SUCCESS)
}

/// Types `lines` and then, if `interactive`, standard input. Shows the dialogue as it goes.
pub fn play(
    program: &Program,
    mut lines: Vec<String>,
    interactive: bool,
) -> anyhow::Result<Vec<Turn>> {
    let at_keyboard = interactive && io::stdin().is_terminal();
    if interactive && !at_keyboard {
        let mut piped = Vec::new();
        io::stdin().read_to_end(&mut piped)?;
        lines.extend(input_lines(
            &decode_text(&piped).context("the input is neither UTF-8 nor UTF-16 text")?,
        ));
    }
    let show = |turn: &Turn| print(&printable(&visible(&turn.output)));
    let mut dialogue = program.start()?;
    show(dialogue.last())?;
    let mut lines = lines.into_iter();
    while dialogue.is_waiting() {
        let line = match lines.next() {
            Some(line) => {
                print(&format!("{}\n", printable(line.as_bytes())))?;
                line
            }
            None if !at_keyboard => break,
            None => match io::stdin().lines().next() {
                Some(line) => line?,
                None => break,
            },
        };
        show(dialogue.send(&line)?)?;
    }
    let break_line = if dialogue.last().output.ends_with(b"\n") {
        ""
    } else {
        "\n"
    };
    print(&format!(
        "{break_line}[The program {}.]\n",
        dialogue.last().stop.describe()
    ))?;
    Ok(dialogue.into_turns())
}
