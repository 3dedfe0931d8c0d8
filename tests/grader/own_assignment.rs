//! `init`, `record` and `verify`, with an assignment that is neither game.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::greeter::{self, changed};
use crate::support::{Graded, Project, example};

fn verify(project: &Project) -> Assert {
    project.playgrade().args(["verify", "greeter"]).assert()
}

fn started_from(reference: &str, options: &[&str]) -> Project {
    let project = Project::new();
    project
        .playgrade()
        .args(["init", "greeter", "--reference"])
        .arg(example(reference))
        .args(options)
        .assert()
        .success();
    greeter::record(&project, "first", "Ann\nbye\n");
    project
}

#[test]
fn three_commands_make_a_grader_for_c_and_python_alike() {
    let project = started_from("greeter/greeter.py", &[]);
    insta::assert_snapshot!(project.read("transcripts/greeter/first.snap"), @r"
    ---
    source: playgrade record
    ---
    ⟦start⟧
    Name: «Ann»
    That has 3 letters.
    Name: «bye»
    Goodbye!
    ⟦exit 0⟧
    ");
    assert_eq!(
        project.check("greeter", greeter::honest()).json["score"],
        100
    );
    assert_eq!(
        project
            .check("greeter", project.write("wrong.py", "input('Name: ')"))
            .json["score"],
        0
    );
    verify(&project).success().stdout(contains("warning").not());
}

#[test]
fn a_reference_that_rests_on_chance_is_pointed_out_until_a_wildcard_covers_it() {
    let project = greeter::project("");
    project.write(
        "reference.c",
        greeter::after(r#"srand(time(0)); printf("Die: %d\n", rand() % 100);"#),
    );
    let record = ["record", "greeter", "short"];
    let recorded = project
        .playgrade()
        .args(record)
        .write_stdin("bye\n")
        .assert();
    recorded.success().stderr(contains("random numbers"));
    verify(&project)
        .success()
        .stdout(contains("random numbers"));
    let covered = "[assignment.greeter.tolerance]\nwildcards = ['[0-9]+']\n";
    project.write("grading.toml", project.read("grading.toml") + covered);
    verify(&project).success().stdout(contains("warning").not());
}

#[test]
fn a_traceback_is_not_recorded() {
    let project = Project::new();
    project.write("halves.py", "print(1 / int(input()))");
    let init = ["init", "halves", "--reference", "halves.py"];
    project.playgrade().args(init).assert().success();
    let recorded = project
        .playgrade()
        .args(["record", "halves", "zero"])
        .write_stdin("0\n")
        .assert();
    recorded.code(2).stderr(contains("uncaught exception"));
}

#[test]
fn java_works_by_a_build_and_a_run_command() {
    let project = started_from(
        "greeter/Main.java",
        &["--build", "javac *.java", "--run", "java -Xmx256m Main"],
    );
    let source = std::fs::read_to_string(example("greeter/Main.java")).unwrap();
    assert_eq!(
        project
            .check("greeter", project.write("right/Main.java", &source))
            .code,
        0
    );
    assert_eq!(
        project
            .check(
                "greeter",
                project.write("wrong/Main.java", source.replace("Goodbye", "Bye"))
            )
            .failed(),
        ["output"]
    );
    assert_eq!(
        project
            .check("greeter", project.write("broken/Main.java", "class {"))
            .status(),
        "build-failed"
    );
}

#[test]
fn a_virtualenv_python_finds_its_packages_and_the_students_modules() {
    let project = greeter::project("");
    Command::from_std(project.command("python3"))
        .args(["-m", "venv", "--without-pip", "venv"])
        .assert()
        .success();
    let version = std::fs::read_dir(project.path("venv/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    std::fs::write(version.join("site-packages/course.py"), "").unwrap();
    project.write(
        "lab/code/game.py",
        std::fs::read(example("greeter/greeter.py")).unwrap(),
    );
    project.write(
        "lab/code/start.py",
        "open('words.txt', 'a')\nimport course, random, time\ntime.sleep(60)\nimport game\n",
    );
    project.write("lab/code/words.txt", "");
    project.write("lab/report.txt", "");
    let path = format!(
        "{}:{}",
        project.path("venv/bin").display(),
        std::env::var("PATH").unwrap()
    );
    let graded = Graded::by(
        project
            .playgrade()
            .args(["check", "greeter", "lab", "--format", "json"])
            .env("PATH", path),
    );
    assert_eq!(graded.code, 0, "{graded}");
}

#[test]
fn init_extends_a_file_and_never_overwrites() {
    let project = started_from("greeter/greeter.c", &[]);
    let before = project.read("grading.toml");
    project
        .playgrade()
        .args(["init", "greeter", "--reference"])
        .arg(greeter::honest())
        .assert()
        .code(2)
        .stderr(contains("already has"));
    project
        .playgrade()
        .args(["init", "broken", "--reference"])
        .arg(project.write("broken.c", "int main("))
        .assert()
        .code(2)
        .stderr(contains("error: expected"));
    project
        .playgrade()
        .args(["init", "unknown"])
        .assert()
        .code(2)
        .stderr(contains("--reference"));
    assert_eq!(project.read("grading.toml"), before);

    for built_in in ["hex", "coinswap"] {
        project
            .playgrade()
            .args(["init", built_in])
            .assert()
            .success();
    }
    assert!(project.read("grading.toml").starts_with(&before));
    project.write(
        "grading.toml",
        project
            .read("grading.toml")
            .replace("points = 40", "points = 1"),
    );
    project
        .playgrade()
        .args(["record", "coinswap", "mine"])
        .write_stdin("2 3\n3 2\n4 2\n")
        .assert()
        .success()
        .stdout(contains("counts for: win"));
    assert_eq!(
        project
            .check("coinswap", example("coinswap/no-extra-credit.cpp"))
            .json["score"],
        22
    );
    project
        .playgrade()
        .args(["verify", "coinswap"])
        .assert()
        .success();
}

#[test]
fn record_keeps_an_earlier_input_and_adds_a_criterion_if_none_would_count() {
    let project = greeter::project("");
    greeter::record(&project, "short", "bye\n");
    assert_eq!(
        project.read("transcripts/greeter/short.txt.1.bak"),
        "Ann\nbye\n"
    );
    project.write(
        "grading.toml",
        project.read("grading.toml") + "transcripts = ['short']\n",
    );
    greeter::record(&project, "extra", "Bo\n");
    assert_eq!(
        greeter::check(&project, &changed("That has", "It has")).failed(),
        ["extra"]
    );
    project
        .playgrade()
        .args(["record", "greeter", "../escape"])
        .assert()
        .code(2)
        .stderr(contains("cannot name"));
}

#[test]
fn a_reference_that_answers_at_the_end_of_input_is_given_one() {
    let project = greeter::project("");
    project.write("reference.c", "#include <stdio.h>\nint main(void) { int n, sum = 0; while (scanf(\"%d\", &n) == 1) sum += n; printf(\"%d\\n\", sum); }");
    greeter::record(&project, "short", "1\n2\n");
    assert!(
        project
            .read("transcripts/greeter/short.snap")
            .ends_with("«^D»\n3\n⟦exit 0⟧\n")
    );
    assert_eq!(
        project
            .check(
                "greeter",
                project.write("sum.py", "import sys\nprint(sum(map(int, sys.stdin)))")
            )
            .code,
        0
    );
}

#[test]
fn verify_shows_a_change_and_accepts_it() {
    let project = greeter::project("tolerance.ignore-case = true");
    let config = project.read("grading.toml");
    project.write("reference.c", changed("Goodbye!", "Farewell!"));
    project.write("transcripts/greeter/by-hand.txt", "Bo\n");
    verify(&project)
        .code(1)
        .stdout(contains("-Goodbye!\n+Farewell!").and(contains("by-hand.snap is missing")));
    project
        .playgrade()
        .args(["check", "greeter", "reference.c"])
        .assert()
        .code(2)
        .stderr(contains("snapshot is missing"));
    project
        .playgrade()
        .args(["verify", "greeter", "--accept"])
        .assert()
        .success();
    verify(&project).success();
    assert_eq!(project.read("grading.toml"), config);
    assert_eq!(
        greeter::check(&project, &changed("Goodbye!", "FAREWELL!")).code,
        0
    );

    project.write("transcripts/greeter/by-hand.txt", "Cy\n");
    project
        .playgrade()
        .args(["check", "greeter", "reference.c"])
        .assert()
        .code(2)
        .stderr(contains("stale"));
}

#[test]
fn verify_holds_the_rubric_to_its_examples() {
    let examples =
        "examples = [{ path = 'reference.c' }, { path = 'bad.c', fails = ['output'], score = 0 }]";
    let project = greeter::project(examples);
    verify(&project).code(1).stdout(contains("does not exist"));
    project.write("bad.c", changed("Goodbye!", "Later"));
    verify(&project).success();
    project.write("bad.c", changed("", ""));
    verify(&project)
        .code(1)
        .stdout(contains("graded, 10/10, failing nothing"));
}

#[test]
fn verify_warns_when_doing_nothing_would_pay() {
    let project = greeter::project("tolerance.ignore = ['(?s).+']");
    greeter::record(&project, "short", "Ann\n");
    verify(&project).success().stdout(contains(
        "warning  a program that only reads its input would earn 10 points",
    ));
}

#[test]
fn files_saved_by_notepad_read_as_the_clean_ones_do() {
    let project = greeter::project("");
    let paths = [
        "grading.toml",
        "transcripts/greeter/short.txt",
        "transcripts/greeter/short.snap",
    ];
    let windows = paths.map(|path| {
        format!(
            "\u{feff}{}",
            project.read(path).trim_end().replace('\n', "\r\n")
        )
    });
    let utf16 = |text: &String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encode in [|text: &String| text.clone().into_bytes(), utf16] {
        for (path, text) in paths.iter().zip(&windows) {
            project.write(path, encode(text));
        }
        verify(&project).success();
        greeter::record(&project, "piped", encode(&windows[1]));
        assert!(
            project
                .read("transcripts/greeter/piped.snap")
                .contains("Name: «Ann»\nThat has 3 letters.")
        );
    }
}
