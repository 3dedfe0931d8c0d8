//! Lists the names, headers and constructs that a submission uses, with its macros expanded.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::construct::{Construct, function_name};
use super::file::{CppParser, SourceFile, Step, parts};
use super::name::{self, Access, Role, Scope, Use};
use super::rules::Header;
use crate::judge::Location;

#[derive(Clone, PartialEq)]
pub enum Item {
    Name(String, Use),
    Header(Header),
    Construct(Construct),
}

#[derive(Clone)]
pub struct Occurrence<'a> {
    pub item: Item,
    /// Whether the compiler surely sees it, and the parser surely understood it.
    pub certain: bool,
    /// The macro, written at this place, that hides the item.
    pub through: Option<String>,
    file: &'a SourceFile,
    node: Node<'a>,
    in_class: bool,
}

impl Occurrence<'_> {
    pub fn location(&self) -> Location {
        self.file.location(self.node.start_position().row)
    }
}

/// One `#define`.
#[derive(Default)]
struct Macro {
    /// Each with whether it is certain.
    items: Vec<(Item, bool)>,
    /// Whether it is only another name for something, and so takes the arguments that follow it.
    is_alias: bool,
}

#[derive(Default)]
pub struct Inventory<'a> {
    pub occurrences: Vec<Occurrence<'a>>,
    pub comments: Vec<String>,
    declared: HashMap<String, Vec<(&'a SourceFile, Scope)>>,
    macros: HashMap<String, Vec<Macro>>,
    /// A parse error or a macro with parameters may declare a name where we do not see it.
    may_hide_declarations: bool,
}

impl<'a> Inventory<'a> {
    pub fn of(files: &'a [SourceFile], parser: &mut CppParser) -> Self {
        let mut inventory = Self::default();
        for file in files {
            for definition in inventory.read(file) {
                inventory.define(definition, file, parser);
            }
        }
        inventory.expand_macros();
        inventory
    }

    /// Whether the name in `occurrence` surely means something that the student did not write.
    pub fn is_from_library(&self, occurrence: &Occurrence) -> bool {
        let Item::Name(name, usage) = &occurrence.item else {
            return false;
        };
        let declared = self.declared.get(name).map_or(&[][..], Vec::as_slice);
        let is_visible = |(file, scope): &(&SourceFile, Scope)| match (scope, usage.access) {
            (Scope::Everywhere, _) | (Scope::Members, Access::Member) => true,
            (Scope::Members, Access::Plain) => occurrence.in_class,
            (Scope::Local(bytes), Access::Plain) => {
                std::ptr::eq(*file, occurrence.file)
                    && bytes.contains(&occurrence.node.start_byte())
            }
            _ => false,
        };
        match (usage.access, usage.arguments) {
            _ if self.macros.contains_key(name) => false,
            (Access::Standard, _) => true,
            (Access::Other, _) | (Access::Member, None) => false,
            (Access::Plain, None) => declared.is_empty() && !self.may_hide_declarations,
            _ => !declared.iter().any(is_visible),
        }
    }

