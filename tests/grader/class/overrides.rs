//! The instructor's own marks and comments.

use super::course::{Course, UNSIGNED, worksheet};

fn course() -> Course {
    let course = Course::new();
    course
        .write("class/1.c", UNSIGNED)
        .write("class/2.rar", "")
        .write("class/3.c", UNSIGNED);
    course
}

#[test]
fn marks_and_comments_reach_every_output_and_survive_regrades() {
    let course = course();
    course.write(
        "Grades.csv",
        worksheet(&[(1, "A", ""), (2, "B", ""), (3, "C", "")]),
    );
    course.grade("class");
    let overrides = course.read("out/overrides.csv")
        + "1,negative,20,Half right\n2,,87.5,\"Seen, in <b>person</b> \\o/\"\n3,,,Tidy work\n9,,1,\n";
    course.write("out/overrides.csv", &overrides);
    for _ in 0..2 {
        let summary = course.grade("class --worksheet Grades.csv");
        assert_eq!(course.scores(), "1=90 2=87.5 3=70");
        assert_eq!(course.column("worksheet.csv", "Grade"), "45|43.75|35");
        assert!(
            summary.contains("no submission has the id:\n  9"),
            "{summary}"
        );
        assert_eq!(course.read("out/overrides.csv"), overrides);
    }
    assert_eq!(course.result("2")["status"], "graded");
    assert_eq!(
        course.result("2")["before_overrides"]["status"],
        "needs-review"
    );
    let comments = course.column("worksheet.csv", "Feedback comments");
    assert!(
        comments.contains("Seen, in &lt;b&gt;person&lt;/b&gt; &#92;o/"),
        "{comments}"
    );
    assert!(comments.contains("20/40 (Half right)"));
    assert!(course.feedback().1[2].contains("Tidy work"));
}

#[test]
fn a_spreadsheets_way_of_saving_is_understood() {
    let course = course();
    course.write(
        "out/overrides.csv",
        "\u{feff}Score;ID;Criterion\r\n;;\r\n12,5; 1 ;Negative\r\n",
    );
    course.grade("class");
    assert_eq!(course.scores(), "1=82.5 2=needs-review 3=70");
}

#[test]
fn a_line_that_cannot_be_read_stops_the_run() {
    let course = course();
    for (lines, cause) in [
        ("1,negativ,20,", "no criterion \"negativ\""),
        ("1,negative,41,", "from 0 to 40"),
        ("1,,875,", "from 0 to 110"),
        ("1,,-5,", "from 0 to 110"),
        ("1,,87,5", "with a point"),
        ("1,,80,Good, but late", "more cells than columns"),
        ("1,,80,\"Good\n3,,70,", "never closed"),
        ("1,,80,\n1,,70,", "line 3"),
    ] {
        course.write(
            "out/overrides.csv",
            format!("id,criterion,score,comment\n{lines}\n"),
        );
        course.refuses("class --out out", cause);
    }
}
