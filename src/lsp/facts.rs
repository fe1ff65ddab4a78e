//! What a hover tells of a sound grammar's symbols: types, first sets and shortest sentences.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::{self, TokenSet};
use crate::grammar::Grammar;
use crate::ids::{Id, IdVec, RuleId, SymbolId};

pub struct Facts {
    pub grammar: Grammar,
    pub first_sets: IdVec<SymbolId, TokenSet>,
    /// For each nonterminal, the cost of its cheapest sentence and the rule that starts it.
    cheapest: IdVec<SymbolId, Option<(u64, RuleId)>>,
}

/// Nobody can write `error`, so a sentence has it only if all have.
const ERROR_COST: u64 = 1 << 32;

impl Facts {
    pub fn new(grammar: Grammar) -> Self {
        let first_sets = analysis::first_sets(&grammar, &analysis::nullable(&grammar));
        Self { cheapest: cheapest_rules(&grammar), first_sets, grammar }
    }

    /// The token or useful nonterminal of that name.
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.grammar.symbols().find(|&id| {
            let symbol = self.grammar.symbol(id);
            symbol.name == name || symbol.identifier.as_deref() == Some(name)
        })
    }

    pub fn is_nullable(&self, symbol: SymbolId) -> bool {
        matches!(self.cheapest[symbol], Some((0, _)))
    }

    /// Its tokens, one by one: even the shortest can be longer than memory.
    pub fn shortest_sentence(&self, symbol: SymbolId) -> impl Iterator<Item = SymbolId> {
        let mut pending = vec![symbol];
        std::iter::from_fn(move || {
            loop {
                let next = pending.pop()?;
                match self.cheapest[next] {
                    None => return Some(next),
                    Some((0, _)) => {}
                    Some((_, rule)) => pending.extend(self.grammar.rule(rule).rhs.iter().rev()),
                }
            }
        })
    }
}

/// Knuth's generalisation of Dijkstra's algorithm (1977).
fn cheapest_rules(grammar: &Grammar) -> IdVec<SymbolId, Option<(u64, RuleId)>> {
    let mut cheapest = IdVec::filled(None, grammar.symbol_count());
    let mut waiting: IdVec<SymbolId, Vec<RuleId>> = IdVec::filled(Vec::new(), grammar.symbol_count());
    let (mut costs, mut missing) = (vec![0_u64; grammar.rule_count()], vec![0; grammar.rule_count()]);
    let mut ready = BinaryHeap::new();
    for (id, rule) in grammar.rules() {
        for &symbol in &rule.rhs {
            if grammar.is_token(symbol) {
                costs[id.index()] += if symbol == SymbolId::ERROR { ERROR_COST } else { 1 };
            } else {
                waiting[symbol].push(id);
                missing[id.index()] += 1;
            }
        }
        if missing[id.index()] == 0 {
            ready.push(Reverse((costs[id.index()], id)));
        }
    }
    while let Some(Reverse((cost, id))) = ready.pop() {
        let lhs = grammar.rule(id).lhs;
        cheapest[lhs].get_or_insert((cost, id));
        for user in std::mem::take(&mut waiting[lhs]) {
            costs[user.index()] = costs[user.index()].saturating_add(cost);
            missing[user.index()] -= 1;
            if missing[user.index()] == 0 {
                ready.push(Reverse((costs[user.index()], user)));
            }
        }
    }
    cheapest
}
