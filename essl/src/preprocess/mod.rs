//! The preprocessor: a stream of tokens with directives obeyed and macros expanded.

mod condition;
mod directives;
mod macros;
mod scanner;

mod if_parser {
    include!(concat!(env!("OUT_DIR"), "/essl-if.rs"));
}

pub(crate) use scanner::{Kind, PpToken};

use crate::names::NameMap;
use crate::tree::Directive;
use crate::unit::Unit;
use crate::{Lines, Span, Version, limits};
use directives::Conditional;
use macros::{Expansion, Macro};
use scanner::Scanner;
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) struct Preprocessor<'a> {
    source: &'a str,
    scanner: Scanner<'a>,
    macros: NameMap<Option<Rc<Macro>>>,
    /// Tokens to read before the scanner's, innermost last.
    expansions: Vec<Expansion>,
    /// A token that was read to see whether a macro is being called.
    put_back: Option<PpToken>,
    argument_depth: usize,
    token_budget: usize,
    conditionals: Vec<Conditional>,
    at_line_start: bool,
    seen_code: bool,
    seen_directive: bool,
    lines: OnceCell<Lines<'a>>,
    /// What `#line` adds to a line's number in the file.
    line_shift: i32,
    source_number: i32,
    /// The `#extension` and `#pragma` lines, which a printed shader needs too.
    pub kept: Vec<Directive>,
}

impl<'a> Preprocessor<'a> {
    /// Also sets the unit's version, on which even the scanner depends.
    pub fn new(source: &'a str, unit: &mut Unit) -> Self {
        unit.version = declared_version(source, unit);
        let mut preprocessor = Self {
            source,
            scanner: if unit.is_es100() { Scanner::new(source) } else { Scanner::with_continuations(source) },
            macros: NameMap::default(),
            expansions: Vec::new(),
            put_back: None,
            argument_depth: 0,
            token_budget: limits::MACRO_TOKENS + limits::MACRO_TOKENS_PER_BYTE * source.len(),
            conditionals: Vec::new(),
            at_line_start: true,
            seen_code: false,
            seen_directive: false,
            lines: OnceCell::new(),
            line_shift: 0,
            source_number: 0,
            kept: Vec::new(),
        };
        preprocessor.predefine(unit);
        preprocessor
    }

    /// The next token of the file that is neither in a directive nor in a skipped group.
    #[inline]
    fn next_in_file(&mut self, unit: &mut Unit) -> PpToken {
        loop {
            let token = self.scanner.next(unit);
            match token.kind {
                _ if unit.halted => return PpToken { kind: Kind::End, ..token },
                Kind::Newline => self.at_line_start = true,
                Kind::Char('#') if self.at_line_start => self.directive(token.span, unit),
                Kind::End => {
                    if let Some(open) = self.conditionals.pop() {
                        unit.halt(open.span, "this conditional has no `#endif`");
                    }
                    return token;
                }
                _ => {
                    self.at_line_start = false;
                    if !self.is_skipping() {
                        self.seen_code = true;
                        return token;
                    }
                }
            }
        }
    }

    fn line_in_file(&self, offset: u32) -> i32 {
        self.lines.get_or_init(|| Lines::new(self.source)).line(offset as usize) as i32
    }
}

/// Looks only for the number. The directive is checked when it is read in its turn.
fn declared_version(source: &str, unit: &Unit) -> Version {
    let mut scratch = Unit::new(unit.stage);
    let mut scanner = Scanner::with_continuations(source);
    let es300 = [
        Kind::Char('#'),
        Kind::Word(scratch.names.intern("version")),
        Kind::Number(scratch.names.intern("300")),
    ];
    let kinds = std::iter::repeat_with(|| scanner.next(&mut scratch).kind);
    if kinds.skip_while(|&kind| kind == Kind::Newline).take(3).eq(es300) {
        Version::Es300
    } else {
        Version::Es100
    }
}

fn span_of(tokens: &[PpToken], or: Span) -> Span {
    tokens.iter().map(|token| token.span).reduce(Span::to).unwrap_or(or)
}
