//! Interned spellings.

use rustc_hash::FxHashMap;
use std::sync::Arc;

/// An interned identifier. [`Names`] holds its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The spellings of one shader, indexed by [`Name`].
#[derive(Clone, Debug, Default)]
pub struct Names {
    texts: Vec<Arc<str>>,
    by_text: FxHashMap<Arc<str>, Name>,
}

impl Names {
    /// The name that is spelled `text`, added if it is new.
    pub fn intern(&mut self, text: &str) -> Name {
        if let Some(&name) = self.by_text.get(text) {
            return name;
        }
        let name = Name(self.texts.len() as u32);
        let text: Arc<str> = text.into();
        self.texts.push(text.clone());
        self.by_text.insert(text, name);
        name
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.texts[name.index()]
    }
}

/// A value for every name, found without hashing.
#[derive(Default)]
pub(crate) struct NameMap<T>(Vec<T>);

impl<T: Default> NameMap<T> {
    pub fn get(&self, name: Name) -> Option<&T> {
        self.0.get(name.index())
    }

    pub fn slot(&mut self, name: Name) -> &mut T {
        if name.index() >= self.0.len() {
            self.0.resize_with(name.index() + 1, T::default);
        }
        &mut self.0[name.index()]
    }
}
