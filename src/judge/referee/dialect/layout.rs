//! Finds the boards in a program's output, whatever their spacing, labels and frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::drawing::{Drawing, Glyph};
use super::words;
use crate::games::hex::Player;

/// One less than the handout's smallest side, so that a board of a forbidden size is seen.
const MIN_SIDE: usize = 5;
/// Rows may stand this many lines apart, with blank lines or connecting strokes between.
const MAX_GAP: usize = 3;
/// Stands in for a framed space, such as `[ ]`.
const BLANK: char = '\u{2423}';

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let gap = r"[ \t|_.\-\\/()\[\]]*";
    let run = |labels: &str| {
        labels
            .chars()
            .map(|c| format!("{c}{gap}"))
            .collect::<String>()
    };
    let (letters, numbers) = (run("abcde"), run("12345"));
    let pattern =
        format!("(?i-u){letters}(?:[f-n]\\b{gap}|[f-n]+$)*|0?{gap}{numbers}(?:[0-9]{gap})*");
    Regex::new(&pattern).expect("a valid regex")
});

/// The characters that a program's board is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub empty: char,
    /// In lower case: the mark that joins left to right, then the other.
    pub marks: [char; 2],
    /// A move's letter picks the drawn row, and its number the drawn column.
    pub transposed: bool,
}

/// Output, parted into boards and messages.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub boards: Vec<Drawing>,
    /// The lines that hold a letter or a digit and are no part of a board.
    pub lines: Vec<String>,
}

impl Screen {
    pub fn shapes(&self) -> Vec<String> {
        self.lines.iter().map(|line| words::shape(line)).collect()
    }
}

struct Row<'a> {
    line: usize,
    cells: Vec<Glyph>,
    label: Option<u8>,
    /// The first cell touches the label, as the full stop in `1.` does.
    touches_label: bool,
    has_words: bool,
    /// What follows on the same line.
    rest: &'a str,
}

impl Layout {
    pub const HANDOUT: Self = Self {
        empty: '.',
        marks: ['x', 'o'],
        transposed: false,
    };

    /// The characters that could be the empty cell of a board in `text`, likeliest first.
    pub fn empty_glyphs(text: &str) -> Vec<char> {
        let mut counts = BTreeMap::new();
        for c in text
            .chars()
            .filter(|c| !"\n\r\t|\\/[](){}<>xXoO".contains(*c))
        {
            *counts.entry(c).or_insert(0) += 1;
        }
        let mut found: Vec<(bool, bool, char)> = (counts.into_iter())
            .filter(|&(_, count)| count >= MIN_SIDE * MIN_SIDE)
            .filter_map(|(empty, _)| {
                let screen = Self {
                    empty,
                    ..Self::HANDOUT
                }
                .read(text);
                Some((!screen.boards.first()?.is_square(), empty != '.', empty))
            })
            .collect();
        found.sort_unstable();
        found.into_iter().map(|(_, _, empty)| empty).collect()
    }

    pub fn mark(&self, player: Player) -> char {
        self.marks[usize::from(player == Player::O)]
    }

    pub fn read(&self, text: &str) -> Screen {
        let filled;
        let text = match self.empty {
            ' ' => {
                filled = fill_framed_spaces(text);
                &filled
            }
            _ => text,
        };
        let mut lines: Vec<&str> = text.lines().collect();
        let rows = (lines.iter().enumerate()).filter_map(|(index, line)| self.row(index, line));
        let mut boards = Vec::new();
        for block in blocks(rows.collect()) {
            if let Some(drawing) = self.drawing(&block) {
                block.iter().for_each(|row| lines[row.line] = row.rest);
                boards.push(drawing);
            }
        }
        let lines = (lines.into_iter())
            .filter(|line| line.contains(char::is_alphanumeric))
            .map(|line| HEADER.replace(line, "").trim().to_owned())
            .filter(|line| line.contains(char::is_alphanumeric));
        Screen {
            boards,
            lines: lines.collect(),
        }
    }

    fn glyph(&self, c: char) -> Option<Glyph> {
        let is_empty = c == BLANK || (c == self.empty && c != ' ');
        let stone = (Player::BOTH.into_iter()).find(|&p| self.mark(p) == c.to_ascii_lowercase());
        let capital = stone.is_some() && c.is_ascii_uppercase();
        (is_empty || stone.is_some()).then_some(Glyph { stone, capital })
    }

