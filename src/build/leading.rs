//! Reads the standard headers that a C++ file includes before anything else takes effect.
//!
//! Including just those beforehand, in that order, cannot change what the file means. Reading
//! stops at the first thing that is not plainly harmless.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::sources::{folder_of, pattern};
use crate::intake::SubmittedFile;

/// A comment with a backslash or a trigraph at a line's end might go on into the next line.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\A(?:\s+|//[^\r\n]*|/\*(?s:.*?)\*/|#[ \t]*pragma[ \t]+once[ \t]*\r?\n",
        r"|#[ \t]*include[ \t]*(?:<(?<standard>(?:bits/)?[a-z_+]+(?:\.h)?)>|\x22(?<own>[\w.-]+)\x22)[ \t]*(?://[^\r\n]*)?\r?\n",
        // An include guard, with a name that no standard header uses.
        r"|#[ \t]*ifndef[ \t]+(?<guard>[A-Za-z]\w*_(?i:h|hpp|h_|included))\s+#[ \t]*define[ \t]+(?<defined>\w+)[ \t]*\r?\n)",
    ))
});
static SPLICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\\|\?\?/)[ \t]*([\r\n]|\z)"));

const MAX_NESTING: usize = 8;

pub fn leading_headers(file: &SubmittedFile, files: &[SubmittedFile]) -> Vec<String> {
    let mut headers = Vec::new();
    let mut guards = Vec::new();
    let mut current = file;
    let mut rest = without_bom(file);
    let mut nesting = 0;
    while let Some(found) = HARMLESS
        .captures(rest)
        .filter(|found| !SPLICE.is_match(&found[0]))
    {
        rest = &rest[found[0].len()..];
        let text = |name| {
            found
                .name(name)
                .map(|part| String::from_utf8_lossy(part.as_bytes()).into_owned())
        };
        if let Some(header) = text("standard") {
            headers.push(header);
        } else if let Some(guard) = text("guard") {
            if text("defined").as_ref() != Some(&guard) || guards.contains(&guard) {
                break;
            }
            guards.push(guard);
        } else if let Some(name) = text("own") {
            let path = [folder_of(&current.path), &name].join("/");
            let header = files
                .iter()
                .find(|other| other.path == path.trim_start_matches('/'));
            let Some(header) = header.filter(|_| nesting < MAX_NESTING) else {
                break;
            };
            (current, rest, nesting) = (header, without_bom(header), nesting + 1);
        }
    }
    headers
}

fn without_bom(file: &SubmittedFile) -> &[u8] {
    file.bytes
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&file.bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(main: &str, header: &str) -> Vec<String> {
        let file = |path: &str, text: &str| SubmittedFile {
            path: path.into(),
            bytes: text.into(),
        };
        let files = [file("main.cpp", main), file("game.h", header)];
        leading_headers(&files[0], &files)
    }

    #[test]
    fn comments_and_guards_are_passed_over() {
        let main =
            "/* a\n b */\r\n#include <cstdlib> // exit\r\n#include \"game.h\"\n#include <map>\n";
        let header = "#ifndef GAME_H\n#define GAME_H\n#include<iostream>\nint f();\n#endif\n";
        assert_eq!(headers(main, header), ["cstdlib", "iostream"]);
    }

    #[test]
    fn an_include_that_may_not_take_effect_as_written_is_left_alone() {
        for main in [
            "// #include <iostream>\n",
            "/* #include <iostream>\n */",
            "// goes on \\\n#include <iostream>\n",
            "#if 0\n#include <iostream>\n#endif\n",
            "#define cout shout\n#include <iostream>\n",
            "#ifndef _GLIBCXX_IOSTREAM_H\n#define _GLIBCXX_IOSTREAM_H\n#include <iostream>\n",
            "using namespace std;\n#include <iostream>\n",
        ] {
            assert_eq!(headers(main, ""), [""; 0], "{main}");
        }
    }
}
