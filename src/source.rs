//! A grammar's text, and places in it.

use std::ops::Range;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    /// The empty span at the end of this one.
    pub fn after(self) -> Self {
        Self { start: self.end, end: self.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A grammar file exactly as it was saved: a byte order mark and CRLF stay in `text`.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path as the user gave it, for messages.
    pub name: String,
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let first = text.len() - text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text).len();
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            name: name.into(),
            line_starts: std::iter::once(first).chain(later).map(|at| at as u32).collect(),
            text,
        }
    }

    /// The name without its folders: outputs must not depend on where the grammar lies.
    pub fn file_name(&self) -> &str {
        let name = std::path::Path::new(&self.name).file_name();
        name.and_then(|name| name.to_str()).unwrap_or(&self.name)
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> usize {
        let starts = &self.line_starts;
        starts.partition_point(|&start| start <= offset).max(1)
    }

    /// The column of `offset` in characters, counted from 1.
    pub fn column(&self, offset: u32) -> usize {
        let start = self.line_span(self.line(offset)).start.min(offset);
        self.slice(Span { start, end: offset }).chars().count() + 1
    }

    /// A line with its line ending.
    pub fn line_span(&self, line: usize) -> Span {
        let start_of = |index| self.line_starts.get(index).copied();
        let end = self.text.len() as u32;
        Span { start: start_of(line - 1).unwrap_or(end), end: start_of(line).unwrap_or(end) }
    }
}
