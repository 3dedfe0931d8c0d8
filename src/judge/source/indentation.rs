//! Whether statements are indented. Any width, tabs or spaces, and any brace style will do.
//!
//! A statement is in line when it is deeper than what it belongs to, and as deep as most of its block.

use std::collections::BTreeMap;

use tree_sitter::Node;

use super::file::{SourceFile, Step, parts};
use super::rules::IndentationRule;
use crate::judge::{Finding, Ruling};

/// A file is read with whichever of these suits it best, since we cannot see the student's editor.
const TAB_WIDTHS: [usize; 5] = [4, 8, 2, 3, 6];
/// Statements may share a line, but not one this long.
const CROWDED_LINE: usize = 300;
const FINDINGS_SHOWN: usize = 3;

/// Statements that belong at one depth, as rows.
struct Block {
    /// The statements must be deeper than one of these. None where that cannot be said.
    openers: Vec<usize>,
    statements: Vec<usize>,
}

/// The plainest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    NotIndented,
    OutOfLine,
    Crowded,
}

#[derive(Default)]
struct Layout {
    blocks: Vec<Block>,
    /// The row of each statement that shares a very long line.
    crowded: Vec<usize>,
}

pub fn judge(rule: IndentationRule, files: &[SourceFile]) -> Ruling {
    let mut total = 0;
    let mut faults = Vec::new();
    for file in files {
        let layout = Layout::of(file);
        let statements = layout.blocks.iter().map(|block| block.statements.len());
        total += statements.sum::<usize>() + layout.crowded.len();
        let readings = TAB_WIDTHS.map(|width| layout.faults(file, width));
        let kindest = readings
            .into_iter()
            .min_by_key(Vec::len)
            .unwrap_or_default();
        faults.extend(kindest.into_iter().map(|(row, fault)| (file, row, fault)));
    }
    let faulty = faults.len();
    let (share, tolerance) = (faulty as f64 / total.max(1) as f64, rule.tolerance.0);
    // One slip is no pattern, however short the program.
    if share <= tolerance || (faulty == 1 && tolerance > 0.0) {
        return Ruling::passed();
    }
    faults.sort_by_key(|&(.., fault)| fault);
    faults.dedup_by_key(|&mut (_, row, _)| row);
    let mut findings: Vec<Finding> = (faults.into_iter().take(FINDINGS_SHOWN))
        .map(|(file, row, fault)| Finding {
            location: Some(file.location(row)),
            ..Finding::new(fault.describe())
        })
        .collect();
    let overview = format!("{faulty} of the program's {total} statements are badly indented. ");
    findings[0].summary.insert_str(0, &overview);
    findings[0].hint = Some("Your editor's command to format the file will mend them all.".into());
    Ruling::partial((1.0 - share) / (1.0 - tolerance), findings)
}

impl Fault {
    fn describe(self) -> &'static str {
        match self {
            Self::NotIndented => {
                "This line should start further right than the line that opens its block."
            }
            Self::OutOfLine => "This line does not line up with the rest of its block.",
            Self::Crowded => "This line holds many statements. Give each a line of its own.",
        }
    }
}

impl Layout {
    fn of(file: &SourceFile) -> Self {
        let mut layout = Self::default();
        file.walk(|step @ Step { node, .. }, ancestors| {
            let Some(parent) = ancestors.last().map(|step| step.node) else {
                return;
            };
            if parent.is_error() {
                return;
            }
            match node.kind() {
                "compound_statement" | "field_declaration_list" => {
                    let openers = match parent.kind() {
                        // A lambda may start on a continuation line, deeper than its body.
                        "lambda_expression" => Vec::new(),
                        _ => vec![row(parent), row(node)],
                    };
                    layout.add(file, openers, parts(node));
                }
                // Labels may or may not be indented, so a case is measured from its `switch`.
                "case_statement" => {
                    let switch = ancestors.iter().rev().nth(1);
                    let mut statements = parts(node);
                    // Some styles put `break` level with the label.
                    statements.retain(|part| part.kind() != "break_statement");
                    let openers = switch.map(|step| row(step.node)).into_iter().collect();
                    layout.add(file, openers, statements);
                }
                "expression_statement" | "return_statement" if is_unbraced_body(step, parent) => {
                    layout.add(file, vec![row(parent)], vec![node]);
                }
                _ => {}
            }
        });
        layout
    }

    fn add(&mut self, file: &SourceFile, openers: Vec<usize>, parts: Vec<Node>) {
        let mut statements = Vec::new();
        for part in parts.into_iter().filter(|&part| is_measured(part)) {
            let line = file.line(row(part));
            let before = line.get(..part.start_position().column).unwrap_or_default();
            if before.trim_start().is_empty() {
                statements.push(row(part));
            } else if line.len() > CROWDED_LINE {
                self.crowded.push(row(part));
            }
        }
        self.blocks.push(Block {
            openers,
            statements,
        });
    }

    fn faults(&self, file: &SourceFile, tab_width: usize) -> Vec<(usize, Fault)> {
        let depth = |row: &usize| depth(file.line(*row), tab_width);
        let mut faults: Vec<_> = (self.crowded.iter().map(|&row| (row, Fault::Crowded))).collect();
        for block in &self.blocks {
            let least = block.openers.iter().map(depth).min().map_or(0, |d| d + 1);
            let mut counts = BTreeMap::new();
            for depth in block.statements.iter().map(depth).filter(|&d| d >= least) {
                *counts.entry(depth).or_insert(0) += 1;
            }
            let usual = counts.into_iter().rev().max_by_key(|&(_, count)| count);
            for row in &block.statements {
                if depth(row) < least {
                    faults.push((*row, Fault::NotIndented));
                } else if usual.is_some_and(|(usual, _)| usual != depth(row)) {
                    faults.push((*row, Fault::OutOfLine));
                }
            }
        }
        faults.sort();
        faults
    }
}

fn row(node: Node) -> usize {
    node.start_position().row
}

fn is_unbraced_body(step: Step, parent: Node) -> bool {
    matches!(step.field, "body" | "consequence") || parent.kind() == "else_clause"
}

/// Labels, directives and bare braces stand wherever a style puts them.
fn is_measured(node: Node) -> bool {
    let kind = node.kind();
    let is_statement = ["_statement", "declaration", "_definition", "_loop"];
    is_statement.iter().any(|ending| kind.ends_with(ending))
        && !matches!(
            kind,
            "case_statement" | "labeled_statement" | "compound_statement"
        )
        && !node.has_error()
}

fn depth(line: &str, tab_width: usize) -> usize {
    let margin = line.chars().take_while(|c| c.is_whitespace());
    margin.fold(0, |column, character| match character {
        '\t' => column + tab_width - column % tab_width,
        _ => column + 1,
    })
}
