//! The names that Moodle and Canvas give to the entries of a download.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::intake::SubmittedFile;

/// What an LMS wrote into an entry's name.
#[derive(Debug, PartialEq, Eq)]
pub struct LmsName<'a> {
    /// A person or a team, as the LMS spelled it. Empty for anonymous grading in Canvas.
    pub owner: &'a str,
    /// Moodle's participant or group number, or Canvas's user id. Moodle's default group has none.
    pub number: Option<&'a str>,
    pub late: bool,
    /// All that comes before the student's own file name.
    pub prefix: &'a str,
    /// The student's own file name, or `None` for typed text. Empty for a folder.
    pub file: Option<&'a str>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// `Name_123_assignsubmission_file`, then nothing, `_` or `_main.cpp`.
pub fn moodle(name: &str) -> Option<LmsName<'_>> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?s)^(.*?)(?:_([0-9]+))?_assignsubmission_([a-z0-9]+)_?(.*)$"));
    if !name.contains("_assignsubmission_") {
        return None;
    }
    let found = PATTERN.captures(name)?;
    let file = found.get(4)?;
    Some(LmsName {
        owner: found.get(1)?.as_str(),
        number: found.get(2).map(|number| number.as_str()),
        late: false,
        prefix: &name[..file.start()],
        file: (&found[3] != "onlinetext").then_some(file.as_str()),
    })
}

/// `name_LATE_4021_88713_main.cpp`, `LATE_anon_aB3xZ_88713_main.cpp` or `name_4021_text.html`.
pub fn canvas(name: &str) -> Option<LmsName<'_>> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let anonymous = r"(LATE_)?anon_([0-9A-Za-z]+)";
        let named = r"(.*?)(_LATE|_late)?_([1-9][0-9]*)";
        let rest = r"[1-9][0-9]*_(.+)|(?:text|link)\.html";
        pattern(&format!("(?s)^(?:{anonymous}|{named})_(?:{rest})$"))
    });
    let found = PATTERN.captures(name)?;
    let text = |group| found.get(group).map(|part| part.as_str());
    Some(LmsName {
        owner: text(3).unwrap_or_default(),
        number: text(2).or(text(5)),
        late: text(1).or(text(4)).is_some(),
        prefix: &name[..found
            .get(6)
            .map_or(name.rfind('_')? + 1, |file| file.start())],
        file: text(6),
    })
}

/// Canvas's names are easy to meet by chance, as in `ada_2026_1_hex.cpp` or `hw_1_5521_ada.cpp`, and
/// believing those would merge students. In a real download most files have such a name, a user id
/// has one owner, and no two files have one attachment id. Several files of a single user are
/// believed only under the name that Canvas gives a download.
pub fn is_canvas_download<'a>(
    class_name: &str,
    file_names: impl Iterator<Item = &'a str>,
    entries: usize,
) -> bool {
    let names: Vec<LmsName> = file_names.filter_map(canvas).collect();
    let (mut owners, mut prefixes) = (HashMap::new(), HashSet::new());
    let is_consistent = names.iter().all(|name| {
        *owners.entry(name.number).or_insert(name.owner) == name.owner
            && prefixes.insert(name.prefix)
    });
    let is_plausible =
        owners.len() > 1 || names.len() == 1 || class_name.starts_with("submissions");
    names.len() * 2 > entries && is_consistent && is_plausible
}

/// Canvas renames a file that is handed in again, so `board.h` arrives as `board-1.h` and the
/// `#include` fails. The suffix goes, unless the student's files use it or need it to stay apart.
pub fn undo_canvas_renaming(files: &mut [SubmittedFile]) {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([^/]+)-[0-9]{1,2}(\.[^./]+)$"));
    let originals: Vec<String> = (files.iter())
        .map(|file| SUFFIX.replace(&file.path, "$1$2").into_owned())
        .collect();
    for (index, original) in originals.iter().enumerate() {
        let path = &files[index].path;
        if path == original || originals.iter().filter(|other| *other == original).count() > 1 {
            continue;
        }
        let mention = regex::bytes::Regex::new(&regex::escape(path));
        if mention.is_ok_and(|mention| !files.iter().any(|file| mention.is_match(&file.bytes))) {
            files[index].path = original.clone();
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
}
