//! The files that go back to a learning management system.

mod canvas;
pub mod feedback;
pub mod gradescope;
mod join;
mod moodle;
pub mod table;
mod worksheet;

pub use join::{Join, Seat};
pub use worksheet::{Student, Worksheet, WorksheetError};
