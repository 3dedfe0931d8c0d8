//! Loads the games that the Hex referee plays for an assignment.

use std::path::PathBuf;

use super::{Assignment, Config, ConfigError};
use crate::judge::referee::Transcripts;
use crate::transcript::decode_text;

impl Assignment {
    /// The assignment's own file of games, by its path from `grading.toml`.
    pub(super) fn referee_file(&self) -> Result<Option<PathBuf>, ConfigError> {
        let path = self.relative_folder().join(Transcripts::PATH);
        let beside = self.config.list(path.parent().unwrap_or(&path))?;
        Ok(beside.contains(&path).then_some(path))
    }

    /// The assignment's own games, or else the built-in ones.
    pub(super) fn referee_games(&self) -> Result<Transcripts, ConfigError> {
        if self
            .rubric
            .criteria
            .iter()
            .all(|criterion| criterion.referee.is_none())
        {
            return Ok(Transcripts::default());
        }
        let file = match self.referee_file()? {
            Some(relative) => {
                let path = self.config.resolve(&relative);
                let text = decode_text(&self.config.read(&relative)?);
                Config::with_text(
                    &path,
                    text.ok_or_else(|| ConfigError::Encoding(path.clone()))?,
                )
            }
            None => Config::with_text(Transcripts::PATH.as_ref(), Transcripts::BUILT_IN.to_owned()),
        };
        toml::from_str(file.text())
            .map_err(|error| file.error_at(error.span().unwrap_or_default(), error.message()))
    }
}
