//! The lines that start a game, for any board size.

use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use crate::games::hex::Size;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{(?:size(?:-([0-9]{1,2}))?|(size-letter|SIZE-LETTER))\}").expect("a valid regex")
});

/// Lines in which `{size}` stands for 8, `{size-5}` for 3 and `{size-letter}` for c on an 8x8 board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Setup(Vec<String>);

#[derive(Debug, thiserror::Error)]
#[error(
    "{0:?} is not one line of text with the placeholders {{size}}, {{size-5}}, {{size-letter}} or {{SIZE-LETTER}}"
)]
pub struct SetupError(String);

impl TryFrom<Vec<String>> for Setup {
    type Error = SetupError;

    fn try_from(lines: Vec<String>) -> Result<Self, SetupError> {
        let is_faulty = |line: &&String| PLACEHOLDER.replace_all(line, "").contains(['{', '\n']);
        match lines.iter().find(is_faulty) {
            Some(line) => Err(SetupError(line.clone())),
            None => Ok(Self(lines)),
        }
    }
}

impl Setup {
    /// The same lines whatever the size.
    pub fn fixed(lines: &[String]) -> Self {
        Self(lines.to_vec())
    }

    /// Every way in which `lines` may have asked for a board of `size`, likeliest first.
    pub fn readings(lines: &[String], size: Size) -> Vec<Self> {
        let mut readings = Vec::new();
        for pattern in patterns() {
            let answer = fill(&pattern, size.get());
            let places: Vec<usize> = (0..lines.len()).filter(|&i| lines[i] == answer).collect();
            // Width and height may be two questions.
            let chosen = places.chunks(1).chain(places.windows(2));
            readings.extend(chosen.map(|places| Self::with(lines, places, &pattern)));
        }
        readings
    }

    /// Every way to ask for a size in place of one of `lines`, which may have got a default size.
    pub fn rewritings(lines: &[String]) -> Vec<Self> {
        let at = |pattern: String| (0..lines.len()).map(move |i| Self::with(lines, &[i], &pattern));
        patterns().into_iter().flat_map(at).collect()
    }

    fn with(lines: &[String], places: &[usize], pattern: &str) -> Self {
        let mut lines = lines.to_vec();
        places.iter().for_each(|&i| lines[i] = pattern.to_owned());
        Self(lines)
    }

    /// What to type for a board with this side, which may be one that the handout forbids.
    pub fn lines(&self, side: u8) -> Vec<String> {
        self.0.iter().map(|line| fill(line, side)).collect()
    }

    pub fn is_size_line(&self, index: usize) -> bool {
        PLACEHOLDER.is_match(&self.0[index])
    }

    pub fn first_size_line(&self) -> Option<usize> {
        (0..self.0.len()).find(|&index| self.is_size_line(index))
    }

    pub fn last_size_line(&self) -> Option<usize> {
        (0..self.0.len()).rfind(|&index| self.is_size_line(index))
    }
}

fn patterns() -> Vec<String> {
    let mut patterns = vec!["{size}".to_owned()];
    patterns.extend(["x", "X", " ", "*", " x ", ","].map(|by| format!("{{size}}{by}{{size}}")));
    patterns.extend((5..=8).map(|offset| format!("{{size-{offset}}}")));
    patterns.extend(["{size-letter}", "{SIZE-LETTER}"].map(String::from));
    patterns
}

fn fill(line: &str, side: u8) -> String {
    let filled = PLACEHOLDER.replace_all(line, |found: &Captures| match found.get(2) {
        Some(name) if name.as_str() == "size-letter" => letter(b'a', side),
        Some(_) => letter(b'A', side),
        None => {
            let offset = found.get(1).and_then(|n| n.as_str().parse().ok());
            (i16::from(side) - offset.unwrap_or(0)).to_string()
        }
    });
    filled.into_owned()
}

fn letter(first: u8, side: u8) -> String {
    char::from(first + side - Size::MIN).to_string()
}

/// As `grading.toml` takes it.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
