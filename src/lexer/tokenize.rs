//! Runs the DFA on a text, as the generated lexer does, with nothing compiled.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{DEAD, Lexer, ModeChange};
use crate::ids::SymbolId;
use crate::source::BYTE_ORDER_MARK;

/// The distance between the offsets at which a scan looks whether an earlier one came this way.
const CHECKPOINT: usize = 32;

impl Lexer {
    /// The tokens of `text`, without the end of input. A stray character is `SymbolId::INVALID`,
    /// and so is the rest of a text that ends in a pushed mode. Actions do not run, but their
    /// changes of mode are followed, except those in an inner block.
    pub fn tokenize(&self, text: &str) -> Vec<(SymbolId, Range<usize>)> {
        let mut at = text.len() - text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).len();
        let (mut mode, mut stack) = (0, Vec::new());
        let (mut tokens, mut visited) = (Vec::new(), FxHashSet::default());
        while let Some(first) = text[at..].chars().next() {
            let start = at;
            let Some((rule, end)) = self.longest_match(text, start, mode, &mut visited) else {
                at += first.len_utf8();
                tokens.push((SymbolId::INVALID, start..at));
                continue;
            };
            at = end;
            let rule = &self.rules[rule];
            tokens.extend(rule.token.map(|token| (token, start..end)));
            for call in rule.action.iter().flat_map(|action| &action.calls) {
                match call.change {
                    _ if call.is_conditional => {}
                    ModeChange::Begin(next) => mode = next,
                    ModeChange::Push(next) => stack.push((std::mem::replace(&mut mode, next), start)),
                    ModeChange::Pop => mode = stack.pop().map_or(0, |(outer, _)| outer),
                }
            }
        }
        tokens.extend(stack.last().map(|&(_, opening)| (SymbolId::INVALID, opening..at)));
        tokens
    }

    /// A scan that comes where an earlier one was, in the same state, can stop: had that one found
    /// a match further on, this one would not have begun. That keeps the time linear (Reps, 1998).
    fn longest_match(
        &self,
        text: &str,
        start: usize,
        mode: usize,
        visited: &mut FxHashSet<(usize, u32)>,
    ) -> Option<(usize, usize)> {
        let (mut state, mut at, mut found) = (self.dfa.starts[mode], start, None);
        for c in text[start..].chars() {
            state = self.dfa.next(state, c);
            at += c.len_utf8();
            match self.dfa.accepts[state as usize] {
                Some(rule) => found = Some((rule, at)),
                None if state == DEAD => break,
                None if at % CHECKPOINT < c.len_utf8() && !visited.insert((at, state)) => break,
                None => {}
            }
        }
        found
    }
}
