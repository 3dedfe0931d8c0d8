//! The zip of feedback pages, named so that the LMS gives each to its author.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Seat;
use super::join::as_in_zip;
use crate::intake::{Entry, Lms};

const PAGE: &str = "playgrade-feedback.html";

/// The name of `entry`'s page, or `None` if the LMS could not tell whose it is. `seat` is its place
/// in the worksheet, if there is a worksheet.
pub fn page_name(lms: Lms, entry: &Entry, seat: Option<&Seat>) -> Option<String> {
    if entry.contested_id.is_some() || seat.is_some_and(|seat| seat.students.is_empty()) {
        return None;
    }
    let (owner, number) = match &entry.label {
        Some(label) if lms == Lms::Canvas => return Some(format!("{}{PAGE}", label.prefix)),
        Some(label) => (&label.owner, label.number.as_ref()?),
        None => seat?.students.first().map(|s| (&s.name, &s.number))?,
    };
    // Moodle splits the name at underscores, and ignores one that starts with `.` or `~`.
    let owner = as_in_zip(owner);
    let owner = owner.trim_start_matches(['.', '~', ' ']);
    let owner = Some(&owner[..owner.floor_char_boundary(120)]).filter(|owner| !owner.is_empty());
    let owner = owner.unwrap_or("Participant");
    Some(match lms {
        Lms::Moodle => format!("{owner}_{number}_assignsubmission_file_{PAGE}"),
        Lms::Canvas => format!("{owner}_{number}_{PAGE}"),
    })
}

/// Each page is its name in the zip and its file.
pub fn write_zip(path: &Path, pages: &[(String, PathBuf)]) -> io::Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(path)?));
    for (name, page) in pages {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_level(Some(2)),
        )?;
        io::copy(&mut File::open(page)?, &mut zip)?;
    }
    zip.finish()?.flush()
}
