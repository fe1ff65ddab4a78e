//! Diagnostics in the protocol's form.

use lsp_server::Notification;
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString, PublishDiagnosticsParams,
};

use super::client::notification;
use super::document::Document;
use crate::diagnostics::{Category, Diagnostic, Label, Severity};
use crate::source::Span;

pub fn publication(document: &Document, list: &[Diagnostic]) -> Notification {
    let list = list.iter().map(|diagnostic| convert(document, diagnostic)).collect();
    let params = PublishDiagnosticsParams::new(document.uri.clone(), list, Some(document.version));
    notification::<PublishDiagnostics>(params)
}

/// What concerns the whole grammar is shown at its `%%`.
pub fn place(document: &Document, diagnostic: &Diagnostic) -> Span {
    diagnostic.span().or(document.file().separator).unwrap_or_default()
}

pub fn convert(document: &Document, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(diagnostic.labels.first().map(|label| label.text.clone()).filter(|text| !text.is_empty()));
    lines.extend(diagnostic.notes.iter().cloned());
    let advice = diagnostic.helps.iter().chain(diagnostic.fixes.iter().map(|fix| &fix.message));
    lines.extend(advice.map(|help| format!("help: {help}")));
    let related = |label: &Label| DiagnosticRelatedInformation {
        location: document.location(label.span),
        message: if label.text.is_empty() { "also here".to_owned() } else { label.text.clone() },
    };
    lsp_types::Diagnostic {
        range: document.lines.range(place(document, diagnostic)),
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: diagnostic.category.map(|category| NumberOrString::String(category.name().to_owned())),
        source: Some("rbison".to_owned()),
        message: lines.join("\n"),
        related_information: Some(diagnostic.labels.iter().skip(1).map(related).collect()),
        tags: (diagnostic.category == Some(Category::Deprecated)).then(|| vec![DiagnosticTag::DEPRECATED]),
        ..lsp_types::Diagnostic::default()
    }
}
