//! Prints expressions, with only the parentheses that they need.

use super::Printer;
use crate::Constant;
use crate::tree::{BinaryOp, Expr, ExprKind, UnaryOp};

pub(super) const SEQUENCE: u8 = 0;
pub(super) const ASSIGNMENT: u8 = 1;
pub(super) const CONDITIONAL: u8 = 2;
const PREFIX: u8 = 14;
const POSTFIX: u8 = 15;

fn binding(expr: &Expr) -> u8 {
    use BinaryOp::*;
    match expr.kind {
        ExprKind::Sequence(_) => SEQUENCE,
        ExprKind::Assign(..) => ASSIGNMENT,
        ExprKind::Conditional(..) => CONDITIONAL,
        ExprKind::Binary(op, ..) => match op {
            Or => 3,
            Xor => 4,
            And => 5,
            BitOr => 6,
            BitXor => 7,
            BitAnd => 8,
            Equal | NotEqual => 9,
            Less | Greater | LessEqual | GreaterEqual => 10,
            ShiftLeft | ShiftRight => 11,
            Add | Subtract => 12,
            Multiply | Divide | Remainder => 13,
        },
        ExprKind::Unary(UnaryOp::PostIncrement | UnaryOp::PostDecrement, _) => POSTFIX,
        ExprKind::Unary(..) => PREFIX,
        _ => POSTFIX,
    }
}

/// A scalar as Rust prints it, but for `uint`'s suffix. Floats read back exactly.
pub(crate) fn scalar(value: &Constant) -> String {
    match value {
        Constant::Bool(value) => value.to_string(),
        Constant::Int(value) => value.to_string(),
        Constant::Uint(value) => format!("{value}u"),
        Constant::Float(value) => format!("{value:?}"),
        Constant::Composite(_) => "...".into(),
    }
}

impl Printer<'_> {
    pub(super) fn literal(&mut self, value: &Constant) {
        let text = match value {
            Constant::Int(bits) if *bits < 0 => format!("{bits:#x}"),
            Constant::Float(value) if value.is_infinite() => "1e39".into(),
            _ => scalar(value),
        };
        let shorter = text.strip_suffix('0').filter(|rest| rest.ends_with('.'));
        let shorter = shorter.or_else(|| text.strip_prefix('0').filter(|rest| rest.starts_with('.')));
        self.token(shorter.filter(|_| self.is_compact).unwrap_or(&text));
    }

    /// Writes `expr`, in parentheses unless it binds at least as tightly as `least`.
    pub(super) fn expr(&mut self, expr: &Expr, least: u8) {
        let own = binding(expr);
        if own < least {
            self.token("(");
        }
        match &expr.kind {
            ExprKind::Invalid => {}
            ExprKind::Literal => expr.value.iter().for_each(|value| self.literal(value)),
            ExprKind::Variable(name) => self.ident(name),
            ExprKind::Unary(op, operand) if own == POSTFIX => {
                self.expr(operand, own);
                self.token(op.text());
            }
            ExprKind::Unary(op, operand) => {
                self.token(op.text());
                self.expr(operand, own);
            }
            ExprKind::Binary(op, left, right) => {
                self.expr(left, own);
                self.spaced(op.text());
                self.expr(right, own + 1);
            }
            ExprKind::Assign(op, target, source) => {
                self.expr(target, PREFIX);
                self.spaced(&[op.map_or("", BinaryOp::text), "="].concat());
                self.expr(source, own);
            }
            ExprKind::Conditional(test, then, otherwise) => {
                self.expr(test, own + 1);
                self.spaced("?");
                self.expr(then, ASSIGNMENT);
                self.spaced(":");
                self.expr(otherwise, ASSIGNMENT);
            }
            ExprKind::Sequence(items) => self.commas(items, |printer, item| printer.expr(item, ASSIGNMENT)),
            ExprKind::Subscript(whole, index) => {
                self.expr(whole, own);
                self.token("[");
                self.expr(index, SEQUENCE);
                self.token("]");
            }
            ExprKind::Field(whole, name) | ExprKind::Swizzle(whole, name) => {
                self.expr(whole, own);
                self.token(".");
                self.ident(name);
            }
            ExprKind::Length(array) => {
                self.expr(array, own);
                self.token(".length()");
            }
            ExprKind::Call(name, arguments) => {
                self.ident(name);
                self.arguments(arguments);
            }
            ExprKind::Construct(specifier, arguments) => {
                self.type_specifier(specifier);
                self.arguments(arguments);
            }
        }
        if own < least {
            self.token(")");
        }
    }

    fn arguments(&mut self, arguments: &[Expr]) {
        self.token("(");
        self.commas(arguments, |printer, argument| printer.expr(argument, ASSIGNMENT));
        self.token(")");
    }
}
