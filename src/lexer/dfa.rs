//! The deterministic automaton, and the subset construction that makes it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::alphabet::{self, Alphabet};
use super::nfa::{Nfa, Node};
use super::{Budget, TooLarge};

/// The state from which no rule can match.
pub const DEAD: u32 = 0;

pub struct Dfa {
    pub alphabet: Alphabet,
    /// A row for each state, with a column for each class.
    pub transitions: Vec<u32>,
    /// For each state, the rule that wins if the match ends there.
    pub accepts: Vec<Option<usize>>,
    /// For each mode.
    pub starts: Vec<u32>,
}

impl Dfa {
    pub fn row(&self, state: u32) -> &[u32] {
        let width = self.alphabet.class_count;
        &self.transitions[state as usize * width..][..width]
    }

    pub fn next(&self, state: u32, c: char) -> u32 {
        self.row(state)[self.alphabet.class_of(c)]
    }
}

/// Also gives, for each rule, itself if it wins anywhere, or else a rule that wins over it.
pub fn build(
    nfa: &Nfa,
    starts: impl Iterator<Item = Vec<u32>>,
    budget: &mut Budget,
) -> Result<(Dfa, Vec<Option<usize>>), TooLarge> {
    let (alphabet, members) =
        alphabet::build(nfa, budget).ok_or_else(|| nfa.too_large(0..nfa.nodes.len()))?;
    let visits = vec![0; nfa.nodes.len()];
    let mut subsets = Subsets { nfa, known: IndexSet::default(), visits, round: 0, budget };
    subsets.known.insert(Vec::new());
    let starts = starts.map(|entries| subsets.state_of(&entries)).collect::<Result<_, _>>()?;

    let (mut transitions, mut accepts) = (Vec::new(), Vec::new());
    let mut rivals = vec![None; nfa.entries.len()];
    let mut targets = vec![Vec::new(); alphabet.class_count];
    while let Some(subset) = subsets.known.get_index(accepts.len()) {
        // Nodes are in the order of their rules, so the first to accept wins.
        let mut winner = None;
        for &node in subset {
            match nfa.nodes[node as usize] {
                Node::Step { set, next } => {
                    if !subsets.budget.spend(members[set].len()) {
                        return Err(subsets.too_large());
                    }
                    members[set].iter().for_each(|&class| targets[class as usize].push(next));
                }
                Node::Accept { rule } if rivals[rule] != Some(rule) || winner.is_none() => {
                    rivals[rule] = Some(*winner.get_or_insert(rule));
                }
                _ => {}
            }
        }
        accepts.push(winner);
        subsets.budget.spend(2 * targets.len());
        let mut state = DEAD;
        for class in 0..targets.len() {
            // Neighbours often agree, as the letters do in the middle of a name.
            if class == 0 || targets[class] != targets[class - 1] {
                state = subsets.state_of(&targets[class])?;
            }
            transitions.push(state);
        }
        targets.iter_mut().for_each(Vec::clear);
    }
    Ok((Dfa { alphabet, transitions, accepts, starts }, rivals))
}

struct Subsets<'a> {
    nfa: &'a Nfa,
    /// The sorted nodes of each state, without forks.
    known: IndexSet<Vec<u32>, FxBuildHasher>,
    /// The last round in which each node was reached.
    visits: Vec<usize>,
    round: usize,
    budget: &'a mut Budget,
}

impl Subsets<'_> {
    fn state_of(&mut self, nodes: &[u32]) -> Result<u32, TooLarge> {
        if nodes.is_empty() {
            return Ok(DEAD);
        }
        self.round += 1;
        let (mut pending, mut subset, mut steps) = (nodes.to_vec(), Vec::new(), 0);
        while let Some(node) = pending.pop() {
            steps += 2;
            if std::mem::replace(&mut self.visits[node as usize], self.round) != self.round {
                match &self.nfa.nodes[node as usize] {
                    Node::Fork(branches) => pending.extend_from_slice(branches),
                    _ => subset.push(node),
                }
            }
        }
        subset.sort_unstable();
        let state = self.known.insert_full(subset).0;
        match state <= self.budget.max_states && self.budget.spend(steps) {
            true => Ok(state as u32),
            false => Err(self.too_large()),
        }
    }

    /// The newest states show which rule is growing.
    fn too_large(&self) -> TooLarge {
        self.nfa.too_large(self.known.iter().rev().take(64).flatten().map(|&node| node as usize))
    }
}
