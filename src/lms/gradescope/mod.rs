//! A Gradescope autograder zip: two scripts, the assignment, and this very executable.
//!
//! The executable travels with its loader and libraries, because Gradescope's image may have an
//! older C library than the machine that built it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::assignment::Assignment;

/// `packages` are installed by the image's package manager, besides the C++ compiler.
///
/// # Errors
/// If the assignment or this executable cannot be read, or the zip cannot be written.
pub fn write_bundle(
    assignment: &Assignment,
    packages: &[String],
    to: impl Write + Seek,
) -> anyhow::Result<()> {
    let executable = std::env::current_exe()?;
    let runtime =
        Runtime::of(&executable).context("cannot tell which libraries playgrade needs")?;
    let setup = include_str!("setup.sh")
        .replace("@ARCHITECTURE@", std::env::consts::ARCH)
        .replace(
            "@PACKAGES@",
            &shlex::try_join(packages.iter().map(|p| &**p))?,
        );
    let run = include_str!("run_autograder")
        .replace("@ASSIGNMENT@", &shlex::try_quote(&assignment.name)?);

    let mut zip = ZipWriter::new(to);
    let mut add = |name: &str, mode, data: &mut dyn io::Read| {
        let options = SimpleFileOptions::default().compression_level(Some(2));
        zip.start_file(name, options.unix_permissions(mode))?;
        io::copy(data, &mut zip)
    };
    add("setup.sh", 0o755, &mut setup.as_bytes())?;
    add("run_autograder", 0o755, &mut run.as_bytes())?;
    add("playgrade", 0o755, &mut runtime.launcher().as_bytes())?;
    add("runtime/playgrade", 0o755, &mut File::open(executable)?)?;
    for (name, path) in &runtime.libraries {
        add(&format!("runtime/{name}"), 0o755, &mut File::open(path)?)?;
    }
    let exported = tempfile::tempdir()?;
    assignment.export(exported.path())?;
    for entry in walkdir::WalkDir::new(&exported).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = Path::new("assignment").join(path.strip_prefix(&exported)?);
            add(&name.to_string_lossy(), 0o644, &mut File::open(path)?)?;
        }
    }
    Ok(zip.finish()?.flush()?)
}

/// What a dynamic executable needs to start. A static one needs nothing.
#[derive(Default)]
struct Runtime {
    loader: Option<String>,
    /// By the name that the loader looks for. The loader is among them.
    libraries: BTreeMap<String, PathBuf>,
}

impl Runtime {
    fn of(executable: &Path) -> anyhow::Result<Self> {
        let mut runtime = Self::default();
        if cfg!(target_feature = "crt-static") {
            return Ok(runtime);
        }
        let listing = Command::new("ldd")
            .arg(executable)
            .env_remove("LD_PRELOAD")
            .output();
        // A line is `libc.so.6 => /lib/libc.so.6 (0x...)`, or the loader's bare path.
        for line in String::from_utf8_lossy(&listing.context("cannot run ldd")?.stdout).lines() {
            let entry = line.trim().rsplit_once(" (").unwrap_or_default().0;
            let (name, path) = entry.split_once(" => ").unwrap_or((entry, entry));
            if path.starts_with('/') {
                let file_name = name.rsplit('/').next().unwrap_or(name).to_owned();
                if name.starts_with('/') {
                    runtime.loader = Some(file_name.clone());
                }
                runtime.libraries.insert(file_name, fs::canonicalize(path)?);
            }
        }
        ensure!(runtime.loader.is_some(), "ldd names no loader");
        Ok(runtime)
    }

    /// The loader takes the folder as an argument, so the compiler inherits nothing of it.
    fn launcher(&self) -> String {
        let loader = (self.loader.as_ref())
            .map(|loader| format!(r#""$runtime/{loader}" --library-path "$runtime" "#));
        format!(
            "#!/bin/sh\nruntime=$(cd \"$(dirname \"$0\")/runtime\" && pwd)\nexec {}\"$runtime/playgrade\" \"$@\"\n",
            loader.unwrap_or_default()
        )
    }
}
