//! Cuts text into preprocessing tokens, dropping comments and joining continued lines.

use crate::unit::Unit;
use crate::{Name, Span, limits};
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word(Name),
    Number(Name),
    /// One ASCII punctuation character, or any character that the language lacks.
    Char(char),
    /// A character twice, as in `++` and `<<`.
    Doubled(char),
    /// A character and `=`, as in `+=` and `==`.
    WithEqual(char),
    /// `<<=` or `>>=`.
    ShiftAssign(char),
    Newline,
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct PpToken {
    pub kind: Kind,
    pub span: Span,
    pub after_space: bool,
    /// A macro's name met within its own expansion, which never expands again.
    pub inert: bool,
}

pub(super) struct Scanner<'a> {
    text: Cow<'a, str>,
    at: usize,
    /// For each removed continuation, its offset in `text` and the bytes removed up to there.
    splices: Vec<(usize, usize)>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str) -> Self {
        let at = source.len() - source.trim_start_matches('\u{feff}').len();
        Self { text: source.into(), at, splices: Vec::new() }
    }

    /// A scanner for which a backslash at the end of a line joins it to the next.
    pub fn with_continuations(source: &'a str) -> Self {
        let mut scanner = Self::new(source);
        let (mut joined, mut copied) = (String::new(), 0);
        for (at, _) in source.match_indices('\\') {
            let length = match source.as_bytes()[at + 1..] {
                [b'\r', b'\n', ..] => 3,
                [b'\r' | b'\n', ..] => 2,
                _ => continue,
            };
            joined.push_str(&source[copied..at]);
            copied = at + length;
            scanner.splices.push((joined.len(), copied - joined.len()));
        }
        if copied > 0 {
            scanner.text = (joined + &source[copied..]).into();
        }
        scanner
    }

    #[inline]
    fn span_from(&self, start: usize) -> Span {
        if self.splices.is_empty() { Span::new(start, self.at) } else { self.spliced_span_from(start) }
    }

    fn spliced_span_from(&self, start: usize) -> Span {
        let original = |offset: usize| {
            let before = self.splices.partition_point(|&(at, _)| at <= offset);
            offset + before.checked_sub(1).map_or(0, |last| self.splices[last].1)
        };
        let end = if self.at > start { original(self.at - 1) + 1 } else { original(start) };
        Span::new(original(start), end)
    }

    #[inline]
    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
    }

    fn skip_blanks(&mut self, unit: &mut Unit) {
        loop {
            match self.peek(0) {
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                b'/' if self.peek(1) == b'/' => self.skip_while(|byte| byte != b'\n' && byte != b'\r'),
                b'/' if self.peek(1) == b'*' => {
                    self.at += 2;
                    if let Some(length) = self.text[self.at..].find("*/") {
                        self.at += length + 2;
                    } else {
                        unit.halt(self.span_from(self.at - 2), "this comment is never closed");
                        self.at = self.text.len();
                    }
                }
                _ => return,
            }
        }
    }

    #[inline]
    pub fn next(&mut self, unit: &mut Unit) -> PpToken {
        let before = self.at;
        self.skip_while(|byte| byte == b' ');
        if matches!(self.peek(0), b'\t' | 0x0b | 0x0c | b'/') {
            self.skip_blanks(unit);
        }
        let start = self.at;
        let kind = match self.peek(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                self.skip_while(is_word_byte);
                Kind::Word(self.intern(start, unit))
            }
            b'0'..=b'9' => self.number(unit),
            b'.' if self.peek(1).is_ascii_digit() => self.number(unit),
            first @ (b'\n' | b'\r') => {
                self.at += if first == b'\r' && self.peek(1) == b'\n' { 2 } else { 1 };
                Kind::Newline
            }
            single @ (b'(' | b')' | b',' | b';' | b'.' | b'{' | b'}' | b'[' | b']') => {
                self.at += 1;
                Kind::Char(single.into())
            }
            _ => self.punctuation(),
        };
        PpToken { kind, span: self.span_from(start), after_space: start > before, inert: false }
    }

    #[inline]
    fn intern(&self, start: usize, unit: &mut Unit) -> Name {
        if self.at - start > limits::TOKEN_BYTES {
            let message = format!("a token may have at most {} characters", limits::TOKEN_BYTES);
            unit.halt(self.span_from(start), message);
        }
        unit.names.intern(&self.text[start..self.at])
    }

    /// Takes all that could belong to a number. The lexer judges it, if it is ever used.
    fn number(&mut self, unit: &mut Unit) -> Kind {
        let start = self.at;
        let is_hex = self.peek(0) == b'0' && matches!(self.peek(1), b'x' | b'X');
        loop {
            self.skip_while(|byte| is_word_byte(byte) || byte == b'.');
            let after_exponent = matches!(self.text.as_bytes()[self.at - 1], b'e' | b'E');
            if is_hex || !after_exponent || !matches!(self.peek(0), b'+' | b'-') {
                return Kind::Number(self.intern(start, unit));
            }
            self.at += 1;
        }
    }

    fn punctuation(&mut self) -> Kind {
        let Some(first) = self.text[self.at..].chars().next() else { return Kind::End };
        let is_doubled = char::from(self.peek(1)) == first;
        let (kind, length) = match first {
            '<' | '>' if is_doubled && self.peek(2) == b'=' => (Kind::ShiftAssign(first), 3),
            '+' | '-' | '<' | '>' | '&' | '|' | '^' | '#' if is_doubled => (Kind::Doubled(first), 2),
            '+' | '-' | '*' | '/' | '%' | '<' | '>' | '&' | '|' | '^' | '=' | '!' if self.peek(1) == b'=' => {
                (Kind::WithEqual(first), 2)
            }
            _ => (Kind::Char(first), first.len_utf8()),
        };
        self.at += length;
        kind
    }
}

#[inline]
fn is_word_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The tokens as text, with a space wherever the source had any.
pub(super) fn spell(tokens: &[PpToken], unit: &Unit) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.after_space && !text.is_empty() {
            text.push(' ');
        }
        match token.kind {
            Kind::Word(name) | Kind::Number(name) => text.push_str(&unit.names[name]),
            Kind::Char(c) => text.push(c),
            Kind::Doubled(c) => text.extend([c, c]),
            Kind::WithEqual(c) => text.extend([c, '=']),
            Kind::ShiftAssign(c) => text.extend([c, c, '=']),
            Kind::Newline | Kind::End => {}
        }
    }
    text
}
