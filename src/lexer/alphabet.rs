//! Sorts all characters into the classes that no pattern tells apart.

use rustc_hash::FxHashMap;

use super::Budget;
use super::nfa::{CharSet, Nfa};

pub struct Alphabet {
    /// The first character of each run, from `'\0'` on, with the class of the run.
    pub runs: Vec<(char, u32)>,
    pub class_count: usize,
}

impl Alphabet {
    /// Numbers the classes in order of their first characters, and joins the runs of one class.
    pub fn new(runs: impl Iterator<Item = (char, u32)>) -> Self {
        let mut numbers = FxHashMap::default();
        let mut renumber = |class| {
            let unused = numbers.len() as u32;
            *numbers.entry(class).or_insert(unused)
        };
        let mut runs: Vec<(char, u32)> = runs.map(|(first, class)| (first, renumber(class))).collect();
        runs.dedup_by_key(|&mut (_, class)| class);
        Self { runs, class_count: numbers.len() }
    }

    fn run_of(&self, c: char) -> usize {
        self.runs.partition_point(|&(first, _)| first <= c) - 1
    }

    pub fn class_of(&self, c: char) -> usize {
        self.runs[self.run_of(c)].1 as usize
    }

    /// The runs that hold the characters from `first` to `last`.
    pub fn runs_between(&self, first: char, last: char) -> &[(char, u32)] {
        &self.runs[self.run_of(first)..=self.run_of(last)]
    }

    fn classes_in(&self, set: &CharSet) -> Vec<u32> {
        let runs = set.iter().flat_map(|&(first, last)| self.runs_between(first, last));
        let mut classes: Vec<u32> = runs.map(|&(_, class)| class).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }
}

/// The alphabet, and the classes that make up each of the automaton's sets.
pub fn build(nfa: &Nfa, budget: &mut Budget) -> Option<(Alphabet, Vec<Vec<u32>>)> {
    let mut firsts = vec!['\0'];
    for &(first, last) in nfa.sets.iter().flatten() {
        firsts.push(first);
        firsts.extend((last..=char::MAX).nth(1));
    }
    firsts.sort_unstable();
    firsts.dedup();

    // Each set splits the classes that it touches.
    let mut classes = vec![0_u32; firsts.len()];
    // For each class, the last set that touched it, and the class of the part in that set.
    let mut splits = vec![(usize::MAX, 0_u32)];
    for (index, set) in nfa.sets.iter().enumerate() {
        for &(first, last) in set {
            let runs = firsts.partition_point(|&c| c < first)..firsts.partition_point(|&c| c <= last);
            budget.spend(4 * runs.len()).then_some(())?;
            for class in &mut classes[runs] {
                if splits[*class as usize].0 != index {
                    splits[*class as usize] = (index, splits.len() as u32);
                    splits.push((usize::MAX, 0));
                }
                *class = splits[*class as usize].1;
            }
        }
    }
    let alphabet = Alphabet::new(firsts.into_iter().zip(classes));
    let members = nfa.sets.iter().map(|set| alphabet.classes_in(set)).collect();
    Some((alphabet, members))
}
