//! The templates that every grammar has, for hovers and completion.

use crate::diagnostics::Diagnostics;
use crate::source::Source;
use crate::syntax::ast::{Item, ItemKind};
use crate::syntax::{self, Language};

/// Each name, with its definition as written.
pub fn templates() -> Vec<(String, String)> {
    let source = Source::new("standard.y", include_str!("../lower/standard.y"));
    let describe = |item: Item| match item.kind {
        ItemKind::Template(template) => Some((template.rule.lhs.text, source.slice(item.span).to_owned())),
        _ => None,
    };
    let file = syntax::read(&source, Language::Rust, &mut Diagnostics::default());
    file.items.into_iter().filter_map(describe).collect()
}
