//! A tiny assignment, `greeter`, for tests that are not about either game.

use std::path::PathBuf;

use assert_cmd::Command;

use crate::support::{Graded, Project, example};

const SOURCE: &str = include_str!("../submissions/greeter/greeter.c");

#[rustfmt::skip]
const HEADERS: &[&str] = &[
    "arpa/inet.h", "dirent.h", "fcntl.h", "poll.h", "pthread.h", "sched.h", "signal.h", "stdlib.h", "sys/epoll.h",
    "sys/ioctl.h", "sys/mman.h", "sys/ptrace.h", "sys/resource.h", "sys/select.h", "sys/shm.h",
    "sys/socket.h", "sys/stat.h", "sys/syscall.h", "sys/un.h", "sys/wait.h", "termios.h", "time.h",
    "unistd.h", "utime.h",
];

/// A project with the assignment and one transcript. `settings` go under `[assignment.greeter]`.
pub fn project(settings: &str) -> Project {
    let project = Project::new();
    project.write("reference.c", SOURCE);
    let criterion = "[[assignment.greeter.criteria]]\nid = 'output'\npoints = 10";
    project.write(
        "grading.toml",
        format!("[assignment.greeter]\nreference = 'reference.c'\n{settings}\n{criterion}\n"),
    );
    record(&project, "short", "Ann\nbye\n");
    project
}

pub fn record(project: &Project, name: &str, input: impl Into<Vec<u8>>) {
    project
        .playgrade()
        .args(["record", "greeter", name])
        .write_stdin(input)
        .assert()
        .success();
}

pub fn honest() -> PathBuf {
    example("greeter/greeter.c")
}

/// The honest program with one piece of its text replaced.
pub fn changed(from: &str, to: &str) -> String {
    assert!(SOURCE.contains(from), "{from}");
    SOURCE.replace(from, to)
}

/// A C program that runs `statements` and then plays honestly. Text before a `@` goes outside `main`.
pub fn after(statements: &str) -> String {
    let (outside, inside) = statements.split_once('@').unwrap_or(("", statements));
    let includes: String = HEADERS
        .iter()
        .map(|header| format!("#include <{header}>\n"))
        .collect();
    format!(
        "#define _GNU_SOURCE\n#define NO_MAIN\n{includes}{SOURCE}\n{outside}\nint main(void) {{\n{inside}\nreturn greet();\n}}\n"
    )
}

pub fn check(project: &Project, source: &str) -> Graded {
    project.check("greeter", project.write("submission.c", source))
}

pub fn summary(graded: &Graded) -> &str {
    graded.criterion("output")["findings"][0]["summary"]
        .as_str()
        .unwrap_or_else(|| panic!("{graded}"))
}

/// `program`, on a kernel that fails `calls` with `errno`.
pub fn refusing(
    project: &Project,
    calls: &[libc::c_long],
    errno: i32,
    program: impl AsRef<std::ffi::OsStr>,
) -> std::process::Command {
    let launcher = project.path("refusing");
    if !launcher.exists() {
        let source = project.write("refusing.c", include_str!("refusing.c"));
        Command::new("gcc")
            .arg(source)
            .arg("-o")
            .arg(&launcher)
            .assert()
            .success();
    }
    let calls: Vec<String> = calls.iter().map(ToString::to_string).collect();
    let mut command = project.command(launcher);
    command
        .args([calls.join(","), errno.to_string()])
        .arg(program);
    command
}
