//! Finds a function by its name and the types of its parameters.

use crate::builtins::{self, Overload};
use crate::names::NameMap;
use crate::{Name, Names, SymbolId, Type};
use rustc_hash::FxHashMap;

/// An interned list of types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature(u32);

/// The built-in functions of one name.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub overloads: &'static [Overload],
    /// Without the leading ones that take other types.
    pub from_first_match: &'static [Overload],
}

#[derive(Default)]
pub(super) struct Overloads {
    signatures: FxHashMap<Box<[Type]>, Signature>,
    /// Spares each call an allocation.
    scratch: Vec<Type>,
    own: FxHashMap<(Name, Signature), SymbolId>,
    /// For the name of a function of the shader's, whether an overload has a faulty parameter.
    is_faulty: NameMap<Option<bool>>,
    built_in: FxHashMap<(Name, Signature), Found>,
}

impl Overloads {
    pub fn signature(&mut self, types: impl Iterator<Item = Type>) -> Signature {
        self.scratch.clear();
        self.scratch.extend(types);
        if let Some(&known) = self.signatures.get(&self.scratch[..]) {
            return known;
        }
        let new = Signature(self.signatures.len() as u32);
        self.signatures.insert(self.scratch[..].into(), new);
        new
    }

    pub fn own(&self, name: Name, signature: Signature) -> Option<SymbolId> {
        self.own.get(&(name, signature)).copied()
    }

    pub fn add_own(&mut self, name: Name, signature: Signature, function: SymbolId, is_faulty: bool) {
        self.own.insert((name, signature), function);
        *self.is_faulty.slot(name).get_or_insert(false) |= is_faulty;
    }

    pub fn has_own(&self, name: Name) -> bool {
        matches!(self.is_faulty.get(name), Some(Some(_)))
    }

    pub fn has_faulty(&self, name: Name) -> bool {
        matches!(self.is_faulty.get(name), Some(Some(true)))
    }

    pub fn built_in(
        &mut self,
        name: Name,
        signature: Signature,
        types: impl Iterator<Item = Type>,
        names: &Names,
    ) -> Found {
        *self.built_in.entry((name, signature)).or_insert_with(|| {
            let (overloads, types) = (builtins::overloads(&names[name]), Vec::from_iter(types));
            let first = overloads.iter().position(|known| known.parameters == types);
            Found { overloads, from_first_match: &overloads[first.unwrap_or(overloads.len())..] }
        })
    }
}
