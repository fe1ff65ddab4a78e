//! The lexer of `grammars/bison/script.y` in Rust, to compare the two parsers behind like lexers.

use std::ops::Range;

use crate::script::Token;

pub fn lex(text: &str) -> impl Iterator<Item = (Result<Token<'_>, ()>, Range<usize>)> {
    let bytes = text.as_bytes();
    let skip = move |mut at: usize, wanted: fn(u8) -> bool| {
        while bytes.get(at).is_some_and(|&byte| wanted(byte)) {
            at += 1;
        }
        at
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = skip(end, |byte| matches!(byte, b' ' | b'\n' | b'\t' | b'\r'));
        end = start + 1;
        let token = match *bytes.get(start)? {
            b'a'..=b'z' | b'_' => {
                end = skip(end, |byte| matches!(byte, b'a'..=b'z' | b'_' | b'0'..=b'9'));
                name_or_keyword(&text[start..end])
            }
            b'0'..=b'9' => {
                end = skip(end, |byte| byte.is_ascii_digit());
                Token::Number(&text[start..end])
            }
            first @ (b'|' | b'&' | b'=') if bytes.get(end) == Some(&first) => {
                end += 1;
                match first {
                    b'|' => Token::Or,
                    b'&' => Token::And,
                    _ => Token::Equal,
                }
            }
            b'<' => Token::Less,
            b'+' => Token::Plus,
            b'-' => Token::Minus,
            b'*' => Token::Star,
            b'/' => Token::Slash,
            b'!' => Token::Not,
            b'=' => Token::Assign,
            b'(' => Token::LeftParen,
            b')' => Token::RightParen,
            b'{' => Token::LeftBrace,
            b'}' => Token::RightBrace,
            b',' => Token::Comma,
            b';' => Token::Semicolon,
            _ => return Some((Err(()), start..end)),
        };
        Some((Ok(token), start..end))
    })
}

fn name_or_keyword(text: &str) -> Token<'_> {
    match text {
        "let" => Token::Let,
        "if" => Token::If,
        "else" => Token::Else,
        "while" => Token::While,
        "return" => Token::Return,
        name => Token::Name(name),
    }
}
