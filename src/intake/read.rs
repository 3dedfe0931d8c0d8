//! Reads one submission from a path: a source file, a folder, an archive, an executable or
//! one entry of a class's download.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::clutter::{ELF_MAGIC, has_extension};
use super::collector::{Collector, read_head};
use super::folder::{add_file, add_folder, io_error};
use super::{Class, Content, IntakeError, Submission, SubmittedFile, limits};

/// # Errors
/// [`IntakeError::Unusable`] if the upload is at fault, and [`IntakeError::Io`] if the path or the
/// machine is. A submission with no files is no error here.
pub fn read_submission(path: &Path) -> Result<Submission, IntakeError> {
    let failed = io_error(path);
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(cause) => return Class::read_within(path).unwrap_or(Err(failed(cause))),
    };
    let name = file_name(path);
    let mut collector = Collector::default();
    let content = if metadata.is_dir() {
        add_folder(path, &mut collector)?;
        Content::Files(collector.finish()?)
    } else if !metadata.is_file() {
        return Err(failed(io::Error::other("it is not a file or a folder")));
    } else if is_program(path, &name).map_err(failed)? {
        limits::ARCHIVE_BYTES.check(metadata.len())?;
        let bytes = fs::read(path).map_err(failed)?;
        Content::Executable(SubmittedFile { path: name, bytes })
    } else {
        if let Some(inner) = collector.admit("", &name)? {
            add_file(path, &inner, &mut collector)?;
        }
        Content::Files(collector.finish()?)
    };
    let id = submission_id(path);
    Ok(Submission { id, content })
}

/// A folder's name, or a file's without its extension.
pub fn submission_id(path: &Path) -> String {
    let name = file_name(path);
    if !path.is_file() {
        return name;
    }
    without_extension(&name).into()
}

pub(super) fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, _)) if has_extension(stem, "tar") => without_extension(stem),
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => name,
    }
}

/// The last part of `path`, even where that is written `.` or `..`.
fn file_name(path: &Path) -> String {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    name(path)
        .or_else(|| name(&path.canonicalize().ok()?))
        .unwrap_or_else(|| "submission".into())
}

/// A script in a language that an assignment may be set in is source, whatever its first line.
fn is_program(path: &Path, name: &str) -> io::Result<bool> {
    const SOURCES: &str =
        "py rb js mjs ts pl lua php r jl java kt scala swift go rs hs c cc cpp cxx";
    let head = read_head(&mut File::open(path)?)?;
    Ok(head.starts_with(ELF_MAGIC) || (head.starts_with(b"#!") && !has_extension(name, SOURCES)))
}
