//! Board sizes, cells and how both are written.

use std::fmt;
use std::str::FromStr;

/// The length of a board's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the size must be from {} to {}", Size::MIN, Size::MAX)]
pub struct SizeError;

impl Size {
    pub const MIN: u8 = 6;
    pub const MAX: u8 = 12;

    /// # Errors
    /// If the handout does not allow a board of this size.
    pub fn new(side: u8) -> Result<Self, SizeError> {
        let allowed = (Self::MIN..=Self::MAX).contains(&side);
        allowed.then_some(Self(side)).ok_or(SizeError)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (Self::MIN..=Self::MAX).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    pub fn cell_count(self) -> usize {
        usize::from(self.0).pow(2)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.column < self.0 && cell.row < self.0
    }

    /// Where `cell` comes in [`Size::cells`], if it is on the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        self.contains(cell)
            .then(|| usize::from(cell.row) * usize::from(self.0) + usize::from(cell.column))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |column| Cell::new(column, row)))
    }
}

/// Reads `8` or `8x8`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let side = |part: &str| part.trim().parse::<u8>().map_err(|_| SizeError);
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        if side(width)? != side(height)? {
            return Err(SizeError);
        }
        Self::new(side(width)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)
    }
}

/// A cell, counted from zero: `A1` is column 0, row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is a column letter and a row number, such as A 1")]
pub struct CellError;

impl Cell {
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// The column's capital letter.
    pub fn letter(self) -> char {
        char::from(b'A'.saturating_add(self.column))
    }

    /// The row as players count it, from 1.
    pub fn number(self) -> u16 {
        u16::from(self.row) + 1
    }

    /// The cell mirrored in the long diagonal, which exchanges the players' sides.
    pub fn transposed(self) -> Self {
        Self::new(self.row, self.column)
    }

    pub fn neighbours(self, size: Size) -> impl Iterator<Item = Self> {
        const STEPS: [(i8, i8); 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];
        STEPS
            .into_iter()
            .filter_map(move |(across, down)| {
                let column = self.column.checked_add_signed(across)?;
                Some(Self::new(column, self.row.checked_add_signed(down)?))
            })
            .filter(move |&cell| size.contains(cell))
    }
}

/// Reads `A 1`, `a1` or `C 10`. The cell may lie off a given board.
impl FromStr for Cell {
    type Err = CellError;

    fn from_str(text: &str) -> Result<Self, CellError> {
        let (letter, number) = text.trim().split_at_checked(1).ok_or(CellError)?;
        let letter = letter.as_bytes()[0].to_ascii_uppercase();
        let number = number.trim_start();
        if !letter.is_ascii_uppercase() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(CellError);
        }
        let row = number.parse::<u8>().ok().and_then(|n| n.checked_sub(1));
        Ok(Self::new(letter - b'A', row.ok_or(CellError)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.number())
    }
}
