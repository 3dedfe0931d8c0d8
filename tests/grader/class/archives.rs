//! Students' own archives: what is unpacked, what is dropped and what goes to a person.

use std::fs;

use playgrade::intake::{Content, IntakeError, read_submission};
use proptest::prelude::*;

use super::course::{Course, PERFECT, text_zip, zip};

fn paths(course: &Course, name: &str) -> Vec<String> {
    match read_submission(&course.path(name)).unwrap().content {
        Content::Files(files) => files.into_iter().map(|file| file.path).collect(),
        Content::Executable(_) => vec!["(executable)".into()],
    }
}

fn cause(course: &Course, name: &str) -> String {
    match read_submission(&course.path(name)) {
        Err(IntakeError::Unusable(cause)) => cause.to_string(),
        other => panic!("{name} gave {other:?}"),
    }
}

/// `ödev/main.c` holding `PERFECT`, packed by 7-Zip with its defaults.
const SEVEN_ZIP: &[u8] = include_bytes!("wrapped.7z");

#[test]
fn every_kind_of_archive_is_unwrapped_and_graded() {
    let course = Course::new();
    let mac = text_zip(&[
        ("ödev 1/hw/main.c", PERFECT),
        ("ödev 1/.DS_Store", "x"),
        ("__MACOSX/ödev 1/hw/._main.c", "\0\x05\x16\x07"),
    ]);
    course.write("class/mac.zip", &mac);
    course.write(
        "class/windows.ZIP",
        text_zip(&[("hw\\src\\main.c", PERFECT)]),
    );
    course.write(
        "class/nested.zip",
        zip(&[("in.zip", &mac), ("report.pdf", b"%PDF")]),
    );
    course.write("class/renamed.rar", &mac);
    course.write("class/seven.7z", SEVEN_ZIP);
    course.write("work/ödev/main.c", PERFECT);
    course.shell("tar czf class/tarred.tar.gz -C work .; gzip -c work/*/main.c >class/lone.c.gz");
    course.grade("class");
    let all = "lone.c=110 mac=110 nested=110 renamed=110 seven=110 tarred=110 windows=110";
    assert_eq!(course.scores(), all);
    assert_eq!(paths(&course, "class/mac.zip"), ["main.c"]);
    course.run("check double class/seven.7z").success();
}

#[test]
fn binaries_and_tool_folders_are_dropped_and_data_is_kept() {
    let course = Course::new();
    let document = text_zip(&[("word/document.xml", "")]);
    for (name, bytes) in [
        ("main.c", PERFECT.as_bytes()),
        ("build/util.c", b""),
        ("build/CMakeFiles/CompilerId.c", b""),
        ("build/a.out", b"\x7fELF\x02\0"),
        ("Debug/main.exe", b"MZ\x90\0"),
        ("Debug/main.obj", b"d\x86\0"),
        (".git/config", b""),
        ("data/MZ.txt", b"MZ is text"),
        ("report.docx", &document),
    ] {
        course.write(&format!("work/{name}"), bytes);
    }
    course.shell("mkfifo work/pipe; ln -s ../main.c work/data/link.c; tar cf work.tar work");
    let kept = [
        "build/util.c",
        "data/MZ.txt",
        "data/link.c",
        "main.c",
        "report.docx",
    ];
    assert_eq!(paths(&course, "work"), kept);
    assert_eq!(paths(&course, "work.tar"), kept);
    assert_eq!(paths(&course, "work/build/a.out"), ["(executable)"]);
    course
        .write("game.sh", "#!/bin/sh\n")
        .write("game.py", "#!/usr/bin/python3\n");
    assert_eq!(paths(&course, "game.sh"), ["(executable)"]);
    assert_eq!(paths(&course, "game.py"), ["game.py"]);
}

