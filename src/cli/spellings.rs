//! Bison's ways to write a flag whose value is optional, which clap does not read.

use std::ffi::OsString;

use crate::diagnostics::Warnings;

/// Turns `-gFILE` and `-xFILE` into `-g=FILE` and `-x=FILE`, and a bare `-W` into `-Wall`.
pub fn for_clap(mut arguments: Vec<OsString>) -> Vec<OsString> {
    // What follows `cargo` is Cargo's.
    if arguments.get(1).is_some_and(|command| command == "cargo") {
        return arguments;
    }
    for index in 1..arguments.len() {
        let Some(argument) = arguments[index].to_str() else { continue };
        let next = arguments.get(index + 1).and_then(|next| next.to_str());
        let list_follows = || next.is_some_and(|list| Warnings::default().apply(list).is_ok());
        arguments[index] = match argument.split_at_checked(2) {
            Some(("--", "")) => break,
            Some(("-W", "") | ("--", "warnings")) if !list_follows() => "-Wall".into(),
            Some((flag @ ("-g" | "-x"), file)) if !file.is_empty() && !file.starts_with('=') => {
                format!("{flag}={file}").into()
            }
            _ => continue,
        };
    }
    arguments
}
