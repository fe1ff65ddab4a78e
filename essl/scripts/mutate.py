"""Compares essl's verdicts with glslangValidator's on seeded mutations of the valid shaders."""

import argparse
import random
import re
from collections import defaultdict
from dataclasses import replace

from shaders import Shader, essl_errors, glslang_errors, load

TOKEN = re.compile(r"[\w.]*\d[\w.]*|\w+|[-+*/<>=!&|^]+|\S")
# A token is mostly replaced by one of its kind, which gets past the parser to the checks.
KINDS = [
    kind.split()
    for kind in (
        "void bool int uint float vec2 vec3 vec4 ivec2 ivec4 uvec3 bvec2 mat2 mat3 mat4 mat2x3 sampler2D",
        "const in out inout uniform attribute varying invariant flat smooth centroid lowp mediump highp",
        "+ - * / % << & | ^ < >= == != && || ^^ , = += *= /= %= ++ -- ! ~",
        "0 1 2 4 -1 1u 0.0 1.0 2.0 true false",
        "if while switch for do else break continue discard return",
    )
]


def mutate(shader: Shader, generator: random.Random) -> Shader:
    source = re.sub(r"//.*|/\*[\s\S]*?\*/", " ", shader.source)
    tokens = list(TOKEN.finditer(source))
    token = generator.choice(tokens)
    own = [generator.choice(tokens)[0]]
    kind = next((kind for kind in KINDS if token[0] in kind), own)
    inserted = f"{generator.choice(generator.choice(KINDS))} {token[0]}"
    new = generator.choices([generator.choice(kind), "", inserted, f"{token[0]}[1]"], [8, 1, 2, 1])[0]
    changed = f"{source[: token.start()]} {new} {source[token.end() :]}"
    line = changed.split("\n")[source.count("\n", 0, token.start())].strip()
    return replace(shader, name=f"{shader.name}: {line[:140]}", source=changed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    generator = random.Random(options.seed)
    valid = [shader for shader in load() if shader.valid]
    mutants = [mutate(shader, generator) for shader in generator.choices(valid, k=options.count)]
    differences: defaultdict[str, list[str]] = defaultdict(list)
    for mutant, ours, theirs in zip(mutants, essl_errors(mutants), glslang_errors(mutants)):
        if bool(ours) != bool(theirs):
            reason = f"only essl: {ours}" if ours else f"only glslangValidator: {theirs}"
            differences[re.sub(r"\d+:\d+: ", "", reason)].append(mutant.name)
    for reason, names in sorted(differences.items()):
        print(f"{len(names)} {reason}", *names[:2], sep="\n    ")
    print(f"same verdict: {len(mutants) - sum(map(len, differences.values()))} of {len(mutants)}")


if __name__ == "__main__":
    main()
