//! The Hex referee: learns how a program talks by trying it, then plays it against the rules.

mod check;
mod given;

use std::collections::BTreeMap;

pub use check::Check;
pub use given::GivenDialect;

use super::{Fact, Ruling};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// A ruling for every [`Check`].
    pub rulings: BTreeMap<Check, Ruling>,
    pub notes: Vec<String>,
    pub learned: Vec<Fact>,
}

pub fn judge(
    _: &crate::dialogue::Program,
    _: Option<&GivenDialect>,
) -> Result<Report, crate::dialogue::RunError> {
    Ok(Report {
        rulings: BTreeMap::new(),
        notes: Vec::new(),
        learned: Vec::new(),
    })
}
