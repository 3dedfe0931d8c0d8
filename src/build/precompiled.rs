//! Precompiled standard headers, kept in the cache. They hold nothing of any student's.
//!
//! One takes as long to make as three compilations, so it is made only for a list of headers that
//! keeps turning up, and in the background.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, io};

use crate::dialogue::{Program, Stop};
use crate::fingerprint::Fingerprint;
use crate::sandbox::{Command, Sandbox};

const HEADER: &str = "leading.h";
const COMPILED: &str = "leading.h.gch";
/// The headers that cost most of a first-year program's compile time.
const HEAVY: &[&str] = &["iostream", "bits/stdc++.h", "fstream", "sstream", "iomanip"];
/// Each heavy header has included most of these already, so they are no reason for a longer list.
const LIGHT: &[&str] = &[
    "string", "cctype", "cstdio", "cstdlib", "cstring", "ctime", "limits", "utility",
];
/// How often a list must be seen in one run: up to its first heavy header, and whole.
const SIGHTINGS_FOR_SHORT: u32 = 4;
const SIGHTINGS_FOR_WHOLE: u32 = 12;
/// Each is 20 to 100 MB.
const MAX_KEPT: usize = 12;

pub struct Precompiled {
    folder: PathBuf,
    toolchain: Fingerprint,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    sightings: HashMap<Vec<String>, u32>,
    /// By home. Each is set once its maker has finished.
    makers: HashMap<PathBuf, Arc<OnceLock<()>>>,
}

impl Precompiled {
    /// `toolchain` covers the compiler and its flags.
    pub fn open(toolchain: Fingerprint) -> io::Result<Self> {
        let folder = crate::cache::cache_dir()?.join("headers");
        fs::create_dir_all(&folder)?;
        Ok(Self {
            folder,
            toolchain,
            state: Mutex::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file to `-include` for a source that begins with `headers`, if one is ready or under way.
    /// `compiler` is the compile command without its files.
    pub fn find(
        &self,
        headers: &[String],
        sandbox: &Arc<Sandbox>,
        compiler: &Command,
    ) -> Option<PathBuf> {
        let short = &headers[..=headers
            .iter()
            .position(|header| HEAVY.contains(&header.as_str()))?];
        let is_light = |header: &String| LIGHT.contains(&header.as_str()) || header.ends_with(".h");
        let worthwhile = headers.iter().rposition(|header| !is_light(header));
        let headers = &headers[..worthwhile.map_or(0, |last| last + 1).max(short.len())];
        let mut state = self.state.lock().expect("no holder panics");
        // The first list of a run is made at once: a student who checks one file will check it again.
        let for_short = if state.sightings.is_empty() {
            1
        } else {
            SIGHTINGS_FOR_SHORT
        };
        let lists = [(headers, SIGHTINGS_FOR_WHOLE), (short, for_short)];
        for &(list, needed) in &lists[usize::from(short == headers)..] {
            let sightings = state.sightings.entry(list.to_vec()).or_default();
            *sightings = sightings.saturating_add(1);
            let is_due = *sightings == needed;
            let home = self
                .folder
                .join(self.toolchain.clone().add(list.join(" ")).finish());
            // More plain compilations would only take the processor from the maker.
            if let Some(finished) = state.makers.get(&home).cloned() {
                drop(state);
                finished.wait();
                state = self.state.lock().expect("no holder panics");
            }
            if home.join(COMPILED).exists() {
                return Some(home.join(HEADER));
            }
            // Only once in a run, whether or not it works.
            if is_due && !state.makers.contains_key(&home) && state.makers.len() < MAX_KEPT {
                let text = list
                    .iter()
                    .map(|header| format!("#include <{header}>\n"))
                    .collect();
                let (sandbox, compiler) = (Arc::clone(sandbox), compiler.clone());
                let finished = Arc::clone(state.makers.entry(home.clone()).or_default());
                std::thread::spawn(move || {
                    // Without it, compiling is only slower.
                    let _ = catch_unwind(AssertUnwindSafe(|| make(text, &home, sandbox, compiler)));
                    finished.get_or_init(|| ());
                });
            }
        }
        None
    }
}

impl Drop for Precompiled {
    fn drop(&mut self) {
        for finished in self
            .state
            .get_mut()
            .iter()
            .flat_map(|state| state.makers.values())
        {
            finished.wait();
        }
    }
}

fn make(
    text: String,
    home: &Path,
    sandbox: Arc<Sandbox>,
    mut compiler: Command,
) -> anyhow::Result<()> {
    let store = home.parent().expect("a home is in the store");
    evict_oldest(store)?;
    let draft = tempfile::tempdir_in(store)?;
    fs::write(draft.path().join(HEADER), text)?;
    compiler
        .arguments
        .extend(["-x", "c++-header", HEADER, "-o", COMPILED].map(Into::into));
    if Program::new(sandbox, compiler, Vec::new())
        .run_in(draft.path())?
        .stop
        == Stop::Exited(0)
    {
        fs::rename(draft.path(), home)?;
    }
    Ok(())
}

fn evict_oldest(store: &Path) -> io::Result<()> {
    let mut kept: Vec<PathBuf> = fs::read_dir(store)?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    kept.sort_by_cached_key(|home| {
        std::cmp::Reverse(home.metadata().and_then(|home| home.modified()).ok())
    });
    kept.iter().skip(MAX_KEPT).try_for_each(fs::remove_dir_all)
}
