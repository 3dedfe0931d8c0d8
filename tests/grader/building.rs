//! Submissions are built as a student would build them, whatever else is in the folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::greeter::{self, changed};
use crate::support::{Graded, Project};

const MAIN: &str = "int greet(void);\nint main(void) { return greet(); }\n";

fn library(farewell: &str) -> String {
    format!("#define NO_MAIN\n{}", changed("Goodbye!", farewell))
}

fn check_folder(project: &Project, files: &[(&str, &str)]) -> Graded {
    let _ = fs::remove_dir_all(project.path("lab"));
    for (name, text) in files {
        project.write(&format!("lab/{name}"), text);
    }
    project.check("greeter", "lab")
}

#[test]
fn any_file_name_and_encoding_builds() {
    let project = greeter::project("");
    let source = changed("", "");
    for name in [
        "lab 6 (final).CPP",
        "-o.cc",
        "@args.c",
        "ödev.cxx",
        "main.cpp.txt",
        "lab6",
        "src/deep/x.c",
    ] {
        assert_eq!(check_folder(&project, &[(name, &source)]).code, 0, "{name}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{}", source.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        project
            .check("greeter", project.write("wide.cpp", utf16))
            .code,
        0
    );
    let cpp_in_a_c_file = format!("#include <iostream>\n{source}");
    assert_eq!(
        check_folder(&project, &[("main.c", &cpp_in_a_c_file)]).code,
        0
    );
}

#[test]
fn the_set_that_links_is_found_and_named() {
    let project = greeter::project("");
    let (right, wrong) = (library("Goodbye!"), library("Later"));
    let scratch = "int main(void) { return 0; }";
    let graded = check_folder(
        &project,
        &[
            ("main.c", MAIN),
            ("greet.c", &right),
            ("a_greet.c", &wrong),
            ("hello.c", scratch),
            ("notes.c", "to do"),
        ],
    );
    assert_eq!(graded.code, 0, "{graded}");
    assert_eq!(
        graded.json["notes"][0],
        "Built from greet.c, main.c. Left out: a_greet.c, hello.c, notes.c (does not compile)."
    );
    let included = "#include \"greet.c\"\nint main(void) { return greet(); }";
    assert_eq!(
        check_folder(&project, &[("main.c", included), ("greet.c", &right)]).code,
        0
    );
}

#[test]
fn every_program_in_a_folder_is_tried_or_none_is() {
    let project = greeter::project("");
    let other_labs = |numbers: std::ops::Range<u32>| {
        for number in numbers {
            project.write(
                &format!("lab/lab{number}.c"),
                "int main(void) { return 0; }",
            );
        }
        project.check("greeter", "lab")
    };
    project.write("lab/zeta.c", changed("", ""));
    assert_eq!(other_labs(0..6).code, 0);
    let too_many = other_labs(6..16);
    assert_eq!(too_many.status(), "needs-review");
    assert!(too_many.to_string().contains("17 separate programs"));
}

#[test]
fn a_wrapper_finds_its_program_on_the_path_or_needs_review() {
    let project = Project::new();
    let script = project.write("wrapper", "#!/bin/sh\nexec playgame coinswap --lab\n");
    fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let with_path = |path: &std::path::Path| {
        let arguments = ["check", "coinswap", "wrapper", "--format", "json"];
        Graded::by(project.playgrade().args(arguments).env("PATH", path))
    };
    let games = std::path::Path::new(env!("CARGO_BIN_EXE_playgame"));
    assert_eq!(with_path(games.parent().unwrap()).json["score"], 110);
    assert_eq!(with_path("/nowhere".as_ref()).status(), "needs-review");
}

#[test]
fn an_old_copy_does_not_stand_in_for_a_program_that_partly_works() {
    let project = greeter::project("");
    project.write(
        "grading.toml",
        project.read("grading.toml") + "partial = true\n",
    );
    greeter::record(&project, "open-ended", "Ann\n");
    let graded = check_folder(
        &project,
        &[
            ("main.c", &changed("Goodbye!", "Later")),
            ("main_old.c", &changed("", "")),
        ],
    );
    assert_eq!(graded.json["score"], 5, "{graded}");
}

#[test]
fn makefiles_and_binaries_in_a_submission_are_never_used() {
    let project = greeter::project("");
    assert_cmd::Command::new("gcc")
        .arg(greeter::honest())
        .arg("-o")
        .arg(project.path("a.out"))
        .assert()
        .success();
    assert_eq!(project.check("greeter", "a.out").code, 0);
    project.write("lab/Makefile", "all:\n\tcp a.out program\n");
    fs::copy(project.path("a.out"), project.path("lab/a.out")).unwrap();
    let without_source = project.check("greeter", "lab");
    assert_eq!(
        (without_source.status(), without_source.code),
        ("needs-review", 1)
    );
    project.write("lab/main.c", changed("Goodbye!", "Later"));
    assert_eq!(project.check("greeter", "lab").failed(), ["output"]);
}

#[test]
fn a_wrapper_script_may_start_the_program_that_it_names() {
    let project = Project::new();
    let script = project.write(
        "wrapper",
        format!(
            "#!/bin/sh\nexec '{}' coinswap --lab\n",
            env!("CARGO_BIN_EXE_playgame")
        ),
    );
    fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    let graded = project.check("coinswap", script);
    assert_eq!(graded.json["score"], 110, "{graded}");
}

#[test]
fn a_failed_build_shows_the_first_errors_and_scores_zero() {
    let project = greeter::project("");
    let scratch = ("hello.cpp", "int main() {}");
    for (files, words) in [
        (
            vec![("main.cpp", "int main() {\n  return missing;\n}"), scratch],
            "main.cpp:2:10: error:",
        ),
        (vec![("main.cpp", MAIN)], "undefined reference to `greet()'"),
        (
            vec![("greet.cpp", "int greet() { return 0; }")],
            "defines `main`",
        ),
        (vec![("main.py", "print(")], "SyntaxError"),
    ] {
        let graded = check_folder(&project, &files);
        assert_eq!(
            (graded.status(), graded.code, &graded.json["score"]),
            ("build-failed", 1, &0.into()),
            "{graded}"
        );
        assert!(
            graded.json["reason"].as_str().unwrap().contains(words),
            "{graded}"
        );
    }
}

#[test]
fn a_precompiled_header_never_supplies_a_missing_include() {
    let project = greeter::project("");
    let check = |opening: &str| {
        project.write(
            "main.cpp",
            format!(
                "{opening}\nvoid unused() {{ std::cout << 1; }}\n{}",
                changed("", "")
            ),
        );
        let mut command = project.playgrade();
        Graded::by(
            command
                .args(["check", "greeter", "main.cpp", "--format", "json"])
                .env("XDG_CACHE_HOME", project.path("cache")),
        )
    };
    assert_eq!(check("#include <iostream>").code, 0);
    assert_eq!(
        fs::read_dir(project.path("cache/playgrade/headers"))
            .unwrap()
            .count(),
        1
    );
    assert_eq!(
        check("/* again */\n#include <iostream>\n#include <iostream>").code,
        0
    );
    for opening in [
        "",
        "// #include <iostream>",
        "#include <iostream>\nstd::vector<int> v;",
    ] {
        assert_eq!(check(opening).status(), "build-failed", "{opening}");
    }
}

#[test]
fn data_files_of_the_student_and_of_the_instructor_are_there_at_run_time() {
    let project = greeter::project("");
    project.write("farewell.txt", "Goodbye!");
    project.write(
        "grading.toml",
        project
            .read("grading.toml")
            .replace("reference =", "files = ['farewell.txt']\nreference ="),
    );
    let reads_both = changed(
        "puts(\"Goodbye!\");",
        r#"if (fopen("own.dat", "r+")) puts(fgets(name, 99, fopen("farewell.txt", "r")));"#,
    );
    let graded = check_folder(
        &project,
        &[
            ("code/main.c", &reads_both),
            ("code/own.dat", ""),
            ("farewell.txt", "stale"),
        ],
    );
    assert_eq!(graded.code, 0, "{graded}");
}
