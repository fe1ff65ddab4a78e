//! Evaluates each argument as one line: `cargo run -p calc-example 'x = 2' 'x ^ 10'`.

use std::collections::HashMap;
use std::process::ExitCode;

mod calc {
    include!(concat!(env!("OUT_DIR"), "/calc.rs"));
}

fn main() -> ExitCode {
    let text: String = std::env::args().skip(1).map(|line| line + "\n").collect();
    let outcome = calc::parse(calc::tokens(&text), &mut HashMap::new());
    for value in outcome.value.unwrap_or_default() {
        println!("{value}");
    }
    for error in &outcome.errors {
        let before = &text[..error.location.start];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        eprintln!("{}:{column}: {error}", before.matches('\n').count() + 1);
    }
    if outcome.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
