//! The command line of `playgame`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::coinswap::{self, Reading};
use super::hex::engine::Level;
use super::hex::{self, htp};
use super::terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  playgame coinswap                  Solve the Coin Swap puzzle
  playgame coinswap --lab --plain    See what the lab prints without the extra credit
  playgame hex                       Play Hex against a friend or the computer
  playgame hex --level hard --seed 7 --computer-first
  playgame hex < moves.txt           Replay a game from a file";

const COINSWAP_HELP: &str = "\
Type a source and a destination square, such as `2 3`.
`u` undoes a move, `h` gives a hint, and `0` or `x` leaves.

Examples:
  playgame coinswap
  playgame coinswap --lab --plain
  echo 2 3 h | playgame coinswap";

const HEX_HELP: &str = "\
The game asks for a size (6 to 12) and a mode, then for moves such as `A 1` or `c10`.
`undo`, `hint` and `quit` work at every move. Set NO_COLOR to turn colour off.

Examples:
  playgame hex
  playgame hex --level easy
  playgame hex --level max --seed 7 --computer-first";

const HTP_HELP: &str = "\
Black joins top to bottom. `list_commands` lists what the engine understands.

Example:
  printf 'boardsize 8\\ngenmove black\\n' | playgame htp";

const COMPLETIONS_HELP: &str = "\
Example:
  playgame completions bash > ~/.local/share/bash-completion/completions/playgame";

/// Play Coin Swap and Hex in the terminal
#[derive(Parser)]
#[command(name = "playgame", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Swap two X coins and two O coins on five squares
    #[command(after_help = COINSWAP_HELP)]
    Coinswap {
        /// Follow the starter code: check only the lab's three conditions, and keep the move
        /// number after a refused move
        #[arg(long)]
        lab: bool,
        /// Leave out the extra credit's `***` reasons
        #[arg(long)]
        plain: bool,
    },
    /// Join two sides of a board, against a friend or the computer
    #[command(after_help = HEX_HELP)]
    Hex {
        /// How strongly the computer plays and hints
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        level: Level,
        /// Varies the computer's play; the same seed and moves give the same game
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Let the computer make the first move
        #[arg(long)]
        computer_first: bool,
    },
    /// Run the Hex engine over the Hex text protocol, for HexGui and match runners
    #[command(after_help = HTP_HELP)]
    Htp {
        /// How strongly the engine plays
        #[arg(long, value_enum, ignore_case = true, default_value_t = Level::Max)]
        level: Level,
        /// Varies the engine's play; the same seed and commands give the same answers
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_HELP)]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

pub fn main() -> ExitCode {
    match run(Cli::parse().command) {
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot use the terminal: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Command) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut output = BufWriter::new(anstream::stdout().lock());
    match command {
        Command::Coinswap { lab, plain } => {
            let options = coinswap::console::Options {
                reading: if lab { Reading::Lab } else { Reading::Puzzle },
                reasons: !plain,
            };
            coinswap::console::play(&mut Terminal::new(&mut input, &mut output), options)?;
        }
        Command::Hex {
            level,
            seed,
            computer_first,
        } => {
            let options = hex::console::Options {
                level,
                seed,
                computer_first,
            };
            hex::console::play(&mut Terminal::new(&mut input, &mut output), options)?;
        }
        Command::Htp { level, seed } => htp::serve(input, &mut output, level, seed)?,
        Command::Completions { shell } => {
            // `generate` panics on a failed write, so it is given memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "playgame", &mut script);
            output.write_all(&script)?;
        }
    }
    output.flush()
}
