//! Judges C and C++ source by a criterion's rules. Where the parser cannot tell, it does not accuse.

mod comments;
mod conditional;
mod construct;
mod file;
mod indentation;
mod inventory;
mod name;
mod rules;
#[cfg(test)]
mod tests;
mod usage;

pub use rules::SourceRules;

use self::file::{CppParser, SourceFile};
use self::inventory::Inventory;
use super::{Finding, Ruling};
use crate::intake::SubmittedFile;

/// One ruling for each of `rules`, on the sources that were built and the headers that they include.
pub fn judge(rules: &[&SourceRules], files: &[SubmittedFile]) -> Vec<Ruling> {
    if rules.is_empty() {
        return Vec::new();
    }
    let mut parser = CppParser::new();
    let parsed: Option<Vec<SourceFile>> = (files.iter())
        .map(|file| SourceFile::parse(file, &mut parser))
        .collect();
    let unknown = |why| vec![Ruling::unknown(Finding::new(why)); rules.len()];
    match parsed.as_deref() {
        None => unknown("The source is too large to check, so a person must read it."),
        Some([]) => unknown("There is no source code to check."),
        Some(files) => {
            let inventory = Inventory::of(files, &mut parser);
            let rule = |rules: &&SourceRules| rule(rules, files, &inventory);
            rules.iter().map(rule).collect()
        }
    }
}

/// Anything forbidden or missing earns nothing. Otherwise comments and indentation count equally.
fn rule(rules: &SourceRules, files: &[SourceFile], inventory: &Inventory) -> Ruling {
    let mut findings = usage::offences(rules, inventory);
    let offends = !findings.is_empty();
    let comments = (rules.comments).map(|rule| comments::judge(rule, files, inventory));
    let indentation = (rules.indentation).map(|rule| indentation::judge(rule, files));
    let mut credits = Vec::new();
    for part in comments.into_iter().chain(indentation) {
        credits.extend(part.credit);
        findings.extend(part.findings);
    }
    match credits.len() {
        _ if offends => Ruling::failed(findings),
        0 => Ruling::passed(),
        parts => Ruling::partial(credits.iter().sum::<f64>() / parts as f64, findings),
    }
}
