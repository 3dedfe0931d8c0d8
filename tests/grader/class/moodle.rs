//! Moodle's download in each of its layouts, joined with the worksheet.

use super::course::{BROKEN, Course, PERFECT, UNSIGNED, text_zip, worksheet, zip};

const BOTH: &str = "download.zip --worksheet Grades.csv";

fn two_students() -> Course {
    let course = Course::new();
    let students = [
        (7, "Student O'One", "Team A"),
        (45, "Öğrenci İki", "Team A"),
        (8, "Student Three", "B_2"),
    ];
    course.write("Grades.csv", worksheet(&students));
    course
}

#[test]
fn every_layout_joins_on_the_participant_number() {
    let course = two_students();
    for [one, two] in [
        [
            "Student OOne_7_assignsubmission_file_/",
            "Öğrenci İki_45_assignsubmission_file_/src/",
        ],
        [
            "Student OOne_7_assignsubmission_file/",
            "Öğrenci İki_45_assignsubmission_file/",
        ],
        [
            "Student OOne_7_assignsubmission_file_",
            "Öğrenci İki_45_assignsubmission_file_a_1_",
        ],
        [
            "Participant_7_assignsubmission_file/",
            "Participant_45_assignsubmission_file/",
        ],
        [
            "Team A-Student OOne_7_assignsubmission_file_/",
            "Team A-Öğrenci İki_45_assignsubmission_file_/",
        ],
        [
            "hw/s_1 Student OOne_7_assignsubmission_file/",
            "hw/s2 Öğrenci İki_45_assignsubmission_file/",
        ],
    ] {
        let files = [
            (&*format!("{one}main.c"), PERFECT),
            (&format!("{two}main.c"), UNSIGNED),
        ];
        let summary = course.write("download.zip", text_zip(&files)).grade(BOTH);
        assert_eq!(course.scores(), "7=110 45=70", "{one}");
        assert_eq!(course.column("worksheet.csv", "Grade"), "50|35|", "{one}");
        assert!(!summary.contains("Look at these"), "{summary}");
        assert!(summary.find("1. out/worksheet.csv") < summary.find("2. out/feedback.zip"));
        let (names, _) = course.feedback();
        let fields = |name: &String| {
            name.split('_')
                .skip(1)
                .take(3)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let fields: Vec<String> = names.iter().map(fields).collect();
        assert_eq!(
            fields,
            ["7 assignsubmission file", "45 assignsubmission file"]
        );
    }
}

#[test]
fn a_team_is_joined_by_name_since_its_number_may_be_a_participants() {
    let course = two_students();
    let files = [
        ("Team A_8_assignsubmission_file/main.c", PERFECT),
        ("B 2_7_assignsubmission_file/main.c", UNSIGNED),
    ];
    course.write("download.zip", text_zip(&files)).grade(BOTH);
    assert_eq!(course.column("worksheet.csv", "Grade"), "50|50|35");
    assert!(course.feedback().0[1].starts_with("Team A_8_assignsubmission_file_"));
}

#[test]
fn the_default_group_has_no_number() {
    let course = Course::new();
    course.write(
        "Grades.csv",
        worksheet(&[(1, "Student One", "Default group"), (2, "Student Two", "A")]),
    );
    let files = [("Default group_assignsubmission_file/main.c", UNSIGNED)];
    let summary = course.write("download.zip", text_zip(&files)).grade(BOTH);
    assert_eq!(course.column("worksheet.csv", "Grade"), "35|");
    assert!(summary.contains("Not in feedback.zip"));
}

#[test]
fn files_archives_and_typed_text_are_gathered_for_each_student() {
    let course = Course::new();
    let inner = text_zip(&[("hw/main.c", PERFECT)]);
    let files: [(&str, &[u8]); _] = [
        ("A_1_assignsubmission_file_main.c", b"#include \"all.h\"\n"),
        ("A_1_assignsubmission_file_all.h", PERFECT.as_bytes()),
        (
            "A_1_assignsubmission_onlinetext_onlinetext.html",
            b"<p>Done",
        ),
        ("B_2_assignsubmission_file_hw.zip", &inner),
        (
            "C_3_assignsubmission_onlinetext/onlinetext.html",
            b"<p>Sorry",
        ),
        ("D_4_assignsubmission_file/../../main.c", PERFECT.as_bytes()),
        ("stray.c", BROKEN.as_bytes()),
    ];
    course
        .write("download.zip", zip(&files))
        .grade("download.zip");
    assert_eq!(
        course.scores(),
        "1=110 2=110 3=needs-review 4=needs-review stray=0"
    );
    for (name, bytes) in &files[..5] {
        course.write(&format!("unzipped/CS101-Doubling-9/{name}"), bytes);
    }
    course.grade("unzipped");
    assert_eq!(course.scores(), "1=110 2=110 3=needs-review");
}

#[test]
fn what_does_not_match_is_said_and_never_guessed() {
    let course = two_students();
    let files = [
        ("Somebody Else_7_assignsubmission_file/main.c", PERFECT),
        ("Student Four_99_assignsubmission_file/main.c", PERFECT),
        ("Student Three_8_assignsubmission_file/main.c", PERFECT),
        ("Student Three again_8_assignsubmission_file/main.c", BROKEN),
    ];
    let summary = course.write("download.zip", text_zip(&files)).grade(BOTH);
    assert_eq!(course.column("worksheet.csv", "Grade"), "50||");
    assert_eq!(course.results().len(), 4);
    assert_eq!(course.feedback().0.len(), 1);
    for words in [
        "another name for this number",
        "(99): The worksheet has no row",
        "same worksheet row",
    ] {
        assert!(summary.contains(words), "{summary}");
    }
    course.write("Other.csv", worksheet(&[(500, "Student One", "")]));
    course.refuses(
        "download.zip --worksheet Other.csv --out out",
        "none of its rows",
    );
}

#[test]
fn a_plain_folder_joins_by_number_address_or_name() {
    let course = two_students();
    for (index, entry) in ["8", "s8", "s8@example.org", "student-three"]
        .into_iter()
        .enumerate()
    {
        course.write(&format!("class{index}/{entry}.c"), UNSIGNED);
        course.grade(&format!("class{index} --worksheet Grades.csv"));
        assert_eq!(course.column("worksheet.csv", "Grade"), "||35", "{entry}");
        assert!(course.feedback().0[0].starts_with("Student Three_8_assignsubmission_file_"));
    }
}

#[test]
fn the_instructors_replay_command_reaches_into_the_download() {
    let course = Course::new();
    let files = [("A_1_assignsubmission_file_main.c", UNSIGNED)];
    course
        .write("download.zip", text_zip(&files))
        .grade("download.zip");
    let command = course.result("1")["criteria"][1]["findings"][0]["replay"].clone();
    let arguments = command
        .as_str()
        .unwrap()
        .strip_prefix("playgrade ")
        .unwrap();
    course
        .run(arguments)
        .stdout(predicates::str::contains("Twice: 14782"));
    course.run("check double download.zip/2").code(2);
}
