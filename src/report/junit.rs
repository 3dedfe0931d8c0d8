//! JUnit XML for CI: one test case for each criterion.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::text::{plain_details, plain_overview};
use super::words::{self, one_line};
use crate::score::{CriterionResult, Status, SubmissionResult};

pub fn render(result: &SubmissionResult) -> String {
    let assignment = one_line(&result.assignment);
    let mut suite = TestSuite::new(format!("{assignment}: {}", one_line(&result.id)));
    suite.add_property(("status", words::status_label(result.status)));
    suite.add_properties(
        result
            .score
            .map(|score| ("score".into(), score.to_string())),
    );
    suite.add_property(("max_score".into(), result.max_score.to_string()));
    for criterion in &result.criteria {
        let mut case = TestCase::new(one_line(&criterion.id), status(result, criterion));
        case.set_classname(&assignment);
        suite.add_test_case(case);
    }
    // A submission without a score must not look green, whatever its criteria say.
    if result.score.is_none() && suite.errors == 0 {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(words::status_label(result.status));
        status.set_description(plain_overview(result));
        suite.add_test_case(TestCase::new("(submission)", status));
    }
    suite.set_system_out(plain_overview(result));
    let mut report = Report::new("playgrade");
    report.add_test_suite(suite);
    report.to_string().expect("writing to memory cannot fail")
}

/// Missed extra credit is skipped, so that the report is green exactly when `check` exits with 0.
fn status(result: &SubmissionResult, criterion: &CriterionResult) -> TestCaseStatus {
    let mut status = match criterion.passed {
        Some(true) => return TestCaseStatus::success(),
        _ if criterion.extra_credit => TestCaseStatus::skipped(),
        None if result.score.is_none() => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let title = words::criterion_title(criterion);
    let cause = match (criterion.findings.first(), result.status) {
        (Some(finding), _) => one_line(&finding.summary),
        (None, Status::Graded) => words::HIDDEN.into(),
        (None, other) => words::status_label(other).into(),
    };
    let mark = words::criterion_mark(criterion);
    status.set_message(format!("{title} ({mark}): {cause}"));
    status.set_description(match result.status {
        Status::Graded => plain_details(criterion),
        _ if criterion.findings.is_empty() => plain_overview(result),
        _ => plain_details(criterion),
    });
    status
}
