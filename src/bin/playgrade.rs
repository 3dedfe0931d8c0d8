//! The `playgrade` command.

use std::process::ExitCode;

#[cfg(grader)]
fn main() -> ExitCode {
    playgrade::cli::main()
}

#[cfg(not(grader))]
fn main() -> ExitCode {
    eprintln!(
        "error: playgrade needs Linux on x86-64 or ARM64, whose kernel confines a program and tells when it waits for input.\n\
         On Windows, install it inside WSL 2 (`wsl --install`). On macOS, use a Linux container or virtual machine.\n\
         `playgame` works here as it is."
    );
    ExitCode::from(2)
}
