"""Checks every shader's verdict, that printing keeps the tree, and that glslangValidator takes the minified text."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from shaders import ESSL, Shader, essl_errors, glslang_errors, load


def run(command: str, shader: Shader) -> str | None:
    arguments = [ESSL, command, "--stage", shader.stage, "-"]
    done = subprocess.run(arguments, input=shader.source.encode(), capture_output=True)
    return done.stdout.decode() if done.returncode == 0 else None


def round_trip_fault(shader: Shader) -> str | None:
    tree, printed = run("tree", shader), run("print", shader)
    if tree is None or printed is None:
        return "cannot be printed"
    return None if run("tree", replace(shader, source=printed)) == tree else "the printed text has another tree"


def minified(shader: Shader) -> Shader:
    return replace(shader, source=run("minify", shader) or "#error cannot be minified\n")


def report(title: str, shaders: list[Shader], faults: list[str | None]) -> bool:
    for shader, fault in zip(shaders, faults):
        if fault:
            print(f"{shader.name}: {fault}")
    print(f"{title}: {faults.count(None)} of {len(shaders)}", flush=True)
    return not any(faults)


def main() -> int:
    shaders = load()
    valid = [shader for shader in shaders if shader.valid]
    invalid = [shader for shader in shaders if not shader.valid]
    passed = [
        report("valid shaders accepted", valid, essl_errors(valid)),
        report("invalid shaders rejected", invalid, [None if error else "accepted" for error in essl_errors(invalid)]),
    ]
    with ThreadPoolExecutor(4) as pool:
        small = list(pool.map(minified, valid))
        glslang = pool.submit(glslang_errors, small)
        passed.append(report("same tree after printing", valid, list(pool.map(round_trip_fault, valid))))
        passed.append(report("minified text accepted by essl", small, essl_errors(small)))
        passed.append(report("minified text accepted by glslangValidator", small, glslang.result()))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
