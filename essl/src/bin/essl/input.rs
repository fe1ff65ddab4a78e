//! Reads a shader's file and settles its stage.

use crate::render;
use essl::{Severity, Shader, Stage, limits};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum StageName {
    #[value(alias = "vertex")]
    Vert,
    #[value(alias = "fragment")]
    Frag,
}

pub enum Failure {
    /// Its diagnostics have been shown.
    InvalidShader,
    WrongCall(String),
    Other(String),
}

pub struct Input {
    pub name: String,
    pub text: String,
    stage: Stage,
}

impl Input {
    pub fn read(path: &Path, stage: Option<StageName>) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        let from_ending = || clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok();
        let stage = match stage.or_else(from_ending) {
            Some(StageName::Vert) => Stage::Vertex,
            Some(StageName::Frag) => Stage::Fragment,
            None => {
                let message =
                    format!("{name} ends in neither .vert nor .frag: add `--stage vert` or `--stage frag`");
                return Err(Failure::WrongCall(message));
            }
        };
        let bytes = if is_stdin {
            read_within_limit(io::stdin())
        } else {
            File::open(path).and_then(read_within_limit)
        };
        let bytes = bytes.map_err(|error| Failure::WrongCall(format!("cannot read {name}: {error}")))?;
        // Comments may be in any encoding. Elsewhere, the lexer reports what is not ASCII.
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok(Self { name, text, stage })
    }

    /// Shows the diagnostics, and fails if one is an error.
    pub fn check(&self) -> Result<(), Failure> {
        let diagnostics = essl::diagnose(&self.text, self.stage);
        render::diagnostics(&diagnostics, self);
        let has_error = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        if has_error { Err(Failure::InvalidShader) } else { Ok(()) }
    }

    /// Shows the diagnostics, and returns the shader if it is valid.
    pub fn analyze(&self) -> Result<Shader, Failure> {
        let analysis = essl::analyze(&self.text, self.stage);
        render::diagnostics(&analysis.diagnostics, self);
        analysis.shader.ok_or(Failure::InvalidShader)
    }
}

/// One byte past the limit is enough for `analyze` to refuse the text.
fn read_within_limit(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
