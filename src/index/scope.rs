//! What the `$` and `@` references of an action can mean.

use super::{Entity, EntityId};
use crate::source::Span;
use crate::syntax::code::Target;

/// A rule's left-hand side, which is slot 0, or one of its elements.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub span: Span,
    /// If it is a plain symbol.
    pub symbol: Option<EntityId>,
    /// What `$name` must say: its binding, or else its symbol.
    pub name: Option<EntityId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub span: Span,
    pub scope: usize,
    /// Its own slot.
    pub position: usize,
    pub is_midrule: bool,
}

impl Action {
    /// The slot that `$$` means.
    pub fn result(&self) -> usize {
        if self.is_midrule { self.position } else { 0 }
    }

    /// The slots that `target` can mean here: just one, in a sound grammar.
    pub fn candidates(&self, target: &Target, slots: &[Slot], entities: &[Entity]) -> Vec<usize> {
        match target {
            Target::Result => vec![self.result()],
            Target::Position(position) => {
                let slot = usize::try_from(*position).ok();
                slot.filter(|slot| (1..self.position).contains(slot)).into_iter().collect()
            }
            Target::Name(name) => {
                let is_named = |id: EntityId| entities[id.0 as usize].name == *name;
                let visible = usize::from(self.is_midrule)..=self.position;
                visible.filter(|&slot| slots[slot].name.is_some_and(is_named)).collect()
            }
        }
    }
}
