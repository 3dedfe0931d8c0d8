//! The output folder. Files are staged, then renamed into place, and a list of their hashes tells
//! ours from the instructor's, which are never deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sha2::{Digest, Sha256};

use super::outputs::{FILES, FOLDERS};

const STATE: &str = ".playgrade";
/// Where a file of the instructor's goes when it has the name of an output.
pub const KEPT: &str = "kept";

/// For each output, the hashes that mark it as ours. There are two only while it is being replaced.
type Written = BTreeMap<String, BTreeSet<String>>;

pub struct OutFolder {
    root: PathBuf,
    _lock: File,
}

/// Refuses an output folder that would overwrite an input, or hide a student.
///
/// # Errors
/// With what to change.
pub fn check_inputs(out: &Path, class: &Path, worksheet: Option<&Path>) -> anyhow::Result<()> {
    let identity = |path: &Path| fs::metadata(path).ok().map(|m| (m.dev(), m.ino()));
    let ours: Vec<_> = (FILES.iter().chain(&FOLDERS).chain(&[STATE]))
        .filter_map(|name| Some((identity(&out.join(name))?, name)))
        .collect();
    for input in worksheet.into_iter().chain([class]) {
        let real = input.canonicalize().unwrap_or_default();
        let around: Vec<_> = real.ancestors().filter_map(identity).collect();
        if let Some((_, name)) = ours.iter().find(|(own, _)| around.contains(own)) {
            bail!(
                "{} is an input, but {} is where results go; move it, rename it or choose another --out",
                input.display(),
                out.join(name).display()
            );
        }
    }
    // The part of `out` that exists already, and how many folders below that it will be.
    let absolute = std::path::absolute(out)?;
    let (missing, existing) = (absolute.ancestors().enumerate())
        .find_map(|(missing, path)| Some((missing, path.canonicalize().ok()?)))
        .unwrap_or_default();
    if let Some(inside) = (class.canonicalize().ok()).and_then(|c| existing.strip_prefix(c).ok()) {
        let is_ours = |entry: fs::DirEntry| entry.file_name() == super::Overrides::FILE;
        let is_free = out.join(STATE).is_dir()
            || fs::read_dir(out).map_or(true, |entries| entries.flatten().all(is_ours));
        ensure!(
            inside.components().count() + missing == 1 && is_free,
            "--out {} lies among the submissions; choose a folder of its own",
            out.display()
        );
    }
    Ok(())
}

impl OutFolder {
    /// # Errors
    /// If the folder cannot be written to, or another run is using it.
    pub fn open(root: &Path) -> anyhow::Result<Self> {
        let cannot_write = || format!("cannot write to {}", root.display());
        fs::create_dir_all(root.join(STATE)).with_context(cannot_write)?;
        let lock = File::create(root.join(STATE).join("lock")).with_context(cannot_write)?;
        // Some network file systems have no locks, and are used without one.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another playgrade is writing to {}", root.display());
        }
        let folder = Self {
            root: root.into(),
            _lock: lock,
        };
        folder.clear_staging();
        for name in FOLDERS {
            fs::create_dir_all(folder.staged(name)).with_context(cannot_write)?;
        }
        Ok(folder)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where to write `name` before it is published.
    pub fn staged(&self, name: &str) -> PathBuf {
        self.root.join(STATE).join("staging").join(name)
    }

    /// Moves the staged `names` into place, in order, and removes our outputs of earlier runs that
    /// are not among them. Gives the new paths of the instructor's files that were in the way.
    pub(super) fn publish(&self, names: &[String]) -> io::Result<Vec<PathBuf>> {
        let list = fs::read(self.list_path()).unwrap_or_default();
        let mut known: Written = serde_json::from_slice(&list).unwrap_or_default();
        let mut fresh = Written::new();
        for name in names {
            let hash = hash_of(&self.staged(name))?;
            known.entry(name.clone()).or_default().insert(hash.clone());
            fresh.insert(name.clone(), [hash].into());
        }
        self.record(&known)?;
        let is_ours =
            |name: &str| hash_of(&self.root.join(name)).is_ok_and(|h| known[name].contains(&h));
        let mut kept = Vec::new();
        for name in names {
            let path = self.root.join(name);
            if path.symlink_metadata().is_ok() && !is_ours(name) {
                kept.push(self.keep(name)?);
            }
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            fs::rename(self.staged(name), path)?;
        }
        for name in (known.keys()).filter(|name| !fresh.contains_key(*name) && is_ours(name)) {
            fs::remove_file(self.root.join(name))?;
        }
        self.record(&fresh)?;
        Ok(kept)
    }

    fn record(&self, written: &Written) -> io::Result<()> {
        crate::files::replace(&self.list_path(), &serde_json::to_vec(written)?)
    }

    fn list_path(&self) -> PathBuf {
        self.root.join(STATE).join("written.json")
    }

    /// Moves the instructor's file to a name in `kept/` that is still free.
    fn keep(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.root.join(KEPT);
        fs::create_dir_all(&folder)?;
        let flat = name.replace('/', "-");
        let mut path = folder.join(&flat);
        for number in 2.. {
            if path.symlink_metadata().is_err() {
                break;
            }
            path = folder.join(format!("{number}-{flat}"));
        }
        fs::rename(self.root.join(name), &path)?;
        Ok(path)
    }

    fn clear_staging(&self) {
        let _ = fs::remove_dir_all(self.staged(""));
    }
}

impl Drop for OutFolder {
    fn drop(&mut self) {
        self.clear_staging();
    }
}

fn hash_of(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = Sha256::new();
    while !file.fill_buf()?.is_empty() {
        hasher.update(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(hex::encode(hasher.finalize()))
}
