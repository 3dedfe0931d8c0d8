//! Splits a program's messages into words, in any language.

/// The runs of letters and the runs of digits in `line`, as written.
pub fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = &rest[rest.find(char::is_alphanumeric)?..];
        let digits = rest.starts_with(char::is_numeric);
        let end = rest.find(|c: char| !c.is_alphanumeric() || c.is_numeric() != digits);
        let (piece, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(piece)
    })
}

pub fn tokens(line: &str) -> Vec<String> {
    pieces(line).map(str::to_lowercase).collect()
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(char::is_numeric)
}

pub fn is_letter(token: &str) -> bool {
    !is_number(token) && token.chars().count() == 1
}

/// The line with its numbers, marks and cells blanked, so that a message keeps one shape all game.
pub fn shape(line: &str) -> String {
    let blanked = |piece| match is_number(piece) || is_letter(piece) {
        true => "#",
        false => piece,
    };
    let mut kept: Vec<&str> = pieces(line).map(blanked).collect();
    kept.dedup();
    kept.join(" ")
}

/// Whether a word of `lines` starts with one of the space-separated `stems`.
pub fn mentions(lines: &[String], stems: &str) -> bool {
    let mut words = lines.iter().flat_map(|line| tokens(line));
    words.any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
}
