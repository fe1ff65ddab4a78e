//! The nonterminals that lowering makes up.

use super::compose::{named, type_item};
use super::declared::Declared;
use crate::syntax::ast::{File, Item, ItemKind, Rule, SymbolName, Word};

/// A template with its arguments, or a group. In a list of them, each comes after its arguments,
/// and a group after its symbols.
pub struct Instance {
    /// Its left-hand side is in the user's words, such as `NUM?`, at the place of the first use.
    pub rule: Rule,
    pub origin: Origin,
    pub inline: bool,
    /// As written, with the parameters in it.
    pub tag: Option<Word>,
    pub arguments: Arguments,
}

/// Each parameter, with the symbol that it stands for.
pub type Arguments = Vec<(String, SymbolName)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Group,
    /// One of the user's templates.
    Template,
    Standard,
}

impl Instance {
    pub fn argument(&self, parameter: &str) -> Option<&SymbolName> {
        argument(&self.arguments, parameter)
    }
}

pub fn argument<'a>(arguments: &'a Arguments, parameter: &str) -> Option<&'a SymbolName> {
    arguments.iter().find(|(name, _)| name == parameter).map(|(_, symbol)| symbol)
}

/// Puts the instances after the user's rules, and returns those that are to be inlined instead.
pub fn add_to(file: &mut File, instances: Vec<Instance>, declared: &Declared) -> Vec<Rule> {
    let mut inlined = Vec::new();
    for Instance { rule, inline, .. } in instances {
        if inline {
            inlined.push(rule);
            continue;
        }
        let symbol = named(&rule.lhs);
        let value_type = declared.type_of(&symbol);
        file.items.push(Item { span: symbol.span, kind: ItemKind::Rule(rule) });
        file.items.push(type_item(symbol.clone(), value_type));
    }
    inlined
}
