//! `rbison completions` and `rbison man`, both made from the definition of the command line.

use std::process::ExitCode;

use clap::CommandFactory;

use super::{Cli, console, exit_code};

#[derive(clap::Args)]
pub struct CompletionArgs {
    shell: clap_complete::Shell,
}

pub fn completions(args: &CompletionArgs) -> ExitCode {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "rbison", &mut script);
    exit_code(console::print(&script))
}

pub fn page() -> ExitCode {
    let mut page = Vec::new();
    exit_code(clap_mangen::Man::new(Cli::command()).render(&mut page).is_ok() && console::print(&page))
}
