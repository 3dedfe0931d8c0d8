//! `playgrade init`: starts or extends a `grading.toml`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, bail, ensure};

use super::reference::Reference;
use super::{Context, print};
use crate::assignment::{Assignment, Config, FORMAT, is_plain_name};
use crate::files::{replace, write_within};

const TEMPLATE: &str = include_str!("init.toml");

const HELP: &str = "\
C, C++ and Python need no more than the reference. For another language, give both commands.

Examples:
  playgrade init lab7 --reference solution.cpp
  playgrade init lab8 --reference Main.java --build 'javac *.java' --run 'java -Xmx256m Main'
  playgrade init hex        Write out the built-in rubric, to edit";

/// Start a grader for your own assignment, or write out a built-in one
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A name for the assignment
    assignment: String,
    /// Your solution: a source file, a folder, an archive or an executable
    #[arg(long, value_name = "PATH")]
    reference: Option<PathBuf>,
    /// The shell command that builds a submission
    #[arg(long, value_name = "COMMAND", requires_all = ["run", "reference"])]
    build: Option<String>,
    /// The shell command that runs it
    #[arg(long, value_name = "COMMAND", requires = "reference")]
    run: Option<String>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let name = &args.assignment;
    ensure!(
        is_plain_name(name),
        "`{name}` cannot name an assignment; use letters, digits, `-` and `_`"
    );
    let path = context.config_path();
    let existing = match path.exists() {
        true => Config::open(path)?,
        false => Config::with_text(
            path,
            format!(
                "# Assignments for playgrade. Paths start from this file's folder.\nformat = {FORMAT}\n"
            ),
        ),
    };
    ensure!(
        !existing.names()?.contains(name),
        "{} already has an assignment `{name}`; edit it there, or choose another name",
        path.display()
    );
    let extended = |section: &str| {
        Config::with_text(path, format!("{}\n\n{section}", existing.text().trim_end()))
    };

    let (config, next) = match &args.reference {
        Some(reference) => {
            let config = extended(&own_section(&args, reference, &existing)?);
            let grader =
                context.grader(Assignment::without_transcripts(config.clone(), name)?, &[])?;
            Reference::of(grader.assignment())?.build(&grader).context("nothing was written (a language other than C, C++ or Python needs `--build` and `--run`)")?;
            fs::create_dir_all(grader.assignment().transcript_folder())?;
            (config, format!("playgrade record {name} first"))
        }
        None => (
            extended(&write_out_built_in(name, &existing)?),
            format!("playgrade verify {name}"),
        ),
    };
    replace(path, config.text().as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))?;
    print(&format!(
        "Added `{name}` to {}.\nNext: {next}\n",
        path.display()
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn own_section(args: &Args, reference: &Path, config: &Config) -> anyhow::Result<String> {
    let reference = reference
        .canonicalize()
        .with_context(|| format!("cannot find the reference, {}", reference.display()))?;
    let home = config
        .resolve(".")
        .canonicalize()
        .context("cannot find the folder for grading.toml")?;
    ensure!(
        !home.starts_with(&reference),
        "the reference folder holds grading.toml itself; name the source file, or put the solution in a folder of its own"
    );
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let commands = [("command", &args.build), ("run", &args.run)].into_iter();
    let commands: String = commands
        .filter_map(|(key, command)| Some(format!("build.{key} = {}\n", quoted(command.as_ref()?))))
        .collect();
    let reference = reference
        .strip_prefix(&home)
        .unwrap_or(&reference)
        .to_string_lossy();
    Ok(TEMPLATE.replace("NAME", &args.assignment).replace(
        "\"REFERENCE\"\n",
        &format!("{}\n{commands}", quoted(&reference)),
    ))
}

/// Writes the transcripts, and returns the assignment's part of the built-in file.
fn write_out_built_in(name: &str, config: &Config) -> anyhow::Result<String> {
    let built_in = Config::built_in();
    let heading = |name: &str| built_in.text().find(&format!("[assignment.{name}]"));
    let Some(start) = heading(name) else {
        bail!(
            "`{name}` is not built in, so it needs your solution: playgrade init {name} --reference PATH"
        );
    };
    let end = built_in
        .names()?
        .iter()
        .filter_map(|other| heading(other))
        .filter(|&at| at > start)
        .min();

    let files = Assignment::load(built_in.clone(), name)?.stored_files()?;
    if let Some((path, _)) = files
        .iter()
        .find(|(path, bytes)| fs::read(config.resolve(path)).is_ok_and(|there| there != *bytes))
    {
        bail!(
            "{} is already there with other contents, so nothing was written",
            config.resolve(path).display()
        );
    }
    for (path, bytes) in files {
        write_within(&config.resolve("."), &path, &bytes)?;
    }
    Ok(built_in.text()[start..end.unwrap_or(built_in.text().len())]
        .trim_end()
        .to_owned()
        + "\n")
}
