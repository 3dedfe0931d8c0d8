//! A throwaway course with one tiny assignment: read a number, and print it doubled.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;

use crate::support::{PLAYGRADE, Project};

const RUBRIC: &str = r#"
[assignment.double]
title = "Doubling"
criteria = [
    { id = "positive", title = "Positive <numbers>", points = 60, transcripts = ["positive"], hint = "Add it to itself." },
    { id = "negative", title = "Negative numbers", points = 40, transcripts = ["negative"], hidden = true },
    { id = "large", title = "Large numbers", points = 10, transcripts = ["large"], extra-credit = true },
]
"#;

/// The input of the hidden criterion.
pub const SECRET: &str = "7391";

macro_rules! program {
    ($answer:literal) => {
        concat!(
            "#include <stdio.h>\nint main(void) { long n; printf(\"Number: \"); scanf(\"%ld\", &n); ",
            $answer,
            " return 0; }\n"
        )
    };
}

/// 110 of 100.
pub const PERFECT: &str = program!(r#"printf("Twice: %ld\n", 2 * n);"#);
/// 70 of 100: it fails the hidden criterion.
pub const UNSIGNED: &str = program!(r#"printf("Twice: %ld\n", n < 0 ? -2 * n : 2 * n);"#);
/// 0 of 100, with output that attacks every kind of report.
pub const HOSTILE: &str =
    program!(r#"printf("</pre><script>document.title=1</script>]]>\x1b]0;x\a\xe0\x01\n");"#);
pub const BROKEN: &str = "int main(void) { return missing; }\n";

pub type Files<'a> = [(&'a str, &'a [u8])];

pub struct Course(Project);

impl Course {
    pub fn new() -> Self {
        let course = Self(Project::new());
        course.write("grading.toml", RUBRIC);
        for (name, number) in [("positive", 21), ("negative", -7391), ("large", 1i64 << 40)] {
            course.transcript(name, number, 2 * number);
        }
        course
    }

    pub fn transcript(&self, name: &str, typed: i64, answer: i64) {
        let body = format!("⟦start⟧\nNumber: «{typed}»\nTwice: {answer}\n⟦exit 0⟧");
        let path = format!("transcripts/double/{name}");
        self.write(&format!("{path}.txt"), format!("{typed}\n"));
        self.write(
            &format!("{path}.snap"),
            format!("---\nsource: test\n---\n{body}\n"),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.0.write(name, bytes);
        self
    }

    pub fn read(&self, name: &str) -> String {
        self.0.read(name)
    }

    /// `arguments` has spaces between.
    pub fn playgrade(&self, arguments: &str) -> Command {
        let mut command = self.0.command(PLAYGRADE);
        command.args(arguments.split(' '));
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.playgrade(arguments).assert()
    }

    /// Grades into `out`, and gives the summary.
    pub fn grade(&self, arguments: &str) -> String {
        stdout(
            self.run(&format!("grade double --out out {arguments}"))
                .success(),
        )
    }

    /// Expects `grade` to refuse, and to say `cause`.
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let refusal = self.run(&format!("grade double {arguments}")).code(2);
        refusal.stderr(predicates::str::contains(cause));
    }

    pub fn shell(&self, script: &str) {
        self.0
            .command("sh")
            .args(["-ec", script])
            .assert()
            .success();
    }

    pub fn results(&self) -> Vec<Value> {
        let results: Value = serde_json::from_str(&self.read("out/results.json")).unwrap();
        assert_eq!(results["format"], 1);
        results["submissions"].as_array().unwrap().clone()
    }

    pub fn result(&self, id: &str) -> Value {
        let found = self.results().into_iter().find(|result| result["id"] == id);
        found.unwrap_or_else(|| panic!("no result for {id}"))
    }

    /// `id=score` for each result, with the status in place of a missing score.
    pub fn scores(&self) -> String {
        let score = |result: &Value| {
            let text = |key: &str| result[key].as_str().unwrap().to_owned();
            let score = result["score"].as_number().map(ToString::to_string);
            format!("{}={}", text("id"), score.unwrap_or_else(|| text("status")))
        };
        self.results()
            .iter()
            .map(score)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// One column of a CSV file in `out`, with `|` between the cells.
    pub fn column(&self, file: &str, header: &str) -> String {
        let text = self.read(&format!("out/{file}"));
        let separator = if text.lines().next().unwrap().contains(';') {
            b';'
        } else {
            b','
        };
        let mut csv = (csv::ReaderBuilder::new().delimiter(separator)).from_reader(text.as_bytes());
        let column = csv
            .headers()
            .unwrap()
            .iter()
            .position(|cell| cell == header);
        let cells = csv
            .records()
            .map(|row| row.unwrap()[column.unwrap()].to_owned());
        cells.collect::<Vec<_>>().join("|")
    }

    /// The names and pages in the feedback zip.
    pub fn feedback(&self) -> (Vec<String>, Vec<String>) {
        let file = fs::File::open(self.path("out/feedback.zip")).unwrap();
        let mut zip = zip::ZipArchive::new(file).unwrap();
        let count = zip.len();
        let page = |index| {
            let (mut entry, mut page) = (zip.by_index(index).unwrap(), String::new());
            entry.read_to_string(&mut page).unwrap();
            (entry.name().unwrap().into_owned(), page)
        };
        (0..count).map(page).unzip()
    }
}

pub fn stdout(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn text_zip(files: &[(&str, &str)]) -> Vec<u8> {
    let files: Vec<_> = files
        .iter()
        .map(|&(name, text)| (name, text.as_bytes()))
        .collect();
    zip(&files)
}

pub const MOODLE_HEADER: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Group,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";

/// A Moodle worksheet out of 50. Each student is a number, a name and a group.
pub fn worksheet(students: &[(u32, &str, &str)]) -> String {
    let row = |(number, name, group): &(u32, &str, &str)| {
        format!(
            "\"Participant {number}\",\"{name}\",s{number}@example.org,\"Submitted for grading\",\"{group}\",,50.00,Yes,\"Monday, 5 October 2026, 3:04 PM\",-,\n"
        )
    };
    MOODLE_HEADER.to_owned() + &students.iter().map(row).collect::<String>()
}
