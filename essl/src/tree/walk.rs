//! Walks over the tree: [`Visitor`] reads it and [`Rewriter`] changes it.
//!
//! Each default method walks its node's children, in source order. To do so from a method of
//! your own, call the function of the same name in [`visit`] or [`rewrite`].

use super::*;

/// One definition serves both walks, so that neither can miss a child that the other reaches.
macro_rules! walk {
    ($(#[$trait_doc:meta])* $walker:ident, $(#[$module_doc:meta])* $module:ident, $($mut:ident)?) => {
        $(#[$trait_doc])*
        pub trait $walker {
            /// A part of the shader at the top level.
            fn item(&mut self, item: &$($mut)? Item) {
                $module::item(self, item);
            }
            /// A function's definition.
            fn function(&mut self, function: &$($mut)? Function) {
                $module::function(self, function);
            }
            /// The head of a function, with a body or without.
            fn prototype(&mut self, prototype: &$($mut)? Prototype) {
                $module::prototype(self, prototype);
            }
            /// A declaration.
            fn declaration(&mut self, declaration: &$($mut)? Declaration) {
                $module::declaration(self, declaration);
            }
            /// Variables or fields that share a type.
            fn variables(&mut self, variables: &$($mut)? Variables) {
                $module::variables(self, variables);
            }
            /// One declared name.
            fn declarator(&mut self, declarator: &$($mut)? Declarator) {
                $module::declarator(self, declarator);
            }
            /// A type as it is written.
            fn type_specifier(&mut self, specifier: &$($mut)? TypeSpecifier) {
                $module::type_specifier(self, specifier);
            }
            /// A statement.
            fn stmt(&mut self, stmt: &$($mut)? Stmt) {
                $module::stmt(self, stmt);
            }
            /// An expression.
            fn expr(&mut self, expr: &$($mut)? Expr) {
                $module::expr(self, expr);
            }
            /// A qualifier.
            fn qualifier(&mut self, _qualifier: &$($mut)? Qualifier) {}
            /// A name, where it is defined or used.
            fn ident(&mut self, _ident: &$($mut)? Ident) {}
        }

        $(#[$module_doc])*
        pub mod $module {
            use super::*;

            /// Walks the children of an item.
            pub fn item<W: $walker + ?Sized>(walker: &mut W, item: &$($mut)? Item) {
                match item {
                    Item::Directive(_) => {}
                    Item::Declaration(declaration, _) => walker.declaration(declaration),
                    Item::Function(function) => walker.function(function),
                }
            }

            /// Walks the children of a function.
            pub fn function<W: $walker + ?Sized>(walker: &mut W, function: &$($mut)? Function) {
                walker.prototype(&$($mut)? function.prototype);
                for stmt in &$($mut)? function.body {
                    walker.stmt(stmt);
                }
            }

            /// Walks the children of a prototype.
            pub fn prototype<W: $walker + ?Sized>(walker: &mut W, prototype: &$($mut)? Prototype) {
                full_type(walker, &$($mut)? prototype.result);
                walker.ident(&$($mut)? prototype.name);
                for parameter in &$($mut)? prototype.parameters {
                    full_type(walker, &$($mut)? parameter.written);
                    if let Some(declarator) = &$($mut)? parameter.declarator {
                        walker.declarator(declarator);
                    }
                }
            }

            /// Walks the children of a declaration.
            pub fn declaration<W: $walker + ?Sized>(walker: &mut W, declaration: &$($mut)? Declaration) {
                match declaration {
                    Declaration::Variables(variables) => walker.variables(variables),
                    Declaration::Prototype(prototype) => walker.prototype(prototype),
                    Declaration::Precision(_, specifier) => walker.type_specifier(specifier),
                    Declaration::Invariant(names) => {
                        for name in names {
                            walker.ident(name);
                        }
                    }
                    Declaration::DefaultLayout(list) => qualifiers(walker, list),
                    Declaration::Block(block) => {
                        qualifiers(walker, &$($mut)? block.qualifiers);
                        walker.ident(&$($mut)? block.name);
                        for member in &$($mut)? block.members {
                            walker.variables(member);
                        }
                        if let Some(instance) = &$($mut)? block.instance {
                            walker.declarator(instance);
                        }
                    }
                }
            }

            /// Walks the children of a list of variables.
            pub fn variables<W: $walker + ?Sized>(walker: &mut W, variables: &$($mut)? Variables) {
                full_type(walker, &$($mut)? variables.ty);
                for declarator in &$($mut)? variables.declarators {
                    walker.declarator(declarator);
                }
            }

            /// Walks the children of a declarator.
            pub fn declarator<W: $walker + ?Sized>(walker: &mut W, declarator: &$($mut)? Declarator) {
                walker.ident(&$($mut)? declarator.name);
                if let Some(size) = &$($mut)? declarator.array {
                    optional(walker, &$($mut)? size.length);
                }
                optional(walker, &$($mut)? declarator.initializer);
            }

            /// Walks the children of a type.
            pub fn type_specifier<W: $walker + ?Sized>(walker: &mut W, specifier: &$($mut)? TypeSpecifier) {
                match &$($mut)? specifier.name {
                    TypeName::Basic(_) => {}
                    TypeName::Named(name) => walker.ident(name),
                    TypeName::Struct(definition) => {
                        if let Some(name) = &$($mut)? definition.name {
                            walker.ident(name);
                        }
                        for member in &$($mut)? definition.members {
                            walker.variables(member);
                        }
                    }
                }
                if let Some(size) = &$($mut)? specifier.array {
                    optional(walker, &$($mut)? size.length);
                }
            }

            /// Walks the children of a statement.
            pub fn stmt<W: $walker + ?Sized>(walker: &mut W, stmt: &$($mut)? Stmt) {
                match &$($mut)? stmt.kind {
                    StmtKind::Empty | StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {}
                    StmtKind::Expression(expr) => walker.expr(expr),
                    StmtKind::Declaration(declaration) => walker.declaration(declaration),
                    StmtKind::Label(value) | StmtKind::Return(value) => optional(walker, value),
                    StmtKind::Block(body) => stmts(walker, body),
                    StmtKind::If { test, then, otherwise } => {
                        walker.expr(test);
                        walker.stmt(then);
                        if let Some(otherwise) = otherwise {
                            walker.stmt(otherwise);
                        }
                    }
                    StmtKind::Switch(selector, body) => {
                        walker.expr(selector);
                        stmts(walker, body);
                    }
                    StmtKind::While { condition: test, body } => {
                        condition(walker, test);
                        walker.stmt(body);
                    }
                    StmtKind::DoWhile { body, test } => {
                        walker.stmt(body);
                        walker.expr(test);
                    }
                    StmtKind::For { init, condition: test, step, body } => {
                        walker.stmt(init);
                        if let Some(test) = test {
                            condition(walker, test);
                        }
                        optional(walker, step);
                        walker.stmt(body);
                    }
                }
            }

            /// Walks the children of an expression.
            #[inline]
            pub fn expr<W: $walker + ?Sized>(walker: &mut W, expr: &$($mut)? Expr) {
                match &$($mut)? expr.kind {
                    ExprKind::Invalid | ExprKind::Literal => {}
                    ExprKind::Variable(name) => walker.ident(name),
                    ExprKind::Unary(_, operand) | ExprKind::Length(operand) => walker.expr(operand),
                    ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) | ExprKind::Subscript(left, right) => {
                        walker.expr(left);
                        walker.expr(right);
                    }
                    ExprKind::Conditional(test, then, otherwise) => {
                        walker.expr(test);
                        walker.expr(then);
                        walker.expr(otherwise);
                    }
                    ExprKind::Sequence(items) => exprs(walker, items),
                    ExprKind::Field(whole, name) | ExprKind::Swizzle(whole, name) => {
                        walker.expr(whole);
                        walker.ident(name);
                    }
                    ExprKind::Call(name, arguments) => {
                        walker.ident(name);
                        exprs(walker, arguments);
                    }
                    ExprKind::Construct(specifier, arguments) => {
                        walker.type_specifier(specifier);
                        exprs(walker, arguments);
                    }
                }
            }

            fn full_type<W: $walker + ?Sized>(walker: &mut W, ty: &$($mut)? FullType) {
                qualifiers(walker, &$($mut)? ty.qualifiers);
                walker.type_specifier(&$($mut)? ty.specifier);
            }

            fn condition<W: $walker + ?Sized>(walker: &mut W, condition: &$($mut)? Condition) {
                match condition {
                    Condition::Test(test) => walker.expr(test),
                    Condition::Variable(variables) => walker.variables(variables),
                }
            }

            fn optional<W: $walker + ?Sized>(walker: &mut W, expr: &$($mut)? Option<Box<Expr>>) {
                if let Some(expr) = expr {
                    walker.expr(expr);
                }
            }

            fn qualifiers<W: $walker + ?Sized>(walker: &mut W, list: &$($mut)? [Qualifier]) {
                for qualifier in list {
                    walker.qualifier(qualifier);
                }
            }

            fn stmts<W: $walker + ?Sized>(walker: &mut W, list: &$($mut)? [Stmt]) {
                for stmt in list {
                    walker.stmt(stmt);
                }
            }

            fn exprs<W: $walker + ?Sized>(walker: &mut W, list: &$($mut)? [Expr]) {
                for expr in list {
                    walker.expr(expr);
                }
            }
        }
    };
}

walk! {
    /// Reads a tree.
    Visitor,
    /// What a [`Visitor`] does by default.
    visit,
}

walk! {
    /// Changes a tree in place. Types, values and the index are not brought up to date.
    Rewriter,
    /// What a [`Rewriter`] does by default.
    rewrite,
    mut
}

/// Finds the greatest height among a node's children, without going into them.
pub(crate) struct Highest(u16);

impl Visitor for Highest {
    fn stmt(&mut self, stmt: &Stmt) {
        self.0 = self.0.max(stmt.height);
    }

    fn expr(&mut self, expr: &Expr) {
        self.0 = self.0.max(expr.height);
    }
}

/// The height of the node whose children `walk_children` visits.
#[inline]
pub(crate) fn height_of(walk_children: impl FnOnce(&mut Highest)) -> u16 {
    let mut highest = Highest(0);
    walk_children(&mut highest);
    highest.0 + 1
}
