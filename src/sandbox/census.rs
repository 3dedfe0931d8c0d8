//! Reads from `/proc` what a run's processes are doing and what they have used.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

/// A folder with more entries than this is over the disk limit, whatever their size.
const MAX_SCRATCH_ENTRIES: usize = 5000;

/// The processes of one run, at one moment.
pub struct Census {
    processes: Vec<u32>,
    /// Whether any of them may have had children.
    has_family: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thread {
    pub id: u32,
    /// Running, ready to run, or waiting for the disk.
    is_busy: bool,
    /// Grows whenever the thread has run and blocked again.
    times_blocked: u64,
}

impl Census {
    /// For a run that is known to be down to its first process.
    pub fn of_one(process: Pid, had_children: bool) -> Self {
        Self {
            processes: vec![process.as_raw_pid() as u32],
            has_family: had_children,
        }
    }

    pub fn of_group(group: Pid) -> Self {
        let in_group = |&id: &u32| super::sys::group_of(id as i32) == Some(group.as_raw_pid());
        Self {
            processes: numbered("/proc").filter(in_group).collect(),
            has_family: true,
        }
    }

    pub fn threads(&self) -> impl Iterator<Item = Thread> {
        let ids = self
            .processes
            .iter()
            .flat_map(|process| numbered(format!("/proc/{process}/task")));
        ids.map(|id| {
            let status = read(id, "status");
            // One that has just gone counts as busy: it may have woken another on its way.
            let is_busy = !matches!(field(&status, "State:"), Some("S" | "T" | "t" | "Z"));
            Thread {
                id,
                is_busy,
                times_blocked: number(&status, "voluntary_ctxt_switches:"),
            }
        })
    }

    pub fn threads_if_none_is_busy(&self) -> Option<Vec<Thread>> {
        self.threads()
            .map(|thread| (!thread.is_busy).then_some(thread))
            .collect()
    }

    /// Includes children that have ended and been waited for.
    pub fn cpu_time(&self) -> Duration {
        if let (false, &[process]) = (self.has_family, &self.processes[..]) {
            // In the same steps as below, but without reading a file.
            let used = super::sys::cpu_clock(process as i32).unwrap_or_default();
            return Duration::from_millis(used.as_millis() as u64 / 10 * 10);
        }
        let ticks = self.processes.iter().map(|&process| {
            let stat = read(process, "stat");
            // The name, in brackets, may hold anything. Fields 14 to 17 are the times.
            let fields = stat
                .rsplit_once(')')
                .unwrap_or_default()
                .1
                .split_whitespace();
            fields
                .skip(11)
                .take(4)
                .flat_map(str::parse::<u64>)
                .sum::<u64>()
        });
        Duration::from_millis(ticks.sum::<u64>() * 1000 / rustix::param::clock_ticks_per_second())
    }

    /// The sum of each process's peak resident size.
    pub fn memory_bytes(&self) -> u64 {
        // A process whose first thread has ended reports its memory under the others only.
        let peak = |&process: &u32| {
            let peaks = numbered(format!("/proc/{process}/task"))
                .map(|thread| number(&read(thread, "status"), "VmHWM:"));
            peaks.into_iter().find(|&peak| peak > 0).unwrap_or(0)
        };
        self.processes.iter().map(peak).sum::<u64>() * 1024
    }

    /// The size of `scratch`, and of the files that were deleted but are still open.
    pub fn disk_bytes(&self, scratch: &Path) -> u64 {
        let descriptors = self
            .processes
            .iter()
            .flat_map(|process| fs::read_dir(format!("/proc/{process}/fd")));
        let open = descriptors
            .flatten()
            .flatten()
            .flat_map(|entry| fs::metadata(entry.path()));
        let mut total = open
            .filter(|file| file.is_file() && file.nlink() == 0)
            .map(|file| file.len())
            .sum();
        for (count, entry) in walkdir::WalkDir::new(scratch)
            .min_depth(1)
            .into_iter()
            .enumerate()
        {
            match entry.and_then(|entry| entry.metadata()) {
                _ if count > MAX_SCRATCH_ENTRIES => return u64::MAX,
                Ok(file) => total += file.len(),
                Err(error)
                    if error.io_error().is_some_and(|cause| {
                        cause.kind() == std::io::ErrorKind::InvalidFilename
                    }) =>
                {
                    return u64::MAX;
                }
                // Removed while we looked.
                Err(_) => {}
            }
        }
        total
    }
}

/// A file of `/proc/ID`. It is empty if the process has gone.
pub fn read(id: u32, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{name}")).unwrap_or_default())
        .into_owned()
}

fn numbered(folder: impl AsRef<Path>) -> impl Iterator<Item = u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    status
        .lines()
        .find_map(|line| line.strip_prefix(name))?
        .split_whitespace()
        .next()
}

fn number(status: &str, name: &str) -> u64 {
    field(status, name)
        .and_then(|value| value.parse().ok())
        .unwrap_or(0)
}
