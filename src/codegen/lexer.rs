//! Writes the built-in lexer.

use super::Context;
use crate::lexer::Lexer;

/// Items for the top level of the generated file, after the module `yy`. They must include a
/// `mod yylexer`, whose `pub mod exports` is re-exported by glob, at the top level and in `yy`.
pub fn render(_context: &Context, _lexer: &Lexer) -> String {
    String::new()
}
