//! The Hex text protocol, as HexGui and Benzene speak it.
//!
//! Black joins top to bottom, so Black is [`Player::O`] and cells keep their names.

use std::fmt::Write as _;
use std::io::{self, BufRead, Read, Write};

use clap::ValueEnum;

use super::engine::{Level, choose_move};
use super::{Board, Cell, Player, Size, SizeError};

const COMMANDS: [&str; 17] = [
    "all_legal_moves",
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "hexgui-analyze_commands",
    "known_command",
    "level",
    "list_commands",
    "name",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "showboard",
    "undo",
    "version",
];
const DEFAULT_SIDE: u8 = 11;
/// What follows on a longer line is dropped, so that no input can use up memory.
const LONGEST_LINE: u64 = 4096;

/// Answers commands until `quit` or the end of `input`.
///
/// # Errors
/// If reading or writing fails. A bad command is answered with `?`, and is no error.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    level: Level,
    seed: u64,
) -> io::Result<()> {
    let size = Size::new(DEFAULT_SIDE).expect("the default size is allowed");
    let mut session = Session {
        board: Board::new(size),
        history: Vec::new(),
        level,
        seed,
    };
    while let Some(line) = read_line(&mut input)? {
        let text = line.split('#').next().unwrap_or_default();
        let words: Vec<&str> = text.split_whitespace().collect();
        let (id, words) = match words.as_slice() {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        match session.answer(words) {
            Ok(answer) => write!(output, "={id} {answer}\n\n")?,
            Err(refusal) => write!(output, "?{id} {refusal}\n\n")?,
        }
        output.flush()?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}

/// The next line, less its control characters, which the protocol discards.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let discarded = |c: char| (c.is_control() && c != '\t') || c == '\u{feff}';
    Ok(Some(String::from_utf8_lossy(&line).replace(discarded, "")))
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("unknown command")]
    UnknownCommand,
    #[error("wrong number of arguments for {0}")]
    Arguments(String),
    #[error("unacceptable size: {0}, and the board square")]
    Size(#[from] SizeError),
    #[error("invalid color {0}: use black or white")]
    Colour(String),
    #[error("invalid level {0}: use easy, medium, hard or max")]
    Level(String),
    #[error("illegal move: {0} is not a cell of the {1} board")]
    NoSuchCell(String, Size),
    #[error("illegal move: {0} is occupied")]
    Occupied(String),
    #[error("illegal move: only a lone first stone can be swapped")]
    Swap,
    #[error("cannot undo")]
    NothingToUndo,
    #[error("cannot score: the game is not over")]
    Unfinished,
}

struct Session {
    board: Board,
    /// The board before each move.
    history: Vec<Board>,
    level: Level,
    seed: u64,
}

impl Session {
    fn answer(&mut self, words: &[&str]) -> Result<String, Refusal> {
        match *words {
            ["name"] => return Ok("playgame".to_owned()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["protocol_version"] => return Ok("2".to_owned()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["showboard"] => return Ok(draw(&self.board)),
            ["all_legal_moves"] | ["all_legal_moves", _] => {
                let names: Vec<String> = self.board.empty_cells().map(cell_name).collect();
                return Ok(names.join(" "));
            }
            ["final_score"] => {
                let winner = self.board.winner().ok_or(Refusal::Unfinished)?;
                return Ok(format!("{}+", initial(winner)));
            }
            [command @ ("genmove" | "reg_genmove"), colour] => {
                let player = parse_colour(colour)?;
                let name = self.choose(player);
                if command == "genmove" {
                    self.play(player, &name)?;
                }
                return Ok(name);
            }
            ["boardsize", side] => self.restart(side.parse()?),
            ["boardsize", width, height] => self.restart(format!("{width}x{height}").parse()?),
            ["clear_board"] => self.restart(self.board.size()),
            ["play", colour, name] => self.play(parse_colour(colour)?, name)?,
            ["undo"] => self.board = self.history.pop().ok_or(Refusal::NothingToUndo)?,
            ["level", name] => {
                let level = Level::from_str(name, true);
                self.level = level.map_err(|_| Refusal::Level(name.to_owned()))?;
            }
            ["quit" | "hexgui-analyze_commands"] => {}
            [name, ..] if COMMANDS.contains(&name) => {
                return Err(Refusal::Arguments(name.to_owned()));
            }
            _ => return Err(Refusal::UnknownCommand),
        }
        Ok(String::new())
    }

    fn restart(&mut self, size: Size) {
        self.board = Board::new(size);
        self.history.clear();
    }

    /// Resigns only once the game is over.
    fn choose(&self, player: Player) -> String {
        let undecided = self.board.winner().is_none();
        undecided
            .then(|| choose_move(&self.board, player, self.level, self.seed))
            .flatten()
            .map_or_else(|| "resign".to_owned(), cell_name)
    }

    /// Either colour may move at any time, which is how a controller sets up a position.
    fn play(&mut self, player: Player, name: &str) -> Result<(), Refusal> {
        let size = self.board.size();
        let mut after = self.board.clone();
        match name.to_ascii_lowercase().as_str() {
            "resign" | "pass" | "swap-sides" => {}
            "swap-pieces" => {
                let stone = |cell| Some((cell, self.board.stone(cell)?));
                let stones: Vec<_> = size.cells().filter_map(stone).collect();
                let [(cell, owner)] = stones[..] else {
                    return Err(Refusal::Swap);
                };
                after.set(cell, None);
                after.set(cell.transposed(), Some(owner.opponent()));
            }
            _ => {
                let cell = name.parse().ok().filter(|&cell| size.contains(cell));
                let cell = cell.ok_or_else(|| Refusal::NoSuchCell(name.to_owned(), size))?;
                if after.stone(cell).is_some() {
                    return Err(Refusal::Occupied(cell_name(cell)));
                }
                after.set(cell, Some(player));
            }
        }
        self.history.push(std::mem::replace(&mut self.board, after));
        Ok(())
    }
}

fn parse_colour(word: &str) -> Result<Player, Refusal> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Player::O),
        "w" | "white" => Ok(Player::X),
        _ => Err(Refusal::Colour(word.to_owned())),
    }
}

fn initial(player: Player) -> char {
    match player {
        Player::O => 'B',
        Player::X => 'W',
    }
}

fn cell_name(cell: Cell) -> String {
    cell.to_string().to_ascii_lowercase()
}

/// The board on lines of its own, none of them empty, since an empty line ends an answer.
fn draw(board: &Board) -> String {
    let side = board.size().get();
    let mut text = "\n  ".to_owned();
    for column in 0..side {
        text.push(' ');
        text.push(Cell::new(column, 0).letter().to_ascii_lowercase());
    }
    for cell in board.size().cells() {
        if cell.column == 0 {
            let width = usize::from(cell.row) + 2;
            write!(text, "\n{:width$}", cell.number()).expect("a string takes any text");
        }
        text.push(' ');
        text.push(board.stone(cell).map_or('.', initial));
    }
    text
}
