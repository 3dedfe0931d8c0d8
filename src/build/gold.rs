//! Links with gold, called as the compiler would call it. That takes under half the time of a
//! link through the compiler with the default linker.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use super::tool::Tool;
use super::workshop::Workshop;
use crate::sandbox::Command;

/// These stand for the files in the command that [`Gold::learn`] is given.
pub const OBJECTS: &str = "objects.o";
pub const EXECUTABLE: &str = "executable";

pub struct Gold(Command);

impl Gold {
    /// Asks the compiler what it would run for `link`. `None` if gold is missing, or the answer odd.
    pub fn learn(workshop: &Workshop, mut link: Command) -> Option<Self> {
        let gold = Tool::find("ld.gold").ok()?;
        link.arguments
            .extend(["-###", "-fno-use-linker-plugin"].map(OsString::from));
        let answer = String::from_utf8(workshop.execute(link.clone()).ok()?.output).ok()?;
        let mut commands = answer.lines().filter_map(shlex::split);
        let words =
            commands.find(|words| words.first().is_some_and(|w| w.ends_with("/collect2")))?;

        // Gold lists every library folder that it is given, and most are one folder by many names.
        let mut folders = BTreeSet::new();
        let is_new = |word: &String| match word.strip_prefix("-L") {
            Some(folder) if folder.starts_with('/') => Path::new(folder)
                .canonicalize()
                .is_ok_and(|folder| folders.insert(folder)),
            _ => true,
        };
        let opening = [gold.path.clone().into(), "-nostdlib".into()];
        let rest = words.into_iter().skip(1).filter(is_new).map(OsString::from);
        Some(Self(Command {
            arguments: opening.into_iter().chain(rest).collect(),
            executable: gold.path,
            ..link
        }))
    }

    pub fn command(&self, objects: &[&str], executable: &str) -> Command {
        let filled = |word: &OsString| match word.to_str() {
            Some(OBJECTS) => objects.iter().map(OsString::from).collect(),
            Some(EXECUTABLE) => vec![executable.into()],
            _ => vec![word.clone()],
        };
        Command {
            arguments: self.0.arguments.iter().flat_map(filled).collect(),
            ..self.0.clone()
        }
    }
}
