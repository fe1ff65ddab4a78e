//! No mutated or truncated grammar makes any phase panic, nor the rendering of its diagnostics.
//! `RBISON_FUZZ_ROUNDS` raises the number of rounds.

mod common;

use std::panic::catch_unwind;

use common::{Scratch, stderr};
use fastrand::Rng;
use rbison::{Builder, Severity};

const GRAMMARS: [&str; 11] = [
    include_str!("../grammars/tiny.y"),
    include_str!("../grammars/calc.y"),
    include_str!("../grammars/json-logos.y"),
    include_str!("parsers/below.y"),
    include_str!("parsers/control.y"),
    include_str!("parsers/destructors.y"),
    include_str!("parsers/generics.y"),
    "%token END 0 <u8> N 300 _(\"né\") %left '+' %start s t %% s[r]: s '+' <u8>{ 1 }[m] t { f($m, @r) } | ; t: N;",
    "%token N /[0-9]+/ %skip / +/ %rule pair(X): X X; %% s: pair(N)* ('a' | \"bc\")? ;",
    "%token <u8> N %rule %inline <u8> i(X): %empty { f(@$)? } | X[x] '-' { $x } ; %% s: 'a'? i(i(N)) i(N) { g(@2, $3) } ;",
    "%x M %token A /a/ { yy_push_state(M) } B <M>/[^a]+/i { BEGIN(INITIAL) } %% s: A B | s error ;",
];

const FRAGMENTS: &str = "%% %{ %} { } ( ) [ ] < > ' \" /* */ // / \\ : ; | = , ? * + $ $$ $1 $0 $-1 $<u8> $[ @ @$ @9
    $99999999999 0 256 2147483647 é 名 \u{feff} \u{301} \u{2028} \0 r#\" 'a' \"a\" <*> <> <u8> [x] {} error YYEOF YYUNDEF s
    %empty %prec %token %nterm %type %left %nonassoc %start %expect %union %code %destructor %printer %param %locations
    %rule %inline %skip %x %as %dprec %merge %?{ %define %initial-action YYACCEPT YYBACKUP( yyerror( macro_rules!";

const SETTINGS: [(&str, &str); 8] = [
    ("lr.type", "lalr"),
    ("lr.type", "ielr"),
    ("lr.type", "canonical-lr"),
    ("parse.lac", "full"),
    ("parse.trace", "true"),
    ("api.push-pull", "both"),
    ("api.tree", "true"),
    ("api.value.type", "u8"),
];

fn rounds() -> u64 {
    std::env::var("RBISON_FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap())
}

fn mutant(random: &mut Rng) -> String {
    let fragments: Vec<&str> = FRAGMENTS.split_ascii_whitespace().chain(["\n", "\r\n", "\r", "\t"]).collect();
    let grammar = GRAMMARS[random.usize(..GRAMMARS.len())];
    // Whole words move most often: more of those mutants reach the later phases.
    let mut pieces: Vec<&str> = match random.u8(..3) {
        0 => grammar.split_inclusive(|_| true).collect(),
        _ => grammar.split_inclusive([' ', '\n']).collect(),
    };
    for _ in 0..random.usize(1..=3) {
        let (at, other) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
        match random.u8(..8) {
            0 => pieces.truncate(at + 1),
            1 => pieces[at] = "",
            2 => pieces.swap(at, other),
            3 => pieces.insert(at, pieces[other]),
            4 => pieces[at] = fragments[random.usize(..fragments.len())],
            _ => drop(pieces.splice(at..at, [fragments[random.usize(..fragments.len())], " "])),
        }
    }
    pieces.concat()
}

#[test]
fn a_mutant_gives_a_parser_or_an_error() {
    let (scratch, mut parsers) = (Scratch::new(), 0);
    for seed in 0..rounds() {
        let mut random = Rng::with_seed(seed);
        let (grammar, (name, value)) = (mutant(&mut random), SETTINGS[random.usize(..SETTINGS.len())]);
        let builder = Builder::new(scratch.write("g.y", &grammar).path("g.y"));
        let builder = builder.force_define(name, value).warnings("all,yacc,dangling-alias");
        match catch_unwind(|| builder.generate()) {
            Ok(Ok(_)) => parsers += 1,
            Ok(Err(error)) => {
                assert!(error.diagnostics().iter().any(|one| one.severity() == Severity::Error))
            }
            Err(_) => panic!("seed {seed}, with {name}={value}:\n{grammar}"),
        }
    }
    assert!(parsers > rounds() / 10, "only {parsers} mutants reached the code generator");
}

#[test]
fn a_mutant_read_as_c_exits_with_0_or_1() {
    let scratch = Scratch::new();
    for seed in 0..rounds() / 6 {
        let grammar = mutant(&mut Rng::with_seed(!seed));
        let output =
            scratch.write("g.y", &grammar).rbison(&["-Lc", "--check", "-v", "--error-format=json", "g.y"]);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{grammar}\n{}", stderr(&output));
    }
}
