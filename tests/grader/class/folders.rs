//! A class that is a plain folder or zip, and where its results may go.

use assert_cmd::assert::OutputAssertExt;

use super::course::{BROKEN, Course, PERFECT, UNSIGNED, text_zip};

#[test]
fn each_entry_gets_a_result_whatever_the_number_of_jobs() {
    let course = Course::new();
    course
        .write("class/10.c", UNSIGNED)
        .write("class/9/main.c", PERFECT);
    course
        .write("class/broken.c", BROKEN)
        .write("class/v1.2/notes.txt", "");
    course
        .write("class/.DS_Store", "")
        .write("class/9/grading.toml", "nonsense");
    let outputs = |jobs| {
        course.shell("rm -rf out cache");
        course.grade(&format!("class --jobs {jobs}"));
        ["results.json", "grades.csv", "index.html"].map(|name| course.read(&format!("out/{name}")))
    };
    assert_eq!(outputs(1), outputs(5));
    assert_eq!(course.scores(), "9=110 10=70 broken=0 v1.2=needs-review");
    assert_eq!(course.column("grades.csv", "score"), "110|70|0|");
    assert_eq!(course.column("grades.csv", "negative"), "40|0|0|");
    assert_eq!(
        course.column("grades.csv", "status"),
        "graded|graded|build-failed|needs-review"
    );
}

#[test]
fn names_that_only_look_like_those_of_canvas_stay_apart() {
    for [one, two] in [
        ["cs_141_6_one", "cs_141_6_two"],
        ["hw_1_501_one", "hw_1_502_two"],
    ] {
        let course = Course::new();
        course.write(&format!("class/{one}.c"), PERFECT);
        course
            .write(&format!("class/{two}.c"), UNSIGNED)
            .grade("class");
        assert_eq!(course.scores(), format!("{one}=110 {two}=70"));
    }
}

#[test]
fn a_class_of_one_entry_is_pointed_out() {
    let course = Course::new();
    course
        .write("class/all/one/main.c", PERFECT)
        .write("class/all/two/main.c", UNSIGNED);
    assert!(course.grade("class").contains("just this one entry"));
}

#[test]
fn a_zip_of_the_folder_is_the_same_class() {
    let course = Course::new();
    let files = [
        ("hw/one/main.c", PERFECT),
        ("hw/two.c", UNSIGNED),
        ("__MACOSX/hw/._two.c", ""),
    ];
    course
        .write("class.zip", text_zip(&files))
        .grade("class.zip");
    assert_eq!(course.scores(), "one=110 two=70");
}

#[test]
fn two_entries_with_one_id_are_both_graded_and_flagged() {
    let course = Course::new();
    course
        .write("class/one.c", UNSIGNED)
        .write("class/one/main.c", PERFECT);
    course.write("class/One.c", BROKEN);
    let summary = course.grade("class");
    assert_eq!(course.scores(), "One=0 one=110 one.c=70");
    assert_eq!(
        summary.matches("Another entry has the id \"one\"").count(),
        2
    );
    assert_eq!(course.path("out/students").read_dir().unwrap().count(), 3);
}

#[test]
fn names_that_only_resemble_canvas_stay_apart() {
    let course = Course::new();
    course
        .write("class/one_2026_1_hw.c", PERFECT)
        .write("class/two_2026_2_hw.c", UNSIGNED);
    course.grade("class");
    assert_eq!(course.scores(), "one_2026_1_hw=110 two_2026_2_hw=70");
    for number in 1..10 {
        course.write(&format!("other/hw_1_552{number}_student.txt"), "");
    }
    assert!(course.grade("other").contains("9 submissions"));
}

#[test]
fn a_name_is_never_a_formula_or_a_terminal_code() {
    let course = Course::new();
    course
        .write("class/=1+1.txt", "")
        .write("class/a\x1b[2Jb.txt", "");
    assert!(!course.grade("class").contains('\x1b'));
    assert_eq!(course.column("grades.csv", "id"), "'=1+1|a\\x1B[2Jb");
}

#[test]
fn the_output_folder_may_lie_in_the_class_but_never_over_a_submission() {
    let course = Course::new();
    course
        .write("class/one/main.c", PERFECT)
        .write("class/two.c", PERFECT);
    for _ in 0..2 {
        let run = course
            .run("grade double class --out class/graded")
            .success();
        run.stdout(predicates::str::contains("2 submissions"));
    }
    for out in ["class", "class/one", "class/one/graded"] {
        course.refuses(&format!("class --out {out}"), "among the submissions");
    }
    course.write("students/one.c", PERFECT);
    course.refuses("students --out .", "is where results go");
}

#[test]
fn a_class_that_cannot_be_read_is_a_usage_error() {
    let course = Course::new();
    course.write("empty/.DS_Store", "").write("one.c", PERFECT);
    course.refuses("empty --out out", "holds no submissions");
    course.refuses("one.c --out out", "must be a folder");
    course.refuses("absent --out out", "absent");
    assert!(!course.path("out").exists());
}

#[test]
fn a_rubric_inside_a_submission_is_never_used() {
    let course = Course::new();
    course.write("class/one/main.c", UNSIGNED);
    course.shell("cp -r grading.toml transcripts class/one; cp -r grading.toml transcripts class");
    course.refuses(
        "class --out out --config class/one/grading.toml",
        "inside a submission",
    );
    let mut from_inside = course.playgrade("grade double .. --out ../../out");
    let refusal = from_inside
        .current_dir(course.path("class/one"))
        .assert()
        .code(2);
    refusal.stderr(predicates::str::contains("inside a submission"));

    // Beside the submissions it is the instructor's, and no student's entry.
    course.grade("class --config class/grading.toml");
    assert_eq!(course.scores(), "one=70");
    assert!(!course.read("out/students/one.html").contains("class/"));
}
