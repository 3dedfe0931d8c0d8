//! Reads what students handed in. Nothing here builds or runs it.

mod archive;
mod class;
mod clutter;
mod collector;
mod error;
mod folder;
mod limits;
mod read;
mod submission;

pub use class::{Class, Entry, Label, Lms};
pub use error::{IntakeError, Unusable};
pub use read::{read_submission, submission_id};
pub use submission::{Content, Submission, SubmittedFile};
