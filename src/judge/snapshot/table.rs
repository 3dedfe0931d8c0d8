//! Tables with empty cells. Their spacing is as free as prose's, but each value must stand in its
//! own column, which only its place can tell.

use std::ops::Range;

use super::page::Line;

/// Prose may have two or three spaces after a full stop.
const TABLE_GAP: usize = 4;

/// The first row with a value in another column. The pages must agree in all but spacing.
pub fn first_misplaced(expected: &[Line], actual: &[Line]) -> Option<usize> {
    let mut start = 0;
    let is_row = |line: &Line| line.cells.len() > 1;
    (expected.chunk_by(|above, below| is_row(above) && is_row(below))).find_map(|wanted| {
        let first = start;
        start += wanted.len();
        let fullest = (0..wanted.len()).max_by_key(|&row| wanted[row].cells.len())?;
        let has_gap = |row: &Line| {
            (row.cells.windows(2)).any(|pair| pair[1].start - pair[0].end >= TABLE_GAP)
        };
        if !wanted.iter().any(has_gap) {
            return None;
        }
        let columns = |table: &[Line], row: usize| -> Vec<_> {
            let column = |cell| nearest(cell, &table[fullest].cells);
            table[row].cells.iter().map(column).collect()
        };
        let mut short =
            (0..wanted.len()).filter(|&row| wanted[row].cells.len() < wanted[fullest].cells.len());
        let misplaced =
            short.find(|&row| columns(wanted, row) != columns(&actual[first..], row))?;
        Some(first + misplaced)
    })
}

fn nearest(cell: &Range<usize>, columns: &[Range<usize>]) -> Option<usize> {
    // Columns are aligned to the left or to the right.
    let distance = |column: &Range<usize>| {
        (cell.start.abs_diff(column.start)).min(cell.end.abs_diff(column.end))
    };
    (0..columns.len()).min_by_key(|&index| distance(&columns[index]))
}
