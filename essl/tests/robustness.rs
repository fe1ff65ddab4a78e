//! Limits, odd files and mutated shaders. Tests run on threads with 2 MB of stack.

mod common;

use common::{assert_survives, errors, valid};
use essl::{Stage, analyze, diagnose, limits};

const SAMPLE: &str = include_str!("../samples/lighting.frag");

fn nested(depth: usize) -> Vec<String> {
    let shapes = [
        ("{", "a;", "}"),
        ("if (true) ; else ", ";", ""),
        ("for (;;) ", ";", ""),
        ("switch (a) { default: ", ";", "}"),
    ];
    let statements = shapes.map(|(open, core, close)| open.repeat(depth) + core + &close.repeat(depth));
    let shapes = [
        ("", "+a"),
        ("- ", ""),
        ("a=", ""),
        ("abs(", ")"),
        ("int(", ")"),
        ("true?a:", ""),
        ("(a,", ")"),
        ("b[", "]"),
    ];
    let expressions = shapes.map(|(open, close)| open.repeat(depth) + "a" + &close.repeat(depth) + ";");
    let bodies = statements.into_iter().chain(expressions);
    bodies.map(|body| format!("#version 300 es\nvoid main() {{ int a, b[2]; {body} }}")).collect()
}

#[test]
fn nesting_up_to_the_limit_fits_the_stack() {
    for source in nested(usize::from(limits::NESTING) - 3) {
        assert_survives(&source, Stage::Vertex);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling: String = (0..40).map(|n| format!("#define m{} m{n} m{n}\n", n + 1)).collect();
    let structs: String = (0..100).map(|n| format!("struct s{} {{ s{n} a; }};", n + 1)).collect();
    let others = [
        format!("int a = {}1;", "(".repeat(50_000)),
        format!("#if {}1\n#endif", "(".repeat(50_000)),
        format!("#define m0\n{doubling}m40"),
        format!("#define f(x) x\nint a = {}1{};", "f(".repeat(200), ")".repeat(200)),
        format!("struct s0 {{ int a; }};{structs}"),
        format!(
            "#version 300 es\nconst int a[] = int[](0{}); void main() {{ {} }}",
            ", 0".repeat(10_000),
            "a == a;".repeat(10_000)
        ),
    ];
    for source in nested(20_000).into_iter().chain(others) {
        let errors = errors(&source, Stage::Vertex);
        assert!(matches!(&errors[..], [only] if only.contains("limit")), "{}: {errors:?}", &source[..60]);
    }
}

#[test]
fn long_flat_input_is_not_nesting() {
    let macros: String = (0..20_000).map(|n| format!("#define m{} m{n}\n", n + 1)).collect();
    let calls: String = (0..20_000).map(|n| format!("void f{}() {{ f{n}(); }}", n + 1)).collect();
    let source = format!(
        "{macros}void f0() {{ int m0; m20000{}; }} {calls} void main() {{ f20000(); }}",
        ", 1".repeat(20_000)
    );
    assert!(valid(&source, Stage::Vertex).minify().contains("void f0(){int a;a,1,1"));
}

#[test]
fn errors_stop_at_the_limit() {
    for mistake in ["1 + 1.0;", "1 1;"] {
        let source = format!("void main() {{ {} }}", mistake.repeat(1000));
        assert_eq!(errors(&source, Stage::Vertex).len(), limits::DIAGNOSTICS + 1);
    }
}

#[test]
fn files_as_editors_save_them_read_the_same() {
    let clean = valid(SAMPLE, Stage::Fragment).outline();
    let variants = [
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace("Blinn", "光 é"),
    ];
    for variant in variants {
        assert_eq!(valid(&variant, Stage::Fragment).outline(), clean);
    }
}

/// With a high `ESSL_FUZZ_ROUNDS`, this is the fuzzer.
#[test]
fn mutated_shaders_never_panic() {
    let rounds = std::env::var("ESSL_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    let rules = concat!(
        include_str!("rules/declarations.txt"),
        include_str!("rules/expressions.txt"),
        include_str!("rules/statements.txt"),
        include_str!("rules/preprocessor.txt"),
        "const vec3 c = vec3(1) * mat3(2); struct S { int a[2]; bool b; }; const S s = S(int[](1, 2), true); int d[s.a[1]]; é",
    );
    let seed = |line: &str| line.split(" => ").next().unwrap().replace("\\n", "\n");
    let mut seeds: Vec<String> = rules.lines().map(seed).collect();
    seeds.push(SAMPLE.replace("#version 300 es", ""));
    let cut = |text| str::split_inclusive(text, |c: char| !c.is_alphanumeric());
    let pool: Vec<&str> = seeds.iter().flat_map(|seed| cut(seed)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..rounds {
        let mut pieces: Vec<&str> = cut(&seeds[random.usize(..seeds.len())]).chain([" "; 3]).collect();
        for _ in 0..random.usize(1..=3) {
            let (at, other) = (random.usize(..pieces.len()), pool[random.usize(..pool.len())]);
            match random.u8(..3) {
                0 => pieces[at] = "",
                1 => pieces[at] = other,
                _ => pieces.insert(at, other),
            }
        }
        let version = if random.bool() { "#version 300 es\n" } else { "" };
        let main = if pieces[0] == "{" { "void main()" } else { "" };
        let source = format!("{version}{main}{}", pieces.concat());
        let stage = if random.bool() { Stage::Vertex } else { Stage::Fragment };
        let analysis = std::panic::catch_unwind(|| analyze(&source, stage)).expect(&source);
        assert!(
            analysis.diagnostics.iter().all(|found| source.get(found.span.range()).is_some()),
            "{source}"
        );
        assert_eq!(diagnose(&source, stage), analysis.diagnostics, "{source}");
        match analysis.shader {
            Some(_) => assert_survives(&source, stage),
            None => assert!(!analysis.diagnostics.is_empty(), "{source}"),
        }
    }
}
