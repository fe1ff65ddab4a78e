//! `rbison lsp`

use std::io::{self, Write};
use std::process::ExitCode;

use super::grammar_args::LanguageArg;
use crate::diagnostics::Warnings;
use crate::lsp::{self, Config};

#[derive(clap::Args)]
pub struct Args {
    /// The language of the actions [default: guessed for each file]
    #[arg(short = 'L', long, ignore_case = true)]
    language: Option<LanguageArg>,
    /// Changes nothing; some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(args: &Args) -> ExitCode {
    let config = Config { language: args.language.map(Into::into), warnings: Warnings::default() };
    let outcome = lsp::serve(config, &mut io::stdin().lock(), io::stdout());
    if let Err(error) = &outcome {
        let _ = writeln!(io::stderr(), "error: {error}");
    }
    super::exit_code(outcome.is_ok())
}
