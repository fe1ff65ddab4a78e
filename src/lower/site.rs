//! One use of an inlined alternative, and the code that runs its action inside its host's.

use super::compose::{self, Writer};
use crate::grammar::sets_result;
use crate::source::Span;
use crate::syntax::code::{Code, Piece, PieceKind, Target, Usage};

const NEW_LINE: &str = "\n        ";

pub struct Site<'a> {
    /// How many of the host's symbols stand before it.
    pub before: usize,
    pub length: usize,
    pub span: Span,
    pub value_type: Option<&'a str>,
    /// The variables that hold its value and its location.
    pub value: String,
    pub location: String,
    /// While its action runs, its location is the rule's `@$`.
    pub lends_location: bool,
    pub is_location_used: bool,
}

impl Site<'_> {
    pub fn shift(&self, piece: &mut Piece) {
        if let Some(Target::Position(position)) = compose::target_of(piece) {
            *position = position.saturating_add(self.before as i32);
        }
    }

    pub fn use_location(&mut self, piece: &mut Piece) {
        self.is_location_used = true;
        let text = match piece.kind {
            PieceKind::Location { usage: Usage::Whole, .. } => format!("{}.clone()", self.location),
            _ => self.location.clone(),
        };
        compose::replace_by_text(piece, &text);
    }

    /// The action that runs the inlined one and then the host's.
    pub fn join(&self, inlined: Option<Code>, host: Code) -> Code {
        let swap = |writer: Writer| match self.lends_location {
            true => (writer.text("::core::mem::swap(&mut ").own_location(Usage::Assigned))
                .text(format!(", &mut {});{NEW_LINE}", self.location)),
            false => writer,
        };
        let mut writer = Writer::at(host.span).text(NEW_LINE).pieces(self.bind_location());
        if let Some(code) = inlined {
            writer = swap(swap(writer).pieces(self.bind_value(code)));
        }
        writer.text("{").pieces(host.pieces).text("}").finish()
    }

    fn bind_value(&self, mut code: Code) -> Vec<Piece> {
        let sign = if sets_result(&code) { ";" } else { " =" };
        for piece in &mut code.pieces {
            match piece.kind {
                PieceKind::Value { target: Target::Result, .. } => {
                    compose::replace_by_text(piece, &self.value)
                }
                // It has been reported.
                PieceKind::Value { target: Target::Name(_), .. } => compose::replace_by_text(piece, "()"),
                _ => self.shift(piece),
            }
        }
        let opening = format!("let mut {}: {}{sign} {{", self.value, self.value_type.unwrap_or("()"));
        let closing = Writer::at(code.span.after()).text(format!("}};{NEW_LINE}")).finish();
        Writer::at(code.span).text(opening).pieces(code.pieces).pieces(closing.pieces).finish().pieces
    }

    fn bind_location(&self) -> Vec<Piece> {
        if !self.is_location_used {
            return Vec::new();
        }
        let writer = Writer::at(self.span).text(format!("let mut {} = ", self.location));
        let (first, last) = (self.before + 1, self.before + self.length);
        let writer = match self.length {
            0 => writer.text("yy::Location::after(&").location(last).text(")"),
            1 => writer.location(first),
            _ => writer.text("yy::Location::through(&").location(first).text(", &").location(last).text(")"),
        };
        writer.text(format!(";{NEW_LINE}")).finish().pieces
    }
}
