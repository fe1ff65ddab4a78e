//! `rbison completions` and `rbison man`, both made from the definition of the command line.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, EXIT_STATUS, console, exit_code};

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
    exit_code(write_page(&mut page).is_ok() && console::print(&page))
}

/// One page for all, since `cargo install` installs none that it could refer to.
fn write_page(page: &mut Vec<u8>) -> io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let main = Man::new(command.clone());
    main.render_title(page)?;
    main.render_name_section(page)?;
    main.render_synopsis_section(page)?;
    main.render_description_section(page)?;
    main.render_options_section(page)?;
    for subcommand in command.get_subcommands() {
        let (manual, mut sections) = (Man::new(subcommand.clone()), Vec::new());
        manual.render_description_section(&mut sections)?;
        manual.render_synopsis_section(&mut sections)?;
        manual.render_options_section(&mut sections)?;
        let sections =
            String::from_utf8_lossy(&sections).replace(".SH DESCRIPTION\n", "").replace("\n.SH ", "\n.SS ");
        write!(page, ".SH \"RBISON {}\"\n{sections}", subcommand.get_name().to_uppercase())?;
    }
    writeln!(page, ".SH \"EXIT STATUS\"\n{EXIT_STATUS}")
}
