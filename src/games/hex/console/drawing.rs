//! Draws the slanted board. Colour is always written; the output stream drops it where unwanted.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use crate::games::hex::{Cell, Game, Player};

pub fn colour(player: Player) -> Style {
    match player {
        Player::X => AnsiColor::BrightBlue.on_default(),
        Player::O => AnsiColor::BrightRed.on_default(),
    }
}

pub fn painted(style: Style, text: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
}

/// The board between empty lines, with a winning path in capitals.
pub struct Drawing<'a> {
    game: &'a Game,
    path: Vec<Cell>,
}

impl<'a> Drawing<'a> {
    pub fn new(game: &'a Game) -> Self {
        let path = game.winner().and_then(|won| game.board().winning_path(won));
        Self {
            game,
            path: path.unwrap_or_default(),
        }
    }

    fn glyph(&self, cell: Cell) -> (Style, char) {
        let Some(owner) = self.game.board().stone(cell) else {
            return (self.side(cell).map(colour).unwrap_or_default(), '.');
        };
        let (style, mark) = (colour(owner).bold(), owner.mark());
        if self.path.contains(&cell) {
            (style.invert(), mark.to_ascii_uppercase())
        } else if self.game.moves().last() == Some(&cell) {
            (style.underline(), mark)
        } else {
            (style, mark)
        }
    }

    /// The player whose side `cell` lies on. A corner is both players', so it shows as neither's.
    fn side(&self, cell: Cell) -> Option<Player> {
        let last = self.game.board().size().get() - 1;
        match Player::BOTH.map(|player| [0, last].contains(&player.progress(cell))) {
            [true, false] => Some(Player::X),
            [false, true] => Some(Player::O),
            _ => None,
        }
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.game.board().size();
        f.write_str("\n  ")?;
        for column in 0..size.get() {
            let letter = Cell::new(column, 0).letter().to_ascii_lowercase();
            write!(f, " {}", painted(colour(Player::O), letter))?;
        }
        for cell in size.cells() {
            if cell.column == 0 {
                // Numbers are aligned right, so a second digit does not push its row along.
                let label = format!("{:1$}", cell.number(), usize::from(cell.row) + 2);
                write!(f, "\n{}", painted(colour(Player::X), label))?;
            }
            let (style, glyph) = self.glyph(cell);
            write!(f, " {}", painted(style, glyph))?;
        }
        f.write_str("\n\n")
    }
}
