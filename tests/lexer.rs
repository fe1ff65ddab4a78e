//! Compiles and runs generated lexers.
#![cfg(feature = "cli")]

mod common;

use std::fmt::Write;

use common::{Scratch, run, stderr, succeed};
use fastrand::Rng;
use regex::Regex;

#[test]
fn the_manuals_examples_print_what_it_says() {
    let manual = include_str!("../docs/lexer.md").replace("\r\n", "\n");
    let blocks =
        |kind| manual.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(kind));
    let examples: Vec<(&str, &str)> = blocks("yacc\n").zip(blocks("text\n")).collect();
    assert_eq!(examples.len(), 2);
    examples.into_iter().for_each(|(grammar, printed)| assert_eq!(run(grammar), printed));
}

fn random_pattern(random: &mut Rng, depth: usize) -> String {
    const ATOMS: [&str; 12] = ["a", "b", "'", "ab", "é", "😀", ".", "[ab]", "[^a]", "[b-é]", r"\s", r"\w"];
    let inner = |random: &mut Rng| random_pattern(random, depth - 1);
    match if depth == 0 { 0 } else { random.usize(..6) } {
        0 => ATOMS[random.usize(..ATOMS.len())].to_owned(),
        1 | 2 => inner(random) + &inner(random),
        3 => format!("({}|{})", inner(random), inner(random)),
        _ => format!("({}){}", inner(random), ["*", "+", "?", "{2,}"][random.usize(..4)]),
    }
}

/// Tries every end, from the last, with every pattern, from the first.
fn reference_tokens(whole_matchers: &[Regex], text: &str) -> String {
    let (mut tokens, mut at) = (String::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let mut ends = (at + 1..=text.len()).rev().filter(|&end| text.is_char_boundary(end));
        let found = ends.find_map(|end| {
            let rule = whole_matchers.iter().position(|regex| regex.is_match(&text[at..end]))?;
            Some((format!("Ok(T{rule})"), end))
        });
        let (token, end) = found.unwrap_or(("Err(Invalid)".to_owned(), at + first.len_utf8()));
        write!(tokens, "({token}, {at}..{end})").unwrap();
        at = end;
    }
    tokens
}

