//! Shows diagnostics on standard error, as rustc does.

use crate::input::Input;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use essl::{Diagnostic, Lines, Severity, Span};
use std::io::Write;

/// Longer excerpts, such as a minified shader's one line, are slow to lay out and no help.
const EXCERPT_BYTES: usize = 4096;

pub fn diagnostics(diagnostics: &[Diagnostic], input: &Input) {
    if diagnostics.is_empty() {
        return;
    }
    let lines = Lines::new(&input.text);
    for diagnostic in diagnostics {
        let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = Group::with_title(level.primary_title(&diagnostic.message));
        let mut groups = vec![with_excerpt(title, diagnostic.span, input, &lines)];
        if let Some((span, label)) = diagnostic.related {
            groups.push(with_excerpt(
                Group::with_title(Level::NOTE.secondary_title(label)),
                span,
                input,
                &lines,
            ));
        }
        emit(&groups);
    }
}

pub fn plain_error(message: &str) {
    emit(&[Group::with_title(Level::ERROR.primary_title(message))]);
}

fn with_excerpt<'a>(group: Group<'a>, span: Span, input: &'a Input, lines: &Lines) -> Group<'a> {
    let range = span.range();
    let (line, column) = lines.position(range.start);
    let start = lines.line_range(line).unwrap_or_default().start;
    let end = lines.line_range(lines.line(range.end.saturating_sub(1)).max(line)).unwrap_or_default().end;
    if end - start > EXCERPT_BYTES || start == end || range.start < start {
        return group.element(Origin::path(&input.name).line(line).char_column(column));
    }
    let annotation = AnnotationKind::Primary.span(range.start - start..range.end - start);
    group.element(
        Snippet::source(&input.text[start..end]).line_start(line).path(&input.name).annotation(annotation),
    )
}

fn emit(groups: &[Group]) {
    // With standard error closed, the exit status still tells.
    let _ = writeln!(anstream::stderr(), "{}\n", Renderer::styled().render(groups));
}
