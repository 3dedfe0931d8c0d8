//! Times a 10-turn replay of a C++ program with and without confinement, then checks that 1,000
//! replays agree while every core is busy, and measures our memory while programs flood.

#[cfg(not(grader))]
fn main() {}

#[cfg(grader)]
fn main() -> anyhow::Result<()> {
    use std::path::Path;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Instant;

    use playgrade::dialogue::Program;
    use playgrade::sandbox::{Confinement, Sandbox};

    const REPLAYS: usize = 1000;
    let folder = tempfile::tempdir()?;
    let executable = folder.path().join("coinswap");
    let source =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/submissions/coinswap/correct.cpp");
    let built = std::process::Command::new("g++")
        .arg(source)
        .arg("-o")
        .arg(&executable)
        .status()?;
    anyhow::ensure!(built.success(), "g++ failed");
    let lines = [
        "2 3", "3 4", "4 2", "5 4", "3 5", "1 3", "3 2", "2 1", "4 2", "3 4",
    ]
    .map(String::from);

    let program = |confinement| -> anyhow::Result<Program> {
        Ok(Program::installed(
            &Sandbox::new(confinement, &[])?,
            executable.clone(),
            &[""; 0],
        ))
    };
    let (confined, unconfined) = (program(Confinement::On)?, program(Confinement::Off)?);
    let expected = confined.replay(&lines)?;
    anyhow::ensure!(
        expected.len() == lines.len() + 1,
        "the program stopped early: {expected:?}"
    );
    std::fs::write(folder.path().join("input"), lines.join("\n") + "\n")?;

    let mut times = [const { Vec::new() }; 3];
    for _ in 0..REPLAYS {
        for (program, times) in [&confined, &unconfined].into_iter().zip(&mut times) {
            let began = Instant::now();
            program.replay(&lines)?;
            times.push(began.elapsed());
        }
        let began = Instant::now();
        let input = std::fs::File::open(folder.path().join("input"))?;
        std::process::Command::new(&executable)
            .env_clear()
            .stdin(input)
            .output()?;
        times[2].push(began.elapsed());
    }
    for (name, times) in [
        "confined",
        "--no-sandbox",
        "plain process, input from a file",
    ]
    .into_iter()
    .zip(&mut times)
    {
        times.sort();
        println!(
            "{name}: median {:.2?}, 95th percentile {:.2?}",
            times[REPLAYS / 2],
            times[REPLAYS * 95 / 100]
        );
    }

    let done = AtomicBool::new(false);
    let spinners = 2 * std::thread::available_parallelism()?.get();
    let identical = std::thread::scope(|scope| {
        for _ in 0..spinners {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let same = |_: &usize| confined.replay(&lines).is_ok_and(|turns| turns == expected);
        let identical = (0..REPLAYS).filter(same).count();
        done.store(true, Ordering::Relaxed);
        identical
    });
    println!("identical beside {spinners} busy threads: {identical} of {REPLAYS}");

    const FLOODS_AT_ONCE: usize = 16;
    let flood = Program::shell(&Sandbox::new(Confinement::On, &[])?, "yes");
    std::thread::scope(|scope| {
        for _ in 0..FLOODS_AT_ONCE {
            scope.spawn(|| (0..10).for_each(|_| drop(flood.replay(&[]).expect("it starts"))));
        }
    });
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "peak memory with {FLOODS_AT_ONCE} floods at once: {}",
        peak.unwrap_or_default().trim()
    );
    Ok(())
}
