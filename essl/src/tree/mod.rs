//! The typed tree of a shader, after preprocessing.
//!
//! It is never higher than [`limits::NESTING`](crate::limits::NESTING), so a walk may recurse.

mod declaration;
mod expression;
mod statement;
pub mod walk;

pub use declaration::*;
pub use expression::*;
pub use statement::*;

use crate::{Name, Span, SymbolId};

/// A name where it is written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ident {
    /// Its spelling.
    pub name: Name,
    /// What it defines or refers to. Built-in functions and the parameters of prototypes have none.
    pub symbol: Option<SymbolId>,
    /// Its place.
    pub span: Span,
}

impl Ident {
    pub(crate) fn new(name: Name, span: Span) -> Self {
        Self { name, symbol: None, span }
    }
}

/// A part of a shader at the top level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// An `#extension` or a `#pragma`. Those within a function come before it, but a `disable` after it.
    Directive(Directive),
    /// A declaration, and its place.
    Declaration(Declaration, Span),
    /// A function with its body.
    Function(Box<Function>),
}

impl Item {
    /// Its place.
    pub fn span(&self) -> Span {
        match self {
            Self::Directive(directive) => directive.span,
            Self::Declaration(_, span) => *span,
            Self::Function(function) => function.span,
        }
    }
}

/// A directive that outlasts preprocessing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Directive {
    /// The line, from its `#`.
    pub text: String,
    /// Its place.
    pub span: Span,
}

impl Directive {
    pub(crate) fn disables_extension(&self) -> bool {
        self.text.starts_with("#extension") && self.text.ends_with(": disable")
    }
}

/// A function's definition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// Its result, name and parameters.
    pub prototype: Prototype,
    /// Its statements.
    pub body: Vec<Stmt>,
    /// From the result type to the closing brace.
    pub span: Span,
}
