//! Times `playgrade grade` on Coin Swap beside the bare shell loop, then on a large class.
//!
//! `cargo bench --bench class -- [CLASS [LARGE_CLASS]]` sets the sizes, 100 and 2,000 by default.
//! A large class of 0 skips that part.

#[cfg(not(grader))]
fn main() {}

#[cfg(grader)]
fn main() -> anyhow::Result<()> {
    let mut sizes = std::env::args()
        .skip(1)
        .filter_map(|size| size.parse().ok());
    bench::run(sizes.next().unwrap_or(100), sizes.next().unwrap_or(2000))
}

#[cfg(grader)]
mod bench {
    use std::fs;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use anyhow::{Result, ensure};
    use tempfile::TempDir;

    const ROUNDS: usize = 3;
    const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
    /// A class takes its examples in turn. These begin alike, as programs from one starter do.
    const FROM_THE_STARTER: &[&str] = &["correct", "wrong-direction"];
    /// Three lists of headers, and one program that starts a shell to clear the screen.
    const MIXED: &[&str] = &["correct", "getline", "no-extra-credit", "wrong-direction"];
    /// Builds one submission, then compares ten runs. No sandbox, no terminal and no report.
    const BARE_LOOP: &str = r#"ls class | xargs -P "$(nproc)" -I {} sh -c '
        g++ "class/$1" -o "bare/$1.out" || exit 255
        for input in inputs/*.txt; do
            timeout 2 "bare/$1.out" <"$input" 2>&1 | diff - "$input.expected" >/dev/null
        done; true' sh {}"#;

    pub fn run(size: usize, large: usize) -> Result<()> {
        compare(MIXED, size, 0)?;
        compare(FROM_THE_STARTER, size, large)
    }

    fn compare(examples: &[&str], size: usize, large: usize) -> Result<()> {
        let grade = |folder: &Path, round, size| {
            let figures = grade(folder, round)?;
            check_scores(&folder.join(format!("out-{round}")), examples, size).map(|()| figures)
        };
        let folder = class_of(examples, size)?;
        prepare_bare_loop(folder.path())?;
        let mut times = [const { Vec::new() }; 3];
        let mut memory = 0.0;
        for round in 0..ROUNDS {
            let began = Instant::now();
            shell(folder.path(), BARE_LOOP)?;
            times[0].push(began.elapsed().as_secs_f64());
            let (cold, peak) = grade(folder.path(), round, size)?;
            times[1].push(cold);
            times[2].push(grade(folder.path(), round, size)?.0);
            memory = peak.max(memory);
        }
        let [bare, cold, again] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        let cores = std::thread::available_parallelism()?;
        println!(
            "{size} distinct submissions from {examples:?}, {cores} cores, median wall time of {ROUNDS} rounds"
        );
        println!("  bare loop, ten transcripts  {bare:7.2} s");
        println!(
            "  grade, cold cache           {cold:7.2} s  {:.1}x the bare loop, {memory:.0} MB",
            bare / cold
        );
        println!(
            "  grade again                 {again:7.2} s  {:.0}x the cold run",
            cold / again
        );
        if large > 0 {
            let folder = class_of(examples, large)?;
            let (time, memory) = grade(folder.path(), 0, large)?;
            let each = time / large as f64 / (cold / size as f64);
            println!("{large} distinct submissions, one round");
            println!(
                "  grade, cold cache           {time:7.2} s  {each:.2}x the time for each, {memory:.0} MB"
            );
            let (time, memory) = grade(folder.path(), 0, large)?;
            println!("  grade again                 {time:7.2} s  {memory:.0} MB");
        }
        Ok(())
    }

    /// Each submission has its own author and a function of its own, so no two build alike.
    fn class_of(examples: &[&str], size: usize) -> Result<TempDir> {
        let folder = TempDir::new()?;
        fs::create_dir(folder.path().join("class"))?;
        for number in 0..size {
            let example = examples[number % examples.len()];
            let source = fs::read_to_string(format!(
                "{REPOSITORY}/tests/submissions/coinswap/{example}.cpp"
            ))?;
            let own = source.replace("Student One", &format!("Student {number}"))
                + &format!("int own{number}(int n) {{ return n + {number}; }}\n");
            fs::write(
                folder.path().join(format!("class/student-{number}.cpp")),
                own,
            )?;
        }
        Ok(folder)
    }

    /// The inputs end with `0`, so that no program meets the end of input.
    fn prepare_bare_loop(folder: &Path) -> Result<()> {
        let script = r#"mkdir bare inputs
            ls "$1"/transcripts/coinswap/*.txt | head -n 10 | while read -r input; do
                copy=inputs/${input##*/}
                { cat "$input"; echo 0; } >"$copy"
                "$2" coinswap <"$copy" >"$copy.expected"
            done"#;
        shell(folder, script)
    }

    fn shell(folder: &Path, script: &str) -> Result<()> {
        let arguments = [
            "-ec",
            script,
            "sh",
            REPOSITORY,
            env!("CARGO_BIN_EXE_playgame"),
        ];
        let status = Command::new("sh")
            .args(arguments)
            .current_dir(folder)
            .status()?;
        ensure!(status.success(), "this failed: {script}");
        Ok(())
    }

    /// Seconds, and the peak resident megabytes of the grader's own process. Each round has its own cache.
    fn grade(folder: &Path, round: usize) -> Result<(f64, f64)> {
        let out = format!("out-{round}");
        let began = Instant::now();
        let mut grader = Command::new(env!("CARGO_BIN_EXE_playgrade"))
            .args(["grade", "coinswap", "class", "--out", &out])
            .env("XDG_CACHE_HOME", folder.join(format!("cache-{round}")))
            .current_dir(folder)
            .stdout(Stdio::null())
            .spawn()?;
        let status_file = format!("/proc/{}/status", grader.id());
        let mut peak = 0.0;
        while grader.try_wait()?.is_none() {
            peak = peak_megabytes(&status_file).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(5));
        }
        let time = began.elapsed().as_secs_f64();
        ensure!(grader.wait()?.success(), "playgrade failed");
        Ok((time, peak))
    }

    fn peak_megabytes(status_file: &str) -> Option<f64> {
        let status = fs::read_to_string(status_file).ok()?;
        let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<f64>().ok()? / 1024.0)
    }

    /// A fast run counts only if it graded rightly.
    fn check_scores(out: &Path, examples: &[&str], size: usize) -> Result<()> {
        let results: serde_json::Value =
            serde_json::from_slice(&fs::read(out.join("results.json"))?)?;
        let results = results["submissions"]
            .as_array()
            .map_or(&[][..], Vec::as_slice);
        ensure!(results.len() == size, "results are missing");
        for result in results {
            let number: usize =
                result["id"].as_str().unwrap_or_default()["student-".len()..].parse()?;
            let is_faulty = examples[number % examples.len()] == "wrong-direction";
            let has_full_marks = result["score"].as_f64() >= result["max_score"].as_f64();
            ensure!(
                result["status"] == "graded" && has_full_marks != is_faulty,
                "wrong result: {result}"
            );
        }
        Ok(())
    }
}
