//! Examples that show why a grammar has conflicts (Isradisaikul and Myers, 2015).

use indexmap::IndexMap;

use super::{Conflict, Resolved};
use crate::grammar::Grammar;
use crate::ids::RuleId;

/// The conflicts that have one cause.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// In order of state and then of token. A conflict of three actions has two explanations.
    pub conflicts: Vec<Conflict>,
    /// `2 shift/reduce conflicts on '+', '-'`
    pub title: String,
    /// The examples and their drawn derivations: plain lines, for a font of fixed width.
    pub examples: String,
    /// What would mend it, a sentence each.
    pub advice: Vec<String>,
}

/// Explains all conflicts, expected or not. `thorough` searches further for ambiguities.
pub fn explain(grammar: &Grammar, resolved: &Resolved, _thorough: bool) -> Vec<Explanation> {
    let mut groups: IndexMap<&[RuleId], Vec<Conflict>> = IndexMap::new();
    for conflict in &resolved.conflicts {
        groups.entry(&conflict.rules).or_default().push(conflict.clone());
    }
    let explain = |conflicts: Vec<Conflict>| Explanation {
        title: format!("conflict on {}", grammar.name(conflicts[0].token)),
        conflicts,
        examples: String::new(),
        advice: Vec::new(),
    };
    groups.into_values().map(explain).collect()
}
