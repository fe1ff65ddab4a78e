//! Prints statements.

use super::Printer;
use super::expressions::SEQUENCE;
use crate::tree::{Condition, Expr, Stmt, StmtKind};

/// Whether an `else` after `stmt` would go to an `if` within it. Only a rewritten tree has that.
fn ends_in_open_if(mut stmt: &Stmt) -> bool {
    loop {
        stmt = match &stmt.kind {
            StmtKind::If { otherwise: None, .. } => return true,
            StmtKind::If { otherwise: Some(last), .. }
            | StmtKind::While { body: last, .. }
            | StmtKind::For { body: last, .. } => last,
            _ => return false,
        };
    }
}

impl Printer<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) {
        self.braces(body, Self::stmt);
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Empty => self.token(";"),
            StmtKind::Break => self.token("break;"),
            StmtKind::Continue => self.token("continue;"),
            StmtKind::Discard => self.token("discard;"),
            StmtKind::Return(None) => self.token("return;"),
            StmtKind::Label(None) => self.token("default:"),
            StmtKind::Return(Some(value)) => self.keyword_with("return", value, ";"),
            StmtKind::Label(Some(value)) => self.keyword_with("case", value, ":"),
            StmtKind::Expression(expr) => {
                self.expr(expr, SEQUENCE);
                self.token(";");
            }
            StmtKind::Declaration(declaration) => self.declaration(declaration),
            StmtKind::Block(body) => self.block(body),
            StmtKind::If { test, then, otherwise } => {
                self.head("if", |printer| printer.expr(test, SEQUENCE));
                self.space();
                if otherwise.is_some() && ends_in_open_if(then) {
                    self.block(std::slice::from_ref(then));
                } else {
                    self.stmt(then);
                }
                if let Some(otherwise) = otherwise {
                    if matches!(then.kind, StmtKind::Block(_)) {
                        self.space()
                    } else {
                        self.line()
                    }
                    self.token("else");
                    self.body(otherwise);
                }
            }
            StmtKind::Switch(selector, body) => {
                self.head("switch", |printer| printer.expr(selector, SEQUENCE));
                self.space();
                self.block(body);
            }
            StmtKind::While { condition, body } => {
                self.head("while", |printer| printer.condition(condition));
                self.body(body);
            }
            StmtKind::DoWhile { body, test } => {
                self.token("do");
                self.body(body);
                self.space();
                self.head("while", |printer| printer.expr(test, SEQUENCE));
                self.token(";");
            }
            StmtKind::For { init, condition, step, body } => {
                self.head("for", |printer| {
                    printer.stmt(init);
                    if let Some(condition) = condition {
                        printer.space();
                        printer.condition(condition);
                    }
                    printer.token(";");
                    if let Some(step) = step {
                        printer.space();
                        printer.expr(step, SEQUENCE);
                    }
                });
                self.body(body);
            }
        }
    }

    fn keyword_with(&mut self, keyword: &str, value: &Expr, end: &str) {
        self.token(keyword);
        self.space();
        self.expr(value, SEQUENCE);
        self.token(end);
    }

    fn head(&mut self, keyword: &str, inside: impl FnOnce(&mut Self)) {
        self.token(keyword);
        self.space();
        self.token("(");
        inside(self);
        self.token(")");
    }

    fn body(&mut self, body: &Stmt) {
        self.space();
        self.stmt(body);
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Test(test) => self.expr(test, SEQUENCE),
            Condition::Variable(variables) => self.variables(variables),
        }
    }
}
