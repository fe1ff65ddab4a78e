//! Statements.

use super::{Declaration, Expr, Variables};
use crate::Span;

/// A statement.
#[derive(Clone, Debug)]
pub struct Stmt {
    /// Its form.
    pub kind: StmtKind,
    /// Its place.
    pub span: Span,
    pub(crate) height: u16,
}

/// The forms of a statement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum StmtKind {
    /// `;`
    Empty,
    /// `a;`
    Expression(Box<Expr>),
    /// A declaration.
    Declaration(Declaration),
    /// `{ ... }`
    Block(Vec<Stmt>),
    /// `if (test) then else otherwise`
    If {
        /// What decides.
        test: Box<Expr>,
        /// What runs if it holds.
        then: Box<Stmt>,
        /// What runs if not.
        otherwise: Option<Box<Stmt>>,
    },
    /// `switch (a) { ... }`, with the labels among the statements.
    Switch(Box<Expr>, Vec<Stmt>),
    /// `case a:`, or `default:`
    Label(Option<Box<Expr>>),
    /// `while (condition) body`
    While {
        /// What is tested before each round.
        condition: Condition,
        /// What is repeated.
        body: Box<Stmt>,
    },
    /// `do body while (test);`
    DoWhile {
        /// What is repeated.
        body: Box<Stmt>,
        /// What is tested after each round.
        test: Box<Expr>,
    },
    /// `for (init condition; step) body`
    For {
        /// What runs first.
        init: Box<Stmt>,
        /// What is tested before each round.
        condition: Option<Condition>,
        /// What runs after each round.
        step: Option<Box<Expr>>,
        /// What is repeated.
        body: Box<Stmt>,
    },
    /// `break;`
    Break,
    /// `continue;`
    Continue,
    /// `discard;`
    Discard,
    /// `return a;`
    Return(Option<Box<Expr>>),
}

/// The condition of a `while` or a `for`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Condition {
    /// `a < b`
    Test(Box<Expr>),
    /// `bool more = a < b`
    Variable(Box<Variables>),
}
