//! The index: where each symbol is defined and where it is used.

use crate::{Base, Name, Names, Span, Type};

/// Identifies a [`Symbol`] in its shader's [`Index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub(crate) u32);

/// What a symbol is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A variable outside all functions, a built-in one included.
    Global,
    /// A variable within a function.
    Local,
    /// A function's parameter.
    Parameter,
    /// One overload of a function of the shader's.
    Function,
    /// A struct.
    Struct,
    /// An interface block.
    Block,
    /// A member of a struct or of an interface block.
    Field,
}

/// Something that has a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name in the source, which is empty for a struct without one.
    pub name: Name,
    /// What it is.
    pub kind: SymbolKind,
    /// Its type; for a function, that of the result.
    pub ty: Type,
    /// The name in its definition, or `None` if it is built in.
    pub definition: Option<Span>,
}

/// All the symbols of a shader.
#[derive(Clone, Debug, Default)]
pub struct Index {
    pub(crate) symbols: Vec<Symbol>,
    /// Sorted once the shader has been read.
    pub(crate) uses: Vec<(SymbolId, Span)>,
}

impl Index {
    /// Every symbol, in the order of declaration.
    pub fn symbols(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> {
        (0..).map(SymbolId).zip(&self.symbols)
    }

    /// The places that use a symbol, in order. The prototypes of a defined function count as uses.
    pub fn uses(&self, symbol: SymbolId) -> impl Iterator<Item = Span> {
        let first = self.uses.partition_point(|&(id, _)| id < symbol);
        self.uses[first..].iter().take_while(move |&&(id, _)| id == symbol).map(|&(_, span)| span)
    }

    /// The symbol that is defined or used at a byte offset. Within a macro call, the narrowest wins.
    pub fn symbol_at(&self, offset: usize) -> Option<SymbolId> {
        let definitions = self.symbols().filter_map(|(id, symbol)| Some((id, symbol.definition?)));
        let places = definitions.chain(self.uses.iter().copied());
        let covering = places.filter(|(_, span)| span.range().contains(&offset));
        covering.min_by_key(|(_, span)| span.range().len()).map(|(id, _)| id)
    }

    /// Groups the uses by symbol, with a counting sort, since they are nearly in source order.
    pub(crate) fn finish(&mut self) {
        let mut next = vec![0; self.symbols.len() + 1];
        for (id, _) in &self.uses {
            next[id.0 as usize + 1] += 1;
        }
        for at in 1..next.len() {
            next[at] += next[at - 1];
        }
        let mut sorted = self.uses.clone();
        for &entry in &self.uses {
            let at = &mut next[entry.0.0 as usize];
            sorted[*at] = entry;
            *at += 1;
        }
        sorted.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::sort_unstable);
        sorted.dedup();
        self.uses = sorted;
    }

    pub(crate) fn type_name(&self, ty: Type, names: &Names) -> String {
        let element = match ty.base {
            Base::Struct(id) if names[self[id].name].is_empty() => "struct".into(),
            Base::Struct(id) => names[self[id].name].into(),
            _ => ty.keyword().unwrap_or_else(|| "?".into()),
        };
        match ty.array {
            None => element,
            Some(0) => element + "[]",
            Some(length) => format!("{element}[{length}]"),
        }
    }
}

impl std::ops::Index<SymbolId> for Index {
    type Output = Symbol;

    fn index(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0 as usize]
    }
}
