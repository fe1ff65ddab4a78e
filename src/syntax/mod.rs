//! The reader: text to a syntax tree. It never fails: it reports what is wrong and reads on.

pub mod ast;
mod c_code;
pub mod code;
mod cursor;
mod declarations;
pub mod directives;
pub mod literal;
mod parser;
mod posix;
mod rules;
mod rust_code;
pub mod scanner;

use crate::diagnostics::Diagnostics;
use crate::source::Source;

/// The language inside the braces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Rust,
    /// C or C++.
    C,
}

pub fn read(source: &Source, language: Language, diagnostics: &mut Diagnostics) -> ast::File {
    let scanned = scanner::scan(source, language, diagnostics);
    posix::check(source, &scanned.tokens, diagnostics);
    parser::parse(source, scanned, diagnostics)
}
