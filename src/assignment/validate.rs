//! The checks on a rubric that its syntax cannot make.

use std::path::{Component, Path};

use toml::Spanned;

use super::schema::{Criterion, Rubric};
use super::{Assignment, ConfigError, matches};

impl Assignment {
    /// Whether the rubric makes sense by itself.
    pub(super) fn validate_rubric(&self) -> Result<(), ConfigError> {
        let Rubric {
            criteria,
            examples,
            files,
            ..
        } = &self.rubric;
        if let (Some(_), Some(command)) = (&self.rubric.reference, &self.rubric.reference_command) {
            return self.refuse(command, "give either `reference` or `reference-command`");
        }
        if let (Some(command), None) = (&self.rubric.build.command, &self.rubric.build.run) {
            return self.refuse(command, "a build `command` needs a `run` command beside it");
        }
        if let Some(file) = files.iter().find(|file| !is_inside(file.get_ref())) {
            return self.refuse(
                file,
                "a file must be in the folder of grading.toml, or below it",
            );
        }
        for (index, criterion) in criteria.iter().enumerate() {
            if criteria[..index]
                .iter()
                .any(|earlier| earlier.id == criterion.id)
            {
                return self.refuse(&criterion.id, "an earlier criterion has this id");
            }
            self.validate_criterion(criterion)?;
        }
        if let Some(first) = criteria
            .first()
            .filter(|_| criteria.iter().all(|criterion| criterion.extra_credit))
        {
            return self.refuse(
                &first.id,
                "every criterion is extra credit, so any program would pass",
            );
        }
        let expected_failures = examples
            .iter()
            .flat_map(|example| example.fails.iter().flatten());
        for id in expected_failures {
            self.named_criterion(id)?;
        }
        Ok(())
    }

    fn validate_criterion(&self, criterion: &Criterion) -> Result<(), ConfigError> {
        let has_snapshot_keys = criterion.transcripts.is_some()
            || criterion.tolerance.is_some()
            || criterion.partial
            || criterion.prerequisites().next().is_some();
        let judges = [
            has_snapshot_keys,
            criterion.referee.is_some(),
            criterion.source.is_some(),
        ];
        if judges.into_iter().filter(|&chosen| chosen).count() > 1 {
            return self.refuse(
                &criterion.id,
                "a criterion is judged one way: by transcripts, by `referee` or by `source`",
            );
        }
        if criterion.source == Some(Default::default()) {
            return self.refuse(
                &criterion.id,
                "this criterion's `source` table has no rule, so everyone would pass",
            );
        }
        for id in criterion.prerequisites() {
            let base = self.named_criterion(id)?;
            if self.rubric.refusal.is_none() {
                return self.refuse(
                    id,
                    "`builds-on` and `defers-to` need the assignment's `refusal` pattern",
                );
            }
            if !base.is_by_snapshot() {
                return self.refuse(
                    id,
                    "`builds-on` and `defers-to` take criteria that are judged by transcripts",
                );
            }
            if self.leads_to(base, criterion, self.rubric.criteria.len()) {
                return self.refuse(id, "these criteria build on each other in a circle");
            }
        }
        Ok(())
    }

    /// Whether all that the rubric names is there to grade with.
    pub(super) fn validate_transcripts(&self) -> Result<(), ConfigError> {
        let name = &self.name;
        if self.rubric.criteria.is_empty() {
            return Err(self.config.error_at(
                self.span.clone(),
                &format!("`{name}` has no [[assignment.{name}.criteria]]"),
            ));
        }
        let in_criteria = self
            .rubric
            .criteria
            .iter()
            .flat_map(|criterion| criterion.transcripts.iter().flatten());
        for pattern in in_criteria.chain(self.rubric.tolerance_for.keys()) {
            if !self
                .transcripts
                .iter()
                .any(|transcript| matches(pattern, &transcript.name))
            {
                let folder = self.transcript_folder();
                return self.refuse(
                    pattern,
                    &format!(
                        "no transcript in {} matches `{}`",
                        folder.display(),
                        pattern.get_ref()
                    ),
                );
            }
        }
        for criterion in self
            .rubric
            .criteria
            .iter()
            .filter(|criterion| criterion.is_by_snapshot())
        {
            if !self
                .transcripts
                .iter()
                .any(|transcript| self.counts_for(criterion, &transcript.name))
            {
                return self.refuse(&criterion.id, &format!("this criterion has no transcript yet; `playgrade record {name} TRANSCRIPT` makes one"));
            }
        }
        Ok(())
    }

    fn leads_to(&self, from: &Criterion, to: &Criterion, steps: usize) -> bool {
        let mut bases = from
            .prerequisites()
            .filter_map(|id| self.criterion(id.get_ref()));
        from.id == to.id || steps > 0 && bases.any(|base| self.leads_to(base, to, steps - 1))
    }

    fn named_criterion(&self, id: &Spanned<String>) -> Result<&Criterion, ConfigError> {
        self.criterion(id.get_ref()).ok_or_else(|| {
            self.config.error_at(
                id.span(),
                &format!("there is no criterion `{}`", id.get_ref()),
            )
        })
    }

    fn refuse<T>(&self, value: &Spanned<T>, message: &str) -> Result<(), ConfigError> {
        Err(self.config.error_at(value.span(), message))
    }
}

fn is_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
}
