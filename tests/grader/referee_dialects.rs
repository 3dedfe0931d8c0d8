//! The Hex referee learns how a program talks, and a correct program loses nothing for how it does.

use std::process::Command;
use std::sync::LazyLock;

use playgrade::dialogue::Program;
use serde_json::json;

use crate::support::{Graded, Project, example};

const SOURCE_RULES: [&str; 3] = ["no-c-library", "no-classes", "style"];

/// `variants.cpp`, built once. Its arguments choose its dialect and its bugs.
static VARIANTS: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/hex-variants", env!("CARGO_TARGET_TMPDIR"));
    let fresh = format!("{program}-{}", std::process::id());
    let mut build = Command::new("g++");
    build
        .arg(example("hex/variants.cpp"))
        .args(["-O1", "-o", &fresh]);
    assert!(build.status().unwrap().success());
    std::fs::rename(fresh, &program).unwrap();
    program
});

pub fn check_variant(project: &Project, options: &str) -> Graded {
    let mut command = project.playgrade();
    command.args(["check", "hex", "--format", "json", &VARIANTS, "--"]);
    Graded::by(command.args(options.split_whitespace()))
}

/// The program's last output when the lines of `finding` are typed again.
pub fn replay_variant(options: &str, finding: &serde_json::Value) -> String {
    let typed: Vec<String> = serde_json::from_value(finding["typed"].clone()).unwrap();
    let options: Vec<&str> = options.split_whitespace().collect();
    let program = Program::trusted(&*VARIANTS, &options).unwrap();
    let last = program.replay(&typed).unwrap().pop().unwrap();
    String::from_utf8_lossy(&last.output).into_owned()
}

/// An executable has no source to judge.
pub fn failed_by_play(graded: &Graded) -> Vec<&str> {
    let mut failed = graded.failed();
    failed.retain(|id| !SOURCE_RULES.contains(id));
    failed
}

fn learned(graded: &Graded) -> String {
    let facts = graded.json["learned"].as_array().unwrap().iter();
    facts
        .map(|fact| format!("{}\n", fact["value"].as_str().unwrap()))
        .collect()
}

macro_rules! dialects {
    ($($name:ident: $options:literal => $fact:literal, $failed:expr;)*) => {$(
        #[test]
        fn $name() {
            let graded = check_variant(&Project::new(), $options);
            let failed: &[&str] = &$failed;
            assert_eq!(failed_by_play(&graded), failed, "{graded}");
            assert!(learned(&graded).contains($fact), "{}", learned(&graded));
        }
    )*};
}

dialects! {
    menus: "mode-first size-menu mode-reversed stream stars replay-menu" => r#"["2", "{size-5}"]; x starts"#, [];
    transposed_sides: "size-pair mode-zero needs-space labels-right x-goes-down waits-at-end" => "o joins left to right", [];
    another_language: "turkish mode-letters o-starts computer-first clears stderr" => r#""B"]; it plays o and moves first"#, [];
    more_questions: "asks-names press-enter asks-level boxes restarts names-the-mark" => r#"["", "{size}", "2", "Alpha", "3"]"#, [];
    words_as_answers: "size-twice mode-words asks-who-starts lattice draws-twice chatty exit-status-1" => r#"["{size}", "{size}", "friend"]"#, [];
    a_lying_menu: "board-between lies silent-errors tight header-on-prompt exits-on-bad-size" => r#"["{size}", "1"]; x starts"#, [];
    no_prompts: "mute no-labels dashes one-board-a-round sleeps names-the-loser" => "'-' is an empty cell", [];
    an_exponential_search: "size-letters colour no-i dotted-labels exponential o-starts x-goes-down" => "{size-letter}", [];
    pauses_and_other_marks: "pauses red-blue selfish from-zero" => "r joins left to right", [];
    pauses_in_the_ending: "ending-pauses one-board-a-round error-pauses wordy new-round-on-enter" => "x starts", [];
    a_new_round_at_once: "new-round computer-first error-asks" => "moves first", [];
    lower_case_only: "lower-case no-space" => "as in c4", ["move-format"];
    row_then_column: "row-first" => "as in 4 C", ["move-format"];
}

