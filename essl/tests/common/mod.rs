//! What the tests share.

#![allow(dead_code, reason = "each test crate uses a part")]

use essl::{Severity, Shader, Stage, analyze};

pub fn errors(source: &str, stage: Stage) -> Vec<String> {
    let diagnostics = analyze(source, stage).diagnostics.into_iter();
    diagnostics.filter(|found| found.severity == Severity::Error).map(|found| found.message).collect()
}

pub fn valid(source: &str, stage: Stage) -> Shader {
    let analysis = analyze(source, stage);
    analysis.shader.unwrap_or_else(|| panic!("{source}\n{:?}", analysis.diagnostics))
}

/// The shader prints and parses to the same tree, and is still valid when minified.
pub fn assert_survives(source: &str, stage: Stage) {
    let shader = valid(source, stage);
    assert_eq!(valid(&shader.print(), stage).outline(), shader.outline(), "{source}");
    valid(&shader.minify(), stage);
}
