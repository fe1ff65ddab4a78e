//! Rewrites what Bison does not have into a plain grammar, before the analysis.

use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::grammar::Settings;
use crate::syntax::Language;
use crate::syntax::ast::{ElementKind, File, ItemKind};

/// A grammar without templates, groups or repetitions.
pub struct Plain {
    pub file: File,
    pub settings: Settings,
    /// Of the code that `file` holds now.
    pub language: Language,
}

pub fn lower(file: File, settings: Settings, language: Language, diagnostics: &mut Diagnostics) -> Plain {
    for item in &file.items {
        let ItemKind::Rule(rule) = &item.kind else { continue };
        for element in rule.alternatives.iter().flat_map(|alternative| &alternative.elements) {
            if !matches!(element.kind, ElementKind::Symbol(_) | ElementKind::Action { .. }) {
                diagnostics
                    .push(Diagnostic::error("groups and templates are not supported").at(element.span));
            }
        }
    }
    Plain { file, settings, language }
}
