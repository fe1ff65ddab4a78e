//! Runs the `rbison` command, and compiles and runs what it writes.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A folder for one test's files.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    pub fn rbison(&self, arguments: &[&str]) -> Output {
        self.command(env!("CARGO_BIN_EXE_rbison"), arguments).output().unwrap()
    }

    pub fn rustc(&self, arguments: &[&str]) -> Output {
        self.command("rustc", arguments).output().unwrap()
    }

    /// Writes `test.y`, and `test.rs` from it.
    pub fn generate(&self, grammar: &str, flags: &[&str]) -> &Self {
        succeed(self.write("test.y", grammar).rbison(&[flags, &["test.y"]].concat()));
        self
    }

    /// Compiles a program, with warnings denied, and returns what it prints.
    pub fn compile_and_run(&self, root: &str) -> String {
        succeed(self.rustc(&["--edition=2024", "-Dwarnings", "-Cdebuginfo=0", "-o", "program", root]));
        succeed(self.command(self.path("program"), &[]).output().unwrap())
    }
}

/// The standard output of a command that must not have failed.
#[track_caller]
pub fn succeed(output: Output) -> String {
    assert!(output.status.success(), "{}{}", String::from_utf8_lossy(&output.stdout), stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// What a grammar with a `main` in its epilogue prints.
pub fn run(grammar: &str) -> String {
    Scratch::new().generate(grammar, &[]).compile_and_run("test.rs")
}
