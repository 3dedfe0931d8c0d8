//! A whole class: a folder with one entry for each student, or an LMS download, zipped or not.
//!
//! Opening it reads names only. Each submission is read when its turn comes.

mod entry;
mod listing;
mod names;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub use entry::{Entry, Label, Lms};
use listing::{ClassZip, Part, Place};

use super::archive::add_zip_entry;
use super::collector::Collector;
use super::folder::{add_file, add_folder, io_error};
use super::{Content, IntakeError, Submission, Unusable, read_submission};

pub struct Class {
    pub entries: Vec<Entry>,
    path: PathBuf,
    zip: Option<Mutex<ClassZip>>,
}

impl Class {
    /// `not_students` are the instructor's own files and folders, which may lie in the class.
    ///
    /// # Errors
    /// If `path` is neither a readable folder nor a zip.
    pub fn open(path: &Path, not_students: &[&Path]) -> Result<Self, IntakeError> {
        let (items, zip) = if fs::metadata(path).map_err(io_error(path))?.is_dir() {
            let canonical: Vec<PathBuf> = not_students.iter().flat_map(fs::canonicalize).collect();
            (listing::list_folder(path, &canonical)?, None)
        } else {
            listing::list_zip(path).map(|(items, zip)| (items, Some(Mutex::new(zip))))?
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let entries = entry::entries_of(&name, items);
        // A folder that holds nothing but the download is not a class of one.
        if let [only @ Entry { label: None, .. }] = &entries[..]
            && let Some(inner) = only.path().filter(|inner| !inner.is_symlink())
            && let Ok(download) = Self::open(inner, not_students)
            && download.lms().is_some()
        {
            return Ok(download);
        }
        Ok(Self {
            entries,
            path: path.into(),
            zip,
        })
    }

    /// A path that [`read_submission`] takes. Inside a download it is like `download.zip/123`.
    pub fn path_of(&self, entry: &Entry) -> PathBuf {
        match entry
            .path()
            .filter(|path| entry.label.is_none() || path.is_dir())
        {
            Some(path) => path.into(),
            None => self.path.join(&entry.id),
        }
    }

    /// The submission at a path that is not on disk, but names an entry of a download.
    pub(super) fn read_within(path: &Path) -> Option<Result<Submission, IntakeError>> {
        let class = Self::open(path.parent()?, &[]).ok()?;
        let id = path.file_name()?.to_str()?;
        let entry = class.entries.iter().find(|entry| entry.id == id)?;
        (class.zip.is_some() || entry.label.is_some()).then(|| class.read(entry))
    }

    pub fn lms(&self) -> Option<Lms> {
        (self.entries.iter()).find_map(|entry| Some(entry.label.as_ref()?.lms))
    }

    /// # Errors
    /// As [`read_submission`].
    pub fn read(&self, entry: &Entry) -> Result<Submission, IntakeError> {
        let id = entry.id.clone();
        if let (Some(path), None) = (entry.path(), &entry.label) {
            return read_submission(path).map(|submission| Submission { id, ..submission });
        }
        if entry.only_text {
            return Err(Unusable::OnlyText.into());
        }
        let mut collector = Collector::default();
        for part in &entry.parts {
            self.add(part, &mut collector)?;
        }
        let mut files = collector.finish()?;
        if entry.label.as_ref().is_some_and(|l| l.lms == Lms::Canvas) {
            names::undo_canvas_renaming(&mut files);
        }
        let content = Content::Files(files);
        Ok(Submission { id, content })
    }

    fn add(&self, part: &Part, into: &mut Collector) -> Result<(), IntakeError> {
        match (&part.place, into.admit("", &part.path)?) {
            (Place::Disk(source), _) if source.is_dir() => add_folder(source, into),
            (Place::Disk(source), Some(path)) => add_file(source, &path, into),
            (Place::Zip(index), Some(path)) => {
                let zip = self.zip.as_ref().expect("only a zip has indices");
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                add_zip_entry(&mut zip, *index, &path, into)
            }
            (_, None) => Ok(()),
        }
    }
}
