//! The snapshot format: a whole dialogue as readable text that pins every byte.
//!
//! Typed lines stand in place as `«2 3»`, and the text ends with how the run did, as `⟦exit 0⟧`.
//! A space that ends a line is `␣`. Whatever else insta or an editor might drop is escaped.

use super::decode_text;
use crate::dialogue::screen::{printable, push_escaped};
use crate::dialogue::{Limit, Stop, Turn};

const START: &str = "⟦start⟧\n";
const MARKERS: [char; 5] = ['«', '»', '⟦', '⟧', '␣'];

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error("it is not UTF-8 text")]
    Encoding,
    #[error("it is not a playgrade snapshot: a `---` header and then `⟦start⟧` must begin it")]
    NoStart,
    #[error("it does not close with how the run ended, such as `⟦exit 0⟧`")]
    NoEnding,
    #[error("a typed line opens with `«` but does not close with `»` at the line's end")]
    OpenInput,
    #[error("`\\{0}` is not an escape; write a backslash as `\\\\`")]
    BadEscape(String),
}

/// The body of a snapshot.
pub fn render(turns: &[Turn]) -> String {
    let mut text = START.to_owned();
    for turn in turns {
        if let Some(typed) = &turn.typed {
            text += &format!("«{}»\n", escape(typed.as_bytes()));
        }
        text += &escape(&turn.output);
    }
    let stop = turns.last().map_or(Stop::Waiting, |turn| turn.stop);
    text + &format!("⟦{}⟧", ending(stop))
}

/// A whole `.snap` file, as insta would write it.
pub fn render_file(turns: &[Turn]) -> String {
    format!("---\nsource: playgrade record\n---\n{}\n", render(turns))
}

/// Reads a `.snap` file. insta's own loader reads only from disk, and takes a damaged file for an
/// empty snapshot.
pub fn parse_file(bytes: &[u8]) -> Result<Vec<Turn>, SnapshotError> {
    let text = decode_text(bytes)
        .ok_or(SnapshotError::Encoding)?
        .replace("\r\n", "\n");
    let after_header = text
        .strip_prefix("---")
        .and_then(|text| text.split_once("\n---\n"));
    parse(after_header.ok_or(SnapshotError::NoStart)?.1.trim_end())
}

/// The inverse of [`render`].
pub fn parse(body: &str) -> Result<Vec<Turn>, SnapshotError> {
    let body = body.strip_prefix(START).ok_or(SnapshotError::NoStart)?;
    let (body, stop) = body
        .strip_suffix('⟧')
        .and_then(|body| body.rsplit_once('⟦'))
        .and_then(|(body, ending)| Some((body, parse_ending(ending)?)))
        .ok_or(SnapshotError::NoEnding)?;
    let mut turns = Vec::new();
    for part in body.split('«') {
        let (typed, output) = if turns.is_empty() {
            (None, part)
        } else {
            let (typed, output) = part.split_once("»\n").ok_or(SnapshotError::OpenInput)?;
            (
                Some(String::from_utf8_lossy(&unescape(typed)?).into_owned()),
                output,
            )
        };
        turns.push(Turn {
            typed,
            output: unescape(output)?,
            stop: Stop::Waiting,
        });
    }
    turns.last_mut().expect("split yields a first part").stop = stop;
    Ok(turns)
}

fn escape(bytes: &[u8]) -> String {
    let parts: Vec<String> = bytes.split(|&byte| byte == b'\\').map(printable).collect();
    let mut text = String::new();
    for character in parts.join("\\\\").chars() {
        if MARKERS.contains(&character) {
            push_escaped(&mut text, character.to_string().as_bytes());
        } else {
            text.push(character);
        }
    }
    text.replace(" \n", "␣\n").replace("\t\n", "\\x09\n")
}

fn unescape(text: &str) -> Result<Vec<u8>, SnapshotError> {
    let text = text.replace('␣', " ");
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        let (byte, length) = match escape.as_bytes().first() {
            Some(b'\\') => Some((b'\\', 1)),
            Some(b'r') => Some((b'\r', 1)),
            Some(b'x') => escape
                .get(1..3)
                .and_then(|hex| Some((u8::from_str_radix(hex, 16).ok()?, 3))),
            _ => None,
        }
        .ok_or_else(|| SnapshotError::BadEscape(escape.chars().take(1).collect()))?;
        bytes.push(byte);
        rest = &escape[length..];
    }
    bytes.extend(rest.as_bytes());
    Ok(bytes)
}

fn ending(stop: Stop) -> String {
    match stop {
        Stop::Waiting => "waits for input".into(),
        Stop::Exited(status) => format!("exit {status}"),
        Stop::Crashed(signal) => format!("signal {signal}"),
        Stop::Exceeded(limit) => format!("{} limit", limit.name()),
    }
}

fn parse_ending(text: &str) -> Option<Stop> {
    match text.split_once(' ')? {
        ("exit", status) => status.parse().ok().map(Stop::Exited),
        ("signal", signal) => signal.parse().ok().map(Stop::Crashed),
        _ => (Limit::ALL.map(Stop::Exceeded).into_iter())
            .chain([Stop::Waiting])
            .find(|&stop| ending(stop) == text),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
        let piece = prop_oneof![
            "[ \t\r\n\\\\«»⟦⟧␣xr0-]".prop_map(String::into_bytes),
            any::<u8>().prop_map(|byte| vec![byte]),
        ];
        prop::collection::vec(piece, 0..20).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_byte_survives_a_snapshot_file(
            first in awkward_bytes(),
            typed in "[ -~«»]{0,8}",
            second in awkward_bytes(),
            status: u8,
        ) {
            let turns = vec![
                Turn { typed: None, output: first, stop: Stop::Waiting },
                Turn { typed: Some(typed), output: second, stop: Stop::Exited(status) },
            ];
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, render_file(&turns)).unwrap();
            let by_insta = insta::Snapshot::from_file(file.path()).unwrap();
            prop_assert_eq!(by_insta.as_text().unwrap().to_string(), render(&turns));
            prop_assert_eq!(parse_file(&std::fs::read(&file).unwrap()).unwrap(), turns);
        }
    }
}
