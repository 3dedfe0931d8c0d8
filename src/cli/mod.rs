//! The command line of `playgrade`: one file for each subcommand.

mod check;
mod context;
mod doctor;
mod grade;
mod gradescope;
mod init;
mod record;
mod reference;
mod replay;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

pub use context::Context;

/// The submission falls short, or the rubric does.
const FALLS_SHORT: u8 = 1;
/// Usage, configuration or a fault of ours.
const CANNOT_GRADE: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  playgrade check coinswap coinswap.cpp       See your marks before you hand in
  playgrade grade hex download.zip --worksheet Grades.csv --out graded
  playgrade init lab7 --reference lab7.cpp    Start a grader for your own assignment
  playgrade record lab7 first-game            Play the reference to make a test";

/// Grade interactive console programs
#[derive(Parser)]
#[command(name = "playgrade", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Grade(grade::Args),
    Replay(replay::Args),
    Init(init::Args),
    Record(record::Args),
    Verify(verify::Args),
    Gradescope(gradescope::Args),
    /// Say what this machine offers the grader, and what is missing
    Doctor,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  playgrade completions bash > ~/.local/share/bash-completion/completions/playgrade"
    )]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

pub fn main() -> ExitCode {
    let Cli { command, context } = Cli::parse();
    let outcome = match command {
        Command::Check(args) => check::run(args, &context),
        Command::Grade(args) => grade::run(args, &context),
        Command::Gradescope(args) => gradescope::run(args, &context),
        Command::Replay(args) => replay::run(args, &context),
        Command::Init(args) => init::run(args, &context),
        Command::Record(args) => record::run(args, &context),
        Command::Verify(args) => verify::run(args, &context),
        Command::Doctor => doctor::run(),
        Command::Completions { shell } => completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(CANNOT_GRADE)
    })
}

fn completions(shell: Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "playgrade", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}

/// Writes to stdout. A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
