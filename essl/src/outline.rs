//! Shows a tree as indented text. Two trees are the same if their outlines are.

use crate::print::{MAX_INDENT, scalar};
use crate::tree::walk::{Visitor, visit};
use crate::tree::*;
use crate::{Constant, Shader};

struct Outline<'a> {
    shader: &'a Shader,
    out: String,
    depth: usize,
}

pub(crate) fn outline(shader: &Shader) -> String {
    let mut outline = Outline { shader, out: String::new(), depth: 0 };
    shader.items.iter().for_each(|item| outline.item(item));
    outline.out
}

/// An array or a struct can be huge, so only the first level of a value is shown, and only its start.
fn value(value: &Constant) -> String {
    let Constant::Composite(parts) = value else { return scalar(value) };
    let shown: Vec<String> = parts.iter().take(16).map(scalar).collect();
    format!("({}{})", shown.join(", "), if parts.len() > shown.len() { ", ..." } else { "" })
}

fn brackets(size: Option<&ArraySize>) -> &'static str {
    if size.is_some() { " []" } else { "" }
}

impl Outline<'_> {
    fn line(&mut self, label: &str) {
        self.out.extend(std::iter::repeat_n("  ", self.depth.min(MAX_INDENT)));
        if self.depth > MAX_INDENT {
            self.out.push_str(&format!("[{}] ", self.depth));
        }
        self.out.extend([label, "\n"]);
    }

    fn node(&mut self, label: &str, children: impl FnOnce(&mut Self)) {
        self.line(label);
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    fn expr_label(&self, expr: &Expr) -> String {
        let form = match &expr.kind {
            ExprKind::Invalid => "invalid".into(),
            ExprKind::Literal => "literal".into(),
            ExprKind::Variable(name) => format!("variable {}", self.name(name)),
            ExprKind::Unary(op @ (UnaryOp::PostIncrement | UnaryOp::PostDecrement), _) => {
                format!("postfix {}", op.text())
            }
            ExprKind::Unary(op, _) => format!("prefix {}", op.text()),
            ExprKind::Binary(op, ..) => format!("binary {}", op.text()),
            ExprKind::Assign(op, ..) => format!("assign {}=", op.map_or("", BinaryOp::text)),
            ExprKind::Conditional(..) => "conditional".into(),
            ExprKind::Sequence(_) => "sequence".into(),
            ExprKind::Subscript(..) => "subscript".into(),
            ExprKind::Field(..) => "field".into(),
            ExprKind::Swizzle(..) => "swizzle".into(),
            ExprKind::Length(_) => "length".into(),
            ExprKind::Call(..) => "call".into(),
            ExprKind::Construct(..) => "construct".into(),
        };
        let value = expr.value.as_ref().map(|known| format!(" = {}", value(known))).unwrap_or_default();
        format!("{form} : {}{value}", self.shader.type_name(expr.ty))
    }

    fn name(&self, ident: &Ident) -> String {
        let symbol = ident.symbol.map(|symbol| format!(" #{}", symbol.0)).unwrap_or_default();
        format!("{}{symbol}", &self.shader.names[ident.name])
    }
}

impl Visitor for Outline<'_> {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Directive(directive) => self.line(&directive.text),
            Item::Declaration(declaration, _) => self.declaration(declaration),
            Item::Function(function) => self.node("function", |outline| outline.function(function)),
        }
    }

    fn prototype(&mut self, prototype: &Prototype) {
        self.node("prototype", |outline| visit::prototype(outline, prototype));
    }

    fn declaration(&mut self, declaration: &Declaration) {
        let label = match declaration {
            Declaration::Variables(_) | Declaration::Prototype(_) => {
                return visit::declaration(self, declaration);
            }
            Declaration::Precision(precision, _) => {
                &format!("precision {}", QualifierKind::Precision(*precision).text())
            }
            Declaration::Invariant(_) => "invariant",
            Declaration::DefaultLayout(_) => "default layout",
            Declaration::Block(_) => "interface block",
        };
        self.node(label, |outline| visit::declaration(outline, declaration));
    }

    fn variables(&mut self, variables: &Variables) {
        self.node("variables", |outline| visit::variables(outline, variables));
    }

    fn declarator(&mut self, declarator: &Declarator) {
        let initialized = if declarator.initializer.is_some() { " =" } else { "" };
        let label = format!("declarator{}{initialized}", brackets(declarator.array.as_ref()));
        self.node(&label, |outline| visit::declarator(outline, declarator));
    }

    fn type_specifier(&mut self, specifier: &TypeSpecifier) {
        let label = format!("type {}", self.shader.type_name(specifier.ty));
        self.node(&label, |outline| visit::type_specifier(outline, specifier));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let label = match &stmt.kind {
            StmtKind::Expression(_) | StmtKind::Declaration(_) => return visit::stmt(self, stmt),
            StmtKind::Empty => "empty",
            StmtKind::Block(_) => "block",
            StmtKind::If { .. } => "if",
            StmtKind::Switch(..) => "switch",
            StmtKind::Label(Some(_)) => "case",
            StmtKind::Label(None) => "default",
            StmtKind::While { .. } => "while",
            StmtKind::DoWhile { .. } => "do",
            StmtKind::For { condition: None, .. } => "for ever",
            StmtKind::For { .. } => "for",
            StmtKind::Break => "break",
            StmtKind::Continue => "continue",
            StmtKind::Discard => "discard",
            StmtKind::Return(_) => "return",
        };
        self.node(label, |outline| visit::stmt(outline, stmt));
    }

    fn expr(&mut self, expr: &Expr) {
        self.node(&self.expr_label(expr), |outline| {
            if !matches!(expr.kind, ExprKind::Variable(_)) {
                visit::expr(outline, expr);
            }
        });
    }

    fn qualifier(&mut self, qualifier: &Qualifier) {
        self.node(qualifier.kind.text(), |outline| {
            let QualifierKind::Layout(items) = &qualifier.kind else { return };
            for item in items {
                let value =
                    item.value.as_ref().map(|known| format!(" = {}", value(known))).unwrap_or_default();
                outline.line(&format!("{}{value}", &outline.shader.names[item.name]));
            }
        });
    }

    fn ident(&mut self, ident: &Ident) {
        self.line(&format!("name {}", self.name(ident)));
    }
}
