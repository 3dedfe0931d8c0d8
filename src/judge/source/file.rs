//! One parsed source file, and a walk over its syntax tree.

use std::ops::{ControlFlow, Range};

use tree_sitter::{Node, ParseOptions, Parser, Tree};

use super::conditional::{self, Compiled};
use crate::dialogue::screen::printable;
use crate::intake::SubmittedFile;
use crate::judge::Location;

/// The parser reports every 100 steps. Counting these, and not time, gives the same verdict on
/// every machine. It allows a submission of some 100,000 lines.
const PARSER_REPORTS: usize = 30_000;
/// Code nested deeper than this is passed over.
const DEEPEST: usize = 512;

pub struct CppParser {
    parser: Parser,
    reports: usize,
}

impl CppParser {
    pub fn new() -> Self {
        let mut parser = Parser::new();
        let language = tree_sitter_cpp::LANGUAGE.into();
        (parser.set_language(&language)).expect("the grammar suits this tree-sitter");
        Self { parser, reports: 0 }
    }

    /// `None` once the submission has used up its share of parsing.
    fn parse(&mut self, text: &str) -> Option<Tree> {
        let mut progress = |_: &_| {
            self.reports += 1;
            match self.reports {
                0..=PARSER_REPORTS => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        let mut read = |offset, _| text.as_bytes().get(offset..).unwrap_or_default();
        self.parser.reset();
        (self.parser).parse_with_options(&mut read, None, Some(options))
    }
}

pub struct SourceFile {
    path: String,
    /// With Unix line ends, and with lines that are never compiled left empty.
    pub text: String,
    tree: Tree,
    lines: Vec<Range<usize>>,
    compiled: Vec<Compiled>,
}

/// A node on the way down from the root, with the part that it plays in its parent.
#[derive(Clone, Copy)]
pub struct Step<'tree> {
    pub node: Node<'tree>,
    pub field: &'tree str,
}

impl SourceFile {
    pub fn parse(file: &SubmittedFile, parser: &mut CppParser) -> Option<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(&file.bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut source = Self::of_text(&file.path, text, parser)?;
        let compiled = conditional::compiled_lines(&source);
        if compiled.contains(&Compiled::Never) {
            // What `#if 0` hides need not be C++, and would derail the parser.
            let kept: Vec<&str> = (source.text.split('\n').zip(&compiled))
                .map(|(line, &state)| if state == Compiled::Never { "" } else { line })
                .collect();
            source = Self::of_text(&file.path, kept.join("\n"), parser)?;
        }
        Some(Self { compiled, ..source })
    }

    pub fn of_text(path: &str, text: String, parser: &mut CppParser) -> Option<Self> {
        let mut start = 0;
        let lines = text.split('\n').map(|line| {
            let range = start..start + line.len();
            start = range.end + 1;
            range
        });
        Some(Self {
            path: printable(path.as_bytes()),
            tree: parser.parse(&text)?,
            lines: lines.collect(),
            compiled: Vec::new(),
            text,
        })
    }

    pub fn has_errors(&self) -> bool {
        self.tree.root_node().has_error()
    }

    pub fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn line(&self, row: usize) -> &str {
        (self.lines.get(row)).map_or("", |range| &self.text[range.clone()])
    }

    pub fn is_surely_compiled(&self, row: usize) -> bool {
        self.compiled.get(row) != Some(&Compiled::Perhaps)
    }

    pub fn location(&self, row: usize) -> Location {
        const LONGEST_QUOTE: usize = 160;
        let line = self.line(row).trim();
        Location {
            file: self.path.clone(),
            line: row + 1,
            text: printable(&line.as_bytes()[..line.floor_char_boundary(LONGEST_QUOTE)]),
        }
    }

    /// Visits each named node in reading order, with its ancestors from the root down.
    pub fn walk<'tree>(&'tree self, mut visit: impl FnMut(Step<'tree>, &[Step<'tree>])) {
        let mut cursor = self.tree.walk();
        let mut ancestors = Vec::new();
        loop {
            let node = cursor.node();
            if node.is_named() {
                let field = cursor.field_name().unwrap_or_default();
                visit(Step { node, field }, &ancestors);
                if ancestors.len() < DEEPEST && cursor.goto_first_child() {
                    ancestors.push(Step { node, field });
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                if ancestors.pop().is_none() {
                    return;
                }
                cursor.goto_parent();
            }
        }
    }
}

/// The named children of `node`, without comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let children = node.named_children(&mut cursor);
    children.filter(|child| child.kind() != "comment").collect()
}
