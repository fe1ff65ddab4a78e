//! The `essl` command.

mod input;
mod refs;
mod render;

use clap::{Parser, Subcommand};
use essl::Shader;
use input::{Failure, Input, StageName};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Checks, prints and minifies GLSL ES 1.00 and 3.00 shaders.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 if all shaders are valid, 1 if not, 2 for a wrong call.")]
struct Arguments {
    /// The shaders' stage [default: from the file's ending, .vert or .frag]
    #[arg(long, global = true)]
    stage: Option<StageName>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report the errors and warnings of each shader
    Check {
        /// The shaders; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Show the typed tree
    Tree { file: PathBuf },
    /// Print the shader, preprocessed and indented
    Print { file: PathBuf },
    /// Print the shader with short local names and without unused functions
    Minify { file: PathBuf },
    /// List the definition and the uses of the symbol at a place
    Refs {
        /// Lines and columns count from 1
        #[arg(value_name = "FILE:LINE:COLUMN")]
        place: refs::Place,
    },
}

fn main() -> ExitCode {
    let Arguments { stage, command } = Arguments::parse();
    let show = |file: &Path, text: &dyn Fn(Shader, &Input) -> Result<String, Failure>| {
        status(Input::read(file, stage).and_then(|input| write(&text(input.analyze()?, &input)?)))
    };
    ExitCode::from(match command {
        Command::Check { files } => {
            let check = |file: &PathBuf| status(Input::read(file, stage).and_then(|input| input.check()));
            files.iter().map(check).fold(0, u8::max)
        }
        Command::Tree { file } => show(&file, &|shader, _| Ok(shader.outline())),
        Command::Print { file } => show(&file, &|shader, _| Ok(shader.print())),
        Command::Minify { file } => show(&file, &|shader, _| Ok(shader.minify())),
        Command::Refs { place } => show(&place.file, &|shader, input| refs::list(&shader, input, &place)),
    })
}

fn write(text: &str) -> Result<(), Failure> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

fn status(result: Result<(), Failure>) -> u8 {
    let (status, message) = match result {
        Ok(()) => return 0,
        Err(Failure::InvalidShader) => return 1,
        Err(Failure::Other(message)) => (1, message),
        Err(Failure::WrongCall(message)) => (2, message),
    };
    render::plain_error(&message);
    status
}
