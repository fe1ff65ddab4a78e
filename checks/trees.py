#!/usr/bin/env python3
"""Checks that C grammars become tree parsers with the same tables, no warning and the interpreter's trees."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

WORD = re.compile(r"""'(?:\\.|[^'\\])+'|"(?:\\.|[^"\\])*"|\S+""")

# Reads a sentence a line, as the numbers of its tokens, and prints each tree.
DRIVER = """
mod parser;

fn token(number: &str) -> parser::Token {
    match number {
ARMS
        _ => panic!("no token has the number {number}"),
    }
}

fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let tokens = line.split_whitespace().enumerate().map(|(at, number)| (token(number), at..at + 1));
        match parser::ENTRY(tokens).into_result() {
            Ok(tree) => println!("{tree}"),
            Err(errors) => println!("{:?}", errors.to_string()),
        }
    }
}
"""


def run(command: list[str | Path], stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=900, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{Path(command[0]).name} {command[1:2]} failed: {done.stderr[:2000]}")
    return done.stdout


def token_numbers(parser: str, report: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Each token's number, by its variant of `Token` and by its name in reports."""
    kinds = parser[parser.index("pub enum TokenKind") : parser.index("pub fn of")]
    variants = dict(re.findall(r"^ +(\S+) = (\d+),$", kinds, re.MULTILINE))
    del variants["YYEOF"], variants["YYUNDEF"]
    variants |= {name: "0" for name in re.findall(r"pub const (\S+): Self = Self::YYEOF", kinds)}
    terminals = ElementTree.parse(report).iter("terminal")
    return variants, {each.attrib["name"]: each.attrib["symbol-number"] for each in terminals}


def check(rbison: str, grammar: Path, count: int, folder: Path) -> str:
    common: list[str | Path] = ["-Wnone", "--language=c", grammar]
    source, report = folder / "parser.rs", folder / "report.xml"
    run([rbison, *common, "--check", f"--tables={folder / 'plain.json'}", f"--xml={report}"])
    run([rbison, *common, "-Dapi.tree", f"--tables={folder / 'tree.json'}", "-o", source])
    if (folder / "plain.json").read_text() != (folder / "tree.json").read_text():
        raise RuntimeError("api.tree changes the tables")

    parser = source.read_text()
    variants, names = token_numbers(parser, report)
    arms = "\n".join(f'        "{number}" => parser::Token::{name},' for name, number in variants.items())
    entry = re.findall(r"pub use super::driver::(parse\w*);", parser)[0]
    (folder / "main.rs").write_text(DRIVER.replace("ENTRY", entry).replace("ARMS", arms))
    run(["rustc", "--edition=2024", "-Dwarnings", "-Cdebuginfo=0", "-o", folder / "main", folder / "main.rs"])

    def number(word: str) -> str:
        name = re.sub("[-.]", "_", word)
        return names.get(word) or next(variants[each] for each in (name, f"r#{name}", f"{name}_") if each in variants)

    text = run([rbison, "sentences", *common, "--cover"]) + run([rbison, "sentences", *common, f"--count={count}"])
    sentences = text.splitlines()
    numbered = "".join(" ".join(map(number, WORD.findall(sentence))) + "\n" for sentence in sentences)
    expected = run([rbison, "parse", *common, "--lines"], text).splitlines()
    actual = run([folder / "main"], numbered).splitlines()
    if not sentences or not len(sentences) == len(expected) == len(actual):
        raise RuntimeError(f"{len(sentences)} sentences give {len(expected)} and {len(actual)} trees")
    for sentence, wanted, found in zip(sentences, expected, actual):
        if wanted != found:
            raise RuntimeError(f"on {sentence}\n  the interpreter gives {wanted}\n  the parser gives {found}")
    return f"{len(sentences)} equal trees"


def main() -> int:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("rbison")
    cli.add_argument("grammars", nargs="+", type=Path)
    cli.add_argument("--count", type=int, default=100, help="random sentences, beside those that cover the rules")
    args = cli.parse_args()
    failed = 0
    for grammar in args.grammars:
        started = time.monotonic()
        try:
            with tempfile.TemporaryDirectory() as folder:
                outcome = check(args.rbison, grammar, args.count, Path(folder))
        except (RuntimeError, OSError, subprocess.TimeoutExpired) as error:
            failed += 1
            outcome = f"FAILED: {error}"
        print(f"{grammar.name}: {outcome} ({time.monotonic() - started:.0f} s)", flush=True)
    print(f"{len(args.grammars) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
