//! Finds compilers and interpreters, and the folders that they need to read.

use std::path::{Path, PathBuf};

use crate::fingerprint::Fingerprint;

/// What a toolchain keeps beside its `bin`. Not the whole prefix, which may be a home or a project.
const PREFIX_PARTS: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
    "x86_64-conda-linux-gnu",
    "aarch64-conda-linux-gnu",
];

#[derive(Clone, Debug, thiserror::Error)]
#[error("`{0}` is not installed, or not on PATH. {advice}", advice = install_advice(.0))]
pub struct MissingTool(pub String);

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    pub readable: Vec<PathBuf>,
}

impl Tool {
    pub fn find(name: &str) -> Result<Self, MissingTool> {
        let path = which::which(name).map_err(|_| MissingTool(name.to_owned()))?;
        Ok(Self::at(path, &[]))
    }

    /// The interpreter behind `python3`, which may be a pyenv shim or belong to a virtualenv.
    pub fn python() -> Result<Self, MissingTool> {
        let missing = || MissingTool("python3".into());
        let question = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
        let answer = std::process::Command::new("python3")
            .args(["-I", "-c", question])
            .output()
            .map_err(|_| missing())?;
        let paths: Vec<PathBuf> = String::from_utf8_lossy(&answer.stdout)
            .lines()
            .map(PathBuf::from)
            .collect();
        let (executable, prefixes) = paths.split_first().ok_or_else(missing)?;
        Ok(Self::at(executable.clone(), prefixes))
    }

    fn at(path: PathBuf, prefixes: &[PathBuf]) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let above_bin = [&path, &real].into_iter().filter_map(|file| {
            file.parent()
                .filter(|folder| folder.ends_with("bin"))?
                .parent()
        });
        let prefixes = above_bin.chain(prefixes.iter().map(PathBuf::as_path));
        let parts = prefixes.flat_map(|prefix| PREFIX_PARTS.iter().map(|part| prefix.join(part)));
        Self {
            readable: parts.chain([real.clone()]).collect(),
            path,
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("/")).to_owned()
    }

    pub fn add_to(&self, fingerprint: &mut Fingerprint) {
        // The loader's cache is written anew whenever a system library is.
        fingerprint
            .add_installed(&self.path)
            .add_installed("/etc/ld.so.cache".as_ref());
    }
}

fn install_advice(name: &str) -> String {
    let (apt, dnf) = match name {
        "g++" => ("g++", "gcc-c++"),
        "java" | "javac" => ("default-jdk", "java-devel"),
        other => (other, other),
    };
    format!(
        "Install it with `sudo apt install {apt}` on Debian, Ubuntu or WSL, or `sudo dnf install {dnf}` on Fedora"
    )
}
