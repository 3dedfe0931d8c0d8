//! The commands in the README and under `docs/` run, and print what the pages show.
//!
//! A `console` block is compared, with `...` for anything. In an `sh` block each command must succeed.

use std::io::Write;
use std::path::Path;
use std::{env, fs};

use assert_cmd::Command;
use regex::Regex;

use crate::support::{PLAYGRADE, Project, example};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn every_page_tells_the_truth() {
    let pages = fs::read_dir(Path::new(CHECKOUT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages.chain([Path::new(CHECKOUT).join("README.md")]);
    let commands_run: usize = pages
        .map(|page| follow(&fs::read_to_string(page).unwrap()))
        .sum();
    assert!(
        commands_run >= 15,
        "only {commands_run} commands were found"
    );
}

/// Runs a page's commands in order, in a folder of their own.
fn follow(page: &str) -> usize {
    let project = folder_with_a_download();
    let mut commands_run = 0;
    for block in Regex::new(r"(?ms)^```(console|sh)\n(.*?)^```")
        .unwrap()
        .captures_iter(page)
    {
        let steps: Vec<(&str, Option<&str>)> = match &block[1] {
            "sh" => block[2].lines().map(|command| (command, None)).collect(),
            _ => (block[2][2..].split("\n$ "))
                .map(|step| {
                    step.split_once('\n')
                        .map_or((step, None), |(command, shown)| (command, Some(shown)))
                })
                .collect(),
        };
        for (command, shown) in steps {
            let command = command.replace("cargo run -q --", "playgrade");
            // Other Cargo commands build, test or measure this package, which CI does itself.
            if !command.contains("cargo ")
                && (command.contains("playgrade ") || command.contains("playgame "))
            {
                run(&project, &command, shown);
                commands_run += 1;
            }
        }
    }
    commands_run
}

fn run(project: &Project, command: &str, shown: Option<&str>) {
    let path = format!(
        "{}:{}",
        Path::new(PLAYGRADE).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let outcome = Command::from_std(project.command("sh"))
        .args(["-c", command])
        .env("PATH", path)
        .write_stdin("")
        .assert();
    let Some(shown) = shown else {
        outcome.success();
        return;
    };
    let trimmed = |text: &str| {
        text.trim_end()
            .lines()
            .map(str::trim_end)
            .collect::<Vec<_>>()
            .join("\n")
    };
    let printed = trimmed(&String::from_utf8_lossy(&outcome.get_output().stdout));
    let pattern = regex::escape(&trimmed(shown)).replace(r"\.\.\.", ".*");
    assert!(
        Regex::new(&format!(r"(?s)\A{pattern}\z"))
            .unwrap()
            .is_match(&printed),
        "{command}\n{printed}"
    );
}

/// The examples, and a Moodle download and worksheet with one Hex submission.
fn folder_with_a_download() -> Project {
    let project = Project::new();
    std::os::unix::fs::symlink(Path::new(CHECKOUT).join("tests"), project.path("tests")).unwrap();
    let mut download = zip::ZipWriter::new(fs::File::create(project.path("download.zip")).unwrap());
    download
        .start_file(
            "Student One_1042_assignsubmission_file/hex.cpp",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    download
        .write_all(&fs::read(example("hex/correct.cpp")).unwrap())
        .unwrap();
    download.finish().unwrap();
    let header = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments";
    project.write(
        "Grades.csv",
        format!("{header}\nParticipant 1042,Student One,Submitted for grading,,100.00,Yes,-,-,\n"),
    );
    project
}
