//! Decides whether this target can run the grader, and builds the library that it preloads.

use std::env;
use std::process::Command;

const PRELOAD: &str = "src/sandbox/sys/preload.rs";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(grader)");
    println!("cargo::rerun-if-changed={PRELOAD}");
    // `include_dir!` does not notice added files by itself.
    println!("cargo::rerun-if-changed=transcripts");
    let setting = |name: &str| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let supported = setting("CARGO_CFG_TARGET_OS") == "linux"
        && ["x86_64", "aarch64"].contains(&setting("CARGO_CFG_TARGET_ARCH").as_str());
    if !supported {
        return;
    }
    println!("cargo::rustc-cfg=grader");

    let mut rustc = Command::new(setting("RUSTC"));
    rustc.args([
        PRELOAD,
        "--edition=2024",
        "--crate-type=cdylib",
        "--target",
        &setting("TARGET"),
    ]);
    rustc.args([
        "-O",
        "-Cpanic=abort",
        "-Cstrip=symbols",
        "-Ctarget-feature=-crt-static",
    ]);
    rustc.args([
        "-Clink-arg=-nostartfiles",
        "-o",
        &(setting("OUT_DIR") + "/preload.so"),
    ]);
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    let status = rustc.status().expect("rustc starts");
    assert!(status.success(), "rustc could not build {PRELOAD}");
}
