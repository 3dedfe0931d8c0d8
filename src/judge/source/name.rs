//! What one identifier does: it declares a name in some scope, or it uses one.

use std::ops::Range;

use super::file::{SourceFile, Step, parts};

pub enum Role {
    Declares(Scope),
    Uses(Use),
}

/// Where a declared name means the student's own thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// In classes and in their member functions.
    Members,
    /// These bytes of the declaring file.
    Local(Range<usize>),
    /// A prototype alone may stand for the library's function.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub access: Access,
    /// `None` where the name is mentioned but not called, as in `transform(a, b, c, ::toupper)`.
    pub arguments: Option<usize>,
}

impl Use {
    /// Meets a requirement, and breaks no ban.
    pub const DOUBTFUL: Self = Self {
        access: Access::Other,
        arguments: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Plain,
    /// `::name`
    Global,
    /// `std::name`
    Standard,
    /// `object.name` or `pointer->name`
    Member,
    /// `other::name`, or something that was parsed as a type.
    Other,
}

pub fn role(identifier: Step, ancestors: &[Step], file: &SourceFile) -> Option<Role> {
    let (name, ancestors) = whole_name(identifier, ancestors);
    let parent = ancestors.last()?.node.kind();
    if is_declared(name.field, parent) {
        return Some(Role::Declares(scope(identifier, ancestors)));
    }
    if parent == "using_declaration" || parent.starts_with("preproc_") {
        return None;
    }
    let is_member = parent == "field_expression" && name.field == "field";
    let (callee, call) = match ancestors {
        [.., call, access] if is_member => (access, call),
        [.., call] => (&name, call),
        [] => return None,
    };
    let qualifier = &file.text[name.node.start_byte()..identifier.node.start_byte()];
    let access = match qualifier.replace(char::is_whitespace, "").as_str() {
        _ if is_member => Access::Member,
        _ if identifier.node.kind() != "identifier" => Access::Other,
        "" => Access::Plain,
        "::" => Access::Global,
        "std::" | "::std::" | "std::ranges::" | "ranges::" => Access::Standard,
        _ => Access::Other,
    };
    let arguments = (callee.field == "function")
        .then(|| call.node.child_by_field_name("arguments"))
        .flatten()
        .map(|list| parts(list).len());
    Some(Role::Uses(Use { access, arguments }))
}

/// After a macro, as in `FOREVER step();`, a call is parsed as a declaration or not at all.
pub fn may_be_misread_call(ancestors: &[Step]) -> bool {
    let kinds = || ancestors.iter().rev().map(|step| step.node.kind());
    matches!(kinds().next(), Some("ERROR" | "function_declarator"))
        && kinds().any(|kind| kind == "compound_statement")
}

/// The identifier together with its qualifiers and template arguments, and the ancestors of that.
fn whole_name<'a, 'tree>(
    mut name: Step<'tree>,
    mut ancestors: &'a [Step<'tree>],
) -> (Step<'tree>, &'a [Step<'tree>]) {
    while let [above @ .., parent] = ancestors
        && name.field == "name"
        && matches!(
            parent.node.kind(),
            "qualified_identifier" | "template_function" | "template_method"
        )
    {
        (name, ancestors) = (*parent, above);
    }
    (name, ancestors)
}

fn is_declared(field: &str, parent: &str) -> bool {
    match parent {
        // What the parser could not place may be a declaration.
        "ERROR" => true,
        "reference_declarator"
        | "parenthesized_declarator"
        | "structured_binding_declarator"
        | "variadic_declarator"
        | "attributed_declarator"
        | "type_parameter_declaration" => true,
        "enumerator" | "alias_declaration" | "preproc_def" | "preproc_function_def" => {
            field == "name"
        }
        "lambda_capture_initializer" => field == "left",
        _ => field == "declarator" || (field == "name" && parent.ends_with("_specifier")),
    }
}

fn scope(identifier: Step, ancestors: &[Step]) -> Scope {
    let in_function_declarator =
        (ancestors.last()).is_some_and(|parent| parent.node.kind() == "function_declarator");
    let mut is_parameter = false;
    for Step { node, .. } in ancestors.iter().rev() {
        let local = Scope::Local(identifier.node.start_byte()..node.end_byte());
        match node.kind() {
            "preproc_def" | "preproc_function_def" => break,
            "parameter_list" | "template_parameter_list" => is_parameter = true,
            "function_definition"
            | "declaration"
            | "field_declaration"
            | "template_declaration"
                if is_parameter =>
            {
                return local;
            }
            // `Engine rand(seed);` looks like a prototype too, but no C function returns an `Engine`.
            "declaration" if in_function_declarator => {
                let returns = node.child_by_field_name("type").map(|kind| kind.kind());
                if matches!(returns, Some("primitive_type" | "sized_type_specifier")) {
                    return Scope::Nowhere;
                }
            }
            "friend_declaration" => break,
            "field_declaration_list" => return Scope::Members,
            "compound_statement" | "lambda_expression" | "catch_clause" | "for_statement"
            | "for_range_loop" | "if_statement" | "while_statement" | "switch_statement" => {
                return local;
            }
            _ => {}
        }
    }
    Scope::Everywhere
}
