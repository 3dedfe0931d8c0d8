//! `cargo install` gives both binaries, which then play and grade with no checkout.

#![cfg(grader)]

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use predicates::str::contains;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

fn run(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    command
}

#[test]
#[ignore = "builds the package twice; .ci/run runs it"]
fn the_package_and_a_git_url_both_install_working_binaries() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // Both installs share it, so the dependencies are built once.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    let cargo = |arguments: &[&str], folder: &Path| {
        run(env!("CARGO"), folder)
            .args(arguments)
            .env("CARGO_TARGET_DIR", &target)
            .assert()
            .success();
    };

    cargo(
        &["package", "--no-verify", "--allow-dirty"],
        CHECKOUT.as_ref(),
    );
    let name = concat!("playgrade-", env!("CARGO_PKG_VERSION"));
    run("tar", folder)
        .arg("xzf")
        .arg(target.join(format!("package/{name}.crate")))
        .assert()
        .success();
    cargo(
        &[
            "install",
            "--locked",
            "--debug",
            "--path",
            name,
            "--root",
            "from-package",
        ],
        folder,
    );
    fs::remove_dir_all(folder.join(name)).unwrap();
    plays_and_grades(folder, "from-package");

    let url = format!("file://{CHECKOUT}");
    cargo(
        &[
            "install", "--locked", "--debug", "--git", &url, "--root", "from-git",
        ],
        folder,
    );
    plays_and_grades(folder, "from-git");
}

fn plays_and_grades(folder: &Path, root: &str) {
    let bin = folder.join(root).join("bin");
    let mut installed: Vec<_> = fs::read_dir(&bin)
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    installed.sort();
    assert_eq!(installed, ["playgame", "playgrade"]);

    let installed = |name: &str| {
        let mut command = run(bin.join(name).to_str().unwrap(), folder);
        command.env("XDG_CACHE_HOME", folder.join("cache"));
        command
    };
    let solution = "2 3\n4 2\n5 4\n3 5\n1 3\n2 1\n4 2\n3 4\n";
    installed("playgame")
        .arg("coinswap")
        .write_stdin(solution)
        .assert()
        .success()
        .stdout(contains("Congratulations"));
    for assignment in ["coinswap", "hex"] {
        fs::copy(
            format!("{CHECKOUT}/tests/submissions/{assignment}/correct.cpp"),
            folder.join("mine.cpp"),
        )
        .unwrap();
        installed("playgrade")
            .args(["check", assignment, "mine.cpp"])
            .assert()
            .success();
    }
}
