//! Folds the operators.

use super::{Constant, matrix};
use crate::tree::{BinaryOp, UnaryOp};
use crate::{Base, Type};

pub(crate) fn unary(op: UnaryOp, operand: &Constant) -> Constant {
    Constant::from_parts(operand.parts().iter().map(|part| match (op, part) {
        (UnaryOp::Negate, _) => Constant::from_number(part.base(), -part.number()),
        (UnaryOp::Not, Constant::Bool(value)) => Constant::Bool(!value),
        (UnaryOp::Complement, Constant::Int(value)) => Constant::Int(!value),
        (UnaryOp::Complement, Constant::Uint(value)) => Constant::Uint(!value),
        _ => part.clone(),
    }))
}

/// Whether `*` on these is that of linear algebra.
pub(crate) fn is_product(left: Type, right: Type) -> bool {
    (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar()
}

pub(crate) fn binary(
    op: BinaryOp,
    (left, left_type): (&Constant, Type),
    (right, right_type): (&Constant, Type),
) -> Constant {
    match op {
        BinaryOp::Equal => Constant::Bool(left == right),
        BinaryOp::NotEqual | BinaryOp::Xor => Constant::Bool(left != right),
        BinaryOp::Multiply if is_product(left_type, right_type) => Constant::from_numbers(
            Base::Float,
            matrix::product(&left.numbers(), &right.numbers(), right_type.rows.into()),
        ),
        _ => {
            let count = left.parts().len().max(right.parts().len());
            Constant::from_parts((0..count).map(|at| scalar(op, left.component(at), right.component(at))))
        }
    }
}

fn scalar(op: BinaryOp, left: &Constant, right: &Constant) -> Constant {
    let (a, b) = (left.number(), right.number());
    match (op, left.integer().zip(right.integer())) {
        (BinaryOp::Less, _) => Constant::Bool(a < b),
        (BinaryOp::Greater, _) => Constant::Bool(a > b),
        (BinaryOp::LessEqual, _) => Constant::Bool(a <= b),
        (BinaryOp::GreaterEqual, _) => Constant::Bool(a >= b),
        (BinaryOp::And, _) => Constant::Bool(a * b != 0.0),
        (BinaryOp::Or, _) => Constant::Bool(a + b != 0.0),
        (_, Some((a, b))) => Constant::from_number(left.base(), (integer(op, a, b) as u32).into()),
        (BinaryOp::Add, _) => Constant::Float((a + b) as f32),
        (BinaryOp::Subtract, _) => Constant::Float((a - b) as f32),
        (BinaryOp::Multiply, _) => Constant::Float((a * b) as f32),
        _ => Constant::Float((a / b) as f32),
    }
}

/// Only the low 32 bits count. Where the language leaves the result undefined, any will do.
fn integer(op: BinaryOp, a: i64, b: i64) -> i64 {
    match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.checked_div(b).unwrap_or(i32::MAX.into()),
        BinaryOp::Remainder => a.checked_rem(b).unwrap_or(a),
        BinaryOp::ShiftLeft => a << (b & 31),
        BinaryOp::ShiftRight => a >> (b & 31),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitXor => a ^ b,
        _ => a | b,
    }
}
