//! Grades a whole class, and writes what the instructor reads and uploads.

mod folder;
mod judgements;
mod outputs;
mod overrides;
mod run;
mod summary;

pub use folder::{OutFolder, check_inputs};
pub use overrides::Overrides;
pub use run::Run;
pub use summary::Summary;
