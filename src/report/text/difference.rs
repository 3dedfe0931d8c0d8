//! Expected output beside actual, with carets under the first difference.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{BAD, DIM, GOOD, ORDINARY_LENGTH, first_chars, lines};
use crate::judge::{Difference, Excerpt};
use crate::report::words::{legend, marked_text};

/// Two columns that need more than this go one above the other.
const SIDE_BY_SIDE_WIDTH: usize = 74;
/// How much of a long line stays before the difference, so that no terminal wraps it away from its
/// carets.
const CONTEXT_BEFORE: usize = 56;

/// A styled line, and the columns that it takes.
#[derive(Default)]
struct Line {
    styled: String,
    width: usize,
}

impl Line {
    fn push(&mut self, text: &str, style: Style) {
        let text = text.replace('\t', "    ");
        self.width += text.width();
        self.styled.push_str(&format!("{style}{text}{style:#}"));
    }

    fn of(text: &str, style: Style) -> Self {
        let mut line = Self::default();
        line.push(text, style);
        line
    }
}

pub fn render(difference: &Difference) -> String {
    let left = column("Expected", &difference.expected, GOOD);
    let right = column("Your program printed", &difference.actual, BAD);
    let widest = |column: &[Line]| column.iter().map(|line| line.width).max().unwrap_or(0);
    let (left_width, blank) = (widest(&left), Line::default());
    let mut text = if left_width + 3 + widest(&right) <= SIDE_BY_SIDE_WIDTH {
        lines((0..left.len().max(right.len())).map(|row| {
            let [left, right] = [&left, &right].map(|side| side.get(row).unwrap_or(&blank));
            let gap = " ".repeat(left_width - left.width);
            format!("    {}{gap} {DIM}│{DIM:#} {}", left.styled, right.styled)
        }))
    } else {
        let framed = |column: &[Line]| {
            let body = (column[1..].iter()).map(|line| format!("  {DIM}│{DIM:#} {}", line.styled));
            format!("{}:\n{}", column[0].styled, lines(body))
        };
        format!("{}\n{}", framed(&left), framed(&right))
    };
    if let Some(legend) = legend([&difference.expected.marked, &difference.actual.marked]) {
        text.push_str(&format!("\n    {DIM}({legend}){DIM:#}"));
    }
    text
}

/// The title, then the excerpt with a line of carets under the line where its mark starts.
fn column(title: &str, excerpt: &Excerpt, style: Style) -> Vec<Line> {
    let plain = |text: &str| Line::of(text, Style::new());
    let marked = marked_text(&excerpt.marked);
    let (above, start) = (excerpt.before.rsplit_once('\n'))
        .map_or((None, &*excerpt.before), |(above, start)| {
            (Some(above), start)
        });
    let (mark, rest) = marked.split_at(marked.find('\n').unwrap_or(marked.len()));
    let following = format!("{rest}{}", excerpt.after);
    let (end, below) = following.split_once('\n').unwrap_or((&following, ""));

    let is_long = start.chars().count() > ORDINARY_LENGTH;
    let mut line = plain(&last_chars(
        start,
        if is_long {
            CONTEXT_BEFORE
        } else {
            ORDINARY_LENGTH
        },
    ));
    let mut carets = plain(&" ".repeat(line.width));
    line.push(&first_chars(mark, ORDINARY_LENGTH), style.underline());
    carets.push(&"^".repeat((line.width - carets.width).max(1)), style);
    line.push(&first_chars(end, ORDINARY_LENGTH), Style::new());

    let mut column = vec![Line::of(title, style)];
    column.extend(above.iter().flat_map(|text| text.split('\n')).map(plain));
    column.extend([line, carets]);
    column.extend(below.lines().map(plain));
    column
}

fn last_chars(text: &str, count: usize) -> String {
    match text.char_indices().nth_back(count) {
        Some((cut, dropped)) => format!("…{}", &text[cut + dropped.len_utf8()..]),
        None => text.into(),
    }
}
