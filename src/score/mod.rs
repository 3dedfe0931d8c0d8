//! Turns a judgement into points.

mod points;
mod result;

pub use points::Points;
pub use result::{CriterionResult, Status, SubmissionResult};
