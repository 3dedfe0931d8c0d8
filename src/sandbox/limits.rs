//! What one run may use.

use std::time::Duration;

use rustix::process::Resource;
use serde::{Deserialize, Serialize};

/// The `limits` table of an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    pub cpu_seconds: Amount,
    /// Counts only time in which nothing computes, so that a busy machine does not use it up.
    pub wall_seconds: Amount,
    /// For all the transcripts of one submission.
    pub total_seconds: Amount,
    pub memory_mb: Amount,
    /// Between two inputs.
    pub output_kb: Amount,
    pub file_mb: Amount,
    pub disk_mb: Amount,
    /// Threads count too.
    pub processes: Amount,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu_seconds: Amount(5.0),
            wall_seconds: Amount(5.0),
            total_seconds: Amount(120.0),
            memory_mb: Amount(512.0),
            output_kb: Amount(1024.0),
            file_mb: Amount(16.0),
            disk_mb: Amount(64.0),
            processes: Amount(128.0),
        }
    }
}

impl Limits {
    /// The defaults for a compiler.
    pub fn for_builds() -> Self {
        Self {
            cpu_seconds: Amount(30.0),
            memory_mb: Amount(2048.0),
            output_kb: Amount(8192.0),
            file_mb: Amount(256.0),
            disk_mb: Amount(512.0),
            ..Self::default()
        }
    }

    /// What the kernel enforces by itself. The supervisor measures the rest.
    pub(super) fn resources(&self) -> [(Resource, u64); 5] {
        // Runtimes reserve far more memory than they touch, so this is only a backstop.
        let reservable = 2 * self.memory_mb.megabytes() + (2 << 30);
        [
            (Resource::Data, reservable),
            (Resource::Fsize, self.file_mb.megabytes()),
            (Resource::Stack, 8 << 20),
            (Resource::Nofile, 256),
            (Resource::Core, 0),
        ]
    }
}

/// A positive number. The key that holds it names the unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Amount(f64);

impl Amount {
    pub fn seconds(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }

    pub fn kilobytes(self) -> usize {
        (self.0 * 1024.0) as usize
    }

    pub fn megabytes(self) -> u64 {
        (self.0 * 1024.0 * 1024.0) as u64
    }

    pub fn count(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(amount: f64) -> Result<Self, String> {
        if amount > 0.0 && amount <= 1e6 {
            Ok(Self(amount))
        } else {
            Err(format!(
                "a limit must be above 0 and at most 1000000, not {amount}"
            ))
        }
    }
}
