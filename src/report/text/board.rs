//! A Hex position, slanted as the game draws it, with brackets round the marked cells.

use super::{DIM, UNSURE, lines, wrapped};
use crate::games::hex::Cell;
use crate::judge::HexDiagram;

pub fn render(diagram: &HexDiagram) -> String {
    let columns = diagram.rows.first().map_or(0, String::len) as u8;
    let letters: String = (0..columns)
        .map(|column| format!(" {}  ", Cell::new(column, 0).letter()))
        .collect();
    let rows = diagram.rows.iter().zip(0u8..).map(|(stones, row)| {
        let cell = |(stone, column): (char, u8)| match diagram.marked.contains(&(column, row)) {
            true => format!("{UNSURE}[{stone}]{UNSURE:#} "),
            false => format!(" {stone}  "),
        };
        let cells: String = stones.chars().zip(0..).map(cell).collect();
        let (slant, number) = ("  ".repeat(row.into()), Cell::new(0, row).number());
        format!("    {slant}{DIM}{number:>2}{DIM:#} {}", cells.trim_end())
    });
    format!(
        "{}\n      {DIM}{}{DIM:#}\n{}\n    {DIM}{} joins left to right.{DIM:#}",
        wrapped(&diagram.caption),
        letters.trim_end(),
        lines(rows),
        diagram.left_to_right,
    )
}