#[test]
fn an_unusable_upload_sends_one_student_to_review_with_the_cause() {
    let course = Course::new();
    let whole = text_zip(&[("main.c", PERFECT)]);
    let names: Vec<String> = (0..2001).map(|number| format!("{number}.txt")).collect();
    let many: Vec<_> = names.iter().map(|name| (&**name, "")).collect();
    let onion = (0..6).fold(whole.clone(), |inner, _| zip(&[("inner.zip", &inner)]));
    let cases = [
        ("rar.zip", b"Rar!\x1a\x07\x01\0".to_vec(), "RAR"),
        ("cut.zip", whole[..whole.len() / 2].to_vec(), "cut short"),
        ("short.7z", SEVEN_ZIP[..100].to_vec(), "cut short"),
        ("blank.zip", Vec::new(), "cut short"),
        (
            "climbs.zip",
            text_zip(&[("../main.c", PERFECT)]),
            "climbs out",
        ),
        (
            "absolute.zip",
            text_zip(&[("/tmp/main.c", PERFECT)]),
            "climbs out",
        ),
        (
            "clash.zip",
            text_zip(&[("a", ""), ("a/main.c", PERFECT)]),
            "have the name",
        ),
        (
            "deep.zip",
            text_zip(&[(&("a/".repeat(40) + "main.c"), "")]),
            "32 folders",
        ),
        ("many.zip", text_zip(&many), "2,000 files"),
        (
            "bomb.zip",
            zip(&[("main.c", &vec![b' '; 51 << 20])]),
            "50 MB",
        ),
        ("onion.zip", onion, "5 layers"),
        ("essay.pdf", b"%PDF".to_vec(), "no source"),
    ];
    for (name, bytes, _) in &cases {
        course.write(&format!("class/{name}"), bytes);
    }
    course.write("class/fine.c", PERFECT);
    let summary = course.grade("class");
    assert_eq!(course.result("fine")["score"], 110);
    for (name, _, cause) in cases {
        let result = course.result(name.split('.').next().unwrap());
        assert_eq!(result["status"], "needs-review", "{result}");
        assert!(result["score"].is_null());
        assert!(
            result["reason"].as_str().unwrap().contains(cause),
            "{result}"
        );
        assert!(summary.contains(cause));
    }
    course.run("check double class/cut.zip").code(1);
    course.run("check double class/absent.zip").code(2);
}

#[test]
fn a_link_is_never_followed_out() {
    let course = Course::new();
    course.write("solution.c", PERFECT);
    course.shell(
        "mkdir up far; ln -s ../solution.c up/main.c; ln -s $PWD/solution.c far/main.c
         tar czf far.tgz far",
    );
    for name in ["up", "far", "far.tgz"] {
        assert!(cause(&course, name).contains("outside the submission"));
    }
}

#[test]
fn a_tar_cut_short_is_never_graded_in_part() {
    let course = Course::new();
    course
        .write("work/a.c", PERFECT)
        .write("work/b.c", PERFECT.repeat(20));
    course.shell("tar cf whole.tar work/a.c work/b.c; gzip -k whole.tar");
    let packed = fs::read(course.path("whole.tar.gz")).unwrap();
    course.write("cut.tar.gz", &packed[..packed.len() - 4]);
    course.write(
        "cut.tar",
        &fs::read(course.path("whole.tar")).unwrap()[..2000],
    );
    for name in ["cut.tar.gz", "cut.tar"] {
        assert!(cause(&course, name).contains("cut short"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_archive_is_never_blamed_on_the_machine(seven: bool, at: prop::sample::Index, byte: u8) {
        let mut bytes = if seven { SEVEN_ZIP.to_vec() } else { text_zip(&[("hw/main.c", PERFECT)]) };
        *at.get_mut(&mut bytes) = byte;
        let file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
        fs::write(&file, bytes).unwrap();
        let is_our_fault = matches!(read_submission(file.path()), Err(IntakeError::Io { .. }));
        prop_assert!(!is_our_fault);
    }
}
