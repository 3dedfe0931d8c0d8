//! Judges turn dialogues or source into findings. They know nothing of points.

mod finding;
mod judgement;
pub mod referee;
pub mod snapshot;
pub mod source;

pub use finding::{Difference, Excerpt, Exchange, Finding, HexDiagram, Location, shortened};
pub use judgement::{Fact, Judgement, Outcome, Ruling};
