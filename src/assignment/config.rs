//! A `grading.toml` and the folder that it stands in, on disk or built in.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use toml::Spanned;

use super::schema::{ConfigFile, FORMAT, Rubric};
use crate::transcript::decode_text;

pub const FILE_NAME: &str = "grading.toml";
const BUILT_IN: &str = include_str!("../../grading.toml");
static BUILT_IN_TRANSCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/transcripts");

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is neither UTF-8 nor UTF-16 text; save it as UTF-8", .0.display())]
    Encoding(PathBuf),
    /// The message, with the line that it is about.
    #[error("{0}")]
    Invalid(String),
    #[error(
        "there is no assignment `{name}`; {known}. `playgrade init {name} --reference PATH` starts one"
    )]
    UnknownAssignment { name: String, known: String },
    #[error("{}: {problem}. `playgrade verify {assignment} --accept` records it from the reference", path.display())]
    Snapshot {
        path: PathBuf,
        problem: String,
        assignment: String,
    },
}

#[derive(Clone, Debug)]
pub struct Config {
    /// `None` for the built-in assignments.
    path: Option<PathBuf>,
    text: String,
}

impl Config {
    pub fn built_in() -> Self {
        Self {
            path: None,
            text: BUILT_IN.to_owned(),
        }
    }

    pub fn open(path: &Path) -> Result<Self, ConfigError> {
        let text =
            decode_text(&read(path)?).ok_or_else(|| ConfigError::Encoding(path.to_owned()))?;
        Ok(Self::with_text(path, text))
    }

    /// What `path` would be if it held `text`.
    pub fn with_text(path: &Path, text: String) -> Self {
        Self {
            path: Some(path.to_owned()),
            text,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a path written in the file points.
    pub fn resolve(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.path()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""))
            .join(relative)
    }

    pub fn names(&self) -> Result<Vec<String>, ConfigError> {
        Ok(self.parse()?.assignment.into_keys().collect())
    }

    pub(super) fn rubric(&self, name: &str) -> Result<Spanned<Rubric>, ConfigError> {
        let mut rubrics = self.parse()?.assignment;
        let known: Vec<&str> = rubrics.keys().map(String::as_str).collect();
        let known = match known.is_empty() {
            true => "the file has none".into(),
            false => format!("the known ones are {}", known.join(", ")),
        };
        rubrics
            .remove(name)
            .ok_or_else(|| ConfigError::UnknownAssignment {
                name: name.to_owned(),
                known,
            })
    }

    fn parse(&self) -> Result<ConfigFile, ConfigError> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<u32>>,
        }
        let invalid = |error: toml::de::Error| {
            self.error_at(error.span().unwrap_or_default(), error.message())
        };
        let version: Version = toml::from_str(&self.text).map_err(invalid)?;
        if let Some(format) = version.format.filter(|format| *format.get_ref() != FORMAT) {
            return Err(self.error_at(
                format.span(),
                &format!(
                    "this playgrade reads format {FORMAT}; a later format needs a later release"
                ),
            ));
        }
        toml::from_str(&self.text).map_err(invalid)
    }

    pub fn error_at(&self, span: Range<usize>, message: &str) -> ConfigError {
        let path = self.path().unwrap_or(FILE_NAME.as_ref()).to_string_lossy();
        let snippet = Snippet::source(&self.text)
            .path(path)
            .annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR
            .no_name()
            .primary_title(message)
            .element(snippet)];
        ConfigError::Invalid(Renderer::plain().render(&report))
    }

    /// The bytes of a file beside `grading.toml`.
    pub(super) fn read(&self, relative: &Path) -> Result<Cow<'static, [u8]>, ConfigError> {
        if self.path.is_some() {
            return Ok(read(&self.resolve(relative))?.into());
        }
        let inside = relative.strip_prefix(super::TRANSCRIPTS).ok();
        let file = inside.and_then(|inside| BUILT_IN_TRANSCRIPTS.get_file(inside));
        file.map(|file| file.contents().into())
            .ok_or_else(|| ConfigError::Unreadable {
                path: relative.to_owned(),
                cause: io::ErrorKind::NotFound.into(),
            })
    }

    /// The files directly in a folder of transcripts, by name, hidden ones aside.
    pub(super) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, ConfigError> {
        let found: Vec<PathBuf> = match self.path {
            Some(_) => match fs::read_dir(self.resolve(folder)) {
                Ok(entries) => entries
                    .flatten()
                    .map(|entry| entry.path())
                    .filter(|path| !path.is_dir())
                    .collect(),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
                Err(cause) => {
                    return Err(ConfigError::Unreadable {
                        path: self.resolve(folder),
                        cause,
                    });
                }
            },
            None => {
                let built_in = folder
                    .strip_prefix(super::TRANSCRIPTS)
                    .ok()
                    .and_then(|inside| BUILT_IN_TRANSCRIPTS.get_dir(inside));
                built_in
                    .into_iter()
                    .flat_map(Dir::files)
                    .map(|file| file.path().to_owned())
                    .collect()
            }
        };
        let names = found.iter().filter_map(|path| path.file_name());
        let mut paths: Vec<PathBuf> = names
            .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
            .map(|name| folder.join(name))
            .collect();
        paths.sort();
        Ok(paths)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, ConfigError> {
    fs::read(path).map_err(|cause| ConfigError::Unreadable {
        path: path.to_owned(),
        cause,
    })
}
