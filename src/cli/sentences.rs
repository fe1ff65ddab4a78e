//! `rbison sentences`

use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> ExitCode {
    super::wrong_call("this command is not available")
}
