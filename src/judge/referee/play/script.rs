//! Two-player games that are fixed before they are played: the transcripts, and parts of other games.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::games::hex::{Board, Cell, Player, Size};

/// A game told from the side of the player under test, who moves last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub size: Size,
    pub hero: Player,
    pub stones: Vec<Cell>,
    /// The other player's moves. Too many are cut, and too few are made up with harmless ones.
    pub others: Vec<Cell>,
}

impl Script {
    /// The game in which `hero` made the last of `moves`, or would have.
    pub fn of(board: &Board, moves: &[Cell], hero: Player) -> Self {
        let (stones, others) = (moves.iter()).partition(|&&cell| board.stone(cell) == Some(hero));
        Self {
            size: board.size(),
            hero,
            stones,
            others,
        }
    }

    /// A straight line for `hero` through the middle.
    pub fn line(size: Size, hero: Player) -> Self {
        let across = (0..size.get()).map(|column| Cell::new(column, size.get() / 2));
        Self {
            size,
            hero,
            stones: across.map(|cell| oriented(cell, hero)).collect(),
            others: Vec::new(),
        }
    }

    /// Both players' moves in turn. It stops early if the other player runs out of cells.
    pub fn moves(&self, first: Player) -> Vec<Cell> {
        let other = self.hero.opponent();
        // Harmless stones never reach their far side, and touch each other as late as they can.
        let mut spare: Vec<Cell> = (self.size.cells())
            .filter(|&cell| other.progress(cell) + 1 < self.size.get())
            .filter(|cell| !self.stones.contains(cell) && !self.others.contains(cell))
            .collect();
        spare.sort_by_key(|&cell| (other.progress(cell) == 0, (cell.column + 2 * cell.row) % 3));
        let mut replies = self.others.iter().copied().chain(spare);
        let mut moves = Vec::new();
        for (index, &stone) in self.stones.iter().enumerate() {
            if index > 0 || first == other {
                let Some(reply) = replies.next() else { break };
                moves.push(reply);
            }
            moves.push(stone);
        }
        moves
    }
}

/// A cell of a left-to-right shape, turned to suit `player`.
pub fn oriented(cell: Cell, player: Player) -> Cell {
    match player {
        Player::X => cell,
        Player::O => cell.transposed(),
    }
}

/// A game from `transcripts/hex/referee/games.toml`, which explains the fields.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transcript {
    pub name: String,
    #[serde(default)]
    pub basic: bool,
    size: u8,
    #[serde(default)]
    stretch: bool,
    stones: String,
    #[serde(default)]
    others: String,
}

pub static TRANSCRIPTS: LazyLock<Vec<Transcript>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        game: Vec<Transcript>,
    }
    let text = include_str!("../../../../transcripts/hex/referee/games.toml");
    let file: File = toml::from_str(text).expect("the embedded transcripts are valid");
    file.game
});

impl Transcript {
    /// Whether it is played on its own size only.
    pub fn is_fixed(&self) -> bool {
        !self.stretch
    }

    pub fn script(&self, size: Size, hero: Player) -> Option<Script> {
        let extra = size.get().checked_sub(self.size)?;
        if extra > 0 && !self.stretch {
            return None;
        }
        // On odd boards the shape sinks to the bottom, so that both edges get their share.
        let drop = extra * (size.get() % 2);
        let cells = |text: &str| -> Vec<Cell> {
            (text.split_whitespace())
                .map(|name| name.parse::<Cell>().expect("the embedded cells are valid"))
                .flat_map(|cell| {
                    let run = extra * u8::from(cell.column + 1 == self.size);
                    (0..=run).map(move |step| Cell::new(cell.column + step, cell.row + drop))
                })
                .map(|cell| oriented(cell, hero))
                .collect()
        };
        Some(Script {
            size,
            hero,
            stones: cells(&self.stones),
            others: cells(&self.others),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hex::Game;

    #[test]
    fn every_transcript_is_a_legal_game_played_to_its_last_stone() {
        for transcript in TRANSCRIPTS.iter() {
            for (size, hero) in Size::all().flat_map(|size| Player::BOTH.map(|p| (size, p))) {
                let Some(script) = transcript.script(size, hero) else {
                    continue;
                };
                for first in Player::BOTH {
                    let mut game = Game::new(size, first);
                    for cell in script.moves(first) {
                        assert_eq!(game.play(cell), Ok(()), "{} on {size}", transcript.name);
                    }
                    assert_eq!(game.moves().last(), script.stones.last(), "{script:?}");
                }
            }
        }
    }
}
