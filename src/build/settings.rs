//! The `build` table of an assignment.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::sandbox::{Amount, Limits};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct BuildSettings {
    pub languages: Vec<Language>,
    /// Given to `g++` or `gcc`, for compiling and linking.
    pub flags: Vec<String>,
    /// A shell command that replaces the built-in languages.
    pub command: Option<Spanned<String>>,
    pub run: Option<String>,
    /// More folders that the build and the program may read, such as a toolchain's.
    pub readable: Vec<PathBuf>,
    pub cpu_seconds: Option<Amount>,
    pub memory_mb: Option<Amount>,
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            languages: vec![Language::Cpp, Language::C, Language::Python],
            flags: Vec::new(),
            command: None,
            run: None,
            readable: Vec::new(),
            cpu_seconds: None,
            memory_mb: None,
        }
    }
}

impl BuildSettings {
    pub fn limits(&self) -> Limits {
        let usual = Limits::for_builds();
        Limits {
            cpu_seconds: self.cpu_seconds.unwrap_or(usual.cpu_seconds),
            memory_mb: self.memory_mb.unwrap_or(usual.memory_mb),
            ..usual
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[serde(rename = "c++", alias = "cpp", alias = "C++")]
    Cpp,
    #[serde(alias = "C")]
    C,
    #[serde(alias = "Python")]
    Python,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Python => "Python",
        })
    }
}
