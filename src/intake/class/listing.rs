//! The top-level items of a class, whether it is a folder or a zip.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::names;
use crate::intake::IntakeError;
use crate::intake::archive::zip_error;
use crate::intake::clutter::is_clutter;
use crate::intake::collector::parts;
use crate::intake::folder::io_error;

pub type ClassZip = ZipArchive<BufReader<File>>;

/// A file or folder at the top of the class.
pub struct Item {
    pub name: String,
    pub is_folder: bool,
    pub parts: Vec<Part>,
}

/// Something to read, and the path that it gets in the submission.
pub struct Part {
    pub path: String,
    pub place: Place,
}

pub enum Place {
    Disk(PathBuf),
    /// An index into the class's zip.
    Zip(usize),
}

/// Hidden files are no one's submission, but a name in Moodle can be a lone dot.
fn is_skipped(name: &str) -> bool {
    is_clutter(name) || (name.starts_with('.') && name != ".." && names::moodle(name).is_none())
}

/// `not_students` are canonical paths.
pub fn list_folder(folder: &Path, not_students: &[PathBuf]) -> Result<Vec<Item>, IntakeError> {
    let mut items = Vec::new();
    for entry in fs::read_dir(folder).map_err(io_error(folder))? {
        let entry = entry.map_err(io_error(folder))?;
        let (name, path) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        );
        if is_skipped(&name) || path.canonicalize().is_ok_and(|p| not_students.contains(&p)) {
            continue;
        }
        items.push(Item {
            is_folder: path.is_dir(),
            parts: vec![Part {
                path: name.clone(),
                place: Place::Disk(path),
            }],
            name,
        });
    }
    items.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(items)
}

pub fn list_zip(path: &Path) -> Result<(Vec<Item>, ClassZip), IntakeError> {
    let failed = |error| zip_error(&path.to_string_lossy(), error);
    let file = File::open(path).map_err(io_error(path))?;
    let zip = ZipArchive::new(BufReader::new(file)).map_err(failed)?;
    let mut listed = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(failed)?;
        let name = entry.name().map_err(failed)?;
        let parts: Vec<String> = parts(&name).map(String::from).collect();
        listed.push((parts, (!entry.is_dir()).then_some(index)));
    }
    loop {
        listed.retain(|(parts, _)| parts.first().is_some_and(|top| !is_skipped(top)));
        let items = items_of(&listed);
        match &items[..] {
            [only] if only.is_folder && names::moodle(&only.name).is_none() => {}
            _ => return Ok((items, zip)),
        }
        for (parts, _) in &mut listed {
            parts.remove(0);
        }
    }
}

/// Each listed entry is a path's parts, and its index unless it is a folder.
fn items_of(listed: &[(Vec<String>, Option<usize>)]) -> Vec<Item> {
    let mut items: BTreeMap<(&String, bool), Vec<Part>> = BTreeMap::new();
    for (parts, index) in listed {
        let is_folder = parts.len() > 1 || index.is_none();
        let part = index.map(|index| Part {
            path: parts[usize::from(is_folder && parts[0] != "..")..].join("/"),
            place: Place::Zip(index),
        });
        (items.entry((&parts[0], is_folder)).or_default()).extend(part);
    }
    let item = |((name, is_folder), parts): ((&String, bool), _)| Item {
        name: name.clone(),
        is_folder,
        parts,
    };
    items.into_iter().map(item).collect()
}
