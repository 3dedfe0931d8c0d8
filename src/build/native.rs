//! Builds C and C++ as a student would: `g++` or `gcc`, with no optimisation and no makefile.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::OnceLock;
use std::{fs, io};

use rayon::prelude::*;

use super::gold::{self, Gold};
use super::leading::leading_headers;
use super::linkset::{Unit, link_sets};
use super::precompiled::Precompiled;
use super::sources::{folder_of, is_header, looks_stale, mentions_main, with_includes};
use super::tool::{MissingTool, Tool};
use super::workshop::Workshop;
use super::{BuildError, BuildSettings, Candidate, Language, MAX_CANDIDATES, check_program_count};
use crate::files::make_executable;
use crate::fingerprint::Fingerprint;
use crate::intake::SubmittedFile;
use crate::sandbox::{Command, Role, Sandbox};

const OUTPUTS: &str = ".playgrade";
const MAX_SOURCES: usize = 100;

pub struct Compilers {
    cpp: Result<Command, MissingTool>,
    c: Result<Command, MissingTool>,
    precompiled: Option<Precompiled>,
    /// For C++, and for C.
    gold: [OnceLock<Option<Gold>>; 2],
}

struct Object {
    path: String,
    language: Language,
}

impl Compilers {
    pub fn find(settings: &BuildSettings, sandbox: &Sandbox) -> Self {
        let cpp = Tool::find("g++");
        // With a search path of the instructor's, `<name>` might be a student's own header.
        let has_search_path = settings
            .flags
            .iter()
            .any(|flag| flag.starts_with("-I") || flag.starts_with("-i"));
        let precompiled = cpp
            .as_ref()
            .ok()
            .filter(|_| !has_search_path)
            .and_then(|tool| {
                let mut toolchain = Fingerprint::default();
                tool.add_to(toolchain.add(settings.flags.join("\n")));
                Precompiled::open(toolchain).ok()
            });
        let command = |tool: Tool| {
            let store = precompiled.iter().map(|store| store.folder().to_owned());
            let readable: Vec<_> = tool
                .readable
                .iter()
                .chain(&settings.readable)
                .cloned()
                .chain(store)
                .collect();
            let options = [
                "-fdiagnostics-color=never",
                "-fdiagnostics-urls=never",
                "-fmax-errors=5",
            ]
            .map(String::from);
            let options = options
                .iter()
                .chain(&settings.flags)
                .filter(|flag| !is_library(flag));
            Command {
                arguments: [tool.path.clone().into()]
                    .into_iter()
                    .chain(options.map(OsString::from))
                    .collect(),
                search_path: vec![tool.folder()],
                executable: tool.path,
                readable: sandbox.readable(&readable),
                limits: settings.limits(),
                role: Role::Tool,
            }
        };
        Self {
            cpp: cpp.map(command),
            c: Tool::find("gcc").map(command),
            gold: Default::default(),
            precompiled,
        }
    }

    fn command(&self, language: Language, arguments: &[String]) -> Result<Command, MissingTool> {
        let mut command = if language == Language::C {
            self.c.clone()?
        } else {
            self.cpp.clone()?
        };
        command
            .arguments
            .extend(arguments.iter().map(OsString::from));
        Ok(command)
    }

    pub fn build(
        &self,
        workshop: &Workshop,
        sources: &[(&SubmittedFile, Language)],
    ) -> Result<Vec<Candidate>, BuildError> {
        if sources.len() > MAX_SOURCES {
            return Err(BuildError::Unfit(format!(
                "There are {} source files, and the limit is {MAX_SOURCES}.",
                sources.len()
            )));
        }
        fs::create_dir_all(workshop.folder().join(OUTPUTS))?;
        let built = self.build_as(workshop, sources);
        if !matches!(built, Err(BuildError::Failed(_)))
            || sources
                .iter()
                .all(|&(_, language)| language == Language::Cpp)
        {
            return built;
        }
        // `g++ main.c` reads the file as C++, and some students rely on that.
        let as_cpp: Vec<_> = sources
            .iter()
            .map(|&(file, _)| (file, Language::Cpp))
            .collect();
        let looks_like_cpp = sources
            .iter()
            .any(|(file, _)| String::from_utf8_lossy(&file.bytes).contains("<iostream>"));
        match self.build_as(workshop, &as_cpp) {
            Err(BuildError::Failed(_)) if !looks_like_cpp => built,
            outcome => outcome,
        }
    }

