//! What every report shows of the symbols.

use crate::grammar::Grammar;
use crate::ids::{IdVec, SymbolId};

/// In order of code, without the invalid token.
pub fn terminals(grammar: &Grammar) -> Vec<SymbolId> {
    let mut tokens: Vec<SymbolId> = grammar.tokens().filter(|&token| token != SymbolId::INVALID).collect();
    tokens.sort_by_key(|&token| grammar.symbol(token).code);
    tokens
}

/// The tokens that stand in no useful rule and lend no rule their precedence, in order of number.
pub fn unused_terminals(grammar: &Grammar) -> Vec<SymbolId> {
    let mut is_used: IdVec<SymbolId, bool> = IdVec::filled(false, grammar.symbol_count());
    for (_, rule) in grammar.rules() {
        rule.rhs.iter().for_each(|&symbol| is_used[symbol] = true);
    }
    for (_, rule) in grammar.rules().chain(grammar.useless_rules()) {
        let lender = rule.precedence_token.filter(|_| rule.has_prec_directive);
        lender.into_iter().for_each(|token| is_used[token] = true);
    }
    grammar.tokens().filter(|&token| !is_used[token] && !token.is_predefined()).collect()
}

pub fn tag(grammar: &Grammar, symbol: SymbolId) -> Option<&str> {
    grammar.symbol(symbol).tag.as_ref().map(|tag| tag.text.as_str())
}
