//! The `rbison` command.

fn main() -> std::process::ExitCode {
    rbison::cli::main()
}