#[test]
fn agrees_with_the_regex_crate() {
    const CHARS: [char; 10] = ['a', 'a', 'a', 'b', 'b', '\'', 'é', '😀', ' ', '\n'];
    let asked = std::env::var("RBISON_FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok());
    let (scratch, random) = (Scratch::new(), &mut Rng::with_seed(1));
    let (mut modules, mut calls, mut cases) = (String::new(), String::new(), Vec::new());
    // A round is a whole generated file here, which costs as much as a thousand elsewhere.
    for index in 0..(asked.unwrap_or(0_usize) / 1000).clamp(12, 200) {
        let (mut grammar, mut matchers) = (String::from("%define api.token.derive {Debug}\n"), Vec::new());
        while matchers.len() < 3 {
            let pattern = random_pattern(random, 3);
            let matcher = Regex::new(&format!("^({pattern})$")).unwrap();
            if !matcher.is_match("") {
                writeln!(grammar, "%token T{} /{pattern}/", matchers.len()).unwrap();
                matchers.push(matcher);
            }
        }
        scratch.generate(&format!("{grammar}%%\ns: T0;"), &["-o", &format!("lexer{index}.rs")]);
        // Every other text is ASCII, which the tables seldom get to see.
        let text = |number| {
            let chars =
                (0..random.usize(..60)).map(|_| CHARS[random.usize(..CHARS.len())]).collect::<String>();
            chars.chars().filter(|c| c.is_ascii() || number % 2 == 0).collect()
        };
        let texts: Vec<String> = (0..12).map(text).collect();
        writeln!(modules, "mod lexer{index};").unwrap();
        writeln!(calls, "for text in {texts:?} {{ show(lexer{index}::lex(text)); }}").unwrap();
        cases.extend(
            texts.iter().map(|text| (format!("{grammar}{text:?}"), reference_tokens(&matchers, text))),
        );
    }
    let show = r#"fn show(all: impl Iterator<Item: std::fmt::Debug>) { all.for_each(|one| print!("{one:?}")); println!(); }"#;
    let printed = scratch
        .write("main.rs", format!("{modules}{show}fn main() {{ {calls} }}"))
        .compile_and_run("main.rs");
    assert_eq!(printed.lines().count(), cases.len());
    printed.lines().zip(cases).for_each(|(actual, (case, expected))| assert_eq!(actual, expected, "{case}"));
}

#[test]
fn types_imply_values_and_columns_count_characters() {
    let grammar = r#"
        %define api.generics {'src}
        %define api.value.type {f64}
        %define api.token.derive {Debug}
        %define lex.case-insensitive
        %token REAL /[0-9]\.[0-9]/ <u8> BYTE /[0-9]+/ <bool> TRUE "true" <char> SIGN /[+-]/
        %token <String> OWNED /o+/ <std::borrow::Cow<'src, str>> COW /c+/ <Box<str>> BOXED /b+/
        %token <usize> PLACE /@/ { $$ = @$.start; }
        %skip / /
        %%
        s: "let";
        %%
        fn main() {
            for (token, _) in lex("\u{feff}@ 1.5 255 256 true LeT - oo cc bb") { print!("{token:?} "); }
            let text = "\u{feff}aé\r\n\tz";
            print!("{:?}", [0, 3, 5, 6, 8, 9, 99].map(|offset| line_column(text, offset)));
        }"#;
    let expected = "Ok(PLACE(3)) Ok(REAL(1.5)) Ok(BYTE(255)) Err(User(ParseIntError { kind: PosOverflow })) \
        Ok(TRUE(true)) Ok(Let(0.0)) Ok(SIGN('-')) Ok(OWNED(\"oo\")) Ok(COW(\"cc\")) Ok(BOXED(\"bb\")) \
        [(1, 1), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)]";
    assert_eq!(run(grammar), expected);
}

#[test]
fn actions_see_parameters_and_modes() {
    let grammar = r#"
        %define api.generics {'src, T: Default}
        %param {names: &mut Vec<&'src str>}
        %lex-param {lines: usize}
        %s LOUD
        %token <(usize, T)> NAME /[a-z]+/ {
            names.push(yytext);
            if yytext == "loud" { BEGIN(LOUD) }
            (*lines, T::default())
        }
        %token BANG <LOUD>/!/ { BEGIN(INITIAL); }
        %skip /\n/ { *lines += 1; }
        %%
        s: %empty | s NAME { print!("{} {:?}; ", $2.0, names.last()); } | s BANG;
        %%
        fn main() {
            let outcome = parse::<u8>(lex("a\nloud\n\nb!!"), &mut Vec::new(), 1);
            print!("{:?}", outcome.errors[0].location);
        }"#;
    assert_eq!(run(grammar), r#"1 Some("a"); 2 Some("loud"); 4 Some("b"); 10..11"#);
}

#[test]
fn the_users_names_and_private_types_break_nothing() {
    let grammar = r#"
        %define api.prefix {My}
        %define api.token.type {Word}
        %define api.location.type {Start}
        %define api.error.type {&'static str}
        %code {
            #[allow(dead_code)] mod hiding {
                pub struct Nothing;
                pub enum Variants { Some, None, Ok, Err }
            }
            #[allow(unused_imports)]
            use hiding::{Nothing as Option, Nothing as Result, Nothing as Vec, Nothing as Range, Nothing as Iterator,
                Nothing as Cursor, Nothing as From, Nothing as Default, Variants::{Some, None, Ok, Err}};
            enum Word { NUM(u8) }
            #[derive(Clone, Debug)] struct Start(usize);
            impl core::convert::From<core::ops::Range<usize>> for Start {
                fn from(range: core::ops::Range<usize>) -> Self { Self(range.start) }
            }
            impl yy::Location for Start {
                fn initial() -> Self { Self(0) }
                fn after(&self) -> Self { self.clone() }
                fn through(&self, _: &Self) -> Self { self.clone() }
            }
            fn words(text: &str) -> MyScanner<'_> { yy::lex(text) }
        }
        %token <u8> NUM /[0-9]+/ { yytext.parse().map_err(|_| "too large")? }
        %skip / /
        %%
        s: NUM { print!("{} at {}, ", $1, @1.0); } | s NUM;
        %%
        fn main() { print!("{}", parse(words("  7 700")).errors[0]); }"#;
    assert_eq!(run(grammar), "7 at 2, too large");
}

/// Without the memory of failed scans, this would take 10^11 steps.
#[test]
fn many_keywords_and_hostile_texts_run_from_the_tables() {
    let keywords: String = (0..300).map(|number| format!(" K{number} \"k{number}x\"")).collect();
    let grammar = format!(
        r#"%define api.token.derive {{Debug}}
        %token A /a/ B /(aa)*b/ NAME /k\w*/ {keywords}
        %skip / /
        %%
        s: A;
        %%
        fn main() {{
            lex("k299x k299 k2xé k7x").for_each(|(token, _)| print!("{{:?}} ", token.unwrap()));
            print!("{{}} {{}}", lex(&"a".repeat(500_000)).count(), lex(&("a".repeat(999) + "b")).count());
        }}"#
    );
    assert_eq!(run(&grammar), "K299 NAME NAME K7 500000 2");
}

#[test]
fn works_without_std_and_points_rustc_at_the_grammar() {
    let scratch = Scratch::new();
    let grammar = "%x A\n%token <u8> N /[0-9]/ {\n yy_push_state(A);\n yy_pop_state();\n 1\n}\n%%\ns: N {};";
    let compile = |grammar: &str| {
        scratch.generate(grammar, &[]).write("lib.rs", "#![no_std] pub mod test;");
        scratch.rustc(&["--edition=2021", "-Dwarnings", "--crate-type=lib", "--emit=metadata", "lib.rs"])
    };
    succeed(compile(grammar));
    succeed(compile("%skip /a/\n%%\ns: %empty;"));
    assert!(stderr(&compile(&grammar.replace(" 1\n", " missing\n"))).contains("missing // test.y:5"));
}
