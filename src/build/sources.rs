//! Which of a submission's files are source, and which look left over.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::Language;
use crate::intake::SubmittedFile;

const STALE_WORDS: &[&str] = &[
    "old", "backup", "bak", "copy", "orig", "original", "draft", "tmp", "temp", "test", "tests",
    "starter", "stale", "scratch", "unused", "previous", "prev",
];

static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bmain\s*\("));
static OPENS_LIKE_C: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(\xEF\xBB\xBF)?\s*#\s*include\s*[<\x22]"));
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| pattern(r"#\s*include\s*[<\x22]([^>\x22\n]+)"));

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?-u){source}")).expect("a valid pattern")
}

/// The files to compile or run, each with its language.
pub fn sources(files: &[SubmittedFile]) -> Vec<(&SubmittedFile, Language)> {
    let mut found: Vec<_> = files
        .iter()
        .filter_map(|file| Some((file, language_by_name(&file.path)?)))
        .collect();
    if !found
        .iter()
        .any(|(file, language)| *language == Language::Python || mentions_main(file))
    {
        // The program may have been saved as `lab6` or `main.cpp.txt`.
        let unnamed = files
            .iter()
            .filter(|file| language_by_name(&file.path).is_none() && !is_document(file));
        let programs =
            unnamed.filter(|file| mentions_main(file) && OPENS_LIKE_C.is_match(&file.bytes));
        found.extend(programs.map(|file| (file, Language::Cpp)));
    }
    found
}

pub fn mentions_main(file: &SubmittedFile) -> bool {
    MAIN.is_match(&file.bytes)
}

fn language_by_name(path: &str) -> Option<Language> {
    match extension(path).as_str() {
        "cpp" | "cc" | "cxx" | "c++" | "cp" => Some(Language::Cpp),
        "c" => Some(Language::C),
        "py" => Some(Language::Python),
        _ => None,
    }
}

/// A report may quote a whole program without being one.
fn is_document(file: &SubmittedFile) -> bool {
    file.bytes.contains(&0)
        || ["md", "html", "htm", "rtf", "pdf", "tex"].contains(&extension(&file.path).as_str())
}

pub fn is_header(path: &str) -> bool {
    ["h", "hpp", "hh", "hxx"].contains(&extension(path).as_str())
}

fn extension(path: &str) -> String {
    file_name(path)
        .rsplit_once('.')
        .unwrap_or_default()
        .1
        .to_ascii_lowercase()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether a path has a word such as `old` or `backup` in it.
pub fn looks_stale(path: &str) -> bool {
    let lower = path.to_lowercase();
    lower
        .split(|character: char| !character.is_alphabetic())
        .any(|word| STALE_WORDS.contains(&word))
}

/// `roots`, and the submission's files that they include.
pub fn with_includes<'a>(
    roots: Vec<&'a SubmittedFile>,
    files: &'a [SubmittedFile],
) -> Vec<&'a SubmittedFile> {
    let mut reached = roots;
    let mut next = 0;
    while let Some(&file) = reached.get(next) {
        for include in INCLUDE.captures_iter(&file.bytes) {
            let name = String::from_utf8_lossy(&include[1]);
            let namesakes = files
                .iter()
                .filter(|other| file_name(&other.path) == file_name(&name));
            let nearest = namesakes.min_by_key(|other| {
                (
                    folder_of(&other.path) != folder_of(&file.path),
                    looks_stale(&other.path),
                )
            });
            reached.extend(
                nearest.filter(|found| !reached.iter().any(|seen| seen.path == found.path)),
            );
        }
        next += 1;
    }
    reached
}

/// `g++` and Python read UTF-8, and Windows editors also save UTF-16.
pub fn in_utf8(file: &SubmittedFile) -> SubmittedFile {
    let is_text = language_by_name(&file.path).is_some() || is_header(&file.path);
    let bytes = match encoding_rs::Encoding::for_bom(&file.bytes) {
        Some((encoding, _)) if is_text && encoding != encoding_rs::UTF_8 => {
            encoding.decode(&file.bytes).0.into_owned().into_bytes()
        }
        _ => file.bytes.clone(),
    };
    SubmittedFile {
        path: file.path.clone(),
        bytes,
    }
}
