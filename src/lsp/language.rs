//! Guesses whether a grammar's actions are in Rust or in C, when nobody has said.

use crate::syntax::Language;

/// The prologue, the types and the first actions are enough, and this runs after every edit.
const SAMPLE_BYTES: usize = 32 << 10;

// None may look like a token of the grammar, as `&'` does in `'&'`.
const C_SIGNS: [&str; 27] = [
    "#include",
    "# include",
    "#define",
    "#if",
    "#endif",
    "%skeleton",
    "%name-prefix",
    "%pure-parser",
    "api.pure",
    "value.type variant",
    "value.type union",
    "NULL)",
    "NULL;",
    "nullptr",
    "void ",
    "typedef ",
    "printf(",
    "printf (",
    "free(",
    "char *",
    "char*",
    "int ",
    "<int>",
    "double ",
    "double>",
    "{double}",
    "1->",
];

const RUST_SIGNS: [&str; 27] = [
    "let mut ",
    "fn main",
    "pub fn ",
    "pub enum ",
    "use std::",
    "use crate::",
    "use super::",
    "#[derive",
    "&mut ",
    "&str",
    "<&",
    "Some(",
    "Vec<",
    "Vec::",
    "vec![",
    "Box<",
    "Box::",
    "Option<",
    "i32>",
    "i64>",
    "f64>",
    "usize",
    "println!",
    "format!",
    ".unwrap()",
    "api.generics",
    "api.tree",
];

/// The language of which more different signs are seen. Rust wins a tie.
pub fn guess(text: &str) -> Language {
    let end = (0..=SAMPLE_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    let sample = &text[..end.unwrap_or(0)];
    let seen = |signs: &[&str]| signs.iter().filter(|sign| starts_a_word(sample, sign)).count();
    let declarations = sample.split_once("%%").map_or(sample, |(declarations, _)| declarations);
    // Only in C do symbols have values without a type.
    let has_untyped_values =
        sample.contains("$$ =") && !declarations.contains('<') && !declarations.contains("api.value.type");
    match seen(&C_SIGNS) + usize::from(has_untyped_values) > seen(&RUST_SIGNS) {
        true => Language::C,
        false => Language::Rust,
    }
}

fn starts_a_word(text: &str, sign: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let stands_apart = |at: usize| !sign.starts_with(is_in_word) || !text[..at].ends_with(is_in_word);
    text.contains(sign) && text.match_indices(sign).any(|(at, _)| stands_apart(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_grammars_are_told_apart() {
        let in_c = [
            "%{\n#include <stdio.h>\n%}\n%%\ns: ;",
            "%define api.pure full\n%token ATTRIBUTE \"#[\"\n%left '&'\n%%\ns: ;",
            "%union { int n; }\n%%\ns: ;",
            "%token N\n%%\ne: N | e '+' N { $$ = $1 + $3; };",
            "%define api.value.type {double}\n%%\ns: ;",
        ];
        let in_rust = [
            "",
            "%token <f64> N\n%%\ne: N | e '+' N { $$ = $1 + $3; };",
            "%union { n: i8 }\n%%\nprint : point ;",
            "%%\ns: \"#include\" { println!(\"x\") };",
        ];
        assert_eq!(in_c.map(guess), [Language::C; 5]);
        assert_eq!(in_rust.map(guess), [Language::Rust; 4]);
    }
}
