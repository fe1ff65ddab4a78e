//! `rbison cargo`: runs Cargo, and shows rustc's diagnostics at their places in the grammars.
//!
//! Cargo is asked for JSON. `package` finds the grammar behind a generated file, `source_map` and
//! `align` find a place in it, `relocate` moves a diagnostic there, and `draw` renders it anew.

mod align;
mod call;
mod draw;
mod package;
mod relocate;
mod source_map;

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{ExitCode, ExitStatus};

use serde_json::Value;

use super::console;
use call::Call;
use package::Package;

#[derive(clap::Args)]
pub struct Args {
    /// Cargo's command and its arguments, as in `check --all-targets`
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub fn run(args: &Args) -> ExitCode {
    match supervise(&Call::new(&args.arguments)) {
        Ok(status) => exit_code(status),
        Err(error) => {
            show(format!("error: cannot run Cargo: {error}\n").as_bytes());
            ExitCode::FAILURE
        }
    }
}

fn supervise(call: &Call) -> io::Result<ExitStatus> {
    let mut command = call.command();
    if !call.compiles {
        return command.status();
    }
    let (output, writer) = io::pipe()?;
    if call.merges_streams {
        command.stderr(writer.try_clone()?);
    }
    let mut cargo = command.stdout(writer).spawn()?;
    // It holds the pipe open.
    drop(command);
    let relayed = Relay { call, packages: HashMap::new(), shown: HashSet::new() }.run(BufReader::new(output));
    let status = cargo.wait();
    relayed.and(status)
}

fn exit_code(status: ExitStatus) -> ExitCode {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        // As a shell reports it.
        return ExitCode::from(128 | signal as u8);
    }
    status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}

fn show(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}

struct Relay<'a> {
    call: &'a Call,
    /// By the paths of their manifests.
    packages: HashMap<PathBuf, Package>,
    /// Code that is generated twice, or that two targets share, gets each diagnostic twice.
    shown: HashSet<String>,
}

impl Relay<'_> {
    fn run(&mut self, mut output: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while output.read_until(b'\n', &mut line)? > 0 {
            let record = serde_json::from_slice::<Value>(&line).unwrap_or_default();
            let ends_build = record["reason"] == "build-finished";
            match record["reason"].as_str() {
                Some("compiler-message") => self.diagnostic(record, &line),
                None if self.call.merges_streams => show(&line),
                Some(_) if !self.call.prints_json => {}
                _ => drop(console::print(&line)),
            }
            if ends_build && !self.call.merges_streams {
                return pass_on(output);
            }
            line.clear();
        }
        Ok(())
    }

    fn diagnostic(&mut self, mut record: Value, line: &[u8]) {
        let manifest = PathBuf::from(record["manifest_path"].as_str().unwrap_or_default());
        let package = self.packages.entry(manifest).or_insert_with_key(|manifest| Package::new(manifest));
        let moved = relocate::relocate(&record["message"], package);
        let is_moved = moved.is_some();
        if let Some(mut message) = moved {
            message["rendered"] = draw::draw(&message, package, self.call.look).into();
            record["message"] = message;
        }
        let rendered = record["message"]["rendered"].as_str().unwrap_or_default();
        match self.call.renders {
            true if self.shown.insert(rendered.to_owned()) => show(rendered.as_bytes()),
            false if !is_moved => drop(console::print(line)),
            false if self.shown.insert(format!("{}{rendered}", record["target"])) => {
                console::print(format!("{record}\n"));
            }
            _ => {}
        }
    }
}

/// What follows the build is the output of the user's program, which may be a prompt or binary.
fn pass_on(mut output: impl Read) -> io::Result<()> {
    let (mut stdout, mut buffer) = (io::stdout().lock(), [0; 1 << 16]);
    loop {
        let length = output.read(&mut buffer)?;
        match stdout.write_all(&buffer[..length]).and_then(|()| stdout.flush()) {
            Ok(()) if length > 0 => {}
            // Closing our end tells the program that its reader has gone.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            outcome => return outcome,
        }
    }
}
