//! `rbison parse` and `rbison sentences`, as a user calls them.

#![cfg(feature = "cli")]

use std::fs::{self, File};
use std::process::Command;

/// The exit status, and standard error followed by standard output.
fn rbison(grammar: &str, arguments: &str, input: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let name = arguments.split(' ').find(|word| word.ends_with(".y")).unwrap();
    fs::write(folder.path().join(name), grammar).unwrap();
    fs::write(folder.path().join("input"), input).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_rbison"))
        .args(arguments.split(' '))
        .current_dir(&folder)
        .stdin(File::open(folder.path().join("input")).unwrap())
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn blocks<'a>(page: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(opening).skip(1).map(|rest| rest.split_once("```").unwrap().0)
}

#[test]
fn the_examples_in_the_docs_are_true() {
    for page in [include_str!("../docs/interpreter.md"), include_str!("../docs/lr-types.md")] {
        let page = page.replace('\r', "");
        let grammar = blocks(&page, "```yacc\n").next().unwrap();
        assert!(page.contains("```console\n$ "));
        for example in blocks(&page, "```console\n$ ") {
            let (command, expected) = example.split_once('\n').unwrap();
            let (echo, arguments) = command.split_once("rbison ").unwrap();
            let input = echo.split('"').nth(1).unwrap_or_default();
            assert_eq!(rbison(grammar, arguments, input).1, expected, "{command}");
        }
    }
}

const WORDS: &str = "%token WORD /\\p{L}+/\n%skip /\\s+/\n%start list pair\n%%\nlist: WORD | list ',' WORD;\npair: WORD WORD;";

#[test]
fn a_grammar_with_a_lexer_reads_text_or_names() {
    let tree = "(list (list WORD=\"žluť\") ',' WORD=\"b\")\n";
    assert_eq!(rbison(WORDS, "parse g.y", "\u{feff}žluť,\r\nb"), (0, tree.to_owned()));
    assert_eq!(rbison(WORDS, "parse g.y --tokens", "\u{feff}WORD\r\n"), (0, "(list WORD)\n".to_owned()));
    let (status, message) = rbison(WORDS, "parse g.y --error-format=short", "a,\n é?");
    assert!(
        status == 1 && message.starts_with("<stdin>:2:3: error: syntax error, unexpected invalid token"),
        "{message}"
    );
}

#[test]
fn each_line_gets_a_line() {
    let (status, text) =
        rbison(WORDS, "parse g.y --tokens --lines --error-format=short", "WORD\r\nWROD\r\n\r\nWORD");
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines[0].starts_with("<stdin>:2:1: error: the grammar has no such token"), "{text}");
    assert!(lines[1].starts_with("<stdin>:3:1: error: syntax error, unexpected end of file"), "{text}");
    assert_eq!((status, &lines[2..]), (1, &["(list WORD)", "", "", "(list WORD)"][..]));
}

#[test]
fn either_command_takes_a_start_symbol() {
    assert_eq!(rbison(WORDS, "sentences g.y --start pair --cover", ""), (0, "WORD WORD\n".to_owned()));
    assert_eq!(
        rbison(WORDS, "parse g.y --start pair --tokens", "WORD WORD"),
        (0, "(pair WORD WORD)\n".to_owned())
    );
    assert_eq!(rbison(WORDS, "parse g.y --start WORD", "").0, 2);
}

#[test]
fn a_rule_that_the_parser_never_uses_is_named() {
    let grammar = "%nonassoc '<'\n%%\ns: e;\ne: 'n' | e '<' e | 'x' c '<';\nc: 'n' '<' e;";
    let (status, text) = rbison(grammar, "sentences g.y --cover --error-format=short", "");
    assert!(status == 0 && text.contains("no sentence in which the parser uses `c: 'n' '<' e`"), "{text}");
    assert!(text.ends_with("'n' '<' 'n'\n"), "{text}");
}
