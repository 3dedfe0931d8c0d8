//! Why a submission could not be read: through its own fault, or ours.

use std::io;

use crate::dialogue::screen::printable;

#[derive(Debug, thiserror::Error)]
pub enum IntakeError {
    /// The upload is at fault, so a person must look at it.
    #[error(transparent)]
    Unusable(#[from] Unusable),
    /// The path does not exist, or this machine failed to read it.
    #[error("cannot read {}: {cause}", shown(.path))]
    Io { path: String, cause: io::Error },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("{} is a {kind} archive, which playgrade cannot open; hand in a zip, tar.gz or 7z", shown(.name))]
    UnsupportedArchive { name: String, kind: &'static str },
    #[error("{} cannot be unpacked: it is damaged, cut short or packed in an unusual way ({})", shown(.name), shown(.cause))]
    Damaged { name: String, cause: String },
    #[error("{} is protected by a password", shown(.0))]
    Encrypted(String),
    #[error("the path {} climbs out of the submission", shown(.0))]
    ClimbsOut(String),
    #[error("the link {} points to a path outside the submission", shown(.0))]
    LinksOut(String),
    #[error("two different things in the submission have the name {}", shown(.0))]
    NameClash(String),
    #[error("the submission is past the limit of {0}")]
    PastLimit(&'static str),
    #[error("the submission is text or a link typed into the LMS, with no source file")]
    OnlyText,
}

impl IntakeError {
    /// Blames the machine for what the kernel refused, and the file for what a decoder refused.
    /// A damaged archive can also ask for an impossible seek, which the kernel calls invalid.
    pub(super) fn reading(name: &str, cause: io::Error) -> Self {
        match cause.raw_os_error() {
            None | Some(libc::EINVAL) => Self::damaged(name, cause),
            Some(_) => Self::Io {
                path: name.into(),
                cause,
            },
        }
    }

    pub(super) fn damaged(name: &str, cause: impl ToString) -> Self {
        let (name, cause) = (name.into(), cause.to_string());
        Unusable::Damaged { name, cause }.into()
    }
}

fn shown(text: &str) -> String {
    const MAX_BYTES: usize = 300;
    printable(&text.as_bytes()[..text.floor_char_boundary(MAX_BYTES)]).replace('\n', "\\n")
}
