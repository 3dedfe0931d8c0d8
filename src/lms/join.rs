//! Decides which worksheet rows each submission belongs to. In doubt, it belongs to none.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::{Student, Worksheet, WorksheetError};
use crate::intake::{Class, Entry, Label, Lms};

pub struct Join {
    /// One for each entry of the class, in its order.
    pub seats: Vec<Seat>,
    /// Rows that no submission belongs to.
    pub absent: Vec<Student>,
}

/// A submission's place in the worksheet.
#[derive(Clone, Default)]
pub struct Seat {
    /// Several for a team.
    pub students: Vec<Student>,
    pub is_team: bool,
    pub warning: Option<String>,
}

/// Students by one of their cells.
struct Index<'a>(HashMap<String, Vec<&'a Student>>);

impl<'a> Index<'a> {
    fn new(students: &'a [Student], key: impl Fn(&Student) -> String) -> Self {
        let mut index: HashMap<String, Vec<&Student>> = HashMap::new();
        for student in students {
            index.entry(key(student)).or_default().push(student);
        }
        index.remove("");
        Self(index)
    }

    fn get(&self, key: &str) -> &[&'a Student] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    fn hits(&self, keys: &[String]) -> usize {
        keys.iter().filter(|key| !self.get(key).is_empty()).count()
    }
}

impl Join {
    /// # Errors
    /// If the worksheet is plainly not this class's.
    pub fn new(worksheet: &Worksheet, class: &Class) -> Result<Self, WorksheetError> {
        if let Some(download) = class.lms().filter(|&lms| lms != worksheet.lms) {
            let worksheet = worksheet.lms;
            return Err(WorksheetError::OtherLms {
                worksheet,
                download,
            });
        }
        let students = worksheet.students();
        let by_number = Index::new(students, |student| student.number.clone());
        let by_team = team_index(students, class, &by_number);
        let by_identity = identity_index(students, class);
        let claim = |entry: &Entry| match (&entry.label, &by_team) {
            (Some(label), Some((teams, _))) => teams.get(&as_in_zip(&label.owner)),
            (Some(label), None) => by_number.get(label.number.as_deref().unwrap_or_default()),
            (None, _) => by_identity.get(&identity_key(entry)),
        };
        let mut claims: HashMap<usize, usize> = HashMap::new();
        for student in class.entries.iter().flat_map(claim) {
            *claims.entry(student.row).or_default() += 1;
        }
        if claims.is_empty() {
            return Err(WorksheetError::NoMatch);
        }
        let seat = |entry: &Entry| {
            let claimed = claim(entry);
            let team_column = entry
                .label
                .as_ref()
                .and(by_team.as_ref())
                .map(|team| team.1);
            let owners: HashSet<&String> = (claimed.iter())
                .map(|student| team_column.map_or(&student.number, |c| &student.identity[c]))
                .collect();
            let problem = match owners.len() {
                0 => "The worksheet has no row for this submission",
                1 if claimed.iter().all(|student| claims[&student.row] == 1) => {
                    return Seat::taken(entry, claimed, team_column.is_some());
                }
                1 => "Another submission belongs to the same worksheet row",
                _ => "Several worksheet rows fit this submission",
            };
            Seat {
                warning: Some(format!("{problem}, so its grade is not in worksheet.csv.")),
                ..Seat::default()
            }
        };
        let absent = students.iter().filter(|s| !claims.contains_key(&s.row));
        Ok(Self {
            seats: class.entries.iter().map(seat).collect(),
            absent: absent.cloned().collect(),
        })
    }
}

impl Seat {
    fn taken(entry: &Entry, students: &[&Student], is_team: bool) -> Self {
        let is_stranger = |label: &Label| label.lms == Lms::Moodle && !is_named(students[0], label);
        let warning = if !is_team && entry.label.as_ref().is_some_and(is_stranger) {
            Some("The worksheet has another name for this number. Is it this assignment's?")
        } else if students.iter().any(|student| student.is_draft) {
            Some("Moodle lists this as a draft that was never submitted.")
        } else if students.iter().any(|student| student.is_locked) {
            Some("This grade is locked in Moodle, which will skip it.")
        } else {
            None
        };
        Self {
            students: students.iter().copied().cloned().collect(),
            is_team,
            warning: warning.map(String::from),
        }
    }
}

