//! Measures a run against its limits.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Limit;
use crate::sandbox::census::Census;
use crate::sandbox::{Limits, RunError};

/// How often a busy run is measured.
pub const PERIOD: Duration = Duration::from_millis(20);

/// A run that gets less than about this share of a processor is given up, as the machine's fault.
const STARVED_BELOW_ONE_IN: u32 = 100;

pub struct Meter {
    limits: Limits,
    cpu_allowed: Duration,
    cpu_used: Duration,
    idle_allowed: Duration,
    idle: Duration,
    /// Real time in which the grader was waiting for the program.
    waited: Duration,
    last_reading: Instant,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            cpu_allowed: limits.cpu_seconds.seconds(),
            cpu_used: Duration::ZERO,
            idle_allowed: limits.wall_seconds.seconds(),
            idle: Duration::ZERO,
            waited: Duration::ZERO,
            last_reading: Instant::now(),
        }
    }

    pub fn allow_cpu(&mut self, total: Duration) {
        self.cpu_allowed = total;
    }

    pub fn allow_idling(&mut self, total: Duration) {
        self.idle_allowed = total;
    }

    /// Never falls, though processes that end unwaited for take their time with them.
    pub fn cpu_used(&self, census: &Census) -> Duration {
        self.cpu_used.max(census.cpu_time())
    }

    pub fn idle(&self) -> Duration {
        self.idle
    }

    pub fn since_last_reading(&self) -> Duration {
        self.last_reading.elapsed()
    }

    /// The limit that the run has passed, if any.
    pub fn read(
        &mut self,
        census: &Census,
        is_idle: bool,
        scratch: &Path,
    ) -> Result<Option<Limit>, RunError> {
        // A long gap means that the grader was not running, which is not the program's idleness.
        let interval = self.since_last_reading().min(2 * PERIOD);
        self.waited += interval;
        let cpu_used = self.cpu_used(census);
        if is_idle && cpu_used == self.cpu_used {
            self.idle += interval;
        }
        self.cpu_used = cpu_used;
        let wall = self.limits.wall_seconds.seconds();
        if self.waited > self.cpu_allowed * STARVED_BELOW_ONE_IN + 2 * wall {
            return Err(RunError::Starved);
        }
        let checks = [
            (
                Limit::Memory,
                census.memory_bytes() > self.limits.memory_mb.megabytes(),
            ),
            (
                Limit::Disk,
                census.disk_bytes(scratch) > self.limits.disk_mb.megabytes(),
            ),
            (Limit::Cpu, self.cpu_used > self.cpu_allowed),
            (Limit::Wall, self.idle > self.idle_allowed),
        ];
        self.last_reading = Instant::now();
        Ok(checks
            .into_iter()
            .find_map(|(limit, passed)| passed.then_some(limit)))
    }
}
