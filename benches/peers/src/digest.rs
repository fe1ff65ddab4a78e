//! Reduces a tree to a number that does not depend on how it is stored.

use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Default)]
pub struct Digest(DefaultHasher);

pub trait Tree {
    fn add_to(&self, digest: &mut Digest);
}

impl Digest {
    pub fn node(&mut self, kind: u8, text: &str, children: impl FnOnce(&mut Self)) {
        Some((kind, text)).hash(&mut self.0);
        children(self);
        None::<(u8, &str)>.hash(&mut self.0);
    }

    pub fn branch<Child: Tree>(&mut self, kind: u8, text: &str, children: &[Child]) {
        self.node(kind, text, |digest| children.iter().for_each(|child| child.add_to(digest)));
    }

    pub fn leaf(&mut self, kind: u8, text: &str) {
        self.node(kind, text, |_| {});
    }

    pub fn value(&self) -> u64 {
        self.0.finish()
    }
}
