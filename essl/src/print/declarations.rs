//! Prints declarations and types.

use super::Printer;
use super::expressions::{ASSIGNMENT, CONDITIONAL};
use crate::tree::{
    ArraySize, Declaration, Declarator, FullType, Prototype, Qualifier, QualifierKind, TypeName,
    TypeSpecifier, Variables,
};

impl Printer<'_> {
    pub(super) fn declaration(&mut self, declaration: &Declaration) {
        match declaration {
            Declaration::Variables(variables) => self.variables(variables),
            Declaration::Prototype(prototype) => self.prototype(prototype),
            Declaration::Precision(precision, specifier) => {
                self.token("precision");
                self.token(QualifierKind::Precision(*precision).text());
                self.type_specifier(specifier);
            }
            Declaration::Invariant(names) => {
                self.token("invariant");
                self.commas(names, Self::ident);
            }
            Declaration::DefaultLayout(qualifiers) => self.qualifiers(qualifiers),
            Declaration::Block(block) => {
                self.qualifiers(&block.qualifiers);
                self.ident(&block.name);
                self.members(&block.members);
                if let Some(instance) = &block.instance {
                    self.space();
                    self.declarator(instance);
                }
            }
        }
        self.token(";");
    }

    pub(super) fn prototype(&mut self, prototype: &Prototype) {
        self.full_type(&prototype.result);
        self.space();
        self.ident(&prototype.name);
        self.token("(");
        self.commas(&prototype.parameters, |printer, parameter| {
            printer.full_type(&parameter.written);
            if let Some(declarator) = &parameter.declarator {
                printer.space();
                printer.declarator(declarator);
            }
        });
        self.token(")");
    }

    pub(super) fn variables(&mut self, variables: &Variables) {
        self.full_type(&variables.ty);
        if !variables.declarators.is_empty() {
            self.space();
        }
        self.commas(&variables.declarators, Self::declarator);
    }

    fn declarator(&mut self, declarator: &Declarator) {
        self.ident(&declarator.name);
        self.array_size(declarator.array.as_ref());
        if let Some(initializer) = &declarator.initializer {
            self.spaced("=");
            self.expr(initializer, ASSIGNMENT);
        }
    }

    fn array_size(&mut self, size: Option<&ArraySize>) {
        let Some(size) = size else { return };
        self.token("[");
        if let Some(length) = &size.length {
            self.expr(length, CONDITIONAL);
        }
        self.token("]");
    }

    fn members(&mut self, members: &[Variables]) {
        self.space();
        self.braces(members, |printer, member| {
            printer.variables(member);
            printer.token(";");
        });
    }

    fn full_type(&mut self, ty: &FullType) {
        self.qualifiers(&ty.qualifiers);
        self.type_specifier(&ty.specifier);
    }

    pub(super) fn type_specifier(&mut self, specifier: &TypeSpecifier) {
        match &specifier.name {
            TypeName::Basic(ty) => self.token(&self.shader.type_name(*ty)),
            TypeName::Named(name) => self.ident(name),
            TypeName::Struct(definition) => {
                self.token("struct");
                if let Some(name) = &definition.name {
                    self.ident(name);
                }
                self.members(&definition.members);
            }
        }
        self.array_size(specifier.array.as_ref());
    }

    fn qualifiers(&mut self, qualifiers: &[Qualifier]) {
        for qualifier in qualifiers {
            self.token(qualifier.kind.text());
            let QualifierKind::Layout(items) = &qualifier.kind else { continue };
            self.token("(");
            self.commas(items, |printer, item| {
                printer.token(&printer.shader.names[item.name]);
                if let Some(value) = &item.value {
                    printer.spaced("=");
                    printer.literal(value);
                }
            });
            self.token(")");
            self.space();
        }
    }
}
