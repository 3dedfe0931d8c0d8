//! Canvas's download and gradebook.

use super::course::{Course, PERFECT, UNSIGNED, text_zip};

const BOTH: &str = "submissions.zip --worksheet Grades.csv";
const GRADEBOOK: &str = r#"Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),HW 2: Doubling (71),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"One, Student",4021,1,one,A,4.00,,80.00
"Two, Student",4022,2,two,A,3.00,,60.00
"Three, Student",4023,3,three,A,,12.00,
"Four, Student",4024,4,four,A,,EX,
"Five, Student",4025,5,five,A,,1.00,
"#;

fn course() -> Course {
    let course = Course::new();
    let files = [
        (
            "onestudent_LATE_4021_881_main-1.c",
            "#include \"all.h\"\n#include \"part-2.h\"\n",
        ),
        ("onestudent_LATE_4021_882_all-1.h", PERFECT),
        ("onestudent_LATE_4021_883_part-2.h", ""),
        ("twoöğrenci_4022_884_hw_1_2_final.c", UNSIGNED),
        ("threestudent_4023_link.html", "<a>"),
        ("fourstudent_4024_885_main.c", PERFECT),
    ];
    course
        .write("submissions.zip", text_zip(&files))
        .write("Grades.csv", GRADEBOOK);
    course
}

#[test]
fn the_assignments_column_is_filled_and_nothing_else() {
    let course = course();
    let summary = course.grade(BOTH);
    assert_eq!(
        course.scores(),
        "4021=110 4022=70 4023=needs-review 4024=110"
    );
    let filled = GRADEBOOK
        .replace("4.00,,", "4.00,20,")
        .replace("3.00,,", "3.00,14,");
    assert_eq!(course.read("out/worksheet.csv"), filled);
    assert_eq!(course.column("grades.csv", "late"), "late|||");
    assert_eq!(
        course.feedback().0[1],
        "twoöğrenci_4022_884_playgrade-feedback.html"
    );
    assert!(summary.contains("HW 2: Doubling (71)"));
}

#[test]
fn the_column_is_never_guessed() {
    let course = course();
    course.write("Grades.csv", GRADEBOOK.replace("HW 2: Doubling", "HW 2"));
    course.refuses(&format!("{BOTH} --out out"), "\"Quiz (70)\", \"HW 2 (71)\"");
    course.grade(&format!("{BOTH} --column 71"));
    assert_eq!(
        course.column("worksheet.csv", "HW 2 (71)"),
        "|20.00|20|14|12.00|EX|1.00"
    );
}

#[test]
fn anonymous_submissions_keep_their_anonymous_ids() {
    let course = Course::new();
    let files = [
        ("LATE_anon_aB3xZ_881_main.c", PERFECT),
        ("anon_77qPd_882_main.c", UNSIGNED),
    ];
    course
        .write("submissions.zip", text_zip(&files))
        .grade("submissions.zip");
    assert_eq!(course.scores(), "77qPd=70 aB3xZ=110");
    assert_eq!(course.result("aB3xZ")["late"], true);
}
