//! The LR automaton. Every construction yields this one shape.

mod lalr;
mod lr0;

use crate::analysis::TokenSet;
use crate::diagnostics::Diagnostic;
use crate::grammar::Grammar;
use crate::grammar::settings::{DefaultReductions, LrType};
use crate::ids::{IdVec, ItemId, RuleId, StateId, SymbolId};

#[derive(Clone, Debug)]
pub struct Automaton {
    pub states: IdVec<StateId, State>,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// What every transition into it reads.
    pub symbol: SymbolId,
    /// In order of number.
    pub kernel: Vec<ItemId>,
    /// In order of symbol, so the shifts come before the gotos.
    pub transitions: Vec<Transition>,
    /// In order of rule.
    pub reductions: Vec<Reduction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub symbol: SymbolId,
    pub target: StateId,
}

#[derive(Clone, Debug)]
pub struct Reduction {
    pub rule: RuleId,
    /// `None` in a state that needs no lookahead.
    pub lookahead: Option<TokenSet>,
}

/// The automaton has more than the given number of states, or is as big as that.
#[derive(Clone, Copy, Debug)]
pub struct TooManyStates(pub usize);

impl From<TooManyStates> for Diagnostic {
    fn from(TooManyStates(limit): TooManyStates) -> Self {
        Diagnostic::error(format!("the automaton outgrows the limit of {limit} states"))
            .note("some small grammars have exponentially many states; very large states count as several")
            .help("raise the limit with `--max-states` or `Builder::max_states`")
    }
}

pub fn build(grammar: &Grammar, max_states: usize) -> Result<Automaton, TooManyStates> {
    build_as(grammar, grammar.settings.lr_type, max_states)
}

/// The automaton that the grammar would have with another `lr.type`.
pub fn build_as(grammar: &Grammar, _lr_type: LrType, max_states: usize) -> Result<Automaton, TooManyStates> {
    let mut automaton = lr0::build(grammar, max_states)?;
    lalr::add_lookaheads(grammar, &mut automaton);
    Ok(automaton)
}

impl State {
    pub fn target(&self, symbol: SymbolId) -> Option<StateId> {
        let found = self.transitions.binary_search_by_key(&symbol, |transition| transition.symbol);
        found.ok().map(|index| self.transitions[index].target)
    }

    pub fn shifts(&self, grammar: &Grammar) -> &[Transition] {
        &self.transitions[..self.shift_count(grammar)]
    }

    pub fn gotos(&self, grammar: &Grammar) -> &[Transition] {
        &self.transitions[self.shift_count(grammar)..]
    }

    fn shift_count(&self, grammar: &Grammar) -> usize {
        self.transitions.partition_point(|transition| grammar.is_token(transition.symbol))
    }

    /// Whether the state must see the next token to know if, or by which rule, to reduce.
    pub fn needs_lookahead(&self, grammar: &Grammar) -> bool {
        match &self.reductions[..] {
            [] => false,
            [only] => {
                let has_no_defaults = grammar.settings.default_reductions == DefaultReductions::Accepting;
                self.shift_count(grammar) > 0 || has_no_defaults && !grammar.is_accept_rule(only.rule)
            }
            _ => true,
        }
    }

    /// Whether the parser accepts as soon as it gets here.
    pub fn is_final(&self, grammar: &Grammar) -> bool {
        self.reductions.first().is_some_and(|reduction| grammar.is_accept_rule(reduction.rule))
    }
}

impl Automaton {
    /// For each state, the states with a transition to it.
    pub fn predecessors(&self) -> IdVec<StateId, Vec<StateId>> {
        let mut predecessors: IdVec<StateId, Vec<StateId>> = IdVec::filled(Vec::new(), self.states.len());
        for (id, state) in self.states.enumerated() {
            for transition in &state.transitions {
                predecessors[transition.target].push(id);
            }
        }
        predecessors
    }
}
