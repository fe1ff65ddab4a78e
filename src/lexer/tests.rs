//! The DFA against the `regex` crate, and the reader of patterns against damaged ones.

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;
use regex::Regex;

use super::{Dfa, Lexer};
use crate::diagnostics::Diagnostics;
use crate::grammar::Grammar;
use crate::options::Options;
use crate::source::Source;
use crate::{pipeline, syntax};

fn rounds(usual: u64) -> u64 {
    let asked = std::env::var("RBISON_FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok());
    usual.max(asked.unwrap_or(0))
}

/// The lexer, if there is one, and the messages.
fn try_build(text: &str) -> (Option<(Grammar, Lexer)>, Vec<String>) {
    let (source, options) = (Source::new("test.y", text), Options::default());
    let mut diagnostics = Diagnostics::default();
    let file = syntax::read(&source, options.language, &mut diagnostics);
    let built = pipeline::check(file, &options, &mut diagnostics)
        .and_then(|grammar| super::build(&grammar, &mut diagnostics).map(|lexer| (grammar, lexer)));
    let messages = diagnostics.into_sorted().into_iter().map(|diagnostic| {
        format!("{} @ {}", diagnostic.message, diagnostic.span().map_or("", |span| source.slice(span)))
    });
    (built, messages.collect())
}

fn with_rule(declarations: &str) -> String {
    format!("{declarations}\n%%\ns: %empty;")
}

fn build(declarations: &str) -> (Grammar, Lexer) {
    let (built, messages) = try_build(&with_rule(declarations));
    built.unwrap_or_else(|| panic!("{messages:?}"))
}

fn tokens(declarations: &str, text: &str) -> String {
    let (grammar, lexer) = build(declarations);
    let show = |(token, range): (_, Range<usize>)| format!("{}={}", grammar.name(token), &text[range]);
    lexer.tokenize(text).into_iter().map(show).collect::<Vec<_>>().join(" ")
}

fn random_pattern(random: &mut Rng, depth: usize) -> String {
    const ATOMS: [&str; 16] = [
        "a",
        "b",
        "c",
        "ab",
        "é",
        "😀",
        "k",
        ".",
        "[ab]",
        "[^a]",
        "[b-é]",
        r"\s",
        r"\d",
        r"\p{Greek}",
        "(?i:É)",
        r"(?-u:\w)",
    ];
    let choice = if depth == 0 { 0 } else { random.usize(..7) };
    let suffix = ["*", "+", "?", "{2}", "{0,2}", "{2,}"][random.usize(..6)];
    match choice {
        0 => ATOMS[random.usize(..ATOMS.len())].to_owned(),
        1..=3 => random_pattern(random, depth - 1) + &random_pattern(random, depth - 1),
        4 => format!("({}|{})", random_pattern(random, depth - 1), random_pattern(random, depth - 1)),
        _ => format!("({}){suffix}", random_pattern(random, depth - 1)),
    }
}

/// Tries every end, from the last, with every pattern, from the first.
fn reference_tokens(whole_matchers: &[Regex], text: &str) -> Vec<(String, Range<usize>)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let mut ends = (at + 1..=text.len()).rev().filter(|&end| text.is_char_boundary(end));
        let found = ends.find_map(|end| {
            let rule = whole_matchers.iter().position(|regex| regex.is_match(&text[at..end]))?;
            Some((format!("T{rule}"), end))
        });
        let (name, end) = found.unwrap_or(("$undefined".to_owned(), at + first.len_utf8()));
        tokens.push((name, at..end));
        at = end;
    }
    tokens
}

/// Moore's refinement, which shares nothing with Hopcroft's.
fn distinct_states(dfa: &Dfa) -> usize {
    let mut blocks: Vec<usize> = dfa.accepts.iter().map(|rule| rule.map_or(0, |rule| rule + 1)).collect();
    let mut count = 0;
    loop {
        let signature = |state: usize| {
            let row: Vec<usize> = dfa.row(state as u32).iter().map(|&next| blocks[next as usize]).collect();
            (blocks[state], row)
        };
        let distinct = Vec::from_iter((0..blocks.len()).map(signature).collect::<BTreeSet<_>>());
        if std::mem::replace(&mut count, distinct.len()) == distinct.len() {
            return count;
        }
        blocks = (0..blocks.len()).map(|state| distinct.binary_search(&signature(state)).unwrap()).collect();
    }
}

