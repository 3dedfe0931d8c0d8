//! Moodle's worksheet in other languages and as spreadsheets save it.

use super::course::{BROKEN, Course, MOODLE_HEADER, PERFECT, UNSIGNED, text_zip, worksheet};

const BOTH: &str = "download.zip --worksheet Grades.csv";
const STUDENTS: [(u32, &str, &str); 2] = [(1, "Student One", ""), (2, "Student Two", "")];

fn course() -> Course {
    let course = Course::new();
    let files = [
        ("Student One_1_assignsubmission_file/main.c", PERFECT),
        ("Student Two_2_assignsubmission_file/main.c", UNSIGNED),
        (
            "Student Three_3_assignsubmission_file/hw.rar",
            "Rar!\x1a\x07",
        ),
        ("Student Four_4_assignsubmission_file/main.c", BROKEN),
    ];
    course.write("download.zip", text_zip(&files));
    course
}

#[test]
fn only_grades_and_comments_change() {
    let course = course();
    let rows = r#""Participant 1","Student One",a@example.org,"Submitted for grading - 2 hours 5 mins late",,,7.50,Yes,-,-,
"Participant 2","Student Two",b@example.org,"Submitted for grading - Extension granted until: 9 May 2026",,1.00,7.50,Yes,-,-,old
"Participant 3","Student Three",c@example.org,"Submitted for grading",,,7.50,Yes,-,-,"Send a zip"
"Participant 4","Student Four",d@example.org,"Draft (not submitted)",,,7.50,Yes,-,-,
"Participant 5","Student Five",e@example.org,"No submission",,3.00,7.50,Yes,-,-,"Excused, ""ill"""
"#;
    let original = format!("{MOODLE_HEADER}{rows}");
    let summary = course.write("Grades.csv", &original).grade(BOTH);
    insta::assert_snapshot!(
        "moodle_rows",
        course
            .read("out/worksheet.csv")
            .strip_prefix(MOODLE_HEADER)
            .unwrap()
    );
    assert_eq!(course.read("Grades.csv"), original);
    assert_eq!(
        course.column("grades.csv", "late"),
        "2 hours 5 mins late|||"
    );
    assert!(
        course
            .read("out/index.html")
            .contains("2 hours 5 mins late")
    );
    insta::assert_snapshot!("summary", summary);
}

#[test]
fn the_instructors_comment_stays_and_ours_is_replaced() {
    let course = course();
    let own = worksheet(&STUDENTS).replacen("-,\n", "-,Well done\n", 1);
    course.write("Grades.csv", own).grade(BOTH);
    let filled = course.read("out/worksheet.csv");
    assert!(filled.contains("Well done<br>Score: 110"), "{filled}");
    course.write("Grades.csv", &filled).grade(BOTH);
    assert_eq!(course.read("out/worksheet.csv"), filled);
}

#[test]
fn a_comment_that_speaks_of_the_score_stays_whole() {
    let course = course();
    let own = worksheet(&STUDENTS).replacen("-,\n", "-,Late. Score: see me\n", 1);
    course.write("Grades.csv", own).grade(BOTH);
    let filled = course.read("out/worksheet.csv");
    assert!(
        filled.contains("Late. Score: see me<br>Score: 110"),
        "{filled}"
    );
}

#[test]
fn a_missing_submission_and_a_locked_grade_are_named() {
    let course = course();
    let rows = worksheet(&[STUDENTS[0], (9, "Student Nine", "")]).replacen("Yes", "No", 1);
    let summary = course.write("Grades.csv", rows).grade(BOTH);
    assert!(
        summary.contains("Student One (1): This grade is locked"),
        "{summary}"
    );
    assert!(
        summary.contains("no submission is theirs:\n  Student Nine"),
        "{summary}"
    );
}

#[test]
fn a_name_joins_however_its_accents_are_stored() {
    let course = Course::new();
    course.write("class/E\u{301}le\u{300}ve Un.c", PERFECT);
    course.write("Grades.csv", worksheet(&[(1, "\u{c9}l\u{e8}ve Un", "")]));
    course.grade("class --worksheet Grades.csv");
    assert_eq!(course.column("worksheet.csv", "Grade"), "50");
}

#[test]
fn columns_are_found_by_their_order_in_any_language() {
    let course = course();
    let time = "\"5 Ekim 2026, Pazartesi, 15:04\"";
    let header = "Tanımlayıcı,Tam adı,Numara,Durum,Not,Enyüksek not,Değişir,Gönderim zamanı,Metin,Not zamanı";
    let rows = [
        format!(
            "Katılımcı1,Student One,100,Gönderildi - 3 saat geç,\"20,00\",\"20,00\",Evet,{time},20,-"
        ),
        format!("Katılımcı2,Student Two,100,Gönderildi,\"20,00\",\"20,00\",Evet,{time},20,{time}"),
    ];
    course
        .write(
            "Grades.csv",
            format!("{header},Yorum\n{},\n", rows.join(",\n")),
        )
        .grade(BOTH);
    assert_eq!(course.column("worksheet.csv", "Not"), "20|14");
    assert!(
        course
            .column("worksheet.csv", "Yorum")
            .starts_with("Score: 110/100")
    );
    assert_eq!(course.result("1")["lateness"], "3 saat geç");

    // Without a column for comments, no other column gets them.
    course
        .write("Grades.csv", format!("{header}\n{}\n", rows.join("\n")))
        .grade(BOTH);
    assert_eq!(course.column("worksheet.csv", "Not"), "20|14");
    assert!(!course.read("out/worksheet.csv").contains("Score"));
}

#[test]
fn a_worksheet_saved_by_a_spreadsheet_gives_the_same_grades() {
    let course = course();
    let clean = worksheet(&STUDENTS);
    let utf16 = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bare = clean.trim_start_matches('\u{feff}');
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\n\n,,,,,,,,,,\n"),
        clean.replace(',', ";").replace("50.00", "50,00"),
        format!("Doubling, autumn, all groups\n\n{}", bare.trim_end()),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        course.write("Grades.csv", bytes).grade(BOTH);
        assert_eq!(course.column("worksheet.csv", "Grade"), "50|35");
    }
}

#[test]
fn a_worksheet_that_cannot_be_filled_is_refused_with_the_cause() {
    let course = course();
    let clean = worksheet(&STUDENTS);
    for (bytes, cause) in [
        (
            clean
                .replace("Maximum Grade", "Scale")
                .replace("50.00", "\"Fail\nPass\"")
                .into(),
            "scale",
        ),
        (clean.replace("50.00", "N/A").into(), "line 2, the maximum"),
        (clean.replace("s2@", "s2,").into(), "line 3 has 12 cells"),
        (
            b"Identifier,Full name\nParticipant 1,\xd6".to_vec(),
            "CSV UTF-8",
        ),
        (b"name,mark\nStudent One,3\n".to_vec(), "neither a Moodle"),
    ] {
        course
            .write("Grades.csv", bytes)
            .refuses(&format!("{BOTH} --out out"), cause);
    }
}

#[test]
fn a_worksheet_inside_the_output_folder_is_never_changed() {
    let course = course();
    let original = worksheet(&STUDENTS);
    course
        .write("out/Mine.csv", &original)
        .write("out/worksheet.csv", &original);
    course.refuses(
        "download.zip --worksheet out/worksheet.csv --out out",
        "is where results go",
    );
    assert_eq!(course.read("out/worksheet.csv"), original);
    course.grade("download.zip --worksheet out/Mine.csv");
    assert_eq!(course.read("out/Mine.csv"), original);
    assert_eq!(course.read("out/kept/worksheet.csv"), original);
}
