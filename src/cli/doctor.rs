//! `playgrade doctor`: what this machine offers, found by trying it.

use std::process::ExitCode;

use super::context::working_sandbox;
use super::{FALLS_SHORT, print};
use crate::build::{MissingTool, Tool};
use crate::dialogue::screen::plain_text;
use crate::dialogue::{Program, Stop};
use crate::sandbox::{Confinement, can_pin_addresses, landlock_version};

enum Need {
    /// Without it nothing is graded.
    Essential,
    Optional,
}

type Probe = Result<String, String>;

pub fn run() -> anyhow::Result<ExitCode> {
    let tool = |found: Result<Tool, MissingTool>| {
        found
            .map(|tool| tool.path.display().to_string())
            .map_err(|missing| missing.to_string())
    };
    let cache = crate::cache::cache_dir().map(|folder| folder.display().to_string());
    let probes = [
        ("confinement", Need::Essential, confinement()),
        ("waiting for input", Need::Essential, waiting_for_input()),
        ("pinned clock", Need::Optional, pinned_clock()),
        ("pinned addresses", Need::Optional, pinned_addresses()),
        ("C++", Need::Optional, tool(Tool::find("g++"))),
        ("C", Need::Optional, tool(Tool::find("gcc"))),
        ("Python", Need::Optional, tool(Tool::python())),
        (
            "gold linker",
            Need::Optional,
            tool(Tool::find("ld.gold"))
                .map_err(|_| "not installed, so builds are a little slower".into()),
        ),
        (
            "cache",
            Need::Optional,
            cache.map_err(|error| {
                format!("{error}; set XDG_CACHE_HOME to a folder that you can write to")
            }),
        ),
    ];
    let mut is_ready = true;
    for (subject, need, probe) in probes {
        let (mark, detail) = match (probe, need) {
            (Ok(detail), _) => ("ok", detail),
            (Err(cause), Need::Optional) => ("missing", cause),
            (Err(cause), Need::Essential) => {
                is_ready = false;
                ("MISSING", cause)
            }
        };
        print(&format!("{mark:8} {subject:18} {detail}\n"))?;
    }
    print(match is_ready {
        true => "\nThis machine can run students' programs in the sandbox.\n",
        false => {
            "\nThis machine cannot confine programs, so grading stops. For your own code or inside a container, --no-sandbox goes on.\n"
        }
    })?;
    Ok(if is_ready {
        ExitCode::SUCCESS
    } else {
        FALLS_SHORT.into()
    })
}

/// What a shell script prints before it first stops, and how it stops.
fn try_script(confinement: Confinement, script: &str) -> Result<(String, Stop), String> {
    let sandbox = working_sandbox(confinement, &[]).map_err(|error| format!("{error:#}"))?;
    let dialogue = Program::shell(&sandbox, script)
        .start()
        .map_err(|error| error.to_string())?;
    Ok((plain_text(&dialogue.last().output), dialogue.last().stop))
}

fn confinement() -> Probe {
    let (escapes, _) = try_script(
        Confinement::On,
        "exec 2>/dev/null; true </etc/passwd && echo read a private file; kill -0 $PPID && echo signal the grader",
    )?;
    match escapes.lines().next() {
        Some(escape) => Err(format!("a confined program could {escape}")),
        None => Ok(format!(
            "Landlock version {} and seccomp; no root or user namespaces needed",
            landlock_version().unwrap_or_default()
        )),
    }
}

fn waiting_for_input() -> Probe {
    match try_script(Confinement::Off, "read -r _")? {
        (_, Stop::Waiting) => {
            Ok("the kernel tells when a program on a pseudo-terminal waits".into())
        }
        (_, stop) => Err(format!("a program that reads a line {}", stop.describe())),
    }
}

fn pinned_clock() -> Probe {
    let read_clock = || try_script(Confinement::Off, "date +%s.%N");
    match read_clock()? == read_clock()? {
        true => Ok("every run gets the same clock and entropy".into()),
        false => Err(
            "programs see the real clock, so a random one may be graded differently each time"
                .into(),
        ),
    }
}

fn pinned_addresses() -> Probe {
    match can_pin_addresses() {
        true => Ok("every run gets the same addresses".into()),
        false => Err("`personality` is refused, as in a default Docker container, so a program that reads uninitialised memory may vary".into()),
    }
}