    /// Takes in a file, and returns its macro definitions.
    fn read(&mut self, file: &'a SourceFile) -> Vec<Node<'a>> {
        let mut definitions = Vec::new();
        self.may_hide_declarations |= file.has_errors();
        file.walk(|step @ Step { node, .. }, ancestors| {
            let text = || file.text_of(node).to_owned();
            let mut add = |item| {
                self.occurrences.push(Occurrence {
                    item,
                    certain: file.is_surely_compiled(node.start_position().row)
                        && is_understood(ancestors),
                    through: None,
                    file,
                    node,
                    in_class: ancestors.iter().any(is_class_scope),
                });
            };
            match node.kind() {
                "comment" => self.comments.push(text()),
                "preproc_def" | "preproc_function_def" => definitions.push(node),
                "system_lib_string" | "string_literal" if step.field == "path" => {
                    add(Item::Header(text().into()));
                }
                "identifier" | "field_identifier" | "type_identifier" => {
                    match name::role(step, ancestors, file) {
                        Some(Role::Uses(usage)) => add(Item::Name(text(), usage)),
                        Some(Role::Declares(scope)) => {
                            if name::may_be_misread_call(ancestors) {
                                add(Item::Name(text(), Use::DOUBTFUL));
                            }
                            self.declared.entry(text()).or_default().push((file, scope));
                        }
                        None => {}
                    }
                }
                _ => (Construct::at(node, ancestors, file).iter())
                    .for_each(|&construct| add(Item::Construct(construct))),
            }
        });
        definitions
    }

    /// The grammar leaves a macro's body as text, so it is parsed here as a function's body.
    fn define(&mut self, definition: Node, file: &'a SourceFile, parser: &mut CppParser) {
        let field = |name| definition.child_by_field_name(name);
        let text = |name| field(name).map_or("", |node| file.text_of(node));
        let parameters = field("parameters").map(parts).unwrap_or_default();
        let is_parameter = |name: &str| parameters.iter().any(|&p| file.text_of(p) == name);
        self.may_hide_declarations |= !parameters.is_empty();

        let body = text("value").replace("##", "_").replace('#', " ");
        let wrapped = SourceFile::of_text("", format!("int main() {{ {body}\n;}}"), parser);
        let mut inner = Inventory::default();
        if let Some(wrapped) = &wrapped {
            inner.read(wrapped);
        }
        let compiled = file.is_surely_compiled(definition.start_position().row);
        let items: Vec<_> = (inner.occurrences.iter())
            .filter(|found| !matches!(&found.item, Item::Name(name, _) if is_parameter(name)))
            .map(|found| (found.item.clone(), found.certain && compiled))
            .collect();
        self.comments.append(&mut inner.comments);
        for name in inner.declared.into_keys() {
            (self.declared.entry(name).or_default()).push((file, Scope::Everywhere));
        }
        let is_alias = field("parameters").is_none() && items.len() == 1;
        let definitions = self.macros.entry(text("name").to_owned()).or_default();
        definitions.push(Macro { items, is_alias });
    }

    /// Adds what each macro holds, at the place where it is first used. An unused one adds nothing.
    fn expand_macros(&mut self) {
        let mut expanded = HashSet::new();
        let mut next = 0;
        while let Some(site) = self.occurrences.get(next) {
            next += 1;
            let Item::Name(name, usage) = &site.item else {
                continue;
            };
            let Some(definitions) = self.macros.get(name) else {
                continue;
            };
            if !expanded.insert((name.clone(), site.certain)) {
                continue;
            }
            // `#define R rand` and `mt19937 R;` together declare a `rand` that is the student's.
            let names_nothing_else =
                self.declared.get(name).map(Vec::len) <= Some(definitions.len());
            let mut revealed = Vec::new();
            for Macro { items, is_alias } in definitions {
                for (mut item, certain) in items.iter().cloned() {
                    if let (true, Item::Name(_, inner)) = (is_alias, &mut item) {
                        inner.arguments = inner.arguments.or(usage.arguments);
                        if inner.access == Access::Plain {
                            inner.access = usage.access;
                        }
                    }
                    revealed.push(Occurrence {
                        item,
                        certain: certain && site.certain && names_nothing_else,
                        through: site.through.clone().or_else(|| Some(name.clone())),
                        ..*site
                    });
                }
            }
            self.occurrences.extend(revealed);
        }
    }
}

/// A parse error casts doubt on what it holds, apart from whole blocks.
fn is_understood(ancestors: &[Step]) -> bool {
    !(ancestors.iter().rev())
        .take_while(|step| step.node.kind() != "compound_statement")
        .any(|step| step.node.is_error())
}

fn is_class_scope(step: &Step) -> bool {
    match step.node.kind() {
        "field_declaration_list" => true,
        "function_definition" => {
            function_name(step.node).is_some_and(|name| name.kind() == "qualified_identifier")
        }
        _ => false,
    }
}
