//! Compiled parsers of random conflict-free grammars accept what Earley's recogniser accepts, and
//! stop at the same token.

mod common;

use std::collections::BTreeSet;

use common::Scratch;
use fastrand::Rng;
use rbison::Builder;

const GRAMMARS: usize = 18;
const TOKENS: [char; 3] = ['a', 'b', 'c'];
const NONTERMINALS: [char; 4] = ['S', 'T', 'U', 'V'];
const LONGEST_INPUT: usize = 5;
const SETTINGS: [(&str, &str); 6] = [
    ("lr.type", "lalr"),
    ("parse.tables", "fast"),
    ("parse.tables", "bison"),
    ("lr.type", "ielr"),
    ("lr.type", "canonical-lr"),
    ("parse.lac", "full"),
];

type Rule = (char, Vec<char>);

fn random_rules(random: &mut Rng) -> Vec<Rule> {
    let mut rules = Vec::new();
    for &lhs in &NONTERMINALS {
        for _ in 0..random.usize(1..=3) {
            let length = random.usize(..=3);
            let symbol =
                |_| if random.bool() { TOKENS[random.usize(..3)] } else { NONTERMINALS[random.usize(..4)] };
            rules.push((lhs, (0..length).map(symbol).collect()));
        }
    }
    rules
}

fn grammar_text(rules: &[Rule]) -> String {
    let spell =
        |symbol: &char| if TOKENS.contains(symbol) { format!(" '{symbol}'") } else { format!(" {symbol}") };
    let lines =
        rules.iter().map(|(lhs, rhs)| format!("{lhs}:{};\n", rhs.iter().map(spell).collect::<String>()));
    format!("%expect 0\n%%\n{}", lines.collect::<String>())
}

/// `Err` has the offset of the first token that no sentence has there, or else the input's length.
fn earley(rules: &[Rule], input: &str) -> Result<(), usize> {
    // An item is a rule, the place of its dot, and the offset at which it began.
    type Items = BTreeSet<(usize, usize, usize)>;
    let predict = |symbol, at| {
        (0..rules.len()).filter(move |&rule| rules[rule].0 == symbol).map(move |rule| (rule, 0, at))
    };
    let advance = |items: &Items, symbol| -> Items {
        let waiting = items.iter().filter(|&&(rule, dot, _)| rules[rule].1.get(dot) == Some(&symbol));
        waiting.map(|&(rule, dot, origin)| (rule, dot + 1, origin)).collect()
    };
    let mut sets: Vec<Items> = vec![predict('S', 0).collect()];
    for at in 0..=input.len() {
        let mut size = 0;
        while size < sets[at].len() {
            size = sets[at].len();
            for (rule, dot, origin) in sets[at].clone() {
                let found = match rules[rule].1.get(dot) {
                    Some(&next) => predict(next, at).collect(),
                    None => advance(&sets[origin], rules[rule].0),
                };
                sets[at].extend(found);
            }
        }
        match input[at..].chars().next().map(|token| advance(&sets[at], token)) {
            Some(next) if next.is_empty() => return Err(at),
            next => sets.extend(next),
        }
    }
    let is_whole = |&(rule, dot, origin): &(usize, usize, usize)| {
        rules[rule].0 == 'S' && dot == rules[rule].1.len() && origin == 0
    };
    sets[input.len()].iter().any(is_whole).then_some(()).ok_or(input.len())
}

/// Every sentence and every prefix of one up to a length, and each of those with one more token.
fn verdicts(rules: &[Rule]) -> Vec<(String, Result<(), usize>)> {
    let (mut verdicts, mut inputs) = (Vec::new(), vec![String::new()]);
    while let Some(input) = inputs.pop() {
        let verdict = earley(rules, &input);
        if input.len() < LONGEST_INPUT && verdict.err().is_none_or(|at| at == input.len()) {
            inputs.extend(TOKENS.map(|token| format!("{input}{token}")));
        }
        verdicts.push((input, verdict));
    }
    verdicts
}

const MAIN: &str = r#"
macro_rules! judge {
    ($parser:ident, $inputs:expr) => {
        for input in $inputs {
            let tokens = input.char_indices().map(|(at, c)| ($parser::Token::from_char(c).ok_or(()), at..at + 1));
            let outcome = $parser::parse(tokens);
            println!("{:?}", outcome.value.ok_or_else(|| outcome.errors[0].location.start));
        }
    };
}
"#;

#[test]
fn parsers_agree_with_earley() {
    let (scratch, mut random) = (Scratch::new(), Rng::with_seed(1));
    let (mut modules, mut calls, mut expected) = (String::new(), String::new(), Vec::new());
    for (index, (name, value)) in SETTINGS.iter().cycle().take(GRAMMARS).enumerate() {
        let (grammar, code, verdicts) = loop {
            let rules = random_rules(&mut random);
            let grammar = grammar_text(&rules);
            // Useless rules are warnings too, and with them a prefix might lead to no sentence.
            let builder =
                Builder::new(scratch.write("g.y", &grammar).path("g.y")).warnings("none,error=other");
            let Ok(generated) = builder.define(name, value).generate() else { continue };
            let verdicts = verdicts(&rules);
            if verdicts.iter().filter(|(_, verdict)| verdict.is_ok()).count() >= 4 {
                break (grammar, generated.code, verdicts);
            }
        };
        scratch.write(&format!("g{index}.rs"), code);
        let inputs: Vec<&String> = verdicts.iter().map(|(input, _)| input).collect();
        modules += &format!("mod g{index};\n");
        calls += &format!("judge!(g{index}, {inputs:?});\n");
        let cases = verdicts.iter().map(|(input, verdict)| {
            (format!("{verdict:?}"), format!("{input:?}, {name}={value}\n{grammar}"))
        });
        expected.extend(cases);
    }
    let printed = scratch
        .write("main.rs", format!("{modules}{MAIN}fn main() {{\n{calls}}}"))
        .compile_and_run("main.rs");
    assert_eq!(printed.lines().count(), expected.len());
    for (line, (verdict, case)) in printed.lines().zip(&expected) {
        assert_eq!(line, verdict, "{case}");
    }
}
