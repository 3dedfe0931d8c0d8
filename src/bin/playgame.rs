//! The `playgame` command.

fn main() -> std::process::ExitCode {
    playgrade::games::cli::main()
}
