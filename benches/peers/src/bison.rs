//! Calls the C code in `grammars/bison`.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::ptr::NonNull;

use crate::digest::{Digest, Tree};

/// As in `tree.h`.
#[repr(C)]
struct Node {
    kind: u8,
    text: *const u8,
    length: usize,
    children: *const Node,
    next: *const Node,
}

unsafe extern "C" {
    fn parse_json(text: *const c_char) -> *mut Node;
    fn parse_script(text: *const c_char) -> *mut Node;
    fn free_tree(tree: *mut Node);
    pub safe fn cpu_seconds() -> f64;
}

/// Owns its nodes, which borrow from the input.
pub struct CTree<'input>(NonNull<Node>, PhantomData<&'input CStr>);

pub fn json(text: &CStr) -> Option<CTree<'_>> {
    // SAFETY: the parser reads no further than the NUL.
    NonNull::new(unsafe { parse_json(text.as_ptr()) }).map(|root| CTree(root, PhantomData))
}

pub fn script(text: &CStr) -> Option<CTree<'_>> {
    // SAFETY: likewise.
    NonNull::new(unsafe { parse_script(text.as_ptr()) }).map(|root| CTree(root, PhantomData))
}

impl Tree for CTree<'_> {
    fn add_to(&self, digest: &mut Digest) {
        add_siblings(self.0.as_ptr(), digest);
    }
}

fn add_siblings(mut next: *const Node, digest: &mut Digest) {
    // SAFETY: every link of a live tree is null or one of its nodes.
    while let Some(node) = unsafe { next.as_ref() } {
        // SAFETY: a node's text is static or a part of the input, which outlives the tree.
        let text = unsafe { std::slice::from_raw_parts(node.text, node.length) };
        digest.node(node.kind, &String::from_utf8_lossy(text), |digest| add_siblings(node.children, digest));
        next = node.next;
    }
}

impl Drop for CTree<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else points to these nodes.
        unsafe { free_tree(self.0.as_ptr()) }
    }
}
