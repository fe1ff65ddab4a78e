//! Checks that contenders agree on some inputs, and times them in turns.

use std::ffi::CString;
use std::fmt;
use std::hint::black_box;

use crate::bison::cpu_seconds;
use crate::digest::{Digest, Tree};

const ROUNDS: usize = 30;

/// One text, in the form that each language wants.
pub struct Input {
    pub text: String,
    pub c_text: CString,
}

pub struct Contender {
    pub name: &'static str,
    /// Reads all inputs, and adds the results to the digest if there is one. False if one is rejected.
    pub run: fn(&[Input], Option<&mut Digest>) -> bool,
}

/// Each tree is built and freed whether or not it is looked at.
pub fn parse_all<'a, T: Tree>(
    inputs: &'a [Input],
    mut digest: Option<&mut Digest>,
    mut parse: impl FnMut(&'a Input) -> Option<T>,
) -> bool {
    inputs.iter().all(|input| {
        let Some(tree) = black_box(parse(input)) else { return false };
        if let Some(digest) = &mut digest {
            tree.add_to(digest);
        }
        true
    })
}

/// The first contender is the one that the others are measured against.
pub struct Race {
    title: &'static str,
    inputs: Vec<Input>,
    contenders: Vec<Contender>,
}

pub struct Standings {
    pub title: &'static str,
    /// Each contender's name and megabytes a second.
    pub speeds: Vec<(&'static str, f64)>,
}

impl Race {
    pub fn new(title: &'static str, texts: Vec<String>, contenders: Vec<Contender>) -> Self {
        let input = |text: String| Input { c_text: CString::new(&*text).expect("no input has a NUL"), text };
        Self { title, inputs: texts.into_iter().map(input).collect(), contenders }
    }

    pub fn check(&self) -> Result<(), String> {
        let mut expected = None;
        for Contender { name, run } in &self.contenders {
            let mut digest = Digest::default();
            if !run(&self.inputs, Some(&mut digest)) {
                return Err(format!("{}: {name} rejects an input", self.title));
            }
            if *expected.get_or_insert(digest.value()) != digest.value() {
                return Err(format!("{}: {name} disagrees with {}", self.title, self.contenders[0].name));
            }
        }
        Ok(())
    }

    /// Taking turns spreads a busy moment over all contenders, and the best round leaves it out.
    pub fn run(&self) -> Standings {
        let megabytes = self.inputs.iter().map(|input| input.text.len()).sum::<usize>() as f64 / 1e6;
        let mut speeds: Vec<_> = self.contenders.iter().map(|contender| (contender.name, 0.0_f64)).collect();
        for _ in 0..ROUNDS {
            for (contender, (_, best)) in self.contenders.iter().zip(&mut speeds) {
                let start = cpu_seconds();
                assert!((contender.run)(black_box(&self.inputs), None));
                *best = best.max(megabytes / (cpu_seconds() - start));
            }
        }
        Standings { title: self.title, speeds }
    }
}

impl Standings {
    /// Each contender's speed as a multiple of the first's.
    pub fn ratios(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.speeds.iter().map(|&(name, speed)| (name, speed / self.speeds[0].1))
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "| {:34} |   MB/s | Ratio |\n|{:-<36}|-------:|------:|", self.title, "")?;
        for ((name, speed), (_, ratio)) in self.speeds.iter().zip(self.ratios()) {
            writeln!(out, "| {name:34} | {speed:6.0} | {ratio:5.2} |")?;
        }
        Ok(())
    }
}
