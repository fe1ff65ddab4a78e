//! The built-in lexer: the grammar's patterns and literals as one minimal DFA.
//!
//! `rules -> nfa -> alphabet -> dfa -> minimize`. The DFA reads classes of characters, not the
//! bytes of UTF-8, so that `\w` costs one state, not three hundred.

mod action;
mod alphabet;
mod dfa;
mod minimize;
mod nfa;
mod pattern;
mod rules;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod tokenize;

pub use action::{Action, ModeChange};
pub use dfa::{DEAD, Dfa};
pub use rules::Rule;

use crate::diagnostics::{Category, Diagnostic, Diagnostics};
use crate::grammar::Grammar;

const DEFAULT_MAX_STATES: usize = 20_000;

pub struct Lexer {
    /// The names of the modes, from `INITIAL` on.
    pub modes: Vec<String>,
    /// Literals, then patterns: of two matches of one length, the earlier rule's wins.
    pub rules: Vec<Rule>,
    pub dfa: Dfa,
}

/// `None` if the grammar has no patterns, or faulty ones.
pub fn build(grammar: &Grammar, diagnostics: &mut Diagnostics) -> Option<Lexer> {
    if grammar.lexicon.patterns.is_empty() {
        if let Some((mode, _)) = grammar.lexicon.modes.first() {
            let warning = Diagnostic::warning(Category::Other, "a mode has no effect without patterns");
            diagnostics.push(warning.at(mode.span));
        }
        return None;
    }
    let faults = diagnostics.faults();
    let (modes, rules) = rules::gather(grammar, diagnostics);
    if diagnostics.faults() > faults {
        return None;
    }
    let max_states = grammar.settings.max_lexer_states.unwrap_or(DEFAULT_MAX_STATES);
    let (dfa, rivals) = determinize(&rules, modes.len(), max_states)
        .map_err(|TooLarge { rule }| diagnostics.push(too_large(&rules[rule], max_states)))
        .ok()?;
    for (index, rule) in rules.iter().enumerate().filter(|&(index, _)| rivals[index] != Some(index)) {
        diagnostics.push(never_wins(rule, rivals[index].map(|rival| &rules[rival])));
    }
    Some(Lexer { modes, rules, dfa: minimize::minimize(dfa) })
}

fn determinize(
    rules: &[Rule],
    mode_count: usize,
    max_states: usize,
) -> Result<(Dfa, Vec<Option<usize>>), TooLarge> {
    let mut budget = Budget::new(max_states);
    let nfa = nfa::build(rules, &mut budget)?;
    let starts = (0..mode_count).map(|mode| {
        let active = rules.iter().zip(&nfa.entries).filter(|(rule, _)| rule.modes.contains(&mode));
        active.map(|(_, &entry)| entry).collect()
    });
    dfa::build(&nfa, starts, &mut budget)
}

/// The DFA would pass its limit, and `rule` has most to do with it.
struct TooLarge {
    rule: usize,
}

/// Bounds the states, and also the work, which a few huge states could make endless.
struct Budget {
    max_states: usize,
    steps: usize,
}

impl Budget {
    const STEPS_PER_STATE: usize = 1000;

    fn new(max_states: usize) -> Self {
        Self { max_states, steps: max_states.max(DEFAULT_MAX_STATES).saturating_mul(Self::STEPS_PER_STATE) }
    }

    /// Whether that many steps were left.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }
}

fn too_large(rule: &Rule, max_states: usize) -> Diagnostic {
    Diagnostic::error(format!("the lexer is too large for its limit of {max_states} states"))
        .label(rule.span, "this has the largest part in it")
        .help("avoid large counts such as `{500}`, or raise the limit with `%define lex.max-states N`")
}

fn never_wins(rule: &Rule, rival: Option<&Rule>) -> Diagnostic {
    let warning = |why| Diagnostic::warning(Category::Other, format!("`{}` {why}", rule.written));
    match rival {
        Some(rival) => warning("can never win: other tokens take all that it matches")
            .at(rule.span)
            .label(rival.span, "this wins over it")
            .note("the longest match wins, then a literal, then the earlier pattern"),
        None => warning("can never win: it matches nothing").at(rule.span),
    }
}
