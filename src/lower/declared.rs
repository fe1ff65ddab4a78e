//! What the declarations say of the symbols' names and types, as far as lowering needs it.

use rustc_hash::FxHashMap;

use super::Plain;
use crate::grammar::rust_text;
use crate::syntax::ast::{ItemKind, Literal, SymbolName};

#[derive(Default)]
pub struct Declared {
    /// From an alias to its token.
    tokens: FxHashMap<String, SymbolName>,
    /// From a token to what reports call it, where that is another name.
    shown: FxHashMap<String, String>,
    /// `None` for a symbol that has no value in spite of an `api.value.type`.
    types: FxHashMap<String, Option<String>>,
    members: FxHashMap<String, String>,
    /// The `api.value.type`.
    pub default_type: Option<String>,
}

impl Declared {
    pub fn new(plain: &Plain) -> Self {
        let default_type = plain.settings.value_type.as_ref().map(|word| word.text.clone());
        let mut declared = Self { default_type, ..Self::default() };
        let mut entries = Vec::new();
        for item in &plain.file.items {
            match &item.kind {
                ItemKind::Symbols { entries: own, .. } => entries.extend(own),
                ItemKind::Union(code) => declared.read_union(&rust_text::without_comments(&code.text())),
                _ => {}
            }
        }
        for entry in &entries {
            if let Some(alias) = &entry.alias {
                declared.tokens.entry(alias.name.clone()).or_insert_with(|| entry.symbol.clone());
                declared.shown.entry(entry.symbol.name.clone()).or_insert_with(|| alias.name.clone());
            }
        }
        for entry in &entries {
            if let Some(tag) = &entry.tag {
                let name = declared.canonical(&entry.symbol).name.clone();
                declared.set_type(&name, Some(declared.type_of_tag(&tag.text).to_owned()));
            }
        }
        let ends = entries.iter().filter(|entry| matches!(entry.code, Some((0, _))));
        let end = ends.clone().next().map_or("$end", |entry| declared.shown_name(&entry.symbol)).to_owned();
        for (name, shown) in [("YYEOF", end), ("YYUNDEF", "$undefined".to_owned())] {
            declared.shown.entry(name.to_owned()).or_insert(shown);
        }
        for name in ends.map(|entry| &*entry.symbol.name).chain(["error", "YYerror", "YYEOF", "YYUNDEF"]) {
            declared.set_type(name, None);
        }
        declared
    }

    fn read_union(&mut self, text: &str) {
        let members = rust_text::split_list(text).into_iter();
        let members = members.filter_map(|(_, member)| rust_text::split_declaration(member));
        self.members.extend(members.map(|(name, text)| (name.to_owned(), text.to_owned())));
    }

    /// The token, if `symbol` is its alias.
    pub fn canonical<'a>(&'a self, symbol: &'a SymbolName) -> &'a SymbolName {
        self.tokens.get(&symbol.name).unwrap_or(symbol)
    }

    pub fn shown_name<'a>(&'a self, symbol: &'a SymbolName) -> &'a str {
        self.shown.get(&symbol.name).unwrap_or(&symbol.name)
    }

    /// Whether a declaration gives `name` a type of its own.
    pub fn has_tag(&self, name: &str) -> bool {
        self.types.get(name).is_some_and(Option::is_some)
    }

    pub fn type_of_tag<'a>(&'a self, tag: &'a str) -> &'a str {
        self.members.get(tag).map_or(tag, String::as_str)
    }

    pub fn type_of(&self, symbol: &SymbolName) -> Option<&str> {
        let symbol = self.canonical(symbol);
        match (self.types.get(&symbol.name), &symbol.literal) {
            (Some(known), _) => known.as_deref(),
            (None, Some(Literal::Char(_))) => None,
            (None, _) => self.default_type.as_deref(),
        }
    }

    pub fn set_type(&mut self, name: &str, value_type: Option<String>) {
        self.types.insert(name.to_owned(), value_type);
    }
}
