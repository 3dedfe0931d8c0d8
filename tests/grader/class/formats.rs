//! One result as text, JUnit XML and Gradescope JSON.

use playgrade::report::text;
use playgrade::score::SubmissionResult;
use serde_json::{Value, json};

use super::course::{BROKEN, Course, HOSTILE, PERFECT, SECRET, UNSIGNED, stdout};

fn check(name: &str, source: &str, format: &str) -> String {
    let course = Course::new();
    stdout(
        course
            .write(name, source)
            .run(&format!("check double {name} --format {format}")),
    )
}

fn result_with(findings: Value) -> SubmissionResult {
    let criterion = json!({
        "id": "win", "title": "Wins are found", "passed": false, "score": 0, "max_score": 20,
        "extra_credit": false, "hidden": false, "findings": findings,
    });
    let result = json!({
        "id": "student-01", "assignment": "hex", "status": "graded", "score": 0, "max_score": 20,
        "criteria": [criterion],
    });
    serde_json::from_value(result).unwrap()
}

pub fn hex_result() -> SubmissionResult {
    result_with(json!([{
        "summary": "x joined its sides, but the game went on.",
        "typed": ["6", "", "F 1"],
        "dialogue": [{"typed": "", "output": "Move: "}, {"typed": "F 1", "output": "Next: "}],
        "hex_board": {
            "rows": ["..xxxx", "xx....", "ooo...", "...oo.", "......", "......"],
            "marked": [[0, 1], [1, 1], [2, 0], [3, 0], [4, 0], [5, 0]],
            "left_to_right": "x",
            "caption": "The winning path.",
        },
    }]))
}

fn plain(result: &SubmissionResult) -> String {
    anstream::adapter::strip_str(&text::render(result)).to_string()
}

#[test]
fn text_shows_the_dialogue_and_the_board_without_colour() {
    insta::assert_snapshot!("hex_text", plain(&hex_result()));
}

#[test]
fn text_points_at_the_first_difference_even_in_long_lines_and_white_space() {
    let difference = |before: &str, expected: &str, actual: &str| {
        let side = |marked| json!({"before": before, "marked": marked, "after": "\nnext\n"});
        json!({"summary": "Wrong.", "difference": {"expected": side(expected), "actual": side(actual)}})
    };
    let long = "0123456789".repeat(30);
    let findings = json!([
        difference("棋盘\n棋 #", "", " "),
        difference(&long, "a", "b")
    ]);
    insta::assert_snapshot!("difference_text", plain(&result_with(findings)));
}

#[test]
fn junit_has_a_case_for_each_criterion_and_only_what_xml_allows() {
    let counts = |xml: &str| {
        [
            "<testcase ",
            "<failure message=",
            "<error message=",
            "<skipped",
        ]
        .map(|tag| xml.matches(tag).count())
    };
    assert_eq!(counts(&check("a.c", PERFECT, "junit")), [3, 0, 0, 0]);
    assert_eq!(counts(&check("a.c", BROKEN, "junit")), [3, 2, 0, 1]);
    assert_eq!(counts(&check("a.rar", "", "junit")), [3, 0, 2, 1]);
    let xml = check("a.c", HOSTILE, "junit");
    assert_eq!(counts(&xml), [3, 2, 0, 1]);
    assert!(xml.contains("&lt;script&gt;") && !xml.contains("<script>"));
    assert!(!xml.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn gradescope_gets_marks_as_plain_text_and_no_hidden_input() {
    let json = check("a.c", UNSIGNED, "gradescope");
    assert!(!json.contains(SECRET));
    let results: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        (&results["score"], &results["output_format"]),
        (&json!(70), &json!("text"))
    );
    let mark = |index: usize| {
        ["score", "max_score", "status"].map(|key| results["tests"][index][key].clone())
    };
    assert_eq!(mark(0), [json!(60), json!(60), json!("passed")]);
    assert_eq!(mark(1), [json!(0), json!(40), json!("failed")]);
}

#[test]
fn gradescope_gets_no_score_for_a_submission_that_has_none() {
    let json = check("a.rar", "", "gradescope");
    assert!(json.contains("RAR") && !json.contains("score\""), "{json}");
}
