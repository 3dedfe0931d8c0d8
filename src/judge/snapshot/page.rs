//! One turn's output, reduced to what a tolerance cares about.
//!
//! The forgiving mode tells prose from figures. In prose, spacing means nothing. In a figure, such
//! as a board whose empty square is a space, only the margin of the whole figure may change.

use std::ops::Range;

use super::tolerance::{Pattern, Tolerance};
use crate::dialogue::screen::visible;

const TAB_WIDTH: usize = 8;

#[derive(Clone)]
pub struct Page {
    /// What the offsets refer to.
    pub text: Vec<u8>,
    pub lines: Vec<Line>,
    /// Where wildcards matched, and which.
    pub wildcards: Vec<(Range<usize>, usize)>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub symbols: Vec<Symbol>,
    /// Where each symbol starts in the text, and then where the line ends.
    pub offsets: Vec<usize>,
    pub indent: usize,
    /// The screen columns of each part that two or more spaces set off.
    pub cells: Vec<Range<usize>>,
    pub is_figure: bool,
    pub is_refusal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Character(char),
    /// A byte that is not UTF-8.
    Byte(u8),
    /// A match of the wildcard, or the group of alternatives, with this number.
    Wildcard(usize),
}

const SPACE: Symbol = Symbol::Character(' ');
const NEWLINE: Symbol = Symbol::Character('\n');

impl Page {
    pub fn new(
        output: &[u8],
        tolerance: &Tolerance,
        refusal: Option<&Pattern>,
        after_refusal: bool,
    ) -> Self {
        let text = if tolerance.is_exact() {
            output.to_vec()
        } else {
            visible(output).into_owned()
        };
        let late = tolerance
            .wildcards_after_refusal
            .iter()
            .filter(|_| after_refusal);
        let wildcards = (tolerance.alternatives.iter().map(|group| &group.0))
            .chain(&tolerance.wildcards)
            .chain(late);

        let mut covered = vec![false; text.len()];
        for found in tolerance
            .ignore
            .iter()
            .flat_map(|pattern| pattern.parts(&text))
        {
            covered[found].fill(true);
        }
        let mut matches = Vec::new();
        for (number, pattern) in wildcards.enumerate() {
            for found in pattern.parts(&text) {
                if !found.is_empty() && !covered[found.clone()].contains(&true) {
                    covered[found.clone()].fill(true);
                    matches.push((found, number));
                }
            }
        }
        matches.sort_by_key(|(range, _)| range.start);

        let mut symbols = symbols_of(&text, tolerance.ignores_case());
        symbols.retain(|&(offset, _)| !covered[offset]);
        symbols.extend(
            matches
                .iter()
                .map(|(range, number)| (range.start, Symbol::Wildcard(*number))),
        );
        symbols.sort_by_key(|&(offset, _)| offset);

        let mut lines: Vec<Line> = Vec::new();
        for symbols in symbols.split_inclusive(|&(_, symbol)| symbol == NEWLINE) {
            let (start, (last, symbol)) = (symbols[0].0, symbols[symbols.len() - 1]);
            let end = if symbol == NEWLINE { last } else { text.len() };
            let is_refusal = refusal.is_some_and(|refusal| refusal.is_match(&text[start..end]));
            let line = match tolerance.is_exact() {
                true => Some(Line::of(symbols, end, 0, false)),
                false => Line::forgiving(symbols, end, is_refusal),
            };
            match (line, lines.last_mut()) {
                // A reason and its refusal may share a line or not.
                (Some(line), Some(last))
                    if is_refusal && last.is_refusal && !tolerance.is_exact() =>
                {
                    last.symbols.extend([SPACE].into_iter().chain(line.symbols));
                    last.offsets.extend(line.offsets);
                }
                (line, _) => lines.extend(line.map(|line| Line { is_refusal, ..line })),
            }
        }
        Self {
            text,
            lines,
            wildcards: matches,
        }
    }

    pub fn refuses(&self) -> bool {
        self.lines.iter().any(|line| line.is_refusal)
    }

    pub fn figure(&self) -> Vec<Line> {
        let lines = self.lines.iter().filter(|line| line.may_show_state());
        lines.cloned().collect()
    }
}

