//! Which lines `#if` and its kin let the compiler see.

use std::collections::HashSet;

use super::file::SourceFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compiled {
    Never,
    /// It depends on a header or a compiler flag.
    Perhaps,
    Surely,
}

impl Compiled {
    fn not(self) -> Self {
        match self {
            Self::Never => Self::Surely,
            Self::Perhaps => Self::Perhaps,
            Self::Surely => Self::Never,
        }
    }
}

/// An open `#if`.
struct Group {
    outside: Compiled,
    /// Whether an earlier branch, or this one, is taken.
    taken: Compiled,
    branch: Compiled,
}

/// A state for each line of `file`.
pub fn compiled_lines(file: &SourceFile) -> Vec<Compiled> {
    let directives = directives(file);
    let mut defined = HashSet::new();
    let mut groups: Vec<Group> = Vec::new();
    let mut states = Vec::new();
    for (row, &directive) in directives.iter().enumerate() {
        let here = (groups.last()).map_or(Compiled::Surely, |group| group.branch);
        let (keyword, operand) = directive.unwrap_or_default();
        let next = || directives[row + 1..].iter().flatten().next();
        let holds = || match (keyword, operand) {
            ("else", _) | ("if" | "elif", "1" | "true") => Compiled::Surely,
            ("if" | "elif", "0" | "false") => Compiled::Never,
            ("ifdef", name) if defined.contains(name) => Compiled::Surely,
            ("ifndef", name) if defined.contains(name) => Compiled::Never,
            // An include guard.
            ("ifndef", name) if next() == Some(&("define", name)) => Compiled::Surely,
            _ => Compiled::Perhaps,
        };
        // A conditional's own lines belong outside it, so they stay when a branch is emptied.
        let mut state = here;
        match (keyword, groups.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => groups.push(Group {
                outside: here,
                taken: holds(),
                branch: holds().min(here),
            }),
            ("else" | "elif" | "elifdef" | "elifndef", Some(group)) => {
                state = group.outside;
                group.branch = holds().min(group.taken.not()).min(group.outside);
                group.taken = group.taken.max(holds());
            }
            ("endif", _) => state = groups.pop().map_or(here, |group| group.outside),
            ("define", _) if here == Compiled::Surely => _ = defined.insert(operand),
            ("undef", _) if here != Compiled::Never => _ = defined.remove(operand),
            _ => {}
        }
        states.push(state);
    }
    states
}

/// For each line, its directive and that directive's operand.
fn directives(file: &SourceFile) -> Vec<Option<(&str, &str)>> {
    let mut directives: Vec<_> = file.text.split('\n').map(directive).collect();
    if directives
        .iter()
        .flatten()
        .any(|(d, _)| d.starts_with("if"))
    {
        file.walk(|step, _| {
            if matches!(step.node.kind(), "comment" | "raw_string_literal") {
                let (first, last) = (step.node.start_position(), step.node.end_position());
                directives[first.row + 1..last.row + 1].fill(None);
            }
        });
    }
    directives
}

fn directive(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix('#')?.trim_start();
    let operand = line.trim_start_matches(char::is_alphabetic);
    let keyword = &line[..line.len() - operand.len()];
    let operand = match keyword {
        "define" => operand.split_whitespace().next(),
        _ => operand.split("//").next()?.split("/*").next(),
    };
    let padding = |c: char| c.is_whitespace() || c == '(' || c == ')';
    Some((keyword, operand?.trim_matches(padding)))
}
