//! Gradescope's `results.json`, which students read.
//!
//! Gradescope has no way to say "not graded yet", and it adds up whatever scores it finds. So a
//! submission without a score gets none at any level: a sum of some criteria would pass for a grade.

use serde::Serialize;

use super::text::{plain_details, plain_overview};
use super::words;
use crate::score::{Points, Status, SubmissionResult};

#[derive(Serialize)]
struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    output: String,
    /// The default here is HTML, which would swallow `<iostream>`.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: &'static str,
    extra_data: ExtraData,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct ExtraData {
    status: Status,
}

#[derive(Serialize)]
struct Test {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    output: String,
    tags: [String; 1],
    visibility: &'static str,
}

/// Hidden criteria show their mark and none of their findings.
pub fn render(result: &SubmissionResult) -> String {
    let mut result = result.for_student();
    // A replay command would name paths that exist only on Gradescope's machine.
    for finding in result.criteria.iter_mut().flat_map(|c| &mut c.findings) {
        finding.replay = None;
    }
    let judged = (result.criteria.iter())
        .filter(|c| result.score.is_some() || c.passed.is_some() || !c.findings.is_empty());
    let tests = judged.map(|criterion| Test {
        name: words::criterion_title(criterion),
        score: result.score.and(criterion.score),
        max_score: result.score.and(Some(criterion.max_score)),
        status: (criterion.passed).map(|passed| if passed { "passed" } else { "failed" }),
        output: plain_details(criterion),
        tags: [criterion.id.clone()],
        visibility: "visible",
    });
    let mut output = plain_overview(&result);
    if result.score.is_none() {
        output
            .push_str("\n\nAny score shown here is not your grade. Please tell the course staff.");
    }
    let results = Results {
        score: result.score,
        output,
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        stdout_visibility: "hidden",
        extra_data: ExtraData {
            status: result.status,
        },
        tests: tests.collect(),
    };
    serde_json::to_string_pretty(&results).expect("the results are plain data") + "\n"
}