impl Line {
    /// Whether it is part of a figure that could show the program's state, unlike a row of stars.
    pub fn may_show_state(&self) -> bool {
        let is_mark =
            |symbol: &Symbol| matches!(symbol, Symbol::Character(mark) if mark.is_alphanumeric());
        self.is_figure && self.symbols.iter().any(is_mark)
    }

    pub fn token_count(&self) -> usize {
        let tokens = self.symbols.split(|&symbol| symbol == SPACE);
        tokens.filter(|token| !token.is_empty()).count()
    }

    fn of(symbols: &[(usize, Symbol)], end: usize, indent: usize, is_figure: bool) -> Self {
        let (mut offsets, symbols): (Vec<_>, Vec<_>) = symbols.iter().copied().unzip();
        offsets.push(end);
        Self {
            symbols,
            offsets,
            indent,
            cells: Vec::new(),
            is_figure,
            is_refusal: false,
        }
    }

    /// `None` for a blank line.
    fn forgiving(symbols: &[(usize, Symbol)], end: usize, is_refusal: bool) -> Option<Self> {
        let mut spaced: Vec<(usize, Symbol)> = Vec::with_capacity(symbols.len());
        for &(offset, symbol) in symbols {
            match symbol {
                Symbol::Character('\t') => spaced.resize(
                    (spaced.len() + 1).next_multiple_of(TAB_WIDTH),
                    (offset, SPACE),
                ),
                Symbol::Character(blank) if blank.is_whitespace() => spaced.push((offset, SPACE)),
                _ => spaced.push((offset, symbol)),
            }
        }
        let indent = spaced.iter().position(|&(_, symbol)| symbol != SPACE)?;
        let last = spaced.iter().rposition(|&(_, symbol)| symbol != SPACE)?;
        let end = spaced.get(last + 1).map_or(end, |&(offset, _)| offset);
        spaced.truncate(last + 1);
        let mut cells: Vec<Range<usize>> = Vec::new();
        for column in (indent..=last).filter(|&column| spaced[column].1 != SPACE) {
            match cells.last_mut() {
                Some(cell) if column - cell.end < 2 => cell.end = column + 1,
                _ => cells.push(column..column + 1),
            }
        }
        spaced.drain(..indent);
        let is_figure = !is_refusal && looks_like_figure(&spaced);
        if !is_figure {
            spaced.dedup_by(|next, previous| next.1 == SPACE && previous.1 == SPACE);
        }
        Some(Self {
            cells,
            ..Self::of(&spaced, end, indent, is_figure)
        })
    }
}

/// A line with no word in it, or with three lone characters in a row, as cells would be.
fn looks_like_figure(symbols: &[(usize, Symbol)]) -> bool {
    let tokens: Vec<_> = symbols
        .split(|&(_, symbol)| symbol == SPACE)
        .filter(|token| !token.is_empty())
        .collect();
    let has_cells = tokens.windows(3).any(|run| {
        run.iter()
            .all(|token| matches!(token, [(_, Symbol::Character(_))]))
    });
    has_cells || !tokens.iter().any(|token| is_word(token))
}

/// Three different letters, so that `XOX` is no word.
fn is_word(token: &[(usize, Symbol)]) -> bool {
    let mut letters = token.iter().filter_map(|(_, symbol)| match symbol {
        Symbol::Character(letter) if letter.is_alphabetic() => Some(letter.to_ascii_lowercase()),
        _ => None,
    });
    let first = letters.next();
    let second = letters.find(|&letter| Some(letter) != first);
    letters.any(|letter| ![first, second].contains(&Some(letter)))
        || token
            .iter()
            .any(|(_, symbol)| matches!(symbol, Symbol::Wildcard(_)))
}

fn symbols_of(text: &[u8], fold_case: bool) -> Vec<(usize, Symbol)> {
    let mut symbols = Vec::with_capacity(text.len());
    let mut start = 0;
    for chunk in text.utf8_chunks() {
        let fold = |character: char| {
            character
                .to_lowercase()
                .next()
                .filter(|_| fold_case)
                .unwrap_or(character)
        };
        symbols.extend(
            chunk
                .valid()
                .char_indices()
                .map(|(at, character)| (start + at, Symbol::Character(fold(character)))),
        );
        start += chunk.valid().len();
        symbols.extend(
            chunk
                .invalid()
                .iter()
                .enumerate()
                .map(|(at, &byte)| (start + at, Symbol::Byte(byte))),
        );
        start += chunk.invalid().len();
    }
    symbols
}
