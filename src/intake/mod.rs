//! Reads what students handed in. Nothing here builds or runs it.

mod submission;

pub use submission::{Content, Submission, SubmittedFile};
