//! Groups a class's items into one entry for each student or team.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::listing::{Item, Part, Place};
use super::names::{self, LmsName};
use crate::intake::read::without_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lms {
    Moodle,
    Canvas,
}

/// What an LMS download says of a submission.
#[derive(Clone, Debug)]
pub struct Label {
    pub lms: Lms,
    /// A person or a team. Empty for anonymous grading in Canvas.
    pub owner: String,
    /// Moodle's participant or group number, or Canvas's user id.
    pub number: Option<String>,
    pub late: bool,
    /// The start of the LMS's name for one of the submission's files.
    pub prefix: String,
}

/// One submission of a class, not yet read.
pub struct Entry {
    /// Unique in the class.
    pub id: String,
    pub label: Option<Label>,
    /// The id that this entry and another would both have had.
    pub contested_id: Option<String>,
    pub(super) only_text: bool,
    pub(super) parts: Vec<Part>,
    item_name: String,
}

impl Entry {
    /// Where the submission lies, if it is one file or folder on disk.
    pub fn path(&self) -> Option<&Path> {
        match self
            .parts
            .iter()
            .map(|part| &part.place)
            .collect::<Vec<_>>()[..]
        {
            [Place::Disk(path)] => Some(path),
            _ => None,
        }
    }

    fn new(id: &str, item_name: &str, label: Option<Label>) -> Self {
        Self {
            id: id.into(),
            only_text: label.is_some(),
            label,
            contested_id: None,
            parts: Vec::new(),
            item_name: item_name.into(),
        }
    }

    fn labelled(lms: Lms, name: &LmsName, item_name: &str) -> Self {
        let label = Label {
            lms,
            owner: name.owner.into(),
            number: name.number.map(String::from),
            late: name.late,
            prefix: name.prefix.into(),
        };
        Self::new(name.number.unwrap_or(name.owner), item_name, Some(label))
    }
}

/// In order of id, with numbers in order of value.
pub fn entries_of(class_name: &str, items: Vec<Item>) -> Vec<Entry> {
    let files = items.iter().filter(|item| !item.is_folder);
    let is_canvas =
        names::is_canvas_download(class_name, files.map(|item| &*item.name), items.len());
    let mut plain = Vec::new();
    let mut labelled = BTreeMap::new();
    for mut item in items {
        let moodle = names::moodle(&item.name).map(|name| (Lms::Moodle, name));
        let canvas = || names::canvas(&item.name).filter(|_| is_canvas && !item.is_folder);
        let Some((lms, name)) = moodle.or_else(|| Some((Lms::Canvas, canvas()?))) else {
            let id = match item.is_folder {
                true => &item.name,
                false => without_extension(&item.name),
            };
            plain.push(Entry {
                parts: item.parts,
                ..Entry::new(id, &item.name, None)
            });
            continue;
        };
        let key = (lms, name.number.map(String::from), name.owner.to_owned());
        let entry =
            (labelled.entry(key)).or_insert_with(|| Entry::labelled(lms, &name, &item.name));
        if let Some(file) = name.file {
            for part in item.parts.iter_mut().filter(|_| !item.is_folder) {
                part.path = file.into();
            }
            entry.parts.append(&mut item.parts);
            entry.only_text = false;
        }
    }
    let mut entries: Vec<Entry> = labelled.into_values().chain(plain).collect();
    separate_ids(&mut entries);
    entries.sort_by_cached_key(|entry| (entry.id.parse().unwrap_or(u64::MAX), entry.id.clone()));
    entries
}

/// `ada.cpp` and `ada.zip` are both `ada`. Neither may win, so each keeps its whole name.
fn separate_ids(entries: &mut [Entry]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for entry in entries.iter() {
        *counts.entry(entry.id.clone()).or_default() += 1;
    }
    let uncontested = counts.iter().filter(|(_, count)| **count == 1);
    let mut taken: HashSet<String> = uncontested.map(|(id, _)| id.clone()).collect();
    for entry in entries.iter_mut().filter(|entry| counts[&entry.id] > 1) {
        let mut id = entry.item_name.clone();
        while !taken.insert(id.clone()) {
            id.push('+');
        }
        entry.contested_id = Some(std::mem::replace(&mut entry.id, id));
    }
}
