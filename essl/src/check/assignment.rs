//! Assignment, and what can be written to.

use super::{Checker, Storage};
use crate::tree::{BinaryOp, Expr, ExprKind, Ident};
use crate::{Span, Type};

impl Checker {
    pub(crate) fn assign(
        &mut self,
        op: Option<BinaryOp>,
        target: Box<Expr>,
        source: Box<Expr>,
        span: Span,
    ) -> Box<Expr> {
        let mut ty = target.ty;
        if self.check_writable(&target) {
            let assigned = op.map_or(source.ty, |op| self.binary_type(op, ty, source.ty, span));
            if !assigned.fits(ty) {
                self.error(
                    span,
                    format!("a `{}` cannot be assigned to a `{}`", self.show(assigned), self.show(ty)),
                );
            } else if !self.is_first_class(ty) {
                self.error(span, format!("a `{}` cannot be assigned as a whole", self.show(ty)));
            }
        } else {
            ty = Type::INVALID;
        }
        self.node(ExprKind::Assign(op, target, source), ty, None, span)
    }

    /// Returns whether `target` is an l-value, after reporting why not.
    pub(super) fn check_writable(&mut self, target: &Expr) -> bool {
        let mut part = target;
        let reason = loop {
            match &part.kind {
                _ if part.ty.is_invalid() => return false,
                ExprKind::Subscript(whole, _) | ExprKind::Field(whole, _) => part = whole,
                ExprKind::Swizzle(whole, letters) => {
                    let letters = self.text(letters.name).as_bytes();
                    if (1..letters.len()).any(|at| letters[..at].contains(&letters[at])) {
                        break "a swizzle that repeats a component";
                    }
                    part = whole;
                }
                ExprKind::Variable(ident @ Ident { symbol: Some(symbol), .. }) => {
                    match self.facts(*symbol).storage {
                        Storage::Plain => return true,
                        Storage::Output => {
                            self.note_output(*ident);
                            return true;
                        }
                        Storage::Const | Storage::ConstParameter => break "a constant",
                        Storage::Uniform => break "a uniform",
                        Storage::Input => break "an input",
                    }
                }
                _ => break "a value that is not a variable",
            }
        };
        self.error(target.span, format!("cannot write to {reason}"));
        false
    }

    fn note_output(&mut self, ident: Ident) {
        if matches!(self.text(ident.name), "gl_FragColor" | "gl_FragData") {
            let first = *self.ports.written.get_or_insert(ident);
            if first.name != ident.name {
                let message = "a shader cannot write to both `gl_FragColor` and `gl_FragData`".into();
                self.unit.related_error(ident.span, message, Some((first.span, "the other is written here")));
            }
        }
    }
}