/// Since Moodle 4.2 a team's number is the group's id, which the worksheet lacks and which may equal
/// some participant's number. So a download is joined by group name when a column explains more of
/// its names than the numbers do. Gives that column too.
fn team_index<'a>(
    students: &'a [Student],
    class: &Class,
    by_number: &Index,
) -> Option<(Index<'a>, usize)> {
    let labels = (class
        .entries
        .iter()
        .filter_map(|entry| entry.label.as_ref()))
    .filter(|label| label.lms == Lms::Moodle);
    let owners: Vec<String> = labels.clone().map(|l| as_in_zip(&l.owner)).collect();
    let people = labels.filter(|label| {
        let numbered = by_number.get(label.number.as_deref().unwrap_or_default());
        numbered.iter().any(|student| is_exactly(student, label))
    });
    let people = people.count();
    // The identifier and the name, or the status, come before the group.
    (2..students.first()?.identity.len())
        .filter(|&column| students.iter().any(|s| s.identity[column] != s.name))
        .map(|column| {
            (
                Index::new(students, |s| as_in_zip(&s.identity[column])),
                column,
            )
        })
        .max_by_key(|(index, _)| index.hits(&owners))
        .filter(|(index, _)| index.hits(&owners) > people)
}

/// In a plain folder, entries are named by whichever one column fits most of them.
fn identity_index<'a>(students: &'a [Student], class: &Class) -> Index<'a> {
    let plain = class.entries.iter().filter(|entry| entry.label.is_none());
    let keys: Vec<String> = plain.map(identity_key).collect();
    let columns = 0..students.first().map_or(0, |first| first.identity.len());
    let by_cell = columns.flat_map(|column| {
        let cell = move |s: &Student| letters_and_digits(&s.identity[column]);
        let mailbox = move |s: &Student| {
            letters_and_digits(s.identity[column].split('@').next().unwrap_or_default())
        };
        [Index::new(students, cell), Index::new(students, mailbox)]
    });
    let by_number = Index::new(students, |student| student.number.clone());
    by_cell.fold(by_number, |best, index| {
        if index.hits(&keys) > best.hits(&keys) {
            index
        } else {
            best
        }
    })
}

fn identity_key(entry: &Entry) -> String {
    letters_and_digits(entry.contested_id.as_ref().unwrap_or(&entry.id))
}

/// Accents go, so that a Mac's way of storing them makes no difference.
pub(super) fn letters_and_digits(text: &str) -> String {
    (text.to_lowercase().nfd().filter(|c| c.is_alphanumeric())).collect()
}

/// A name as Moodle writes it in a zip.
pub(super) fn as_in_zip(name: &str) -> String {
    let kept = String::from_iter(name.nfc())
        .replace(|c: char| c.is_control() || "&<>\"`|':\\/".contains(c), "");
    let spaced = kept.replace(['_', '*', '?'], " ");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Sites put a user name before the full name, and old team downloads the team's.
fn is_exactly(student: &Student, label: &Label) -> bool {
    as_in_zip(&label.owner).ends_with(&as_in_zip(&student.name))
}

/// Loose, since name order varies and either file may be blind: one shared word is enough.
fn is_named(student: &Student, label: &Label) -> bool {
    let known = letters_and_digits(&(student.identity.concat() + &student.name));
    let mut words = (as_in_zip(&label.owner)
        .split([' ', '-'])
        .map(letters_and_digits))
    .collect::<Vec<_>>()
    .into_iter();
    student.name.ends_with(&student.number) || words.any(|w| !w.is_empty() && known.contains(&w))
}
