//! What a snapshot forgives, and how a difference is shown.

use predicates::prelude::*;
use predicates::str::contains;

use crate::greeter::{self, after, changed, check, summary};
use crate::support::Graded;

fn difference(graded: &Graded, side: &str) -> [String; 3] {
    let excerpt = &graded.criterion("output")["findings"][0]["difference"][side];
    ["before", "marked", "after"].map(|part| {
        excerpt[part]
            .as_str()
            .unwrap_or_else(|| panic!("{graded}"))
            .to_owned()
    })
}

#[test]
fn a_trailing_space_is_forgiven_by_default_and_shown_in_exact_mode() {
    let spaced = changed("letters.\\n", "letters. \\n");
    assert_eq!(check(&greeter::project(""), &spaced).code, 0);
    let project = greeter::project("tolerance.mode = 'exact'");
    assert_eq!(
        difference(&check(&project, &spaced), "actual"),
        ["That has 3 letters.", " ", "\nName: "]
    );
    project
        .playgrade()
        .args(["check", "greeter", "submission.c"])
        .assert()
        .code(1)
        .stdout(contains("letters.·"));
}

#[test]
fn one_wrong_character_late_in_a_long_line_is_marked() {
    let project = greeter::project("");
    let long = "word ".repeat(60);
    project.write("reference.c", changed("Goodbye!", &format!("{long}end")));
    greeter::record(&project, "short", "bye\n");
    let graded = check(&project, &changed("Goodbye!", &format!("{long}emd")));
    assert_eq!(
        difference(&graded, "actual"),
        [format!("{long}e"), "m".into(), "d\n".into()]
    );
    assert_eq!(difference(&graded, "expected")[1], "n");
}

#[test]
fn an_answer_printed_before_its_input_does_not_count() {
    let project = greeter::project("");
    let early = after(
        r#"char line[99]; printf("Name: That has 3 letters.\nName: "); fgets(line, 99, stdin); fgets(line, 99, stdin); return !puts("Goodbye!");"#,
    );
    assert!(summary(&check(&project, &early)).starts_with("At the start"));
    let never_reads = after(r#"return !puts("Name: That has 3 letters.\nName: Goodbye!");"#);
    assert!(summary(&check(&project, &never_reads)).contains("too early"));
}

#[test]
fn each_way_of_stopping_wrongly_has_its_own_words() {
    let project = greeter::project("tolerance.exit-status = true");
    for (from, to, words) in [
        (
            "printf(\"Name: \");",
            "",
            "asked for input here, but should have printed this",
        ),
        ("return 0;", "return greet();", "should have ended"),
        (
            "puts(\"Goodbye!\");",
            "",
            "ended before it had printed everything",
        ),
        ("return 0;", "return 3;", "exit status should be 0"),
    ] {
        let graded = check(&project, &changed(from, to));
        assert!(summary(&graded).contains(words), "{graded}");
    }
}

#[test]
fn tolerances_admit_what_they_name_and_no_more() {
    for (setting, from, allowed, refused) in [
        ("ignore-case = true", "Goodbye!", "GOODBYE!", "Goodbye."),
        (
            "ignore = ['^debug.*']",
            "Goodbye!",
            "debug 1\\nGoodbye!",
            "Goodbye! debug 1",
        ),
        ("wildcards = ['[0-9]+']", "%zu", "1%zu", "many%.0zu"),
        (
            "alternatives = [['Goodbye!', 'Bye.']]",
            "Goodbye!",
            "Bye.",
            "Bye!",
        ),
    ] {
        let project = greeter::project(&format!("tolerance.{setting}"));
        assert_eq!(
            [allowed, refused].map(|to| check(&project, &changed(from, to)).code),
            [0, 1],
            "{setting}"
        );
    }
}

#[test]
fn raw_bytes_and_terminal_codes_are_escaped_in_every_format() {
    let project = greeter::project("");
    project.write("raw.c", changed("Goodbye!", "\\xE0 \\x1b]0;title\\x01"));
    for format in ["text", "json", "junit", "gradescope"] {
        let shown = project
            .playgrade()
            .args(["check", "greeter", "raw.c", "--format", format])
            .assert()
            .code(1);
        shown.stdout(
            contains("xE0")
                .and(contains("\x1b").not())
                .and(contains("\x01").not()),
        );
    }
}

#[test]
fn partial_credit_is_a_share_for_each_transcript() {
    let project = greeter::project("");
    project.write(
        "grading.toml",
        project.read("grading.toml") + "partial = true\n",
    );
    greeter::record(&project, "open-ended", "Ann\n");
    greeter::record(&project, "empty-name", "\nAnn\n");
    let graded = check(&project, &changed("Goodbye!", "Farewell"));
    assert_eq!(
        (graded.code, graded.json["score"].as_f64()),
        (1, Some(6.67))
    );
}

#[test]
fn a_hidden_criterion_gives_its_mark_and_no_input() {
    let project = greeter::project("");
    project.write(
        "grading.toml",
        project.read("grading.toml") + "hidden = true\n",
    );
    let graded = check(&project, &changed("Goodbye!", "Farewell"));
    assert!(
        graded.failed() == ["output"] && !graded.to_string().contains("Ann"),
        "{graded}"
    );
    project
        .playgrade()
        .args(["check", "greeter", "submission.c", "--show-hidden"])
        .assert()
        .stdout(contains("Ann"));
}
