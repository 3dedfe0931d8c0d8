//! Gathers one submission's files from folders and archives, within the limits.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use super::archive::Format;
use super::clutter::{is_clutter, is_compiled};
use super::{IntakeError, SubmittedFile, Unusable, limits};

/// Enough of a file's start to tell its kind. A tar's mark is at byte 257.
const HEAD_BYTES: u64 = 512;

#[derive(Default)]
pub struct Collector {
    files: BTreeMap<String, Vec<u8>>,
    /// Each link's path, and the path that it points to.
    links: Vec<(String, String)>,
    kept_bytes: u64,
    unpacked_bytes: u64,
    entries: u64,
    layers: u64,
}

impl Collector {
    /// The path that the entry `name` gets inside the folder `parent`, or `None` to skip it.
    pub fn admit(&mut self, parent: &str, name: &str) -> Result<Option<String>, Unusable> {
        self.entries += 1;
        limits::ENTRIES.check(self.entries)?;
        if is_absolute(name) || name.contains('\0') || parts(name).any(|part| part == "..") {
            return Err(Unusable::ClimbsOut(name.into()));
        }
        if parts(name).next().is_none() || parts(name).any(is_clutter) {
            return Ok(None);
        }
        let all: Vec<&str> = parts(parent).chain(parts(name)).collect();
        limits::FOLDER_DEPTH.check(all.len() as u64 - 1)?;
        for part in &all {
            limits::NAME_BYTES.check(part.len() as u64)?;
        }
        let path = all.join("/");
        limits::PATH_BYTES.check(path.len() as u64)?;
        Ok(Some(path))
    }

    /// Keeps, unpacks or drops a file. `size` is what it claims to hold, which may be false.
    pub fn file(&mut self, path: &str, size: u64, data: &mut dyn Read) -> Result<(), IntakeError> {
        let failed = |cause| IntakeError::reading(path, cause);
        let mut bytes = read_head(data).map_err(failed)?;
        if let Some(format) = Format::of(path, &bytes)? {
            self.layers += 1;
            limits::ARCHIVE_LAYERS.check(self.layers)?;
            format.unpack(path, size, &mut Cursor::new(bytes).chain(data), self)?;
            self.layers -= 1;
        } else if !is_compiled(path, &bytes) {
            limits::KEPT_BYTES.check(self.kept_bytes.saturating_add(size))?;
            let room = limits::KEPT_BYTES.most - self.kept_bytes;
            bytes.reserve_exact(size as usize);
            (data.take(room + 1).read_to_end(&mut bytes)).map_err(failed)?;
            self.keep(path, bytes)?;
        }
        Ok(())
    }

    /// Records a symbolic link, whose `target` starts from the folder that holds it.
    pub fn link(&mut self, path: &str, target: &str) -> Result<(), Unusable> {
        let links_out = || Unusable::LinksOut(path.into());
        if is_absolute(target) {
            return Err(links_out());
        }
        limits::PATH_BYTES.check(target.len() as u64)?;
        let mut resolved: Vec<&str> = parts(path).collect();
        resolved.pop();
        for part in parts(target) {
            match part {
                ".." => drop(resolved.pop().ok_or_else(links_out)?),
                _ => resolved.push(part),
            }
        }
        self.alias(path, resolved.join("/"));
        Ok(())
    }

    /// Makes `path` a copy of the submission's file `target`, if there turns out to be one.
    pub fn alias(&mut self, path: &str, target: String) {
        self.links.push((path.into(), target));
    }

    /// Counts bytes that must be decompressed whether or not they are kept.
    pub fn count_unpacked(&mut self, bytes: u64) -> Result<(), Unusable> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(bytes);
        limits::UNPACKED_BYTES.check(self.unpacked_bytes)
    }

    /// The files in order, without the folders that wrap them all.
    pub fn finish(mut self) -> Result<Vec<SubmittedFile>, Unusable> {
        for (path, target) in std::mem::take(&mut self.links) {
            if let Some(bytes) = self.files.get(&target) {
                self.keep(&path, bytes.clone())?;
            }
        }
        for folder in self.files.keys().flat_map(|path| folders_of(path)) {
            if self.files.contains_key(folder) {
                return Err(Unusable::NameClash(folder.into()));
            }
        }
        let wrapping = wrapping_length(self.files.keys().map(String::as_str));
        let unwrapped = |(path, bytes): (String, _)| SubmittedFile {
            path: path[wrapping..].into(),
            bytes,
        };
        Ok(self.files.into_iter().map(unwrapped).collect())
    }

    fn keep(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), Unusable> {
        self.kept_bytes += bytes.len() as u64;
        limits::KEPT_BYTES.check(self.kept_bytes)?;
        if self.files.get(path).is_some_and(|other| *other != bytes) {
            return Err(Unusable::NameClash(path.into()));
        }
        self.files.insert(path.into(), bytes);
        limits::KEPT_FILES.check(self.files.len() as u64)
    }
}

pub fn read_head(data: &mut dyn Read) -> std::io::Result<Vec<u8>> {
    let mut head = Vec::new();
    data.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// Some Windows tools write `\` between the parts of an archive's paths.
pub fn parts(path: &str) -> impl Iterator<Item = &str> {
    (path.split(['/', '\\'])).filter(|part| !matches!(*part, "" | "."))
}

fn is_absolute(path: &str) -> bool {
    matches!(
        path.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]
    )
}

/// The folders that hold `path`, outermost first.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// The length of the run of folders that all `paths` start with, with its last `/`.
fn wrapping_length<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> usize {
    let first = paths.clone().next().unwrap_or_default();
    folders_of(first)
        .map(|folder| &first[..=folder.len()])
        .take_while(|start| paths.clone().all(|path| path.starts_with(start)))
        .last()
        .map_or(0, str::len)
}
