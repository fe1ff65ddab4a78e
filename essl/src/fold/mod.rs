//! Constant values, and folding. The checker has seen to it that the operands' types fit.

mod built_in;
mod matrix;
mod operators;

pub(crate) use built_in::built_in;
pub(crate) use operators::{binary, is_product, unary};

use crate::{Base, Type};
use std::sync::Arc;

/// The value of a constant expression.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Constant {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `uint`.
    Uint(u32),
    /// A `float`.
    Float(f32),
    /// A vector's components, a matrix's column by column, an array's elements or a struct's fields.
    Composite(Arc<[Constant]>),
}

impl Constant {
    /// The parts of a composite. A scalar is its own only part.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Composite(parts) => parts,
            scalar => std::slice::from_ref(scalar),
        }
    }

    /// One part gives itself, and more give a composite.
    pub(crate) fn from_parts(mut parts: impl Iterator<Item = Self>) -> Self {
        match (parts.next(), parts.next()) {
            (Some(only), None) => only,
            (first, second) => Self::Composite(first.into_iter().chain(second).chain(parts).collect()),
        }
    }

    /// A component, where a scalar stands for all of them.
    fn component(&self, at: usize) -> &Self {
        self.parts().get(at).unwrap_or(self)
    }

    pub(crate) fn base(&self) -> Base {
        match self {
            Self::Bool(_) => Base::Bool,
            Self::Int(_) => Base::Int,
            Self::Uint(_) => Base::Uint,
            Self::Float(_) => Base::Float,
            Self::Composite(_) => Base::Invalid,
        }
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        match *self {
            Self::Int(value) => Some(value.into()),
            Self::Uint(value) => Some(value.into()),
            _ => None,
        }
    }

    /// Every scalar is exactly an `f64`.
    fn number(&self) -> f64 {
        match *self {
            Self::Bool(value) => u8::from(value).into(),
            Self::Int(value) => value.into(),
            Self::Uint(value) => value.into(),
            Self::Float(value) => value.into(),
            Self::Composite(_) => f64::NAN,
        }
    }

    fn numbers(&self) -> Vec<f64> {
        self.parts().iter().map(Self::number).collect()
    }

    /// Integers wrap, so that `int` and `uint` convert by their bits.
    fn from_number(base: Base, number: f64) -> Self {
        match base {
            Base::Bool => Self::Bool(number != 0.0),
            Base::Int => Self::Int(number as i64 as i32),
            Base::Uint => Self::Uint(number as i64 as u32),
            _ => Self::Float(number as f32),
        }
    }

    fn from_numbers(base: Base, numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::from_parts(numbers.into_iter().map(|number| Self::from_number(base, number)))
    }
}

/// A scalar, vector or matrix made from `arguments`, the first of which has type `first`.
pub(crate) fn construct<'a>(
    ty: Type,
    first: Type,
    arguments: impl Iterator<Item = &'a Constant>,
) -> Constant {
    let (mut given, mut count) = ([0.0; 16], 0);
    for (slot, part) in given.iter_mut().zip(arguments.flat_map(Constant::parts)) {
        *slot = part.number();
        count += 1;
    }
    let component = |at: usize| {
        let (column, row) = (at / usize::from(ty.rows), at % usize::from(ty.rows));
        if ty.is_matrix() && first.is_matrix() {
            let is_given = column < first.columns.into() && row < first.rows.into();
            if is_given {
                given[column * usize::from(first.rows) + row]
            } else {
                u8::from(column == row).into()
            }
        } else if count > 1 {
            given[at]
        } else if ty.is_matrix() && column != row {
            0.0
        } else {
            given[0]
        }
    };
    Constant::from_numbers(ty.base, (0..ty.components()).map(component))
}
