//! A board as a program drew it.

use crate::games::hex::{Board, Cell, Player, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub stone: Option<Player>,
    pub capital: bool,
}

/// It may have any size, and may lack a row or a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub(super) rows: Vec<Vec<Glyph>>,
    pub(super) transposed: bool,
    pub width: usize,
    /// The number printed beside the first row.
    pub first_label: Option<u8>,
}

impl Drawing {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn has_side(&self, side: u8) -> bool {
        [self.width, self.height()].contains(&side.into())
    }

    pub fn is_square(&self) -> bool {
        self.width == self.height()
    }

    fn glyph(&self, cell: Cell) -> Option<Glyph> {
        let drawn = match self.transposed {
            true => cell.transposed(),
            false => cell,
        };
        let row = self.rows.get(usize::from(drawn.row))?;
        row.get(usize::from(drawn.column)).copied()
    }

    pub fn stone(&self, cell: Cell) -> Option<Player> {
        self.glyph(cell)?.stone
    }

    pub fn is_capital(&self, cell: Cell) -> bool {
        self.glyph(cell).is_some_and(|glyph| glyph.capital)
    }

    pub fn has_capitals(&self) -> bool {
        self.rows.iter().flatten().any(|glyph| glyph.capital)
    }

    pub fn stone_count(&self) -> usize {
        let glyphs = self.rows.iter().flatten();
        glyphs.filter(|glyph| glyph.stone.is_some()).count()
    }

    /// The drawn cells that do not hold what `board` does.
    pub fn differences(&self, board: &Board) -> Vec<Cell> {
        let differs = |&cell: &Cell| {
            self.glyph(cell)
                .is_some_and(|glyph| glyph.stone != board.stone(cell))
        };
        board.size().cells().filter(differs).collect()
    }

    pub fn shows(&self, board: &Board) -> bool {
        self.has_side(board.size().get()) && self.differences(board).is_empty()
    }

    pub fn board(&self, size: Size) -> Board {
        let mut board = Board::new(size);
        for cell in size.cells() {
            board.set(cell, self.stone(cell));
        }
        board
    }
}
