//! The submissions that need no compiler of ours: Python, an instructor's own commands, and ready
//! executables.

use std::ffi::OsString;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::sources::{file_name, looks_stale};
use super::tool::{MissingTool, Tool};
use super::workshop::{Invocation, Workshop};
use super::{BuildError, Candidate, check_program_count};
use crate::dialogue::Stop;
use crate::dialogue::screen::printable;
use crate::files::{make_executable, write_executable};
use crate::intake::SubmittedFile;
use crate::judge::shortened;
use crate::sandbox::{Command, Role};

const CHECK_SYNTAX: &str = "\
import sys
sys.tracebacklimit = 0
for path in sys.argv[1:]:
    compile(open(path, 'rb').read(), path, 'exec')";

/// One candidate for each file that no other imports.
pub fn python(
    workshop: &Workshop,
    python: &Tool,
    scripts: Vec<&SubmittedFile>,
) -> Result<Vec<Candidate>, BuildError> {
    let is_imported = |module: &SubmittedFile| {
        scripts
            .iter()
            .any(|other| other.path != module.path && imports(other, module))
    };
    let mut mains: Vec<_> = scripts
        .iter()
        .copied()
        .filter(|script| !is_imported(script))
        .collect();
    if mains.is_empty() {
        mains.clone_from(&scripts);
    }
    mains.sort_by_key(|script| {
        (
            looks_stale(&script.path),
            file_name(&script.path) != "main.py",
            script.bytes.is_empty(),
        )
    });

    check_program_count(mains.len())?;
    let (mut candidates, mut failure) = (Vec::new(), None);
    for main in mains {
        let invocation = |arguments: &[&str]| Invocation {
            executable: python.path.clone(),
            arguments: [python.path.clone().into()]
                .into_iter()
                .chain(arguments.iter().map(OsString::from))
                .collect(),
            search_path: vec![python.folder()],
            readable: python.readable.clone(),
        };
        let path = format!("./{}", main.path);
        match workshop.run(build_step(
            workshop,
            invocation(&["-I", "-S", "-c", CHECK_SYNTAX, &path]),
        )) {
            Ok(()) => {
                let used = [main]
                    .into_iter()
                    .chain(
                        scripts
                            .iter()
                            .copied()
                            .filter(|script| script.path != main.path && is_imported(script)),
                    )
                    .collect();
                let mut candidate = workshop.interpreted_candidate(invocation(&[&path]), used)?;
                candidate.note_choice(scripts.iter().map(|script| (&*script.path, false)));
                candidates.push(candidate);
            }
            Err(BuildError::Failed(log)) => failure = failure.or(Some(log)),
            Err(error) => return Err(error),
        }
    }
    for candidate in &mut candidates {
        candidate.broken_rival.clone_from(&failure);
    }
    match failure {
        Some(log) if candidates.is_empty() => Err(BuildError::Failed(log)),
        _ => Ok(candidates),
    }
}

fn imports(importer: &SubmittedFile, module: &SubmittedFile) -> bool {
    let name = Path::new(&module.path).file_stem().unwrap_or_default();
    let text = String::from_utf8_lossy(&importer.bytes);
    let mut statements = text
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "));
    name == "__init__"
        || statements.any(|line| line.split([' ', ',', '.']).any(|word| name == word))
}

/// The installed programs that the instructor's commands begin with.
pub fn tools_of<'a>(commands: impl Iterator<Item = &'a str>) -> Result<Vec<Tool>, MissingTool> {
    let first_words = commands
        .flat_map(|command| command.split(['&', ';', '|', '\n']))
        .filter_map(|part| part.split_whitespace().next());
    let mut tools = Vec::new();
    for (index, word) in first_words
        .filter(|word| !word.starts_with('.'))
        .enumerate()
    {
        match if word == "python3" {
            Tool::python()
        } else {
            Tool::find(word)
        } {
            Ok(tool) => tools.push(tool),
            // Later words may be the shell's own, which the shell can report on.
            Err(missing)
                if index == 0
                    && !word.contains('=')
                    && !["cd", "for", "if", "set", "export"].contains(&word) =>
            {
                return Err(missing);
            }
            Err(_) => {}
        }
    }
    Ok(tools)
}

