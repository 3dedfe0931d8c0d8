//! Running again: what is reused, what is not, and what is never lost.

use std::process::Stdio;
use std::time::Duration;

use super::course::{Course, PERFECT, UNSIGNED, worksheet};

const REUSED: &str = "had been judged before";

#[test]
fn only_a_change_that_could_alter_a_result_runs_code_again() {
    let course = Course::new();
    course
        .write("class/one.c", UNSIGNED)
        .write("class/two.c", PERFECT);
    assert!(!course.grade("class").contains(REUSED));

    course.write(
        "grading.toml",
        course.read("grading.toml").replace("60", "30"),
    );
    assert!(course.grade("class").contains(&format!("2 {REUSED}")));
    assert_eq!(course.scores(), "one=40 two=80");

    course.write("class/two.c", UNSIGNED);
    assert!(course.grade("class").contains(&format!("1 {REUSED}")));
    assert_eq!(course.scores(), "one=40 two=40");

    course.transcript("negative", -7391, 14782);
    assert!(!course.grade("class").contains(REUSED));
    assert_eq!(course.scores(), "one=80 two=80");

    course.shell("for file in cache/playgrade/judgements/*; do echo '{' >$file; done");
    assert!(!course.grade("class").contains(REUSED));
    assert_eq!(course.scores(), "one=80 two=80");
}

#[test]
fn a_killed_run_leaves_the_old_results_whole_and_the_next_goes_on() {
    let course = Course::new();
    course.write("class/first.c", PERFECT).grade("class");
    for number in 0..20 {
        course.write(
            &format!("class/{number}.c"),
            format!("{UNSIGNED}// {number}"),
        );
    }
    let mut command = course.playgrade("grade double class --out out --jobs 1");
    let mut run = command.stdout(Stdio::null()).spawn().unwrap();
    let judged = || {
        course
            .path("cache/playgrade/judgements")
            .read_dir()
            .unwrap()
            .count()
    };
    while judged() < 4 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert!([1, 21].contains(&course.results().len()));

    let summary = course.grade("class");
    let before = summary.split(REUSED).next().unwrap();
    let reused: usize = before.split_whitespace().last().unwrap().parse().unwrap();
    assert!(reused >= 3, "{summary}");
    assert_eq!(course.scores().matches("=70").count(), 20);
}

#[test]
fn the_instructors_files_are_never_lost_and_stale_outputs_go() {
    let course = Course::new();
    course
        .write("class/1.c", PERFECT)
        .write("class/2.c", PERFECT)
        .write("class/3.c", PERFECT);
    course.write("Grades.csv", worksheet(&[(1, "Student One", "")]));
    course
        .write("out/grades.csv", "mine")
        .write("out/students/notes.txt", "mine too");
    assert!(
        course
            .grade("class --worksheet Grades.csv")
            .contains("out/kept/grades.csv")
    );

    course
        .write("out/grades.csv", "edited")
        .write("out/students/3.html", "annotated");
    course.shell("rm class/2.c class/3.c");
    course.grade("class");
    for (name, text) in [
        ("kept/grades.csv", "mine"),
        ("kept/2-grades.csv", "edited"),
        ("students/notes.txt", "mine too"),
        ("students/3.html", "annotated"),
    ] {
        assert_eq!(course.read(&format!("out/{name}")), text);
    }
    assert_eq!(course.column("grades.csv", "id"), "1");
    for stale in [
        "out/students/2.html",
        "out/worksheet.csv",
        "out/feedback.zip",
    ] {
        assert!(!course.path(stale).exists(), "{stale}");
    }
}

#[test]
fn two_runs_never_share_an_output_folder() {
    let course = Course::new();
    course
        .write("class/one.c", PERFECT)
        .write("out/.playgrade/lock", "");
    let other_run = std::fs::File::open(course.path("out/.playgrade/lock")).unwrap();
    other_run.lock().unwrap();
    course.refuses("class --out out", "another playgrade");
}
