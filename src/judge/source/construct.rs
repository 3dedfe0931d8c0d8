//! The language constructs that a rule can forbid or require.

use serde::{Deserialize, Serialize};
use tree_sitter::Node;

use super::file::{SourceFile, Step, parts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Construct {
    Array,
    Class,
    Exception,
    ForLoop,
    Function,
    GlobalVariable,
    Goto,
    Lambda,
    Loop,
    New,
    Struct,
    Switch,
    Template,
    WhileLoop,
}

impl Construct {
    /// Completes "The program has ...".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Array => "an array",
            Self::Class => "a class (or a struct with member functions, which is the same thing)",
            Self::Exception => "a `try` or a `throw`",
            Self::ForLoop => "a `for` loop",
            Self::Function => "a function besides `main`",
            Self::GlobalVariable => "a global variable",
            Self::Goto => "a `goto`",
            Self::Lambda => "a lambda",
            Self::Loop => "a loop",
            Self::New => "a `new` expression",
            Self::Struct => "a struct",
            Self::Switch => "a `switch`",
            Self::Template => "a template",
            Self::WhileLoop => "a `while` loop",
        }
    }

    /// The constructs that `node` is.
    pub fn at(node: Node, ancestors: &[Step], file: &SourceFile) -> &'static [Self] {
        let body = || node.child_by_field_name("body");
        match node.kind() {
            "array_declarator" | "new_declarator" => &[Self::Array],
            "class_specifier" if body().is_some() => &[Self::Class],
            "struct_specifier" => match body().map(has_method) {
                Some(true) => &[Self::Struct, Self::Class],
                Some(false) => &[Self::Struct],
                None => &[],
            },
            "union_specifier" if body().is_some_and(has_method) => &[Self::Class],
            "try_statement" | "throw_statement" => &[Self::Exception],
            "for_statement" | "for_range_loop" => &[Self::Loop, Self::ForLoop],
            "while_statement" | "do_statement" => &[Self::Loop, Self::WhileLoop],
            "function_definition" if !is_main(node, file) => &[Self::Function],
            "declaration" if is_global_variable(node, ancestors, file) => &[Self::GlobalVariable],
            "goto_statement" => &[Self::Goto],
            "lambda_expression" => &[Self::Lambda],
            "new_expression" => &[Self::New],
            "switch_statement" => &[Self::Switch],
            "template_declaration" => &[Self::Template],
            _ => &[],
        }
    }
}

/// The layers of what `declaration` declares, from the outside in to the name.
fn declarators(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let first = declaration.child_by_field_name("declarator");
    std::iter::successors(first, |&layer| match layer.kind() {
        "reference_declarator" => layer.named_child(0),
        _ => layer.child_by_field_name("declarator"),
    })
}

/// The name of the function that `declaration` declares. A pointer to a function is data.
pub fn function_name(declaration: Node<'_>) -> Option<Node<'_>> {
    declarators(declaration)
        .find(|layer| layer.kind() == "function_declarator")?
        .child_by_field_name("declarator")
        .filter(|name| name.kind() != "parenthesized_declarator")
}

/// Constructors and operators only make and compare data, so they leave a struct plain.
fn has_method(body: Node) -> bool {
    let is_method = |member: Node| {
        member.child_by_field_name("type").is_some()
            && function_name(member).is_some_and(|name| name.kind() != "operator_name")
    };
    (parts(body).into_iter())
        .filter(|member| !member.has_error())
        .any(|member| match member.kind() {
            "function_definition" | "field_declaration" => is_method(member),
            "template_declaration" => parts(member).into_iter().any(is_method),
            _ => false,
        })
}

fn is_main(definition: Node, file: &SourceFile) -> bool {
    function_name(definition).is_some_and(|name| file.text_of(name) == "main")
}

fn is_global_variable(declaration: Node, ancestors: &[Step], file: &SourceFile) -> bool {
    let at_top_level = ancestors.iter().all(|step| {
        let kind = step.node.kind();
        kind.starts_with("preproc_")
            || matches!(
                kind,
                "translation_unit" | "namespace_definition" | "declaration_list"
            )
    });
    at_top_level && !declaration.has_error() && function_name(declaration).is_none() && {
        let before_value = file.text_of(declaration).split(['=', '{', '(']).next();
        !(before_value.unwrap_or_default())
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| matches!(word, "const" | "constexpr" | "extern"))
    }
}
