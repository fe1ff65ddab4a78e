//! Writes a tree as GLSL that parses to the same tree.

mod declarations;
mod expressions;
mod statements;

use crate::tree::{Ident, Item};
use crate::{Shader, Version};

pub(crate) use expressions::scalar;

pub(crate) struct Printer<'a> {
    shader: &'a Shader,
    out: String,
    is_compact: bool,
    depth: usize,
}

/// Past this depth lines are not indented further, so that output stays linear in the input.
pub(crate) const MAX_INDENT: usize = 40;

pub(crate) fn print(shader: &Shader, is_compact: bool) -> String {
    let mut printer = Printer { shader, out: String::new(), is_compact, depth: 0 };
    if shader.version == Version::Es300 {
        printer.out.push_str("#version 300 es\n");
    }
    let mut after_function = false;
    for item in &shader.items {
        let is_function = matches!(item, Item::Function(_));
        if (is_function || after_function) && !printer.out.is_empty() {
            printer.line();
        }
        printer.item(item);
        after_function = is_function;
    }
    printer.end_line();
    printer.out
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl Printer<'_> {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Directive(directive) => {
                self.end_line();
                self.out.push_str(&directive.text);
                if directive.text.ends_with('\\') {
                    // Otherwise the line would be continued.
                    self.out.push(' ');
                }
                return self.end_line();
            }
            Item::Declaration(declaration, _) => self.declaration(declaration),
            Item::Function(function) => {
                self.prototype(&function.prototype);
                self.space();
                self.block(&function.body);
            }
        }
        self.line();
    }

    /// Writes a token, after a space if it would otherwise fuse with the one before.
    fn token(&mut self, text: &str) {
        if let (Some(last), Some(first)) = (self.out.chars().next_back(), text.chars().next())
            && (is_word(last) && is_word(first) || last == first && matches!(first, '+' | '-'))
        {
            self.out.push(' ');
        }
        self.out.push_str(text);
    }

    fn ident(&mut self, ident: &Ident) {
        self.token(&self.shader.names[ident.name]);
    }

    fn space(&mut self) {
        if !self.is_compact {
            self.out.push(' ');
        }
    }

    fn spaced(&mut self, text: &str) {
        self.space();
        self.token(text);
        self.space();
    }

    fn line(&mut self) {
        if !self.is_compact {
            self.out.push('\n');
            self.out.extend(std::iter::repeat_n("    ", self.depth.min(MAX_INDENT)));
        }
    }

    fn end_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    fn commas<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for (at, item) in items.iter().enumerate() {
            if at > 0 {
                self.token(",");
                self.space();
            }
            write(self, item);
        }
    }

    fn braces<T>(&mut self, items: &[T], write: fn(&mut Self, &T)) {
        self.token("{");
        self.depth += 1;
        for item in items {
            self.line();
            write(self, item);
        }
        self.depth -= 1;
        self.line();
        self.token("}");
    }
}
