//! What the preprocessor, the lexer and the checker share while they read one shader.

use crate::language::{Behavior, Extension};
use crate::{Diagnostic, Names, Severity, Span, Stage, Version, limits};

pub(crate) struct Unit {
    pub stage: Stage,
    pub version: Version,
    pub names: Names,
    pub extensions: [Behavior; Extension::ALL.len()],
    pub diagnostics: Vec<Diagnostic>,
    /// Set at a limit: the input then ends, and nothing more is reported.
    pub halted: bool,
    errors: usize,
}

impl Unit {
    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            version: Version::Es100,
            names: Names::default(),
            extensions: [Behavior::Disable; Extension::ALL.len()],
            diagnostics: Vec::new(),
            halted: false,
            errors: 0,
        }
    }

    pub fn is_es100(&self) -> bool {
        self.version == Version::Es100
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn is_full(&self) -> bool {
        self.errors >= limits::DIAGNOSTICS
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.related_error(span, message.into(), None);
    }

    #[cold]
    pub fn related_error(
        &mut self,
        span: Span,
        mut message: String,
        mut related: Option<(Span, &'static str)>,
    ) {
        if self.halted {
            return;
        }
        if self.is_full() {
            (message, related) = (format!("stopping here, after {} errors", self.errors), None);
            self.halted = true;
        }
        self.errors += 1;
        self.diagnostics.push(Diagnostic { severity: Severity::Error, message, span, related });
    }

    #[cold]
    pub fn warning(&mut self, span: Span, message: impl Into<String>) {
        if !self.halted && self.diagnostics.len() - self.errors < limits::DIAGNOSTICS {
            let message = message.into();
            self.diagnostics.push(Diagnostic { severity: Severity::Warning, message, span, related: None });
        }
    }

    pub fn halt(&mut self, span: Span, message: impl Into<String>) {
        self.error(span, message);
        self.halted = true;
    }

    pub fn require_es300(&mut self, span: Span, what: &str) {
        if self.is_es100() {
            self.error(span, format!("{what} needs GLSL ES 3.00 (`#version 300 es`)"));
        }
    }

    pub fn is_enabled(&self, extension: Extension) -> bool {
        self.extensions[extension as usize] != Behavior::Disable
    }

    pub fn require_extension(&mut self, extension: Extension, span: Span) {
        let name = extension.name();
        match self.extensions[extension as usize] {
            Behavior::Disable => self.error(span, format!("this needs `#extension {name} : enable`")),
            Behavior::Warn => self.warning(span, format!("this uses the extension `{name}`")),
            Behavior::Enable => {}
        }
    }
}
