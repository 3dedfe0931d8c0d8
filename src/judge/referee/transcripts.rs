//! Game-level transcripts: games that are played against every submission, in its own dialect.

use serde::{Deserialize, Serialize};

use super::play::script::{Script, oriented};
use crate::dialogue::screen::printable;
use crate::games::hex::{Cell, Player, Size};

/// The contents of a `games.toml`. The built-in one explains the fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transcripts {
    #[serde(rename = "game", default)]
    pub(super) games: Vec<Transcript>,
}

impl Transcripts {
    /// Within an assignment's folder of transcripts.
    pub const PATH: &str = "referee/games.toml";
    pub const BUILT_IN: &str = include_str!("../../../transcripts/hex/referee/games.toml");
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    size: u8,
    stones: String,
    #[serde(default)]
    others: String,
    #[serde(default)]
    stretch: bool,
    #[serde(default)]
    basic: bool,
}

/// An entry whose cells are on its board, and all different.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Entry")]
pub struct Transcript {
    entry: Entry,
    #[serde(skip)]
    stones: Vec<Cell>,
    #[serde(skip)]
    others: Vec<Cell>,
}

impl TryFrom<Entry> for Transcript {
    type Error = String;

    fn try_from(entry: Entry) -> Result<Self, String> {
        let size = Size::new(entry.size).map_err(|error| error.to_string())?;
        let mut seen = Vec::new();
        let mut cell = |name: &str| match name.parse() {
            Ok(cell) if !size.contains(cell) => Err(format!("{cell} is off the {size} board")),
            Ok(cell) if seen.contains(&cell) => Err(format!("{cell} is played twice in this game")),
            Ok(cell) => {
                seen.push(cell);
                Ok(cell)
            }
            Err(_) => Err(format!(
                "{name:?} is no cell: write cells as A1 or C10, with spaces between"
            )),
        };
        let mut cells = |text: &str| {
            let names = text.split(|c: char| c.is_whitespace() || c == ',');
            names
                .filter(|name| !name.is_empty())
                .map(&mut cell)
                .collect::<Result<Vec<_>, _>>()
        };
        let (stones, others) = (cells(&entry.stones)?, cells(&entry.others)?);
        if stones.is_empty() || others.len() > stones.len() {
            return Err(
                "a game needs at least one of `stones`, and no more `others` than `stones`".into(),
            );
        }
        Ok(Self {
            entry,
            stones,
            others,
        })
    }
}

impl Transcript {
    pub fn name(&self) -> String {
        printable(self.entry.name.as_bytes())
    }

    pub fn is_basic(&self) -> bool {
        self.entry.basic
    }

    /// Whether it is played on its own size only.
    pub fn is_fixed(&self) -> bool {
        !self.entry.stretch
    }

    pub fn script(&self, size: Size, hero: Player) -> Option<Script> {
        let extra = size.get().checked_sub(self.entry.size)?;
        if extra > 0 && self.is_fixed() {
            return None;
        }
        // On odd boards the shape sinks to the bottom, so that both edges get their share.
        let drop = extra * (size.get() % 2);
        let stretched = |&cell: &Cell| {
            let run = extra * u8::from(cell.column + 1 == self.entry.size);
            (0..=run)
                .map(move |step| oriented(Cell::new(cell.column + step, cell.row + drop), hero))
        };
        Some(Script {
            size,
            hero,
            stones: self.stones.iter().flat_map(stretched).collect(),
            others: self.others.iter().flat_map(stretched).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hex::Game;

    #[test]
    fn every_built_in_transcript_is_a_legal_game_played_to_its_last_stone() {
        let transcripts: Transcripts = toml::from_str(Transcripts::BUILT_IN).unwrap();
        let everywhere = Size::all().flat_map(|size| Player::BOTH.map(|hero| (size, hero)));
        for transcript in &transcripts.games {
            for script in everywhere
                .clone()
                .filter_map(|(size, hero)| transcript.script(size, hero))
            {
                for first in Player::BOTH {
                    let mut game = Game::new(script.size, first);
                    for cell in script.moves(first) {
                        assert_eq!(game.play(cell), Ok(()), "{script:?}");
                    }
                    assert_eq!(game.moves().last(), script.stones.last(), "{script:?}");
                }
            }
        }
    }
}
