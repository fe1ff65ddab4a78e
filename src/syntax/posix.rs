//! `-Wyacc`: what a file uses that POSIX Yacc lacks.

use super::directives;
use super::scanner::{Token, TokenKind};
use crate::diagnostics::{Category, Diagnostic, Diagnostics};
use crate::source::Source;

/// POSIX's own directives, then those that Bison lets pass.
const UNREMARKED: [&str; 13] = [
    "%left",
    "%nonassoc",
    "%prec",
    "%right",
    "%start",
    "%token",
    "%type",
    "%union",
    "%debug",
    "%lex-param",
    "%locations",
    "%param",
    "%parse-param",
];

pub fn check(source: &Source, tokens: &[Token], diagnostics: &mut Diagnostics) {
    if !diagnostics.wants(Category::Yacc) {
        return;
    }
    for pair in tokens.windows(2) {
        let (token, text) = (&pair[0], source.slice(pair[0].span));
        let lacking = match (&token.kind, &pair[1].kind) {
            (TokenKind::Directive, _) => match directives::canonical(text) {
                Some(directive) if !UNREMARKED.contains(&directive) => format!("`{directive}`"),
                _ => continue,
            },
            (TokenKind::Text(_) | TokenKind::Translatable(..), _) => "strings".to_owned(),
            (TokenKind::Integer(_), _) if text.contains(['x', 'X']) => "hexadecimal numbers".to_owned(),
            (TokenKind::Tag, TokenKind::Code(_)) => "typed mid-rule actions".to_owned(),
            (TokenKind::Pattern, _) => "patterns".to_owned(),
            (TokenKind::Sign('(' | '?' | '*' | '+'), _) => "groups, repetition or templates".to_owned(),
            _ => continue,
        };
        diagnostics
            .push(Diagnostic::warning(Category::Yacc, format!("POSIX Yacc has no {lacking}")).at(token.span));
    }
}
