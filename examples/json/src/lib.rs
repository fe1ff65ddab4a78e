//! Parses JSON with a lexer from logos. Strings stay slices of the input, escapes and all.

use logos::Logos;

pub mod parser {
    include!(concat!(env!("OUT_DIR"), "/json-logos.rs"));
}

/// The variants have the names that the grammar gives its tokens, or that rbison gives its literals.
#[derive(Logos)]
#[logos(skip r"[ \t\r\n]+")]
pub enum Token<'src> {
    #[regex(r#""([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*""#, |lexer| {
        &lexer.slice()[1..lexer.slice().len() - 1]
    })]
    Text(&'src str),
    #[regex(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?", |lexer| lexer.slice().parse().ok())]
    Number(f64),
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("null")]
    Null,
    #[token("[")]
    LeftBracket,
    #[token("]")]
    RightBracket,
    #[token("{")]
    LeftBrace,
    #[token("}")]
    RightBrace,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
}

#[derive(Debug, PartialEq)]
pub enum Json<'src> {
    Null,
    Bool(bool),
    Number(f64),
    Text(&'src str),
    Array(Vec<Json<'src>>),
    Object(Vec<(&'src str, Json<'src>)>),
}

pub fn parse(text: &str) -> Result<Json<'_>, parser::Errors> {
    parser::parse(Token::lexer(text).spanned()).into_result()
}