#[test]
fn the_example_earns_full_marks() {
    let graded = Project::new().check("hex", example("hex/correct.cpp"));
    assert_eq!(
        (graded.code, &graded.json["score"]),
        (0, &json!(100)),
        "{graded}"
    );
}

#[test]
fn playgame_earns_all_that_is_judged_by_play() {
    let project = Project::new();
    let mut command = project.playgrade();
    command.args([
        "check",
        "hex",
        "--format",
        "json",
        env!("CARGO_BIN_EXE_playgame"),
    ]);
    let graded = Graded::by(command.args(["--", "hex"]));
    assert_eq!(failed_by_play(&graded), [""; 0], "{graded}");
}

#[test]
fn a_dialect_that_cannot_be_learned_needs_review_until_it_is_given() {
    let project = Project::new();
    let source = std::fs::read_to_string(example("hex/correct.cpp")).unwrap();
    let locked = "int main() {\n    while (askNumber(\"Code: \", 1, 9999) != 4711) {}\n";
    let path = project.write("student-01.cpp", source.replace("int main() {\n", locked));

    let graded = project.check("hex", &path);
    assert_eq!(
        (graded.status(), &graded.json["score"]),
        ("needs-review", &json!(null))
    );
    let finding = &graded.criterion("board-size")["findings"][0];
    assert_eq!(finding["dialogue"][0]["output"], "Code: ");

    project.playgrade().args(["init", "hex"]).assert().success();
    let given = "\n[assignment.hex.dialects.student-01]\ntwo-players = ['4711', '{size}', '1']\n";
    project.write("grading.toml", project.read("grading.toml") + given);
    let graded = project.check("hex", &path);
    assert_eq!(graded.json["score"], 100, "{graded}");
}

#[test]
fn games_that_cannot_be_followed_are_neither_passed_nor_failed() {
    let computer = ["computer-legal", "computer-announced", "computer-smart"];
    for (options, unjudged) in [
        ("wants-a-password bug-computer-crashes", &computer[..]),
        ("turn-menu", &["modes", "illegal-moves", "result"]),
    ] {
        let graded = check_variant(&Project::new(), options);
        let failed = failed_by_play(&graded);
        assert_eq!(graded.status(), "needs-review");
        assert!(unjudged.iter().all(|id| failed.contains(id)), "{graded}");
        for id in failed {
            assert_eq!(graded.criterion(id)["passed"], json!(null), "{graded}");
        }
    }
}

#[test]
fn a_given_dialect_with_an_unknown_placeholder_is_refused() {
    let project = Project::new();
    project.playgrade().args(["init", "hex"]).assert().success();
    let rubric = project.read("grading.toml") + "\n[assignment.hex.dialects.student-01]\n";
    for (line, message) in [
        ("computer = ['{n}', '2']", "{size}"),
        ("move = 'A 1'", "{COLUMN}"),
    ] {
        project.write("grading.toml", rubric.clone() + line);
        let mut check = project.playgrade();
        let refusal = check
            .args(["check", "hex"])
            .arg(example("hex/correct.cpp"))
            .assert()
            .code(2);
        refusal.stderr(predicates::str::contains(message));
    }
}

#[test]
fn the_games_that_init_writes_can_be_edited() {
    let project = Project::new();
    project.playgrade().args(["init", "hex"]).assert().success();
    let path = "transcripts/hex/referee/games.toml";
    assert!(project.read(path).contains("[[game]]"));
    let game = |stones| {
        format!("\u{feff}[[game]]\r\nname = 'our own'\r\nsize = 6\r\nstones = '{stones}'\r\n")
    };

    project.write(path, game("a2, b2, c2, d2, e2"));
    let graded = check_variant(&project, "bug-stops-short");
    let summary = &graded.criterion("win-detection")["findings"][0]["summary"];
    assert!(
        summary.as_str().unwrap().ends_with("The test is our own."),
        "{graded}"
    );

    project.write(path, game("A2 G2"));
    let mut check = project.playgrade();
    let output = check.args(["check", "hex", &VARIANTS]).assert().code(2);
    let error = String::from_utf8_lossy(&output.get_output().stderr);
    assert!(
        error.contains("G2 is off the 6x6 board") && error.contains("games.toml:1"),
        "{error}"
    );
}
