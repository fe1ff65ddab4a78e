//! Runs a grammar's tables with nothing compiled, and makes up inputs for them.

mod derivations;
mod input;
mod parser;
pub mod sentences;
#[cfg(test)]
mod tests;
mod tree;

pub use input::{Token, TokenNames, lex, spelling};
pub use parser::{Fault, Interpreter, Step};
pub use tree::Layout;
