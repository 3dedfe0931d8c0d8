//! Times one `playgrade check` of a file that was just edited, beside check50 on ten short
//! transcripts. `check50` must be on PATH: `pip install check50`.

#[cfg(not(grader))]
fn main() {}

#[cfg(grader)]
fn main() -> anyhow::Result<()> {
    use std::fs;
    use std::path::Path;
    use std::process::Command;
    use std::time::Instant;

    use anyhow::{Context, ensure};

    const ROUNDS: usize = 7;
    /// One check for each transcript. It awaits each prompt, and looks for the last answer.
    const CHECKS: &str = r#"
import check50

@check50.check()
def compiles():
    check50.run("g++ coinswap.cpp -o coinswap").exit(0)

def add(name, path):
    def replay():
        program = check50.run("./coinswap")
        for line in open(path).read().splitlines():
            program.stdin(line)
        program.stdout("1 2 3 4 5|Invalid move").kill()
    replay.__name__ = replay.__doc__ = name
    globals()[name] = check50.check(compiles)(replay)

for number, path in enumerate(TRANSCRIPTS):
    add(f"transcript{number}", path)
"#;

    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut transcripts: Vec<_> = fs::read_dir(repository.join("transcripts/coinswap"))?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .collect();
    transcripts.sort_by_key(|path| (path.metadata().map(|file| file.len()).ok(), path.clone()));
    transcripts.truncate(10);

    let folder = tempfile::tempdir()?;
    let [checks, work] = ["checks", "work"].map(|name| folder.path().join(name));
    fs::create_dir(&checks)?;
    fs::create_dir(&work)?;
    fs::write(checks.join(".cs50.yml"), "check50: true\n")?;
    fs::write(
        checks.join("__init__.py"),
        format!("TRANSCRIPTS = {transcripts:?}\n{CHECKS}"),
    )?;

    let mut ours = Command::new(env!("CARGO_BIN_EXE_playgrade"));
    ours.args(["check", "coinswap", "coinswap.cpp"])
        .env("XDG_CACHE_HOME", folder.path());
    let mut theirs = Command::new("check50");
    theirs.arg(&checks).args(["--dev", "--output", "ansi"]);

    let source = fs::read_to_string(repository.join("tests/submissions/coinswap/correct.cpp"))?;
    let mut times = [const { Vec::new() }; 2];
    for round in 0..=ROUNDS {
        fs::write(
            work.join("coinswap.cpp"),
            format!("{source}int edit{round};\n"),
        )?;
        for (command, times) in [&mut ours, &mut theirs].into_iter().zip(&mut times) {
            let began = Instant::now();
            let output = command.current_dir(&work).output();
            times.push(began.elapsed().as_secs_f64());
            let output = output.with_context(|| format!("cannot start {command:?}"))?;
            ensure!(output.status.success(), "a check failed: {output:?}");
        }
    }
    println!("first check, cold cache  {:.3} s", times[0][0]);
    let [ours, theirs] = times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + ROUNDS / 2]
    });
    println!("after an edit, median wall time of {ROUNDS}");
    println!("  check50, ten transcripts  {theirs:.3} s");
    println!(
        "  playgrade, all of them    {ours:.3} s  {:.1}x check50",
        theirs / ours
    );
    Ok(())
}
