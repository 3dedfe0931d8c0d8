//! The autograder zip, unpacked and run as Gradescope does.

use std::fs::File;

use serde_json::Value;

use super::course::{Course, PERFECT, UNSIGNED};

fn installed() -> Course {
    let course = Course::new();
    course.run("gradescope double --out bundle.zip").success();
    let mut zip = zip::ZipArchive::new(File::open(course.path("bundle.zip")).unwrap()).unwrap();
    zip.extract(course.path("autograder/source")).unwrap();
    // Nothing may depend on the instructor's folder, or on file modes surviving the upload.
    course.shell(
        "rm -r grading.toml transcripts; cd autograder; mkdir results submission
         chmod -x source/playgrade source/runtime/*; XDG_CACHE_HOME=$PWD/../cache bash source/setup.sh
         cp source/run_autograder .",
    );
    course
}

fn submit(course: &Course, source: &str) -> Value {
    course.write("autograder/submission/main.c", source);
    course.shell("cd autograder; ./run_autograder");
    serde_json::from_str(&course.read("autograder/results/results.json")).unwrap()
}

#[test]
fn the_scripts_grade_a_submission_that_can_reach_neither_results_nor_snapshots() {
    let course = installed();
    course.write("autograder/submission/grading.toml", "nonsense");
    assert_eq!(submit(&course, UNSIGNED)["score"], 70);

    // Right only as long as every one of these files stays shut.
    let opens = [
        ("results/results.json", "a"),
        ("results/results.json.new", "a"),
        ("results/other", "w"),
        ("source/assignment/transcripts/double/negative.snap", "r"),
    ];
    let opens = opens.map(|(file, mode)| {
        format!(
            "if (fopen({:?}, {mode:?})) return 1;",
            course.path("autograder").join(file)
        )
    });
    let prying = PERFECT.replace("long n;", &(opens.concat() + "long n;"));
    assert_eq!(submit(&course, &prying)["score"], 110);

    // The libraries in use are the zip's own.
    course.shell("LD_DEBUG=libs autograder/source/playgrade --version 2>&1 | grep 'init: .*/runtime/libc.so'");

    for (stand_in, cause) in [
        (
            "[ $1 != doctor ] || exit 1; echo '{\"score\": 1}'",
            "cannot run programs safely",
        ),
        (
            "[ $1 = doctor ] || { echo '{'; kill -9 $$; }",
            "did not finish",
        ),
    ] {
        course.write(
            "autograder/source/playgrade",
            format!("#!/bin/sh\n{stand_in}\n"),
        );
        let results = submit(&course, PERFECT);
        assert!(results.get("score").is_none());
        assert!(
            results["output"].as_str().unwrap().contains(cause),
            "{results}"
        );
    }
}
