//! Grades each Hex submission in a folder five times, and compares the time with a plain `g++`
//! build of the same sources. `cargo bench --bench referee -- FOLDER`; each entry of FOLDER is one
//! submission. Without a folder, the repository's correct example is graded.

#[cfg(not(grader))]
fn main() {}

#[cfg(grader)]
fn main() -> anyhow::Result<()> {
    use std::path::{Path, PathBuf};
    use std::process::{Command, Output};
    use std::time::Instant;

    const RUNS: usize = 5;

    fn median(mut values: Vec<f64>) -> f64 {
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    }

    fn timed(command: &mut Command, times: &mut Vec<f64>) -> std::io::Result<Output> {
        let began = Instant::now();
        let output = command.output();
        times.push(began.elapsed().as_secs_f64());
        output
    }

    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/submissions/hex/correct.cpp");
    let mut submissions = match std::env::args().skip(1).find(|arg| !arg.starts_with('-')) {
        Some(folder) => (std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())))
            .collect::<std::io::Result<Vec<PathBuf>>>()?,
        None => vec![example.clone()],
    };
    submissions.sort();
    anyhow::ensure!(!submissions.is_empty(), "the folder holds no submissions");

    let scratch = tempfile::tempdir()?;
    let check = |submission: &Path| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playgrade"));
        command
            .args(["check", "hex", "--format", "json"])
            .arg(submission);
        command.env("XDG_CACHE_HOME", scratch.path());
        command
    };
    // As in a class, the standard headers are precompiled once and for all.
    check(&example).output()?;

    println!(
        "{:<16} {:>7} {:>7} {:>7} {:>6} {:>6}  results",
        "submission", "g++", "check", "slowest", "ratio", "score"
    );
    let (mut ratios, mut slowest) = (Vec::new(), 0.0_f64);
    for submission in &submissions {
        let files = walkdir::WalkDir::new(submission).into_iter().flatten();
        let mut sources: Vec<PathBuf> = files.map(walkdir::DirEntry::into_path).collect();
        sources.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
        let mut build = Command::new("g++");
        build
            .args(&sources)
            .arg("-o")
            .arg(scratch.path().join("plain"));

        let (mut builds, mut checks, mut results) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..RUNS {
            timed(&mut build, &mut builds)?;
            results.push(timed(&mut check(submission), &mut checks)?.stdout);
        }
        let result: serde_json::Value = serde_json::from_slice(&results[0])?;
        let agree = results.iter().all(|other| *other == results[0]);
        let worst = checks.iter().copied().fold(0.0, f64::max);
        let (build, check) = (median(builds), median(checks));
        println!(
            "{:<16} {build:>6.2}s {check:>6.2}s {worst:>6.2}s {:>6.2} {:>6}  {}",
            submission.file_name().unwrap_or_default().display(),
            check / build,
            result["score"].to_string(),
            if agree { "identical" } else { "DIFFER" },
        );
        ratios.push(check / build);
        slowest = slowest.max(worst);
    }
    println!(
        "median ratio {:.2}, slowest grading {slowest:.2} s (wall time)",
        median(ratios)
    );
    Ok(())
}
