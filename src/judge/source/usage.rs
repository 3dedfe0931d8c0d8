//! Forbidden and required calls, headers and constructs.

use super::construct::Construct;
use super::inventory::{Inventory, Item, Occurrence};
use super::name::Access;
use super::rules::{CallPattern, Header, SourceRules};
use crate::dialogue::screen::printable;
use crate::judge::Finding;

/// Something that a rule names.
#[derive(Clone, Copy)]
enum Target<'a> {
    Call(&'a CallPattern),
    Header(&'a Header),
    Construct(Construct),
}

/// A finding for each forbidden thing, at its first place, and for each required thing that is missing.
/// Doubt favours the student in both.
pub fn offences(rules: &SourceRules, inventory: &Inventory) -> Vec<Finding> {
    let found = |target| (inventory.occurrences.iter()).filter(move |o| matches(target, &o.item));
    let forbidden = targets(
        &rules.forbidden_calls,
        &rules.forbidden_headers,
        &rules.forbidden_constructs,
    );
    let required = targets(
        &rules.required_calls,
        &rules.required_headers,
        &rules.required_constructs,
    );
    let present = forbidden.filter_map(|target| {
        let mut offending = found(target).filter(|occurrence| {
            let is_own =
                matches!(target, Target::Call(_)) && !inventory.is_from_library(occurrence);
            occurrence.certain && !is_own
        });
        Some(accusation(target, offending.next()?, offending.count()))
    });
    let missing = required
        .filter(|&target| found(target).next().is_none())
        .map(|target| {
            let thing = describe(target);
            Finding::new(format!("The program needs {thing}, and has none."))
        });
    present.chain(missing).collect()
}

fn targets<'a>(
    calls: &'a [CallPattern],
    headers: &'a [Header],
    constructs: &'a [Construct],
) -> impl Iterator<Item = Target<'a>> {
    (calls.iter().map(Target::Call))
        .chain(headers.iter().map(Target::Header))
        .chain(constructs.iter().copied().map(Target::Construct))
}

fn matches(target: Target, item: &Item) -> bool {
    match (target, item) {
        (Target::Call(pattern), Item::Name(name, usage)) => {
            pattern.name == *name
                && pattern.member == (usage.access == Access::Member)
                && (pattern.arguments.zip(usage.arguments)).is_none_or(|(want, got)| want == got)
        }
        (Target::Header(wanted), Item::Header(header)) => wanted == header,
        (Target::Construct(wanted), Item::Construct(construct)) => wanted == *construct,
        _ => false,
    }
}

fn describe(target: Target) -> String {
    match target {
        Target::Call(pattern) => format!("a call to `{}`", pattern.name),
        Target::Header(Header(name)) => {
            format!("an `#include` of `{}`", printable(name.as_bytes()))
        }
        Target::Construct(construct) => construct.describe().to_owned(),
    }
}

fn accusation(target: Target, first: &Occurrence, others: usize) -> Finding {
    let mut summary = format!("This assignment does not allow {}.", describe(target));
    if let Some(name) = &first.through {
        summary += &format!(" It is inside the macro `{}`.", printable(name.as_bytes()));
    }
    if others > 0 {
        summary += &format!(" This is the first of {}.", others + 1);
    }
    Finding {
        location: Some(first.location()),
        ..Finding::new(summary)
    }
}