    fn build_as(
        &self,
        workshop: &Workshop,
        sources: &[(&SubmittedFile, Language)],
    ) -> Result<Vec<Candidate>, BuildError> {
        let compiled: Vec<_> = sources
            .par_iter()
            .enumerate()
            .map(|(index, &(file, language))| self.compile(workshop, index, file, language))
            .collect();
        let (mut objects, mut units, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        for (outcome, &(file, _)) in compiled.into_iter().zip(sources) {
            match outcome {
                Ok(object) => {
                    let bytes = fs::read(workshop.folder().join(&object.path))?;
                    units.push(Unit::read(&file.path, &bytes).map_err(io::Error::other)?);
                    objects.push(object);
                }
                Err(BuildError::Failed(log)) => failures.push((file, log)),
                Err(error) => return Err(error),
            }
        }
        failures.sort_by_key(|(file, _)| (looks_stale(&file.path), !mentions_main(file)));

        check_program_count(units.iter().filter(|unit| unit.has_main()).count())?;
        let (mut candidates, mut link_failure) = (Vec::new(), None);
        for (number, set) in link_sets(&units)
            .into_iter()
            .take(3 * MAX_CANDIDATES)
            .enumerate()
        {
            let executable = format!("{OUTPUTS}/program{number:02}");
            match self.link(
                workshop,
                set.iter().map(|&index| &objects[index]).collect(),
                &executable,
            ) {
                Ok(()) => {
                    let roots = set
                        .iter()
                        .filter_map(|&index| workshop.file(&units[index].source))
                        .collect();
                    let used = with_includes(roots, workshop.files());
                    let mut candidate = workshop.native_candidate(&executable, used);
                    candidate.note_choice(sources.iter().map(|(file, _)| {
                        (
                            &*file.path,
                            failures.iter().any(|(failed, _)| failed.path == file.path),
                        )
                    }));
                    candidate.broken_rival = failures
                        .iter()
                        .find(|(file, _)| mentions_main(file) && !looks_stale(&file.path))
                        .map(|(_, log)| log.clone());
                    candidates.push(candidate);
                }
                Err(BuildError::Failed(log)) => link_failure = link_failure.or(Some(log)),
                Err(error) => return Err(error),
            }
            if candidates.len() == MAX_CANDIDATES {
                break;
            }
        }
        if !candidates.is_empty() {
            return Ok(candidates);
        }
        // A stale file's errors would only distract from the linker's.
        let first = failures
            .into_iter()
            .next()
            .filter(|(file, _)| link_failure.is_none() || !looks_stale(&file.path));
        let log = first.map(|(_, log)| log).or(link_failure);
        Err(BuildError::Failed(log.unwrap_or_else(|| {
            "No source file defines `main`.\n".into()
        })))
    }

    fn compile(
        &self,
        workshop: &Workshop,
        index: usize,
        file: &SubmittedFile,
        language: Language,
    ) -> Result<Object, BuildError> {
        let object = Object {
            path: format!("{OUTPUTS}/{index}.o"),
            language,
        };
        let name = if language == Language::C { "c" } else { "c++" };
        // A name that begins with `-` or `@` must not pass for an option.
        let source = if file.path.starts_with(char::is_alphanumeric) {
            file.path.clone()
        } else {
            format!("./{}", file.path)
        };
        let mut arguments: Vec<String> = [
            "-c",
            "-x",
            name,
            &source,
            "-o",
            &object.path,
            "-dumpbase",
            "source",
        ]
        .map(String::from)
        .into();
        // Searched last, so that they cannot hide a system header.
        let header_folders: BTreeSet<_> = workshop
            .files()
            .iter()
            .filter(|file| is_header(&file.path))
            .map(|file| (looks_stale(&file.path), folder_of(&file.path)))
            .collect();
        arguments.extend(
            header_folders
                .iter()
                .map(|(_, folder)| format!("-idirafter./{folder}")),
        );

        let compiler = self.command(language, &[])?;
        let store = self
            .precompiled
            .as_ref()
            .filter(|_| language == Language::Cpp);
        let header = store.and_then(|store| {
            store.find(
                &leading_headers(file, workshop.files()),
                workshop.sandbox(),
                &compiler,
            )
        });
        let plain = self.command(language, &arguments)?;
        let shortcut = header.map(|header| {
            let mut command = plain.clone();
            command.arguments.extend(["-include".into(), header.into()]);
            command
        });
        run(workshop, plain, shortcut)?;
        Ok(object)
    }

    fn link(
        &self,
        workshop: &Workshop,
        mut objects: Vec<&Object>,
        executable: &str,
    ) -> Result<(), BuildError> {
        // In the order of `g++ *.cpp`, which decides where globals lie and when they are made.
        objects.sort_by_key(|object| (object.path.len(), &object.path));
        let language = if objects.iter().all(|object| object.language == Language::C) {
            Language::C
        } else {
            Language::Cpp
        };
        let command = |objects: &[&str], executable: &str| {
            let flags = workshop.settings().flags.iter().map(String::as_str);
            let arguments = (objects.iter().copied())
                .chain(flags.filter(|flag| is_library(flag)))
                .chain(["-lm", "-pthread", "-o", executable]);
            self.command(language, &arguments.map(String::from).collect::<Vec<_>>())
        };
        let objects: Vec<&str> = objects.iter().map(|object| &*object.path).collect();
        let gold = self.gold[usize::from(language == Language::C)].get_or_init(|| {
            Gold::learn(workshop, command(&[gold::OBJECTS], gold::EXECUTABLE).ok()?)
        });
        let shortcut = gold.as_ref().map(|gold| gold.command(&objects, executable));
        run(workshop, command(&objects, executable)?, shortcut)?;
        // The sandbox does not let the linker change a file's mode.
        Ok(make_executable(&workshop.folder().join(executable))?)
    }
}

/// Tries the shortcut first. A failure is always the plain command's, with its own messages.
fn run(workshop: &Workshop, plain: Command, shortcut: Option<Command>) -> Result<(), BuildError> {
    match shortcut.map(|shortcut| workshop.run(shortcut)) {
        Some(outcome @ (Ok(()) | Err(BuildError::Stopped(_) | BuildError::CompilerKilled))) => {
            outcome
        }
        _ => workshop.run(plain),
    }
}

/// Libraries go after the objects that need them.
fn is_library(flag: &str) -> bool {
    flag.starts_with("-l")
}
