//! A transcript's input file: one typed line per line.

/// Decodes a text file as editors save it: UTF-8, or UTF-16 with its byte order mark.
/// `None` if it is neither.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// The lines to type. An empty line is a press of Enter.
pub fn input_lines(text: &str) -> Vec<String> {
    let unix = text.replace("\r\n", "\n").replace('\r', "\n");
    unix.lines().map(str::to_owned).collect()
}
