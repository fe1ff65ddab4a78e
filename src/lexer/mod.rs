//! The built-in lexer: the grammar's patterns and literals as one minimal DFA.

use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::grammar::Grammar;

pub struct Lexer;

/// `None` if the grammar has no patterns, or faulty ones.
pub fn build(grammar: &Grammar, diagnostics: &mut Diagnostics) -> Option<Lexer> {
    let (_, pattern) = grammar.lexicon.patterns.first()?;
    diagnostics.push(Diagnostic::error("patterns are not supported").at(pattern.regex.span));
    None
}
