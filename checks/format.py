#!/usr/bin/env python3
"""Checks that `rbison fmt` keeps a grammar's tables, comments and text, and that a second run changes nothing.

The grammars are formatted as copies.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# Found without rbison's scanner. Literals are matched so that a `//` in one starts no comment.
COMMENT_OR_LITERAL = re.compile(rb"""(/\*.*?\*/|//[^\r\n]*)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"`{command[1]}` failed: {done.stderr.strip()[:500]}")


def tables(rbison: str, language: str, grammar: Path) -> bytes:
    dump = grammar.with_suffix(".json")
    run(rbison, "--check", "-Wnone", language, f"--tables={dump}", grammar)
    return dump.read_bytes()


def comments(text: bytes) -> list[bytes]:
    return [comment for comment in COMMENT_OR_LITERAL.findall(text) if comment]


def ink(text: bytes) -> bytes:
    """All but the blanks and semicolons, which the formatter may add and remove."""
    return re.sub(rb"[\s;]", b"", text)


def fault(rbison: str, language: str, path: Path) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / path.name
        original = path.read_bytes()
        copy.write_bytes(original)
        expected = tables(rbison, language, copy)
        run(rbison, "fmt", language, copy)
        once = copy.read_bytes()
        run(rbison, "fmt", language, copy)
        findings = {
            "a second run changes it": copy.read_bytes() != once,
            "the tables differ": tables(rbison, language, copy) != expected,
            "the comments differ": comments(once) != comments(original),
            "the text differs": ink(once) != ink(original),
        }
    return ", ".join(finding for finding, is_so in findings.items() if is_so) or None


def main() -> int:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("rbison")
    cli.add_argument("grammars", nargs="+", type=Path)
    cli.add_argument("--language", choices=["rust", "c"], default="rust")
    args = cli.parse_args()
    failed = 0
    for path in args.grammars:
        try:
            found = fault(args.rbison, f"--language={args.language}", path)
        except (RuntimeError, OSError, subprocess.TimeoutExpired) as error:
            found = str(error)
        if found:
            failed += 1
            print(f"{path.name}: {found}", flush=True)
    print(f"{len(args.grammars) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
