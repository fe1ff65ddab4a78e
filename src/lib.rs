//! An LALR parser generator that reads Bison's grammars and writes Rust.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![allow(dead_code, unused_imports)]

// What every phase uses.
mod diagnostics;
mod ids;
mod options;
mod source;

// The phases, in the order in which `pipeline` runs them.
mod syntax;

mod lower;

mod grammar;

mod analysis;

mod lexer;

mod automaton;

mod conflicts;

mod tables;

mod pipeline;

// What is made from their results.
mod codegen;
#[cfg(feature = "cli")]
mod interpret;
mod optimize;
mod report;

// Tools for the grammar's text.
#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "lsp")]
mod index;
#[cfg(feature = "lsp")]
mod lsp;

// The edges, where files are read and written.
mod builder;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod files;
mod outcome;

pub use builder::{Builder, build};
pub use diagnostics::Severity;
pub use outcome::{Diagnostic, Error, Generated};
