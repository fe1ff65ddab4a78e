//! Matches a generated line with the user's code, in which `$1` and its kin have been replaced.

use std::ops::Range;

/// A word or a sign.
#[derive(Clone)]
pub struct Atom<'a> {
    pub text: &'a str,
    /// In its file.
    pub start: usize,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Copied,
    /// It became one or more atoms.
    Replaced,
}

impl Atom<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `text` starts at `offset` in its file.
pub fn atoms(text: &str, offset: usize) -> impl Iterator<Item = Atom<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let word = rest.find(|c| !is_word_part(c)).unwrap_or(rest.len());
        let start = offset + text.len() - rest.len();
        let (text, later) = rest.split_at(word.max(rest.chars().next()?.len_utf8()));
        rest = later;
        Some(Atom { text, start, role: Role::Copied })
    })
}

pub struct Alignment {
    pub cost: u32,
    /// For each generated atom, the index of the written one that it comes from.
    pub origins: Vec<Option<usize>>,
}

/// The table has a cell for each pair of atoms.
const MOST_CELLS: usize = 1 << 24;
const IMPOSSIBLE: u32 = u32::MAX / 2;
/// A generated atom before or after the user's code.
const STRAY: u32 = 3;
/// A replacement's atom after its first.
const ABSORBED: u32 = 1;

/// The cheapest way to find all of `written` in `generated`, if there is one.
pub fn align(written: &[Atom], generated: &[Atom]) -> Option<Alignment> {
    let width = generated.len() + 1;
    if (written.len() + 1) * width > MOST_CELLS {
        return None;
    }
    // The steps that end with `i` written and `j` generated atoms used: where each comes from, and its cost.
    let steps = |i: usize, j: usize| {
        let last = i.checked_sub(1).map(|index| &written[index]);
        let is_replaced = last.is_some_and(|atom| atom.role == Role::Replaced);
        let paired = last.zip(j.checked_sub(1)).and_then(|(atom, j)| pairing_cost(atom, &generated[j]));
        [
            paired.map(|cost| (i - 1, j - 1, cost)),
            (j > 0 && is_replaced).then(|| (i, j - 1, ABSORBED)),
            (j > 0 && (i == 0 || i == written.len())).then(|| (i, j - 1, STRAY)),
        ]
    };
    let mut costs = vec![0; (written.len() + 1) * width];
    for cell in 1..costs.len() {
        let totals = steps(cell / width, cell % width).into_iter().flatten();
        costs[cell] = totals.map(|(i, j, cost)| costs[i * width + j] + cost).fold(IMPOSSIBLE, u32::min);
    }
    let cost = costs.last().copied().filter(|&cost| cost < IMPOSSIBLE)?;

    let mut origins = vec![None; generated.len()];
    let (mut i, mut j) = (written.len(), generated.len());
    while i > 0 {
        let is_taken =
            |&(from_i, from_j, cost): &_| costs[from_i * width + from_j] + cost == costs[i * width + j];
        let (from_i, from_j, cost): (usize, usize, u32) = steps(i, j).into_iter().flatten().find(is_taken)?;
        if from_i < i || cost == ABSORBED {
            origins[from_j] = Some(i - 1);
        }
        (i, j) = (from_i, from_j);
    }
    Some(Alignment { cost, origins })
}

fn pairing_cost(written: &Atom, generated: &Atom) -> Option<u32> {
    let number = |atom: &Atom<'_>| atom.text.trim_start_matches(|c: char| !c.is_ascii_digit()).to_owned();
    match written.role {
        // `yy2` is more likely `$2` than `$1`.
        Role::Replaced => Some(u32::from(number(written) != number(generated))),
        Role::Copied => (written.text == generated.text).then_some(0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What each generated atom comes from. The written atoms are given with blanks between them.
    fn origins(written: &str, generated: &str) -> Option<String> {
        let role = |text: &str| if text.starts_with(['$', '@']) { Role::Replaced } else { Role::Copied };
        let written: Vec<_> =
            written.split(' ').map(|text| Atom { text, start: 0, role: role(text) }).collect();
        let alignment = align(&written, &atoms(generated, 0).collect::<Vec<_>>())?;
        let texts = alignment.origins.iter().map(|origin| origin.map_or("_", |index| written[index].text));
        Some(texts.collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_replacement_takes_its_own_brackets() {
        let found = origins("f ( @1 , $2 )", "let x = f(yy.clone(), yy2);");
        assert_eq!(found.unwrap(), "_ _ _ f ( @1 @1 @1 @1 @1 , $2 ) _");
    }

    #[test]
    fn other_code_does_not_match() {
        assert_eq!(origins("f ( $1 )", "g(yy1)"), None);
    }
}