#[test]
fn agrees_with_the_regex_crate_and_is_minimal() {
    const CHARS: [char; 14] = ['a', 'a', 'a', 'b', 'b', 'c', 'é', 'É', '😀', 'K', 'λ', ' ', '\n', '٣'];
    let mut compared = 0;
    for seed in 0..rounds(120) {
        let random = &mut Rng::with_seed(seed);
        let (mut declarations, mut matchers) = (String::new(), Vec::new());
        for index in 0..random.usize(1..=3) {
            let (pattern, flag) = (random_pattern(random, 3), if random.u8(..5) == 0 { "i" } else { "" });
            declarations += &format!("%token T{index} /{pattern}/{flag}\n");
            matchers.push(Regex::new(&format!("^(?{flag}:{pattern})$")).unwrap());
        }
        let (built, messages) = try_build(&with_rule(&declarations));
        let is_refused = messages.iter().any(|message| message.contains("empty string"));
        assert_eq!(is_refused, matchers.iter().any(|regex| regex.is_match("")), "{declarations}");
        let Some((grammar, lexer)) = built else { continue };
        assert_eq!(distinct_states(&lexer.dfa), lexer.dfa.accepts.len(), "{declarations}");
        for _ in 0..6 {
            let text: String = (0..random.usize(..30)).map(|_| CHARS[random.usize(..CHARS.len())]).collect();
            let named = |(token, range)| (grammar.name(token).to_owned(), range);
            let actual: Vec<_> = lexer.tokenize(&text).into_iter().map(named).collect();
            assert_eq!(actual, reference_tokens(&matchers, &text), "{declarations}{text:?}");
            compared += 1;
        }
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn damaged_patterns_get_a_lexer_or_a_message() {
    const SEEDS: [&str; 4] = [
        r#"%token S /"([^"\\]|\\(u[0-9a-f]{4}|.))*"/i"#,
        r"%token N /(?x) [\p{Greek}&&\p{Lu}] (?<a>\d|[[:alpha:]--x]){1,3} \x{1F600}?/",
        "%x A B\n%skip <A,INITIAL>/é+/ { yy_push_state(B); /* } */ '\\''; }\r\n%skip <*>/b/ { yy_pop_state() }",
        "%s A\n%token <u8> T \"t\" /a|b/ { if r#\"x\"#.is_empty() {\r\n BEGIN(A) } $$ = f(@$)?; } U \"u\"",
    ];
    const PARTS: [&str; 24] = [
        "(", ")", "[", "]", "{", "}", "\\", "/", "*", "?", "|", "^", "é", "<", ">", ",", "\"", "'", "9",
        "(?-u)", "{99}", r"\xff", r"[^\s\S]", "BEGIN",
    ];
    for seed in 0..rounds(600) {
        let random = &mut Rng::with_seed(seed);
        let mut chars: Vec<char> = SEEDS[random.usize(..SEEDS.len())].chars().collect();
        for _ in 0..random.usize(1..=3) {
            let at = random.usize(6..chars.len());
            let part = if random.bool() { PARTS[random.usize(..PARTS.len())] } else { "" };
            chars.splice(at..(at + random.usize(..3)).min(chars.len()), part.chars());
        }
        let text = with_rule(&format!("%define lex.max-states 300\n%skip /~/\n{}", String::from_iter(chars)));
        match try_build(&text) {
            (Some((_, lexer)), _) => assert!(lexer.tokenize("\"é\\n\"bΩ1😀\0").len() <= 11, "{text}"),
            (None, messages) => assert!(!messages.is_empty(), "{text}"),
        }
    }
}

#[test]
fn the_longest_match_wins_then_a_literal_then_the_earlier_pattern() {
    let declarations = r#"%skip / / %token HEX /[a-f]+/ NAME /\w+/ ADD "add" '=' "assign" %left "neg""#;
    let expected = r#""add"=add HEX=added NAME=adds "assign"== $undefined=→ NAME=neg NAME=assign"#;
    assert_eq!(tokens(declarations, "\u{feff}add added adds=→neg assign"), expected);
}

#[test]
fn a_name_for_a_precedence_is_no_keyword() {
    let (built, _) = try_build("%skip / / %token NEG \"neg\" %left NEG\n%%\ns: '-' %prec NEG;");
    let written: Vec<String> = built.unwrap().1.rules.into_iter().map(|rule| rule.written).collect();
    assert_eq!(written, ["'-'", "/ /"]);
}

#[test]
fn literals_can_ignore_case() {
    let declarations = "%define lex.case-insensitive\n%skip / / %token A \"été\" B /b/ C /c/i";
    assert_eq!(tokens(declarations, "ÉtÉ B C"), "\"été\"=ÉtÉ $undefined=B C=C");
}

#[test]
fn modes_are_followed() {
    let declarations = r#"%x C %s S
        %skip <*>/\(/ { yy_push_state(C) } <C>/\)/ { yy_pop_state() } <C>/[^()]+/
        %token A /a/ { let _ = ("BEGIN(C)", '"', '{'); /* BEGIN(C) */ BEGIN(S) } B <S>/b/ { if no() { BEGIN(C) } }"#;
    assert_eq!(tokens(declarations, "b(a(b)a)abb(x)a(x"), "$undefined=b A=a B=b B=b A=a $undefined=(x");
}

#[test]
fn a_scan_that_fails_far_ahead_is_not_repeated() {
    let (_, lexer) = build("%token A /a/ B /(aa)*b/");
    assert_eq!(lexer.tokenize(&"a".repeat(50_000)).len(), 50_000);
    assert_eq!(lexer.tokenize(&("a".repeat(999) + "b")).len(), 2);
}

#[test]
fn unicode_classes_cost_no_states() {
    assert_eq!(build(r"%token NAME /\p{Alphabetic}\w*/").1.dfa.accepts.len(), 3);
}

#[test]
fn faults_are_reported_in_their_places() {
    let cases = [
        ("%skip /a*/", "this pattern matches the empty string @ /a*/"),
        (r"%skip /[^\s\S]*|a/", r"this pattern matches the empty string @ /[^\s\S]*|a/"),
        ("%skip /a/ %token E \"\"", "this literal matches the empty string @ E"),
        (
            "%skip /é[z-a]/",
            "invalid pattern: invalid character class range, the start must be <= the end @ z-a",
        ),
        ("%skip /a/g", "unknown flag `g` after a pattern @ g"),
        ("%skip /a$/", "a pattern cannot use an assertion"),
        ("%skip /a.*?b/", "a pattern cannot use a lazy repetition"),
        (r"%token A /\w+/ B /if/", "`/if/` can never win: other tokens take all that it matches @ /if/"),
        (r"%skip /a[^\s\S]/", r"`/a[^\s\S]/` can never win: it matches nothing"),
        ("%skip <X>/a/", "unknown mode `X` @ <X>"),
        ("%skip /a/ { BEGIN(X) }", "unknown mode `X` @ BEGIN"),
        ("%x X %skip /a/ { BEGIN X; }", "this is written `BEGIN(MODE)` @ BEGIN"),
        ("%x X %s X %skip /a/", "there is a mode `X` already @ X"),
        ("%x X", "a mode has no effect without patterns @ X"),
        ("%skip /a/ { $1 }", "a pattern's action cannot use `$1` @ $1"),
        ("%token <&str> A /a/", "a token that borrows the text needs a lifetime @ <&str>"),
        ("%token error /a/", "`error` cannot have a pattern @ /a/"),
        ("%skip /c/ /[ab]*a[ab]{30}/ /d/", "the lexer is too large for its limit of 20000 states @ /[ab]*a"),
        ("%skip /c/ /a{9999}{9999}{9999}/", "the lexer is too large for its limit of 20000 states @ /a{"),
        ("%define lex.max-states 3\n%skip /abc/", "the lexer is too large for its limit of 3 states"),
    ];
    for (declarations, expected) in cases {
        let messages = try_build(&with_rule(declarations)).1;
        assert!(messages.len() == 1 && messages[0].starts_with(expected), "{declarations}: {messages:?}");
    }
    assert_eq!(try_build("%skip / / %token A B\n%%\ns: A;").1, ["the lexer never yields `A` @ A"]);
}
