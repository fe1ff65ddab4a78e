//! Picks each symbol's `%destructor` and `%printer`.

use indexmap::IndexMap;

use super::builder::Draft;
use super::user_code::{Allowed, check_outside_rules};
use super::{Symbol, rust_text};
use crate::diagnostics::{Category, Diagnostic, Diagnostics};
use crate::ids::SymbolId;
use crate::source::Span;
use crate::syntax::ast::{File, HandlerKind, HandlerTarget, ItemKind};

#[derive(PartialEq, Eq, Hash)]
enum Selector {
    Symbol(SymbolId),
    /// A tag without blanks, `*` or nothing.
    Tag(String),
}

pub fn assign(file: &File, draft: &mut Draft, diagnostics: &mut Diagnostics) {
    for (kind, directive) in
        [(HandlerKind::Destructor, "`%destructor`"), (HandlerKind::Printer, "`%printer`")]
    {
        let handlers = gather(file, draft, kind, directive, diagnostics);
        if handlers.is_empty() {
            continue;
        }
        for id in draft.table.entries.ids() {
            let symbol = &mut draft.table.entries[id].symbol;
            let handler = selectors(id, symbol).iter().find_map(|selector| handlers.get(selector));
            let handler = handler.map(|&(index, _)| index);
            match kind {
                HandlerKind::Destructor => symbol.destructor = handler,
                HandlerKind::Printer => symbol.printer = handler,
            }
        }
        let tags: Vec<Selector> =
            draft.table.entries.enumerated().flat_map(|(id, entry)| selectors(id, &entry.symbol)).collect();
        for (_, &(_, span)) in handlers
            .iter()
            .filter(|(selector, _)| matches!(selector, Selector::Tag(_)) && !tags.contains(selector))
        {
            let warning =
                Diagnostic::warning(Category::Other, format!("this {directive} applies to no symbol"));
            diagnostics.push(warning.at(span));
        }
    }
}

/// Each selector's index in [`super::UserCode::handlers`], and its place.
fn gather(
    file: &File,
    draft: &mut Draft,
    wanted: HandlerKind,
    directive: &str,
    diagnostics: &mut Diagnostics,
) -> IndexMap<Selector, (usize, Span)> {
    let mut handlers = IndexMap::new();
    for item in &file.items {
        let ItemKind::Handler { kind, code, targets } = &item.kind else { continue };
        if *kind != wanted {
            continue;
        }
        check_outside_rules(code, directive, Allowed::Value, diagnostics);
        for target in targets {
            let (selector, span) = match target {
                HandlerTarget::Symbol(name) => {
                    (Selector::Symbol(draft.table.find(&name.name).unwrap_or_default()), name.span)
                }
                HandlerTarget::Tag(tag) => (Selector::Tag(rust_text::normalized(&tag.text)), tag.span),
            };
            if let Some((_, first)) = handlers.insert(selector, (draft.code.handlers.len(), span)) {
                let error = Diagnostic::error(format!("a second {directive} for the same symbols"));
                diagnostics.push(error.at(span).label(first, "the first"));
            }
        }
        draft.code.handlers.push(code.clone());
    }
    handlers
}

/// What can select a symbol, the most specific first. Defaults are for the user's own symbols.
fn selectors(id: SymbolId, symbol: &Symbol) -> Vec<Selector> {
    let mut selectors = vec![Selector::Symbol(id)];
    selectors.extend(symbol.tag.iter().map(|tag| Selector::Tag(rust_text::normalized(&tag.text))));
    let is_users = symbol.identifier.is_some() || symbol.text.is_some() || symbol.character.is_some();
    if is_users || symbol.value_type.is_some() {
        selectors.push(Selector::Tag(if symbol.tag.is_some() { "*" } else { "" }.to_owned()));
    }
    selectors
}
