//! Takes one submission through the stages, from its files to a judgement.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use crate::assignment::Assignment;
use crate::build::{BuildError, Builder, Candidate, Origin};
use crate::dialogue::RunError;
use crate::fingerprint::Fingerprint;
use crate::intake::{Content, Submission};
use crate::judge::{Finding, Judgement, Outcome, Ruling, referee, snapshot, source};
use crate::sandbox::Sandbox;

pub struct Grader {
    assignment: Assignment,
    builder: Builder,
    sandbox: Arc<Sandbox>,
    /// All that a judgement depends on, but for the submission.
    setting: OnceLock<Fingerprint>,
}

/// A candidate, and how it did.
struct Trial {
    candidate: Candidate,
    judgement: Judgement,
    /// The credit earned by running it, in criteria.
    merit: f64,
}

impl Grader {
    pub fn new(assignment: Assignment, sandbox: Arc<Sandbox>) -> Self {
        let rubric = &assignment.rubric;
        let mut settings = rubric.build.clone();
        settings.readable = settings
            .readable
            .iter()
            .map(|path| assignment.config.resolve(path))
            .collect();
        let builder = Builder::new(
            Arc::clone(&sandbox),
            settings,
            rubric.limits,
            assignment.files.clone(),
        );
        Self {
            assignment,
            builder,
            sandbox,
            setting: OnceLock::new(),
        }
    }

    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// Judges a student's submission. A fault of ours comes back as `Outcome::Error`.
    pub fn judge(&self, submission: &Submission) -> Judgement {
        self.judge_from(submission, Origin::Class)
    }

    pub fn judge_from(&self, submission: &Submission, origin: Origin) -> Judgement {
        let attempt = || {
            let best = self.best(submission, self.builder.build(&submission.content, origin)?)?;
            match best.candidate.broken_rival {
                Some(log) if best.merit == 0.0 => Err(BuildError::Failed(log)),
                _ => Ok(best.judgement),
            }
        };
        let outcome = match catch_unwind(AssertUnwindSafe(attempt)) {
            Ok(Ok(judgement)) => return judgement,
            Ok(Err(error @ (BuildError::Failed(_) | BuildError::Stopped(_)))) => {
                Outcome::BuildFailed(error.to_string())
            }
            Ok(Err(BuildError::Unfit(why))) => Outcome::NeedsReview(why),
            Ok(Err(BuildError::Run(error)))
                if error.is_unrunnable_file()
                    && matches!(submission.content, Content::Executable(_)) =>
            {
                Outcome::NeedsReview(format!(
                    "This executable does not run on this machine: {error}."
                ))
            }
            Ok(Err(error)) => Outcome::Error(error.to_string()),
            Err(_) => Outcome::Error(
                "playgrade has a bug that this submission brings out; please report it".into(),
            ),
        };
        outcome.into()
    }

    /// The program that a judgement of the submission is about.
    pub fn program(
        &self,
        submission: &Submission,
        origin: Origin,
    ) -> Result<Candidate, BuildError> {
        let mut candidates = self.builder.build(&submission.content, origin)?;
        match candidates.len() {
            1 => Ok(candidates.remove(0)),
            _ => Ok(self.best(submission, candidates)?.candidate),
        }
    }

    /// A hash of all that could alter the submission's judgement.
    pub fn fingerprint(&self, submission: &Submission) -> String {
        let mut fingerprint = self
            .setting
            .get_or_init(|| {
                let mut setting = Fingerprint::default();
                setting
                    .add_installed("/proc/self/exe".as_ref())
                    .add_installed(&std::env::current_exe().unwrap_or_default());
                setting.add(format!(
                    "{:?} {}",
                    self.sandbox.confinement(),
                    self.sandbox.has_listener()
                ));
                self.assignment.add_to(&mut setting);
                self.builder.add_to(&mut setting);
                setting
            })
            .clone();
        fingerprint.add(format!(
            "{:?}",
            self.assignment.rubric.dialects.get(&submission.id)
        ));
        let (kind, files) = match &submission.content {
            Content::Files(files) => ("files", files.as_slice()),
            Content::Executable(file) => ("executable", std::slice::from_ref(file)),
        };
        fingerprint.add(kind);
        for file in files {
            fingerprint.add(&file.path).add(&file.bytes);
        }
        fingerprint.finish()
    }

    /// Of several programs the best one counts, but an old-looking one only if no other works at all.
    fn best(&self, submission: &Submission, candidates: Vec<Candidate>) -> Result<Trial, RunError> {
        let by_play = self
            .assignment
            .rubric
            .criteria
            .iter()
            .filter(|criterion| criterion.source.is_none())
            .count();
        let mut best: Option<Trial> = None;
        for candidate in candidates {
            if best.as_ref().is_some_and(|best| {
                best.merit >= by_play as f64
                    || best.merit > 0.0 && candidate.looks_stale && !best.candidate.looks_stale
            }) {
                break;
            }
            let trial = self.try_out(submission, candidate)?;
            best = best
                .filter(|best| best.merit >= trial.merit)
                .or(Some(trial));
        }
        Ok(best.expect("a build yields a candidate"))
    }

    fn try_out(&self, submission: &Submission, candidate: Candidate) -> Result<Trial, RunError> {
        let rubric = &self.assignment.rubric;
        let mut rulings = snapshot::judge(&candidate.program, &self.assignment)?;
        let mut notes: Vec<String> = candidate.note.iter().cloned().collect();
        let mut learned = Vec::new();
        if rubric
            .criteria
            .iter()
            .any(|criterion| criterion.referee.is_some())
        {
            let report = referee::judge(
                &candidate.program,
                &self.assignment.games,
                rubric.dialects.get(&submission.id),
            )?;
            rulings.extend(rubric.criteria.iter().filter_map(|criterion| {
                Some((
                    criterion.id().to_owned(),
                    report.rulings.get(&criterion.referee?)?.clone(),
                ))
            }));
            notes.extend(report.notes);
            learned = report.learned;
        }
        if !rulings.values().all(Ruling::is_pass) {
            self.sandbox.check_disk()?;
        }
        let merit = rulings.values().filter_map(|ruling| ruling.credit).sum();
        rulings.extend(self.judge_source(&candidate));
        notes.extend(
            candidate
                .program
                .trespasses()
                .iter()
                .map(|trespass| trespass.describe().to_owned()),
        );
        Ok(Trial {
            candidate,
            judgement: Judgement {
                outcome: Outcome::Judged(rulings),
                notes,
                learned,
            },
            merit,
        })
    }

    fn judge_source(&self, candidate: &Candidate) -> BTreeMap<String, Ruling> {
        let criteria = self.assignment.rubric.criteria.iter();
        let (ids, rules): (Vec<_>, Vec<_>) = criteria
            .filter_map(|criterion| Some((criterion.id().to_owned(), criterion.source.as_ref()?)))
            .unzip();
        let rulings = match (candidate.is_c_or_cpp, rules.is_empty()) {
            (true, false) => source::judge(&rules, &candidate.sources),
            _ => vec![
                Ruling::unknown(Finding::new("There is no C or C++ source to read."));
                rules.len()
            ],
        };
        ids.into_iter().zip(rulings).collect()
    }
}
