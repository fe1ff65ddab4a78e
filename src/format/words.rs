//! A file as a row of tokens, each with the comments and blanks that stand before it.

use crate::source::{BYTE_ORDER_MARK, Source, Span};
use crate::syntax::scanner::{Scanned, TokenKind};

pub struct Word<'a> {
    pub comments: Vec<Comment<'a>>,
    /// After the last of the comments.
    pub blanks: &'a str,
    pub text: &'a str,
    pub kind: TokenKind,
    pub span: Span,
    /// It follows a name with nothing between: `f(x)` is a call, and `f (x)` is not.
    pub touches_name: bool,
}

#[derive(Clone, Copy)]
pub struct Comment<'a> {
    /// Before it.
    pub blanks: &'a str,
    pub text: &'a str,
}

impl Word<'_> {
    pub fn is(&self, sign: char) -> bool {
        matches!(self.kind, TokenKind::Sign(found) if found == sign)
    }

    pub fn is_tag(&self) -> bool {
        matches!(self.kind, TokenKind::Tag)
    }

    pub fn is_code(&self) -> bool {
        matches!(self.kind, TokenKind::Code(_) | TokenKind::Predicate(_))
    }
}

impl Comment<'_> {
    pub fn starts_line(&self) -> bool {
        self.blanks.contains('\n')
    }

    /// The blanks before it on its line.
    pub fn indentation(&self) -> &str {
        self.blanks.rsplit(['\n', '\r']).next().unwrap_or_default()
    }

    /// `#line 12 "file"`, which must have a line to itself.
    pub fn is_line_directive(&self) -> bool {
        self.text.starts_with('#')
    }
}

pub fn has_empty_line(blanks: &str) -> bool {
    blanks.matches('\n').nth(1).is_some()
}

/// The last word is the end of the file, with the comments that no token follows.
pub fn gather(source: &Source, scanned: Scanned) -> Vec<Word<'_>> {
    let text = &*source.text;
    let mut at = text.len() - text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).len();
    let mut advance = |span: Span| &text[std::mem::replace(&mut at, span.end as usize)..span.start as usize];
    let mut spans = scanned.comments.into_iter().peekable();
    let mut words: Vec<Word> = Vec::with_capacity(scanned.tokens.len());
    for token in scanned.tokens {
        let span = match token.kind {
            TokenKind::End => Span::new(text.len(), text.len()),
            _ => token.span,
        };
        let comments = std::iter::from_fn(|| spans.next_if(|comment| comment.start < span.start))
            .map(|comment| Comment { blanks: advance(comment), text: source.slice(comment) })
            .collect();
        let touches_name = words
            .last()
            .is_some_and(|last| matches!(last.kind, TokenKind::Name) && last.span.end == span.start);
        let (blanks, text) = (advance(span), source.slice(span));
        words.push(Word { comments, blanks, text, kind: token.kind, span, touches_name });
    }
    words
}
