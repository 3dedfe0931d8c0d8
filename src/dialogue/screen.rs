//! Turns a program's bytes into text, either to read it or to show it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Colour, cursor and title codes, and the controls that leave no mark on a screen.
static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?-u)\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)|[ -/]*[0-~])|[\r\x00\x07]",
    )
    .expect("a valid pattern")
});

/// The output that a person would see. Bytes that are not UTF-8 stay as they are.
pub fn visible(output: &[u8]) -> Cow<'_, [u8]> {
    UNSEEN.replace_all(output, b"")
}

/// The visible output, for a judge to read.
pub fn plain_text(output: &[u8]) -> String {
    String::from_utf8_lossy(&visible(output)).into_owned()
}

/// Text that is safe to show anywhere: controls other than newline and tab, and bytes that are
/// not UTF-8, appear as escapes.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' => text.push(character),
                '\r' => text.push_str("\\r"),
                _ if is_hidden(character) => {
                    push_escaped(&mut text, character.to_string().as_bytes())
                }
                _ => text.push(character),
            }
        }
        push_escaped(&mut text, chunk.invalid());
    }
    text
}

/// Controls, the marks that reorder or hide text, and the two characters that XML forbids.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn push_escaped(text: &mut String, bytes: &[u8]) {
    for byte in bytes {
        text.push_str(&format!("\\x{byte:02X}"));
    }
}
