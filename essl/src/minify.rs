//! Drops the functions that `main` never reaches, and gives locals short names.

use crate::keywords::{self, Word};
use crate::tree::walk::{Rewriter, Visitor, rewrite};
use crate::tree::{Declaration, Function, Ident, Item, Prototype, TypeName};
use crate::{Index, Name, Names, Shader, SymbolId, SymbolKind, Version, builtins};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) fn minify(shader: &mut Shader) {
    drop_unused_functions(shader);
    let Shader { items, index, names, .. } = shader;
    let kept =
        index.symbols().filter(|(_, symbol)| !is_local(symbol.kind)).map(|(_, symbol)| symbol.name).collect();
    let mut renamer =
        Renamer { index, names, kept, short: Vec::new(), tried: 0, renamed: FxHashMap::default() };
    items.iter_mut().for_each(|item| renamer.item(item));
}

fn is_local(kind: SymbolKind) -> bool {
    matches!(kind, SymbolKind::Local | SymbolKind::Parameter)
}

fn prototype_of(item: &Item) -> Option<&Prototype> {
    match item {
        Item::Function(function) => Some(&function.prototype),
        Item::Declaration(Declaration::Prototype(prototype), _) => Some(prototype),
        _ => None,
    }
}

struct Mentions(Vec<SymbolId>);

impl Visitor for Mentions {
    fn ident(&mut self, ident: &Ident) {
        self.0.extend(ident.symbol);
    }
}

fn drop_unused_functions(shader: &mut Shader) {
    let mut items_of = FxHashMap::<SymbolId, Vec<&Item>>::default();
    let (mut pending, mut has_main) = (Mentions(Vec::new()), false);
    for item in &shader.items {
        match prototype_of(item) {
            Some(prototype @ Prototype { name: Ident { name, symbol: Some(symbol), .. }, .. }) => {
                items_of.entry(*symbol).or_default().push(item);
                let is_main = &shader.names[*name] == "main";
                has_main |= is_main && matches!(item, Item::Function(_));
                // A struct that is defined in a result type may be needed without the function.
                if is_main || matches!(prototype.result.specifier.name, TypeName::Struct(_)) {
                    pending.0.push(*symbol);
                }
            }
            // A global can name a function too, as in `f().length()`.
            _ => pending.item(item),
        }
    }
    if !has_main {
        return;
    }
    while let Some(symbol) = pending.0.pop() {
        items_of.remove(&symbol).into_iter().flatten().for_each(|item| pending.item(item));
    }
    let unused: FxHashSet<SymbolId> = items_of.into_keys().collect();
    shader.items.retain(|item| {
        prototype_of(item)
            .and_then(|prototype| prototype.name.symbol)
            .is_none_or(|symbol| !unused.contains(&symbol))
    });
}

struct Renamer<'a> {
    index: &'a Index,
    names: &'a mut Names,
    /// The names that stay, which a local must not hide.
    kept: FxHashSet<Name>,
    /// The free names found so far, shortest first. Every function starts again from the first.
    short: Vec<Name>,
    tried: usize,
    renamed: FxHashMap<SymbolId, Name>,
}

impl Renamer<'_> {
    fn short_name(&mut self, position: usize) -> Name {
        while self.short.len() <= position {
            self.tried += 1;
            let text = spelling(self.tried);
            let is_word = |version| matches!(keywords::classify(&text, version), Word::Identifier);
            let name = self.names.intern(&text);
            if is_word(Version::Es100)
                && is_word(Version::Es300)
                && builtins::overloads(&text).is_empty()
                && !self.kept.contains(&name)
            {
                self.short.push(name);
            }
        }
        self.short[position]
    }
}

/// `a` to `Z`, then `aa`, and so on, from 1.
fn spelling(mut number: usize) -> String {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let mut text = String::new();
    while number > 0 {
        text.push(LETTERS[(number - 1) % LETTERS.len()].into());
        number = (number - 1) / LETTERS.len();
    }
    text
}

impl Rewriter for Renamer<'_> {
    fn function(&mut self, function: &mut Function) {
        self.renamed = FxHashMap::default();
        rewrite::function(self, function);
    }

    fn declaration(&mut self, declaration: &mut Declaration) {
        if let Declaration::Prototype(prototype) = declaration {
            for parameter in &mut prototype.parameters {
                parameter.declarator.take_if(|declarator| declarator.array.is_none());
            }
        }
        rewrite::declaration(self, declaration);
    }

    fn ident(&mut self, ident: &mut Ident) {
        let Some(symbol) = ident.symbol.filter(|&symbol| is_local(self.index[symbol].kind)) else { return };
        ident.name = match self.renamed.get(&symbol) {
            Some(&name) => name,
            None => self.short_name(self.renamed.len()),
        };
        self.renamed.insert(symbol, ident.name);
    }
}