pub fn by_commands(
    workshop: &Workshop,
    tools: &[Tool],
    run: &str,
) -> Result<Vec<Candidate>, BuildError> {
    let in_shell = |script: &str| Invocation {
        executable: "/bin/sh".into(),
        arguments: ["sh", "-c", script, "sh"].map(OsString::from).into(),
        search_path: tools.iter().map(Tool::folder).collect(),
        readable: tools
            .iter()
            .flat_map(|tool| tool.readable.clone())
            .collect(),
    };
    if let Some(command) = &workshop.settings().command {
        workshop.run(build_step(workshop, in_shell(command.get_ref())))?;
    }
    // The sandbox lets no build change a file's mode, and some linkers count on that.
    for entry in walkdir::WalkDir::new(workshop.folder())
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        make_executable(entry.path())?;
    }
    Ok(vec![
        workshop.interpreted_candidate(
            in_shell(run),
            workshop
                .files()
                .iter()
                .filter(|file| !file.bytes.contains(&0))
                .collect(),
        )?,
    ])
}

/// `helpers` are further programs that it may start.
pub fn executable(
    workshop: &Workshop,
    file: &SubmittedFile,
    helpers: Vec<PathBuf>,
) -> Result<Vec<Candidate>, BuildError> {
    let path = workshop.folder().join("program");
    write_executable(&path, &file.bytes)?;
    let first_line = file
        .bytes
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let python = first_line
        .starts_with(b"#!")
        .then(|| {
            String::from_utf8_lossy(first_line)
                .contains("python")
                .then(Tool::python)
        })
        .flatten()
        .transpose()?;
    let invocation = Invocation {
        executable: path.clone(),
        arguments: vec!["./program".into()],
        search_path: (python.iter().map(Tool::folder))
            .chain(
                helpers
                    .iter()
                    .filter_map(|helper| Some(helper.parent()?.to_owned())),
            )
            .collect(),
        readable: python
            .into_iter()
            .flat_map(|python| python.readable)
            .chain(helpers)
            .chain([path])
            .collect(),
    };
    let candidate = workshop.candidate(invocation, Vec::new(), Vec::new());
    // The statuses of a shell or the loader that cannot find or run what it needs.
    let opening = candidate.program.start()?.last().clone();
    if let Stop::Exited(126 | 127) = opening.stop {
        let cause = printable(opening.output.trim_ascii());
        return Err(BuildError::Unfit(format!(
            "This executable needs something that the sandbox does not have: {}",
            shortened(&cause)
        )));
    }
    Ok(vec![candidate])
}

/// The executables that a script names, as a wrapper does: by full path, or as on the user's PATH.
pub fn programs_named_by(script: &SubmittedFile) -> Vec<PathBuf> {
    let text = str::from_utf8(&script.bytes)
        .ok()
        .filter(|text| text.starts_with("#!"))
        .unwrap_or_default();
    let words = text
        .lines()
        .flat_map(|line| shlex::split(line.trim_start_matches("#!")))
        .flatten();
    let is_program = |path: &PathBuf| {
        let mut opening = [0; 4];
        let is_marked = path.is_absolute()
            && path
                .metadata()
                .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0);
        // On a Windows drive every file is marked as executable.
        is_marked
            && std::fs::File::open(path)
                .and_then(|mut file| file.read_exact(&mut opening))
                .is_ok()
            && matches!(&opening, b"\x7fELF" | [b'#', b'!', ..])
    };
    let path_of = |word: String| match word.contains('/') {
        true => Some(PathBuf::from(word)),
        false => which::which(word).ok(),
    };
    words.filter_map(path_of).filter(is_program).collect()
}

fn build_step(workshop: &Workshop, invocation: Invocation) -> Command {
    Command {
        executable: invocation.executable,
        arguments: invocation.arguments,
        search_path: invocation.search_path,
        readable: workshop
            .sandbox()
            .readable(&[invocation.readable, workshop.settings().readable.clone()].concat()),
        limits: workshop.settings().limits(),
        role: Role::Tool,
    }
}
