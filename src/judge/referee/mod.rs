//! The Hex referee: learns how a program talks by trying it, then plays it against the rules.

mod check;
mod criteria;
mod dialect;
mod given;
mod learn;
mod play;
mod summary;
mod transcripts;

use std::collections::BTreeMap;

pub use check::Check;
pub use given::GivenDialect;
pub use transcripts::Transcripts;

use super::{Fact, Ruling};
use crate::dialogue::{Program, RunError};
use learn::Learned;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// A ruling for every [`Check`].
    pub rulings: BTreeMap<Check, Ruling>,
    pub notes: Vec<String>,
    pub learned: Vec<Fact>,
}

/// # Errors
/// If the program could not be run, which is never the program's fault.
pub fn judge(
    program: &Program,
    transcripts: &Transcripts,
    given: Option<&GivenDialect>,
) -> Result<Report, RunError> {
    let given = given.cloned().unwrap_or_default();
    let (dialect, spent) = match learn::learn(program, &given)? {
        Learned::Dialect(dialect, spent) => (dialect, spent),
        Learned::Nothing(why) => {
            let unknown = Check::ALL.map(|check| (check, Ruling::unknown((*why).clone())));
            return Ok(Report {
                rulings: unknown.into(),
                notes: Vec::new(),
                learned: Vec::new(),
            });
        }
    };
    let verdicts = criteria::judge(program, &dialect, transcripts, spent)?;
    let modes = [dialect.two_players.mode(), verdicts.computer.as_ref()];
    let modes: Vec<_> = modes.into_iter().flatten().collect();
    let mut notes = summary::notes(&modes, &given);
    if verdicts.was_slow {
        notes.push(
            "Some moves took so long that fewer games were played. Slowness costs nothing.".into(),
        );
    }
    Ok(Report {
        rulings: verdicts.rulings,
        notes,
        learned: summary::facts(&modes),
    })
}
