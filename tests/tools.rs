//! `rbison fmt` and `rbison cargo`, run as a user runs them.

#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A package with `grammar` as `src/calc.y`, and its parser checked in.
    fn package(grammar: &str) -> Self {
        let folder = Self::new();
        folder.write("Cargo.toml", "[package]\nname = \"calc\"\nedition = \"2024\"\n[workspace]\n");
        folder.write("src/calc.y", grammar);
        let generated = folder.rbison("src/calc.y -o src/main.rs");
        assert_eq!(generated.status, Some(0), "{}", generated.stderr);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn rbison(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rbison"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("CARGO_TERM_COLOR", "never");
        let output = command.env("CARGO_TARGET_DIR", self.0.path().join("target")).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Each error of `cargo check`, as its code, its place and the text there.
    fn errors(&self) -> Vec<String> {
        let outcome = self.rbison("cargo check --message-format=json");
        assert_eq!(outcome.status, Some(101), "{}", outcome.stderr);
        let records = outcome.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let messages = records.map(|record| record["message"].clone());
        let describe = |message: Value| {
            let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
            let (code, file) = (message["code"]["code"].as_str()?, span["file_name"].as_str()?);
            let bytes = span["byte_start"].as_u64()? as usize..span["byte_end"].as_u64()? as usize;
            let (line, column) = (&span["line_start"], &span["column_start"]);
            Some(format!("{code} {}:{line}:{column} {}", file.replace('\\', "/"), &self.read(file)[bytes]))
        };
        let mut errors: Vec<_> =
            messages.filter(|message| message["level"] == "error").filter_map(describe).collect();
        errors.sort();
        errors
    }
}

/// The fenced blocks of the manual's page that are in `language`.
fn examples(language: &str) -> Vec<String> {
    let page = include_str!("../docs/tools.md").replace("\r\n", "\n");
    let blocks = page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(str::to_owned).collect()
}

#[test]
fn fmt_checks_and_rewrites_as_the_manual_says() {
    let (folder, examples) = (Folder::new(), examples("yacc"));
    folder.write("a.y", &examples[1]);
    let checked = folder.rbison("fmt --check --error-format=short a.y");
    assert_eq!((checked.status, &*checked.stderr), (Some(1), "a.y:1:7: error: the file is not formatted\n"));
    assert_eq!(folder.read("a.y"), examples[1]);
    assert_eq!(folder.rbison("fmt a.y").status, Some(0));
    assert_eq!(folder.read("a.y"), examples[2]);
    assert_eq!(folder.rbison("fmt --check a.y").status, Some(0));
}

#[test]
fn fmt_leaves_what_it_cannot_read_and_goes_on() {
    let folder = Folder::new();
    folder.write("open.y", "%%\na:   b { c");
    folder.write("c.y", "%%\na: { /* /* */ }");
    let outcome = folder.rbison("fmt --language=c open.y missing.y c.y");
    assert_eq!(outcome.status, Some(1));
    assert!(
        outcome.stderr.contains("open.y:2:8") && outcome.stderr.contains("missing.y"),
        "{}",
        outcome.stderr
    );
    assert_eq!(folder.read("open.y"), "%%\na:   b { c");
    assert_eq!(folder.read("c.y"), "%%\n\na\n    : { /* /* */ }\n    ;\n");
}

const FAULTY: &str = r#"%token <String> NAME
%token <u8> NUM
%nterm <usize> size
%%
size: NAME NUM     { $1.len() + @2.len() + unknown }
    | NUM NAME     { let _ = "é"; $2 }
    | NAME '!'     { drop($1); $1.len() }
    | NUM '?'      { if $1 > 0 { $$ = 1; } }
    | '(' { same } | ')' { same }
    | NUM[n] '+'   {
        println!("two
            lines {}", $n.nothing);
        if $n == 0 { YYERROR; } true
    }
    | NAME { drop($1); } NUM { yyerror("x"); "1".parse::<usize>()? + $3 }
    ;
%%
fn main() { let _: u8 = 'c'; }
"#;

fn faults_in(file: &str) -> Vec<String> {
    let faults = [
        "E0277 @:15:68 +",
        "E0308 @:13:33 true",
        "E0308 @:15:70 $3",
        "E0308 @:18:25 'c'",
        "E0308 @:6:35 $2",
        "E0381 @:8:20 { if $1 > 0 { $$ = 1; } }",
        "E0382 @:7:32 $1",
        "E0425 @:5:44 unknown",
        "E0425 @:9:13 same",
        "E0425 @:9:28 same",
        "E0507 @:15:19 $1",
        "E0610 @:12:27 nothing",
    ];
    faults.iter().map(|fault| fault.replace('@', file)).collect()
}

#[test]
fn cargo_places_errors_of_a_parser_that_is_checked_in() {
    let folder = Folder::package(FAULTY);
    folder.write("old/calc.y", "%%\nother: { 1 };");
    assert_eq!(folder.errors(), faults_in("src/calc.y"));
}

#[test]
fn cargo_follows_a_build_script_to_a_grammar_saved_on_windows() {
    let folder = Folder::package(FAULTY);
    folder.write("saved/calc.y", &format!("\u{feff}{}", FAULTY.replace('\n', "\r\n")));
    assert_eq!(folder.rbison("saved/calc.y -o parser.txt").status, Some(0));
    // What `rbison::build` does, without compiling it once more.
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=saved/calc.y");
        std::fs::copy("parser.txt", std::env::var("OUT_DIR").unwrap() + "/calc.rs").unwrap();
    }"#;
    folder.write("build.rs", script);
    folder.write("src/main.rs", r#"include!(concat!(env!("OUT_DIR"), "/calc.rs"));"#);
    assert_eq!(folder.errors(), faults_in("saved/calc.y"));
}

#[test]
fn cargo_places_errors_in_types_and_blocks_and_leaves_others() {
    let grammar = "%code { mod other; use nowhere::Thing; }\n%union { a: u8, b: Vec<Lost> }\n\
                   %token <b> B <Box<Gone>> G %parse-param {env: &Env}\n%%\ns: B G;\n%%\nfn main() {}\n";
    let folder = Folder::package(grammar);
    folder.write("src/other.rs", "const _: () = own; // calc.y:1\n");
    let errors = folder.errors();
    let places: Vec<_> = errors.iter().map(|error| &error["E0000 ".len()..]).collect();
    let expected = [
        "src/calc.y:3:48 Env",
        "src/calc.y:2:24 Lost",
        "src/calc.y:3:19 Gone",
        "src/other.rs:1:15 own",
        "src/calc.y:1:24 nowhere",
    ];
    assert_eq!(places.len(), expected.len(), "{places:?}");
    assert!(expected.iter().all(|place| places.contains(place)), "{places:?}");
}

#[test]
fn cargo_places_errors_of_the_lexer() {
    let grammar =
        "%token <u8> A /a/ { yytext.len() }\n%token <Vec<u8>> B /b+/\n%%\ns: A B;\n%%\nfn main() {}\n";
    let errors = Folder::package(grammar).errors();
    assert_eq!(errors, ["E0277 src/calc.y:2:20 /b+/", "E0308 src/calc.y:1:21 yytext.len()"]);
}

#[test]
fn cargo_places_errors_in_and_beside_inlined_actions() {
    let grammar = "%token <u8> N %nterm <u8> s\n%rule %inline <u8> op: '+' { nope } | '-' { 1 };\n%%\n\
                   s: op N op { $1 + $2 + lost } | delimited('(', N, ')') { $1.gone };\n%%\nfn main() {}\n";
    let expected = ["E0425 src/calc.y:2:30 nope", "E0425 src/calc.y:4:24 lost", "E0610 src/calc.y:4:61 gone"];
    assert_eq!(Folder::package(grammar).errors(), expected);
}

#[test]
fn cargo_places_errors_about_the_token_type() {
    let grammar = "%code { pub enum Own { A(u8) } }\n%define api.token.type {Own}\n%token <i32> A\n%token B\n%%\n\
                   s: A B;\n%%\nfn main() {}\n";
    let expected = ["E0308 src/calc.y:3:1 %token <i32> A", "E0599 src/calc.y:4:1 %token B"];
    assert_eq!(Folder::package(grammar).errors(), expected);
}

#[test]
fn cargo_prints_what_the_manual_says() {
    let folder = Folder::package(&(examples("yacc").remove(0) + "%%\nfn main() {}\n"));
    let outcome = folder.rbison("cargo check --all-targets");
    let expected = examples("text").remove(0);
    // The notes and their wording vary with rustc's version.
    for line in
        expected.lines().filter(|line| line.contains("$1") && !line.contains("note") || line.contains("-->"))
    {
        assert!(outcome.stderr.replace('\\', "/").contains(line), "{line} is not in:\n{}", outcome.stderr);
    }
    assert_eq!(outcome.stderr.matches("error[E0382]").count(), 1, "{}", outcome.stderr);
    assert!(outcome.stderr.find("error[E0382]") < outcome.stderr.find("could not compile"));
    assert_eq!((outcome.status, &*outcome.stdout), (Some(101), ""));
}

#[test]
fn cargo_run_passes_on_arguments_output_and_status() {
    let main = r#"fn main() {
        print!("{{\"reason\":\"mine\"}}\n{}", std::env::args().nth(1).unwrap());
        std::process::exit(7);
    }"#;
    let folder = Folder::package(&format!("%%\ns: 'a' {{ let idle = 1; }};\n%%\n{main}"));
    let outcome = folder.rbison("cargo run --message-format short -- --color=pink");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(7), "{\"reason\":\"mine\"}\n--color=pink"));
    assert!(outcome.stderr.contains("calc.y:2:14: warning: unused variable: `idle`"), "{}", outcome.stderr);
    let outcome = folder.rbison("cargo run -q first");
    assert!(
        outcome.stdout.ends_with("\nfirst") && outcome.stderr.contains("calc.y:2:14"),
        "{}",
        outcome.stderr
    );
}
