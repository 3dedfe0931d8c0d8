//! Turns moments of play into findings, and findings into rulings.

use crate::games::hex::{Board, Cell, Player};
use crate::judge::referee::dialect::Mode;
use crate::judge::referee::play::duel::Moment;
use crate::judge::{Finding, HexDiagram, Ruling};

pub fn diagram(board: &Board, mode: &Mode, marked: &[Cell], caption: &str) -> HexDiagram {
    let is_reversed = mode.mark(Player::X) == 'o';
    let mark = |player: Player| {
        if is_reversed {
            player.opponent()
        } else {
            player
        }
        .mark()
    };
    let side = board.size().get();
    let row = |row| (0..side).map(move |column| board.stone(Cell::new(column, row)));
    HexDiagram {
        rows: (0..side)
            .map(|r| row(r).map(|stone| stone.map_or('.', mark)).collect())
            .collect(),
        marked: marked.iter().map(|cell| (cell.column, cell.row)).collect(),
        left_to_right: mark(Player::X),
        caption: caption.to_owned(),
    }
}

/// A finding that replays the game up to `moment`, and draws it with `marked` picked out.
pub fn at(
    moment: &Moment,
    mode: &Mode,
    summary: String,
    marked: &[Cell],
    caption: &str,
) -> Finding {
    Finding {
        hex_board: Some(diagram(&moment.board, mode, marked, caption)),
        ..Finding::in_dialogue(summary, &moment.turns)
    }
}

/// As [`at`], with the last move picked out.
pub fn at_last_move(moment: &Moment, mode: &Mode, summary: String) -> Finding {
    let last = &moment.moves[moment.moves.len().saturating_sub(1)..];
    at(
        moment,
        mode,
        summary,
        last,
        "The position, with the last move marked.",
    )
}

pub fn last_move(moment: &Moment, mode: &Mode) -> String {
    (moment.moves.last()).map_or_else(|| "the set-up".to_owned(), |&cell| mode.spelling.name(cell))
}

pub fn sides(player: Player) -> &'static str {
    match player {
        Player::X => "the left and right sides",
        Player::O => "the top and bottom sides",
    }
}

/// The findings of one criterion, each with the percentage that it costs.
#[derive(Default)]
pub struct Losses {
    percent: u32,
    findings: Vec<Finding>,
}

impl Losses {
    pub fn add(&mut self, percent: u32, finding: Finding) {
        self.percent += percent;
        self.findings.push(finding);
    }

    /// Adds a finding at no cost, unless the criterion would otherwise have none.
    pub fn mention(&mut self, finding: Finding) {
        if !self.findings.is_empty() {
            self.findings.push(finding);
        }
    }

    pub fn ruling(self) -> Ruling {
        let kept = 100_u32.saturating_sub(self.percent);
        Ruling::partial(f64::from(kept) / 100.0, self.findings)
    }
}
