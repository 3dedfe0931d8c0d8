//! An assignment: its rubric from `grading.toml`, and its transcripts.

mod config;
mod referee;
mod schema;
mod validate;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use wildmatch::WildMatch;

use crate::files::write_within;
use crate::fingerprint::Fingerprint;
use crate::intake::SubmittedFile;
use crate::judge::referee::Transcripts;
use crate::transcript::{
    INPUT_EXTENSION, SNAPSHOT_EXTENSION, Transcript, decode_text, input_lines, snapshot,
};
pub use config::{Config, ConfigError, FILE_NAME};
pub use schema::{Criterion, Example, FORMAT, Rubric};

const TRANSCRIPTS: &str = "transcripts";

#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: String,
    pub title: String,
    pub rubric: Rubric,
    pub transcripts: Vec<Transcript>,
    /// The Hex referee's games. Empty unless a criterion is judged by the referee.
    pub games: Transcripts,
    /// The contents of the rubric's `files`.
    pub files: Vec<SubmittedFile>,
    pub config: Config,
    span: Range<usize>,
}

/// A transcript as it is stored, which may be incomplete.
pub struct StoredTranscript {
    pub name: String,
    /// `None` if there is only a snapshot.
    pub lines: Option<Vec<String>>,
    pub snapshot: Option<Vec<u8>>,
}

impl Assignment {
    /// An assignment that is ready to grade with.
    pub fn load(config: Config, name: &str) -> Result<Self, ConfigError> {
        let mut assignment = Self::without_transcripts(config, name)?;
        let stored = assignment.stored_transcripts()?.into_iter();
        assignment.transcripts = stored
            .map(|stored| assignment.complete(stored))
            .collect::<Result<_, _>>()?;
        assignment.games = assignment.referee_games()?;
        assignment.validate_transcripts()?;
        Ok(assignment)
    }

    /// Enough to run the reference, for the commands that make transcripts.
    pub fn without_transcripts(config: Config, name: &str) -> Result<Self, ConfigError> {
        let rubric = config.rubric(name)?;
        let mut assignment = Self {
            name: name.to_owned(),
            title: rubric
                .get_ref()
                .title
                .clone()
                .unwrap_or_else(|| name.to_owned()),
            span: rubric.span(),
            rubric: rubric.into_inner(),
            transcripts: Vec::new(),
            games: Transcripts::default(),
            files: Vec::new(),
            config,
        };
        assignment.validate_rubric()?;
        for path in &assignment.rubric.files {
            let bytes = assignment.config.read(path.get_ref().as_ref());
            let bytes = bytes
                .map_err(|error| assignment.config.error_at(path.span(), &error.to_string()))?;
            assignment.files.push(SubmittedFile {
                path: path.get_ref().clone(),
                bytes: bytes.into_owned(),
            });
        }
        Ok(assignment)
    }

    pub fn criterion(&self, id: &str) -> Option<&Criterion> {
        self.rubric
            .criteria
            .iter()
            .find(|criterion| criterion.id() == id)
    }

    /// Whether `criterion` is judged on the transcript of this name.
    pub fn counts_for(&self, criterion: &Criterion, transcript: &str) -> bool {
        let names = |criterion: &Criterion| {
            criterion
                .transcripts
                .iter()
                .flatten()
                .any(|pattern| matches(pattern, transcript))
        };
        match criterion.transcripts {
            Some(_) => names(criterion),
            None => criterion.is_by_snapshot() && !self.rubric.criteria.iter().any(names),
        }
    }

    pub fn is_graded(&self, transcript: &str) -> bool {
        self.rubric
            .criteria
            .iter()
            .any(|criterion| self.counts_for(criterion, transcript))
    }

    pub fn transcript_folder(&self) -> PathBuf {
        self.config.resolve(self.relative_folder())
    }

    pub fn transcript_path(&self, name: &str, extension: &str) -> PathBuf {
        self.transcript_folder().join(format!("{name}.{extension}"))
    }

    pub fn stored_transcripts(&self) -> Result<Vec<StoredTranscript>, ConfigError> {
        let mut stored = std::collections::BTreeMap::new();
        for path in self.config.list(&self.relative_folder())? {
            let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
            if extension != INPUT_EXTENSION && extension != SNAPSHOT_EXTENSION {
                continue;
            }
            let name = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let entry = stored.entry(name.clone()).or_insert(StoredTranscript {
                name,
                lines: None,
                snapshot: None,
            });
            let bytes = self.config.read(&path)?;
            if extension == INPUT_EXTENSION {
                let text = decode_text(&bytes)
                    .ok_or_else(|| ConfigError::Encoding(self.config.resolve(&path)))?;
                entry.lines = Some(input_lines(&text));
            } else {
                entry.snapshot = Some(bytes.into_owned());
            }
        }
        Ok(stored.into_values().collect())
    }

    fn complete(&self, stored: StoredTranscript) -> Result<Transcript, ConfigError> {
        let problem = |problem: &str| ConfigError::Snapshot {
            path: self.transcript_path(&stored.name, SNAPSHOT_EXTENSION),
            problem: problem.to_owned(),
            assignment: self.name.clone(),
        };
        let file = stored
            .snapshot
            .as_ref()
            .ok_or_else(|| problem("this snapshot is missing"))?;
        let turns = snapshot::parse_file(file).map_err(|error| problem(&error.to_string()))?;
        let transcript = Transcript {
            name: stored.name.clone(),
            turns,
        };
        match &stored.lines {
            Some(lines) if !transcript.was_recorded_from(lines) => Err(problem(
                "this snapshot is stale: its input file has changed",
            )),
            _ if transcript.ending().is_abnormal() => Err(problem(&format!(
                "in this snapshot the reference {}",
                transcript.ending().describe()
            ))),
            _ => Ok(transcript),
        }
    }

    /// Adds all of the assignment that can alter a judgement.
    pub fn add_to(&self, fingerprint: &mut Fingerprint) {
        fingerprint.add(serde_json::to_vec(&self.rubric).expect("a rubric is plain data"));
        for transcript in &self.transcripts {
            fingerprint
                .add(&transcript.name)
                .add(snapshot::render(&transcript.turns));
        }
        fingerprint.add(serde_json::to_vec(&self.games).expect("games are plain data"));
        for file in &self.files {
            fingerprint.add(&file.bytes);
        }
    }

    /// The assignment's transcripts and files, by their paths from `grading.toml`.
    pub fn stored_files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>, ConfigError> {
        let own = self.files.iter().map(|file| PathBuf::from(&file.path));
        let paths = self
            .config
            .list(&self.relative_folder())?
            .into_iter()
            .chain(self.referee_file()?)
            .chain(own);
        paths
            .map(|path| Ok((path.clone(), self.config.read(&path)?.into_owned())))
            .collect()
    }

    /// Writes all that grading needs into `folder`.
    pub fn export(&self, folder: &Path) -> io::Result<()> {
        write_within(folder, FILE_NAME.as_ref(), self.config.text().as_bytes())?;
        let files = self.stored_files().map_err(io::Error::other)?;
        files
            .iter()
            .try_for_each(|(path, bytes)| write_within(folder, path, bytes))
    }

    fn relative_folder(&self) -> PathBuf {
        Path::new(TRANSCRIPTS).join(&self.name)
    }
}

/// Whether `name` can stand bare in `grading.toml` and as a file's name.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

pub fn matches(pattern: &Spanned<String>, transcript: &str) -> bool {
    WildMatch::new(pattern.get_ref()).matches(transcript)
}
