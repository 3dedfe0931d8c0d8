//! Feeds a file or a folder on disk to a collector.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::IntakeError;
use super::collector::Collector;

pub fn io_error(path: &Path) -> impl Fn(io::Error) -> IntakeError + Copy {
    move |cause| IntakeError::Io {
        path: path.display().to_string(),
        cause,
    }
}

/// Adds the file at `source` as `path`.
pub fn add_file(source: &Path, path: &str, into: &mut Collector) -> Result<(), IntakeError> {
    let mut file = File::open(source).map_err(io_error(source))?;
    let size = file.metadata().map_err(io_error(source))?.len();
    into.file(path, size, &mut file)
}

/// Adds everything under `root`. Links are recorded and never opened; pipes and devices are skipped.
pub fn add_folder(root: &Path, into: &mut Collector) -> Result<(), IntakeError> {
    let root = root.canonicalize().map_err(io_error(root))?;
    let mut walk = (walkdir::WalkDir::new(&root).min_depth(1))
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(&root).to_owned();
            io_error(&path)(error.into())
        })?;
        let (source, kind) = (entry.path(), entry.file_type());
        let name = source.strip_prefix(&root).unwrap_or(source);
        match into.admit("", &name.to_string_lossy())? {
            None if kind.is_dir() => walk.skip_current_dir(),
            Some(path) if kind.is_file() => add_file(source, &path, into)?,
            Some(path) if kind.is_symlink() => {
                let target = fs::read_link(source).map_err(io_error(source))?;
                match target.strip_prefix(&root) {
                    Ok(inside) => into.alias(&path, inside.to_string_lossy().into()),
                    Err(_) => into.link(&path, &target.to_string_lossy())?,
                }
            }
            _ => {}
        }
    }
    Ok(())
}
