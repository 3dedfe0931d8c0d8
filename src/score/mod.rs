//! Turns a judgement into points.

mod points;
mod result;

use crate::assignment::{Assignment, Criterion};
use crate::judge::{Finding, Judgement, Outcome, Ruling};
pub use points::Points;
pub use result::{CriterionResult, Status, SubmissionResult};

/// `replay_path` is how replay commands name the submission.
pub fn score(
    assignment: &Assignment,
    id: &str,
    replay_path: &str,
    judgement: Judgement,
) -> SubmissionResult {
    let (mut status, mut reason, mut rulings) = match judgement.outcome {
        Outcome::Judged(rulings) => (Status::Graded, None, rulings),
        Outcome::BuildFailed(log) => (Status::BuildFailed, Some(log), Default::default()),
        Outcome::NeedsReview(why) => (Status::NeedsReview, Some(why), Default::default()),
        Outcome::Error(why) => (Status::Error, Some(why), Default::default()),
    };
    let replay = replay_command(assignment, replay_path);
    let mut criteria: Vec<CriterionResult> = (assignment.rubric.criteria.iter())
        .map(|criterion| {
            let unbuilt = (status == Status::BuildFailed).then(|| Ruling::failed(Vec::new()));
            score_criterion(
                criterion,
                rulings.remove(criterion.id()).or(unbuilt),
                &replay,
            )
        })
        .collect();

    give_each_doubt_once(&mut criteria);

    let unjudged: Vec<&str> = criteria
        .iter()
        .filter(|criterion| criterion.passed.is_none())
        .map(|criterion| &*criterion.id)
        .collect();
    if status == Status::Graded && !unjudged.is_empty() {
        status = Status::NeedsReview;
        reason = Some(format!(
            "These criteria could not be judged: {}.",
            unjudged.join(", ")
        ));
    }
    SubmissionResult {
        id: id.to_owned(),
        assignment: assignment.name.clone(),
        status,
        score: criteria.iter().map(|criterion| criterion.score).sum(),
        max_score: criteria
            .iter()
            .filter(|criterion| !criterion.extra_credit)
            .map(|criterion| criterion.max_score)
            .sum(),
        reason,
        criteria,
        notes: judgement.notes,
        learned: judgement.learned,
    }
}

/// One cause often leaves many criteria unjudged.
fn give_each_doubt_once(criteria: &mut [CriterionResult]) {
    let mut given = Vec::new();
    for criterion in criteria
        .iter_mut()
        .filter(|criterion| criterion.passed.is_none())
    {
        criterion
            .findings
            .retain(|finding| !given.contains(finding));
        if !criterion.hidden {
            given.extend(criterion.findings.clone());
        }
    }
}

fn score_criterion(
    criterion: &Criterion,
    ruling: Option<Ruling>,
    replay: &[String],
) -> CriterionResult {
    let Ruling { credit, findings } = ruling.unwrap_or(Ruling {
        credit: None,
        findings: Vec::new(),
    });
    let complete = |finding: Finding| Finding {
        hint: finding
            .hint
            .or_else(|| criterion.hint.clone().filter(|_| credit.is_some())),
        replay: finding
            .typed
            .as_ref()
            .and_then(|typed| shell_line(replay, typed)),
        ..finding
    };
    CriterionResult {
        id: criterion.id().to_owned(),
        title: criterion
            .title
            .clone()
            .unwrap_or_else(|| criterion.id().to_owned()),
        passed: credit.map(|credit| credit >= 1.0),
        score: credit.map(|credit| criterion.points.share(credit)),
        max_score: criterion.points,
        extra_credit: criterion.extra_credit,
        hidden: criterion.hidden,
        findings: findings.into_iter().map(complete).collect(),
    }
}

/// The replay command, less the lines to type.
fn replay_command(assignment: &Assignment, path: &str) -> Vec<String> {
    let mut words = vec!["playgrade".to_owned(), "replay".to_owned()];
    if let Some(config) = assignment
        .config
        .path()
        .filter(|&config| config != crate::assignment::FILE_NAME)
    {
        words.extend(["--config".to_owned(), config.display().to_string()]);
    }
    // A student's file name must not pass for an option.
    let path = if path.starts_with('-') {
        format!("./{path}")
    } else {
        path.to_owned()
    };
    words.extend([assignment.name.clone(), path]);
    words
}

fn shell_line(command: &[String], typed: &[String]) -> Option<String> {
    let end_of_options = typed
        .iter()
        .any(|line| line.starts_with('-'))
        .then_some("--");
    let words = command
        .iter()
        .map(String::as_str)
        .chain(end_of_options)
        .chain(typed.iter().map(String::as_str));
    Some(crate::dialogue::screen::printable(
        shlex::try_join(words).ok()?.as_bytes(),
    ))
}
