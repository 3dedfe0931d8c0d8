//! A throwaway folder to run `playgrade` in, and a reader for its results.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const PLAYGRADE: &str = env!("CARGO_BIN_EXE_playgrade");

/// A file or folder under `tests/submissions`.
pub fn example(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/submissions")
        .join(path)
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// `playgrade` in this folder. All tests share one cache, for its precompiled headers: set
    /// `XDG_CACHE_HOME` again where a test needs its own.
    pub fn playgrade(&self) -> Command {
        Command::from_std(self.command(PLAYGRADE))
    }

    /// Any program, with the folder and environment of [`Project::playgrade`].
    pub fn command(&self, program: impl AsRef<OsStr>) -> std::process::Command {
        let mut command = std::process::Command::new(program);
        command
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env("NO_COLOR", "1");
        command
    }

    pub fn check(&self, assignment: &str, path: impl AsRef<OsStr>) -> Graded {
        Graded::by(
            self.playgrade()
                .args(["check", assignment, "--format", "json"])
                .arg(path),
        )
    }
}

/// What `check --format json` printed, and its exit status.
#[derive(Debug, PartialEq)]
pub struct Graded {
    pub json: Value,
    pub code: i32,
}

impl Graded {
    pub fn by(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let json = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("no result: {}", String::from_utf8_lossy(&output.stderr)));
        Self {
            json,
            code: output.status.code().unwrap(),
        }
    }

    pub fn status(&self) -> &str {
        self.json["status"].as_str().unwrap()
    }

    pub fn criterion(&self, id: &str) -> &Value {
        self.criteria()
            .find(|criterion| criterion["id"] == id)
            .unwrap()
    }

    /// The ids of the criteria that did not pass, in the rubric's order.
    pub fn failed(&self) -> Vec<&str> {
        let failed = self
            .criteria()
            .filter(|criterion| criterion["passed"] != true);
        failed
            .map(|criterion| criterion["id"].as_str().unwrap())
            .collect()
    }

    fn criteria(&self) -> impl Iterator<Item = &Value> {
        self.json["criteria"].as_array().unwrap().iter()
    }
}

impl std::fmt::Display for Graded {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:#}", self.json)
    }
}