    /// The first long run of cells in `text`. Words and numbers end a run; frames and spaces do not.
    fn row<'a>(&self, line: usize, text: &'a str) -> Option<Row<'a>> {
        let mut row = Row {
            line,
            cells: Vec::new(),
            label: None,
            touches_label: false,
            has_words: false,
            rest: text,
        };
        while let Some(first) = row.rest.chars().next() {
            let end = match first {
                '0'..='9' => row.rest.find(|c: char| !c.is_ascii_digit()),
                _ if first.is_alphabetic() => row.rest.find(|c: char| !c.is_alphabetic()),
                _ => Some(first.len_utf8()),
            };
            let (piece, after) = row.rest.split_at(end.unwrap_or(row.rest.len()));
            // A zero may be a cell, but not where the row's number belongs.
            let is_label = first == '0' && row.cells.is_empty() && row.label.is_none();
            if !is_label && piece.chars().all(|c| self.glyph(c).is_some()) {
                row.cells
                    .extend(piece.chars().filter_map(|c| self.glyph(c)));
            } else if first.is_alphanumeric() {
                let number = piece.parse().ok();
                row.has_words |= first.is_alphabetic();
                if row.cells.len() >= MIN_SIDE {
                    row.label = row.label.or(number);
                    row.rest = number.map_or(row.rest, |_| after);
                    break;
                }
                row.cells.clear();
                row.label = number;
                row.touches_label = after.starts_with(self.empty);
            }
            row.rest = after;
        }
        (row.cells.len() >= MIN_SIDE).then_some(row)
    }

    fn drawing(&self, block: &[Row]) -> Option<Drawing> {
        let height = block.len();
        let rows_of = |width| block.iter().filter(|row| row.cells.len() == width).count();
        let widths = block.iter().map(|row| row.cells.len());
        let mut end = widths.max_by_key(|&width| (rows_of(width), Reverse(width)))?;
        // A mark down a whole side of a board that is too wide shows whose side it is.
        let is_border = |column: usize| {
            let stone = |row: &Row| row.cells.get(column).and_then(|glyph| glyph.stone);
            block.iter().all(|row| stone(row).is_some())
        };
        let has_lead = is_border(0) || block.iter().all(|row| row.touches_label);
        let start = usize::from(end > height && has_lead);
        if end - start > height && is_border(end - 1) {
            end -= 1;
        }
        let width = end - start;
        if height < MIN_SIDE || width.abs_diff(height) > 1 {
            return None;
        }
        let cells = |row: &Row| row.cells[start..end.min(row.cells.len())].to_vec();
        let mut rows: Vec<_> = block.iter().map(cells).collect();
        let mut first_label = block[0].label;
        if block[1].label.is_some() && block[1].label < first_label {
            rows.reverse();
            first_label = block[height - 1].label;
        }
        Some(Drawing {
            rows,
            transposed: self.transposed,
            width,
            first_label,
        })
    }
}

/// Parts rows into boards. Where rows have numbers, a line without one is a rule or a border.
fn blocks(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let numbered = rows.iter().filter(|row| row.label.is_some()).count() >= MIN_SIDE;
    let mut blocks: Vec<Vec<Row>> = Vec::new();
    for row in rows {
        let block = blocks.last().map_or(&[][..], Vec::as_slice);
        let near = block.last().filter(|last| row.line - last.line <= MAX_GAP);
        let continues = near.is_some_and(|last| match row.label {
            // A row may share its line with a prompt, but "Player 2....." is no row.
            Some(label) if numbered && (row.has_words || last.has_words) => {
                last.label == label.checked_sub(1)
                    && row.cells.len().abs_diff(last.cells.len()) <= 2
            }
            Some(_) if numbered => row.label != block[0].label,
            _ => {
                let gap = block.get(1).map(|second| second.line - block[0].line);
                // Labels printed as one character go wrong after 9.
                let is_alike = row.label.is_some() == last.label.is_some();
                (if numbered { block.len() >= 9 } else { is_alike })
                    && block.len() < row.cells.len()
                    && row.cells.len() == last.cells.len()
                    && gap.is_none_or(|gap| gap == row.line - last.line)
            }
        });
        match blocks.last_mut() {
            Some(block) if continues => block.push(row),
            _ if numbered && row.label.is_none() => {}
            _ => blocks.push(vec![row]),
        }
    }
    blocks
}

fn fill_framed_spaces(text: &str) -> String {
    let mut filled = String::with_capacity(text.len());
    for piece in text.split_inclusive(|c| c != ' ') {
        let is_framed = filled.ends_with(['[', '(', '<', '{', '|', '\\'])
            && piece.ends_with([']', ')', '>', '}', '|', '\\']);
        if is_framed && piece.starts_with(' ') {
            filled.push(BLANK);
        }
        filled.push_str(piece);
    }
    filled
}
