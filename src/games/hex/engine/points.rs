//! Cells as indices into a padded grid, and sets of them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use crate::games::hex::{Cell, Size};

/// A cell's index in a grid that has a ring of padding around the largest board.
pub type Point = usize;

/// One column of padding serves as both the left and the right border.
const STRIDE: usize = Size::MAX as usize + 1;
pub const POINT_COUNT: usize = 192;

pub fn point_of(cell: Cell) -> Point {
    (usize::from(cell.row) + 1) * STRIDE + usize::from(cell.column) + 1
}

pub fn cell_of(point: Point) -> Cell {
    Cell::new((point % STRIDE - 1) as u8, (point / STRIDE - 1) as u8)
}

/// The six neighbours of a point on the board, in order around it.
#[inline]
pub fn ring(point: Point) -> [Point; 6] {
    [
        point + 1,
        point + 1 - STRIDE,
        point - STRIDE,
        point - 1,
        point + STRIDE - 1,
        point + STRIDE,
    ]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points([u64; POINT_COUNT / 64]);

impl Points {
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.0[point / 64] |= 1 << (point % 64);
    }

    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.0[point / 64] &= !(1 << (point % 64));
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Removes and returns the lowest point.
    #[inline]
    pub fn pop(&mut self) -> Option<Point> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let word = self.0[index];
        self.0[index] = word & (word - 1);
        Some(index * 64 + word.trailing_zeros() as usize)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Point> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|i| operation(self.0[i], other.0[i])))
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl BitAnd for Points {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for Points {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl BitAndAssign for Points {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Points {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
