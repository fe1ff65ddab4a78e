//! Gives the made-up nonterminals their types, and the actions that those imply.

use super::Plain;
use super::compose::{self, Writer, named, symbol_of};
use super::declared::Declared;
use super::instance::{Instance, Origin};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::grammar::rust_text;
use crate::syntax::ast::{Alternative, Rule};
use crate::syntax::code::{Code, PieceKind};

const UNIT: &str = "()";
/// A tag that names a parameter twice doubles with each level of nesting.
const LONGEST_TYPE: usize = 100_000;

/// Paths that mean the same under `no_std`, and whatever names the user defines.
pub struct Paths {
    alloc: String,
    pub vec: String,
}

impl Paths {
    pub const OPTION: &str = "::core::option::Option";

    pub fn new(plain: &Plain) -> Self {
        let prefix = plain.settings.prefix.as_ref().map_or("", |prefix| &prefix.text);
        let alloc = format!("yy{}_alloc", prefix.to_lowercase());
        Self { vec: format!("{alloc}::vec::Vec"), alloc }
    }

    pub fn declare(&self, plain: &mut Plain) {
        let text = format!("#[allow(unused_extern_crates)]\nextern crate alloc as {};\n", self.alloc);
        plain.file.items.push(compose::code_item(text));
    }

    fn of(&self, word: &str) -> Option<String> {
        match word {
            "Vec" => Some(self.vec.clone()),
            "Option" => Some(Self::OPTION.to_owned()),
            _ => None,
        }
    }

    /// For the actions of a standard template.
    pub fn qualify(&self, code: &mut Code) {
        for piece in code.pieces.iter_mut().filter(|piece| piece.kind == PieceKind::Text) {
            piece.text = rust_text::replace_words(&piece.text, |word| self.of(word));
        }
    }

    /// A type as the user would write it, for comparing.
    fn plain(&self, text: &str) -> String {
        rust_text::normalized(&text.replace(&self.vec, "Vec").replace(Self::OPTION, "Option"))
    }
}

/// `None` if a type passes the limit.
pub fn assign(
    plain: &mut Plain,
    instances: &mut [Instance],
    declared: &mut Declared,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let paths = Paths::new(plain);
    for instance in &*instances {
        let value_type = type_of(instance, declared, &paths);
        if value_type.as_ref().is_some_and(|text| text.len() > LONGEST_TYPE) {
            let error = Diagnostic::error(format!("the type of this is longer than {LONGEST_TYPE} bytes"));
            diagnostics.push(error.at(instance.rule.lhs.span));
            return None;
        }
        declared.set_type(&instance.rule.lhs.text, value_type);
    }
    for instance in &mut *instances {
        complete_actions(instance, declared, &paths);
    }
    let made_up = instances.iter_mut().map(|instance| &mut instance.rule);
    compose::rules_mut(&mut plain.file)
        .chain(made_up)
        .for_each(|rule| pass_on_values(rule, declared, &paths));
    if instances.iter().any(|instance| instance.origin == Origin::Standard) {
        paths.declare(plain);
    }
    Some(())
}

fn type_of(instance: &Instance, declared: &Declared, paths: &Paths) -> Option<String> {
    let is_standard = instance.origin == Origin::Standard;
    if let Some(tag) = &instance.tag {
        let text = if is_standard { &tag.text } else { declared.type_of_tag(&tag.text) };
        return Some(rust_text::replace_words(text, |word| match instance.argument(word) {
            Some(argument) => Some(declared.type_of(argument).unwrap_or(UNIT).to_owned()),
            None => paths.of(word).filter(|_| is_standard),
        }));
    }
    let alternatives = &instance.rule.alternatives;
    if instance.origin != Origin::Group || alternatives.iter().any(compose::has_action) {
        return declared.default_type.clone();
    }
    let mut types = alternatives.iter().map(|alternative| implied(alternative, declared).0);
    let first = types.next()?;
    let is_shared = types.all(|other| paths.plain(&other) == paths.plain(&first));
    match is_shared && first != UNIT {
        true => Some(first),
        // Without a tag it would get the `api.value.type`.
        false => declared.default_type.as_ref().map(|_| UNIT.to_owned()),
    }
}

/// The type and the action of a group's alternative: its one value, or a tuple of its values.
fn implied(alternative: &Alternative, declared: &Declared) -> (String, Code) {
    let (types, positions): (Vec<&str>, Vec<usize>) = (alternative.elements.iter().zip(1..))
        .filter_map(|(element, position)| Some((declared.type_of(symbol_of(element)?)?, position)))
        .unzip();
    let writer = Writer::at(alternative.span);
    match positions[..] {
        [] => (UNIT.to_owned(), writer.finish()),
        [only] => (types[0].to_owned(), writer.value(only).finish()),
        [first, ref rest @ ..] => {
            let writer = writer.text("(").value(first);
            let writer = rest.iter().fold(writer, |writer, &position| writer.text(", ").value(position));
            (format!("({})", types.join(", ")), writer.text(")").finish())
        }
    }
}

fn complete_actions(instance: &mut Instance, declared: &Declared, paths: &Paths) {
    let own_type = declared.type_of(&named(&instance.rule.lhs)).map(|text| paths.plain(text));
    for alternative in &mut instance.rule.alternatives {
        // An argument with no value counts as `()`.
        let is_unit: Vec<bool> = (alternative.elements.iter().map(symbol_of))
            .map(|symbol| {
                symbol.is_some_and(|symbol| {
                    declared.type_of(symbol).is_none()
                        && instance.arguments.iter().any(|(_, argument)| argument.name == symbol.name)
                })
            })
            .collect();
        for code in alternative.elements.iter_mut().filter_map(compose::code_of) {
            if instance.origin == Origin::Standard {
                paths.qualify(code);
            }
            for piece in &mut code.pieces {
                if compose::value_index(piece).is_some_and(|index| is_unit.get(index) == Some(&true)) {
                    compose::replace_by_text(piece, UNIT);
                }
            }
        }
        let Some(own_type) = own_type.as_ref().filter(|_| !compose::has_action(alternative)) else {
            continue;
        };
        let (implied_type, action) = implied(alternative, declared);
        if own_type == UNIT {
            compose::add_action(alternative, Writer::at(alternative.span).finish());
        } else if instance.origin == Origin::Group && paths.plain(&implied_type) == *own_type {
            compose::add_action(alternative, action);
        }
    }
}

/// Types are compared as text, so `$$ = $1` is spelt out where they differ only by [`Paths`].
fn pass_on_values(rule: &mut Rule, declared: &Declared, paths: &Paths) {
    let lhs = named(&rule.lhs);
    let Some(wanted) = declared.type_of(&lhs) else { return };
    for alternative in rule.alternatives.iter_mut().filter(|alternative| !compose::has_action(alternative)) {
        let first =
            alternative.elements.first().and_then(symbol_of).and_then(|first| declared.type_of(first));
        if first.is_some_and(|first| first != wanted && paths.plain(first) == paths.plain(wanted)) {
            compose::add_action(alternative, Writer::at(alternative.span).value(1).finish());
        }
    }
}
