//! Lays a Hex position out as hexagons, for an SVG.

use crate::games::hex::Cell;
use crate::judge::HexDiagram;

/// Half a hexagon's width, and the distance from its centre to its top, in whole SVG units.
const HALF_WIDTH: i32 = 19;
const RADIUS: i32 = 22;
const MARGIN: i32 = 52;

type Point = (i32, i32);

pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// Marked ones last, so that their outlines lie on top.
    pub tiles: Vec<Tile>,
    /// The board's four edges: the stone that owns each, and its points.
    pub edges: Vec<(char, String)>,
    /// Lines between marked cells that touch and hold like stones.
    pub links: Vec<(Point, Point)>,
    pub labels: Vec<(Point, String)>,
}

pub struct Tile {
    pub cell: Cell,
    pub centre: Point,
    pub outline: String,
    pub stone: Option<char>,
    pub marked: bool,
}

impl Drawing {
    pub fn of(diagram: &HexDiagram) -> Self {
        let mut tiles = Vec::new();
        for (stones, row) in diagram.rows.iter().zip(0..u8::MAX) {
            for (stone, column) in stones.chars().zip(0..u8::MAX) {
                let centre = centre(column.into(), row.into());
                tiles.push(Tile {
                    cell: Cell::new(column, row),
                    centre,
                    outline: points((0..6).map(|index| corner(centre, index))),
                    stone: matches!(stone, 'x' | 'o').then_some(stone),
                    marked: diagram.marked.contains(&(column, row)),
                });
            }
        }
        tiles.sort_by_key(|tile| tile.marked);
        let side = diagram.rows.len() as i32;
        let (right, bottom) = centre(side - 1, side - 1);
        let labels = (0..side).flat_map(|index| {
            let cell = Cell::new(index as u8, index as u8);
            let ((x, y), (row_x, row_y)) = (centre(index, -1), centre(-1, index));
            [
                ((x, y - 3), cell.letter().to_string()),
                ((row_x, row_y), cell.number().to_string()),
            ]
        });
        Self {
            width: right + 2 * HALF_WIDTH,
            height: bottom + 2 * HALF_WIDTH,
            edges: edges(side, diagram.left_to_right),
            links: links(&tiles),
            labels: labels.collect(),
            tiles,
        }
    }
}

fn centre(column: i32, row: i32) -> Point {
    (
        MARGIN + (2 * column + row) * HALF_WIDTH,
        MARGIN + row * RADIUS * 3 / 2,
    )
}

/// Corners count clockwise from the top.
fn corner((x, y): Point, index: usize) -> Point {
    let (across, down) = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)][index];
    (x + across * HALF_WIDTH, y + down * RADIUS / 2)
}

fn points(all: impl Iterator<Item = Point>) -> String {
    (all.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>()).join(" ")
}

fn edges(side: i32, left_to_right: char) -> Vec<(char, String)> {
    let (across, down) = if left_to_right == 'x' {
        ('x', 'o')
    } else {
        ('o', 'x')
    };
    let edge = |cell: &dyn Fn(i32) -> Point, corners: [usize; 3]| {
        points((0..side).flat_map(|index| corners.map(|c| corner(cell(index), c))))
    };
    let last = side - 1;
    vec![
        (down, edge(&|index| centre(index, 0), [5, 0, 1])),
        (down, edge(&|index| centre(index, last), [4, 3, 2])),
        (across, edge(&|index| centre(0, index), [5, 4, 3])),
        (across, edge(&|index| centre(last, index), [0, 1, 2])),
    ]
}

fn links(tiles: &[Tile]) -> Vec<(Point, Point)> {
    let marked = || tiles.iter().filter(|t| t.marked && t.stone.is_some());
    let touch = |a: Point, b: Point| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2) <= 4 * RADIUS.pow(2);
    marked()
        .flat_map(|a| marked().map(move |b| (a, b)))
        .filter(|(a, b)| a.cell < b.cell && a.stone == b.stone && touch(a.centre, b.centre))
        .map(|(a, b)| (a.centre, b.centre))
        .collect()
}
