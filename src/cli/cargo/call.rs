//! Reads the user's arguments for Cargo, and makes of them a call that reports in JSON.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::Command;

use super::draw::Look;

/// The commands that print nothing but the build's messages.
const BUILDING: [&str; 7] = ["build", "b", "check", "c", "clippy", "doc", "d"];
/// The others that take `--message-format`.
const RUNNING: [&str; 7] = ["run", "r", "test", "t", "bench", "rustc", "rustdoc"];
/// The options of `cargo` itself and of `cargo run` that take the next argument.
const WITH_VALUE: [&str; 18] = [
    "--color",
    "--config",
    "-C",
    "-Z",
    "--bin",
    "--example",
    "-p",
    "--package",
    "-F",
    "--features",
    "-j",
    "--jobs",
    "--profile",
    "--target",
    "--target-dir",
    "--manifest-path",
    "--lockfile-path",
    "--message-format",
];

pub struct Call {
    arguments: Vec<OsString>,
    /// If not, Cargo is run just as the user asked.
    pub compiles: bool,
    /// Cargo's records go to standard output.
    pub prints_json: bool,
    /// Diagnostics go to standard error, as text.
    pub renders: bool,
    /// Cargo's two streams share a pipe, so that "could not compile" cannot overtake the errors.
    pub merges_streams: bool,
    pub look: Look,
}

impl Call {
    pub fn new(given: &[OsString]) -> Self {
        let command = command_index(given);
        let end = end_of_own(given, command);
        let (mut own, forwarded) = (given[..end].to_vec(), &given[end..]);
        let command_is = |list: &[&str]| command.is_some_and(|index| is_among(list, &given[index]));
        let asks_about_cargo =
            own.iter().any(|argument| is_among(&["-h", "--help", "-V", "--version"], argument));

        let formats = take_option(&mut own, "--message-format");
        let formats: Vec<_> =
            formats.iter().flat_map(|list| list.split(',')).map(str::to_lowercase).collect();
        let has = |name: &str| formats.iter().any(|format| format == name);
        let is_json = |format: &String| format.starts_with("json");
        let is_known = |format: &String| {
            let json_kinds = ["", "-diagnostic-short", "-diagnostic-rendered-ansi", "-render-diagnostics"];
            format
                .strip_prefix("json")
                .map_or(format == "human" || format == "short", |kind| json_kinds.contains(&kind))
        };
        let compiles = (command_is(&BUILDING) || command_is(&RUNNING))
            && !asks_about_cargo
            && formats.iter().all(is_known);
        let prints_json = formats.iter().any(is_json);
        let renders = !prints_json || has("json-render-diagnostics");
        let is_colored = wants_color(take_option(&mut own, "--color").pop());
        let look = Look {
            is_short: has("short") || has("json-diagnostic-short"),
            is_colored: if renders { is_colored } else { has("json-diagnostic-rendered-ansi") },
        };

        let color = if is_colored { "--color=always" } else { "--color=never" };
        let short = if look.is_short { ",json-diagnostic-short" } else { "" };
        let colored = if look.is_colored { ",json-diagnostic-rendered-ansi" } else { "" };
        // After the first argument that is no option, `cargo run` hands all to the program.
        let after_command = command_index(&own).map_or(0, |index| index + 1);
        let format = format!("--message-format=json{short}{colored}");
        own.splice(after_command..after_command, [color.into(), format.into()]);
        own.extend_from_slice(forwarded);
        let arguments = if compiles { own } else { given.to_vec() };
        Self {
            arguments,
            compiles,
            prints_json,
            renders,
            merges_streams: !prints_json && command_is(&BUILDING),
            look,
        }
    }

    pub fn command(&self) -> Command {
        // Only rustup's proxy knows `+nightly`.
        let names_toolchain =
            self.arguments.first().is_some_and(|first| first.to_string_lossy().starts_with('+'));
        let mut command = if names_toolchain { Command::new("cargo") } else { cargo() };
        command.args(&self.arguments);
        command
    }
}

fn is_among(list: &[&str], argument: &OsString) -> bool {
    list.iter().any(|known| argument == known)
}

/// Whether the argument at `index` is neither an option nor the value of one.
fn is_positional(arguments: &[OsString], index: usize) -> bool {
    let is_value = index > 0 && is_among(&WITH_VALUE, &arguments[index - 1]);
    !is_value && !arguments[index].to_string_lossy().starts_with(['-', '+'])
}

fn command_index(arguments: &[OsString]) -> Option<usize> {
    (0..arguments.len())
        .take_while(|&index| arguments[index] != "--")
        .find(|&index| is_positional(arguments, index))
}

/// Where the arguments start that Cargo hands on.
fn end_of_own(given: &[OsString], command: Option<usize>) -> usize {
    let run = command.filter(|&index| is_among(&["run", "r"], &given[index]));
    let is_programs = |index: usize| run.is_some_and(|run| index > run) && is_positional(given, index);
    (0..given.len()).find(|&index| given[index] == "--" || is_programs(index)).unwrap_or(given.len())
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Removes each `name=VALUE` and `name VALUE`, and returns the values.
fn take_option(arguments: &mut Vec<OsString>, name: &str) -> Vec<String> {
    let mut values = Vec::new();
    let mut rest = std::mem::take(arguments).into_iter().peekable();
    while let Some(argument) = rest.next() {
        let joined = argument.to_str().and_then(|text| text.strip_prefix(name)?.strip_prefix('='));
        match (joined, rest.next_if(|_| argument == name)) {
            (Some(value), _) => values.push(value.to_owned()),
            (None, Some(value)) => values.push(value.to_string_lossy().into_owned()),
            (None, None) => arguments.push(argument),
        }
    }
    values
}

fn wants_color(option: Option<String>) -> bool {
    match option.or_else(|| env::var("CARGO_TERM_COLOR").ok()).as_deref() {
        Some("always") => true,
        Some("never") => false,
        _ => io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(line: &str) -> String {
        let given: Vec<_> = line.split(' ').map(OsString::from).collect();
        Call::new(&given).arguments.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn only_cargos_own_arguments_change() {
        assert_eq!(
            call("+beta --color never run --message-format short -q -- --message-format=x"),
            "+beta run --color=never --message-format=json,json-diagnostic-short -q -- --message-format=x"
        );
        assert_eq!(
            call("run --color=never -p a file --help --color x"),
            "run --color=never --message-format=json -p a file --help --color x"
        );
    }

    #[test]
    fn calls_that_compile_nothing_are_left_alone() {
        for line in ["tree --color never", "check --help", "check --message-format=xml", "--version"] {
            assert_eq!(call(line), line);
        }
    }
}
