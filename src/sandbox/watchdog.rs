//! A shell that outlives the grader. However the grader ends, even by `SIGKILL`, the shell's input
//! closes; it then kills every run that was still going and removes the work folder.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use rustix::process::Pid;

const SCRIPT: &str = r#"trap '' HUP INT TERM
read -r _
read -r groups <"$1/groups"
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf "$1" || { sleep 1; rm -rf "$1"; }"#;

#[derive(Debug)]
pub struct Watchdog {
    shell: Child,
    /// Its first line lists the live process groups.
    list: File,
    groups: Mutex<BTreeSet<i32>>,
}

impl Watchdog {
    pub fn start(work: &Path) -> io::Result<Self> {
        let list = File::create(work.join("groups"))?;
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "playgrade-watchdog"])
            .arg(work)
            .env_clear()
            .env("PATH", super::SYSTEM_PATH)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self {
            shell,
            list,
            groups: Mutex::default(),
        })
    }

    pub fn watch(&self, group: Pid) -> io::Result<()> {
        self.update(|groups| groups.insert(group.as_raw_pid()))
    }

    pub fn forget(&self, group: Pid) -> io::Result<()> {
        self.update(|groups| groups.remove(&group.as_raw_pid()))
    }

    fn update(&self, change: impl FnOnce(&mut BTreeSet<i32>) -> bool) -> io::Result<()> {
        let mut groups = self.groups.lock().expect("no holder panics");
        change(&mut groups);
        let line: Vec<String> = groups.iter().map(i32::to_string).collect();
        self.list
            .write_all_at((line.join(" ") + "\n").as_bytes(), 0)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // `wait` closes the shell's input first.
        let _ = self.shell.wait();
    }
}
