//! What goes wrong with the grader or its machine is an error, never a score.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use assert_cmd::Command;
use assert_cmd::assert::OutputAssertExt;
use predicates::str::{contains, is_empty};
use rustix::process::{Pid, Signal, kill_process};

use crate::confinement::processes_started_in;
use crate::greeter;
use crate::support::{Graded, PLAYGRADE, Project};

fn assert_is_error(graded: &Graded, cause: &str) {
    assert_eq!((graded.status(), graded.code), ("error", 2), "{graded}");
    assert!(
        graded.json["score"].is_null() && graded.json["reason"].as_str().unwrap().contains(cause),
        "{graded}"
    );
}

fn check_honest(command: std::process::Command) -> Command {
    let mut command = Command::from_std(command);
    command
        .args(["check", "greeter", "--format", "json"])
        .arg(greeter::honest());
    command
}

fn eventually<T>(mut condition: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = condition() {
            return found;
        }
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Starts a check of `source`, with the project's `tmp` for its work.
fn start_check(project: &Project, source: &str) -> Child {
    fs::create_dir_all(project.path("tmp")).unwrap();
    let mut command = project.command(PLAYGRADE);
    command
        .args(["check", "greeter", "--format", "json"])
        .arg(project.write("submission.c", source));
    command
        .env("TMPDIR", project.path("tmp"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// Kills the process of this name that works in the project's `tmp`, and reads the result.
fn kill_from_outside(project: &Project, name: &str, check: Child) -> Graded {
    let tmp = project.path("tmp").canonicalize().unwrap();
    let victim = eventually(|| {
        let mut processes = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path());
        let found = processes.find(|process| {
            process
                .join("cwd")
                .read_link()
                .is_ok_and(|folder| folder.starts_with(&tmp))
                && fs::read_to_string(process.join("comm")).is_ok_and(|comm| comm.starts_with(name))
        })?;
        Pid::from_raw(found.file_name()?.to_str()?.parse().ok()?)
    });
    kill_process(victim, Signal::KILL).unwrap();
    let output = check.wait_with_output().unwrap();
    Graded {
        json: serde_json::from_slice(&output.stdout).unwrap(),
        code: output.status.code().unwrap(),
    }
}

#[test]
fn a_missing_compiler_comes_with_how_to_install_one() {
    let project = greeter::project("");
    assert_is_error(
        &Graded::by(check_honest(project.command(PLAYGRADE)).env("PATH", project.path("nothing"))),
        "apt install gcc",
    );
}

#[test]
fn a_compiler_killed_from_outside() {
    let project = greeter::project("");
    let slow_to_compile =
        "#define A(x) x x x x x x x x x x\nvolatile int v;\nint main(void) { A(A(A(A(A(v++;))))) }";
    let check = start_check(&project, slow_to_compile);
    assert_is_error(
        &kill_from_outside(&project, "cc1", check),
        "compiler was killed",
    );
}

#[test]
fn a_program_killed_from_outside() {
    let project = greeter::project("limits.wall-seconds = 100");
    let check = start_check(&project, &greeter::after("pause();"));
    assert_is_error(
        &kill_from_outside(&project, "program", check),
        "killed from outside",
    );
}

#[test]
fn a_compiler_that_finds_the_disk_full() {
    let project = greeter::project("");
    let compiler = project.write(
        "bin/gcc",
        "#!/bin/sh\necho 'fatal error: error writing to ccX.s: No space left on device'\nexit 1\n",
    );
    fs::set_permissions(compiler, PermissionsExt::from_mode(0o755)).unwrap();
    assert_is_error(
        &Graded::by(check_honest(project.command(PLAYGRADE)).env("PATH", project.path("bin"))),
        "is full",
    );
}

#[test]
fn a_compiler_that_builds_nothing() {
    let project = greeter::project("");
    project.write(
        "grading.toml",
        project
            .read("grading.toml")
            .replace("reference =", "build.flags = ['-std=c99999']\nreference ="),
    );
    assert_is_error(
        &project.check("greeter", greeter::honest()),
        "build tools do not work",
    );
}

#[test]
fn a_disk_too_full_to_begin() {
    let project = greeter::project("");
    let calls = [
        libc::SYS_mkdirat,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_mkdir,
    ];
    let mut check = check_honest(greeter::refusing(&project, &calls, libc::ENOSPC, PLAYGRADE));
    check
        .assert()
        .code(2)
        .stdout(is_empty())
        .stderr(contains("No space left"));
}

#[test]
fn a_kernel_that_cannot_confine_stops_grading_unless_told_to_go_on() {
    let project = greeter::project("");
    for (call, cause) in [
        (libc::SYS_landlock_create_ruleset, "Landlock"),
        (libc::SYS_seccomp, "seccomp"),
    ] {
        let playgrade = || greeter::refusing(&project, &[call], libc::ENOSYS, PLAYGRADE);
        check_honest(playgrade())
            .assert()
            .code(2)
            .stdout(is_empty())
            .stderr(contains(cause))
            .stderr(contains("--no-sandbox"));
        check_honest(playgrade())
            .arg("--no-sandbox")
            .assert()
            .success();
        playgrade()
            .arg("doctor")
            .assert()
            .code(1)
            .stdout(contains("MISSING  confinement"))
            .stdout(contains(cause));
    }
    project
        .playgrade()
        .arg("doctor")
        .assert()
        .success()
        .stdout(contains("Landlock version"));
}

#[test]
fn no_process_or_file_outlives_an_interrupted_grader() {
    let project = greeter::project("limits.wall-seconds = 100");
    let daemon =
        greeter::after("signal(SIGHUP, SIG_IGN); if (!fork()) setsid(); for (;;) pause();");
    for signal in [Signal::INT, Signal::KILL] {
        let mut check = start_check(&project, &daemon);
        eventually(|| (processes_started_in(&project) == 2).then_some(()));
        kill_process(Pid::from_child(&check), signal).unwrap();
        check.wait().unwrap();
        let is_clean = || {
            processes_started_in(&project) == 0
                && fs::read_dir(project.path("tmp")).unwrap().count() == 0
        };
        eventually(|| is_clean().then_some(()));
    }
}
