//! A distinct `u32` type for each kind of index, and a vector that only its own kind can index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// A position in an [`IdVec`].
pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        // Forced inlining keeps unoptimised build scripts quick.
        impl $crate::ids::Id for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

define_id! {
    /// Bison's symbol number: the tokens, then `$accept`, then the nonterminals.
    SymbolId
}
define_id! {
    /// A rule's number as reports show it. The `$accept` rules come first.
    RuleId
}
define_id! {
    /// A rule with a dot in it. Adding one moves the dot over a symbol.
    ItemId
}
define_id! {
    /// A state of the automaton.
    StateId
}
define_id! {
    /// A distinct type of semantic value.
    TypeId
}

impl SymbolId {
    pub const END: Self = Self(0);
    pub const ERROR: Self = Self(1);
    pub const INVALID: Self = Self(2);

    /// Whether this is one of the three tokens that every grammar has.
    pub fn is_predefined(self) -> bool {
        self <= Self::INVALID
    }
}

impl ItemId {
    /// The item with the dot one symbol further.
    #[inline(always)]
    pub fn advanced(self) -> Self {
        Self(self.0 + 1)
    }
}

impl StateId {
    pub const START: Self = Self(0);
}

/// The ids of `range`, in order.
pub fn ids<I: Id>(
    range: std::ops::Range<usize>,
) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone {
    range.map(I::new)
}

/// A vector indexed by `I`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdVec<I, T>(Vec<T>, PhantomData<fn(I)>);

impl<I: Id, T> IdVec<I, T> {
    pub fn filled(value: T, len: usize) -> Self
    where
        T: Clone,
    {
        vec![value; len].into()
    }

    pub fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + use<I, T> {
        (0..self.0.len()).map(I::new)
    }

    pub fn enumerated(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + ExactSizeIterator {
        self.ids().zip(&self.0)
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for IdVec<I, T> {
    fn from(values: Vec<T>) -> Self {
        Self(values, PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<I, T> IntoIterator for IdVec<I, T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        &self.0.as_slice()[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0.as_mut_slice()[id.index()]
    }
}
