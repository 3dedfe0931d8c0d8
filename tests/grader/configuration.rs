//! A mistake in `grading.toml` is pointed at, and grades nobody.

use predicates::str::{contains, is_empty};

use crate::greeter;
use crate::support::example;

#[test]
fn each_mistake_is_named_with_its_line() {
    let project = greeter::project("");
    let sound = project.read("grading.toml");
    let line = sound.lines().count() + 1;
    for (mistake, words) in [
        ("pionts = 3", "unknown field `pionts`"),
        ("hint = ", "string"),
        (
            "transcripts = ['lost-*']",
            "no transcript in transcripts/greeter matches `lost-*`",
        ),
        ("builds-on = ['other']", "no criterion `other`"),
        (
            "tolerance.wildcards = ['(']",
            "not a regular expression: unclosed group",
        ),
        (
            "tolerance.mode = 'loose'",
            "expected `forgiving` or `exact`",
        ),
        ("tolerance.alternatives = [['one']]", "two or more"),
    ] {
        project.write("grading.toml", format!("{sound}{mistake}\n"));
        let refused = project
            .playgrade()
            .args(["check", "greeter", "reference.c"])
            .assert()
            .code(2)
            .stdout(is_empty());
        refused
            .stderr(contains(format!("grading.toml:{line}:")))
            .stderr(contains(words))
            .stderr(contains(mistake.trim()));
    }
}

#[test]
fn impossible_values_are_refused() {
    let project = greeter::project("");
    let sound = project.read("grading.toml");
    for (from, to, words) in [
        ("points = 10", "points = -1", "points must be"),
        (
            "reference =",
            "limits.cpu-seconds = 0\nreference =",
            "above 0",
        ),
        (
            "reference =",
            "files = ['../answers']\nreference =",
            "in the folder of grading.toml",
        ),
        (
            "[assignment.greeter]",
            "format = 2\n[assignment.greeter]",
            "later release",
        ),
        (
            "points = 10",
            "points = 1\n[[assignment.greeter.criteria]]\nid = 'output'\npoints = 1",
            "earlier criterion",
        ),
        ("points = 10", "points = 1\nsource = {}", "no rule"),
    ] {
        project.write("grading.toml", sound.replace(from, to));
        project
            .playgrade()
            .args(["check", "greeter", "reference.c"])
            .assert()
            .code(2)
            .stderr(contains(words));
    }
}

#[test]
fn a_damaged_snapshot_never_passes_for_an_empty_one() {
    let project = greeter::project("");
    let sound = project.read("transcripts/greeter/short.snap");
    for damaged in ["", "Name: ", sound.trim_end_matches("⟦exit 0⟧\n")] {
        project.write("transcripts/greeter/short.snap", damaged);
        project
            .playgrade()
            .args(["check", "greeter", "reference.c"])
            .assert()
            .code(2)
            .stderr(contains("short.snap"));
    }
}

#[test]
fn the_assignment_comes_from_the_option_or_this_folder_or_the_binary() {
    let (here, elsewhere) = (greeter::project(""), crate::support::Project::new());
    elsewhere
        .playgrade()
        .args(["check", "greeter"])
        .arg(greeter::honest())
        .assert()
        .code(2)
        .stderr(contains("the known ones are coinswap, hex"));
    elsewhere
        .playgrade()
        .args(["check", "greeter", "--config"])
        .arg(here.path("grading.toml"))
        .arg(greeter::honest())
        .assert()
        .success();
    assert_eq!(here.check("coinswap", example("coinswap/scanf.c")).code, 0);
    here.playgrade()
        .args(["check", "greeter", "absent.c"])
        .assert()
        .code(2)
        .stderr(contains("absent.c"));
}
