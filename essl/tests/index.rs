//! Definitions and uses, and the minifier that rests on them.

mod common;

use essl::Stage;

/// `source` marks the occurrences of one symbol: `^` its definition and `~` its uses.
fn assert_occurrences(marked: &str) {
    let offsets = |mark| -> Vec<usize> {
        marked.match_indices(mark).map(|(at, _)| marked[..at].replace(['^', '~'], "").len()).collect()
    };
    let (definition, uses) = (offsets('^')[0], offsets('~'));
    let index = common::valid(&marked.replace(['^', '~'], ""), Stage::Vertex).index;
    let symbol = index.symbol_at(definition).unwrap();
    assert_eq!(index[symbol].definition.unwrap().range().start, definition, "{marked}");
    assert_eq!(index.uses(symbol).map(|span| span.range().start).collect::<Vec<_>>(), uses, "{marked}");
    assert!(uses.iter().all(|&at| index.symbol_at(at) == Some(symbol)), "{marked}");
}

#[test]
fn every_kind_of_symbol_is_indexed() {
    assert_occurrences("int ^a; void f() { int a = ~a; a++; } void g() { ~a++; }");
    assert_occurrences("int a; int f(int ^a) { return ~a + ~a; }");
    assert_occurrences("void ~f(int); void f(float a) { ~f(1); } void ^f(int a) {}");
    assert_occurrences("struct ^S { int S; }; ~S f(~S s) { return ~S(s.S); }");
    assert_occurrences("struct S { int ^a; } s; struct T { int a; } t; void f() { s.~a = t.a; }");
    assert_occurrences("#version 300 es\nuniform B { int ^a; }; int f() { return \\\n ~a; }");
}

#[test]
fn places_survive_macro_expansion() {
    assert_occurrences("#define SUB(x, y) y - x - x\n#define A a\nint ^a, b; void f() { SUB(~a, b); ~A; }");
}

#[test]
fn minifying_keeps_what_names_mean() {
    let source = "uniform float a; float unused(); float unused() { return a; } float half_of(float value);
        void main() { float first = a; { float first = half_of(first); gl_PointSize = first - -a; } }
        float half_of(float value) { return value * 0.50; }";
    assert_eq!(
        common::valid(source, Stage::Vertex).minify(),
        "uniform float a;float half_of(float);void main(){float b=a;{float c=half_of(b);gl_PointSize=c- -a;}}\
         float half_of(float b){return b*.5;}\n"
    );
}

#[test]
fn without_a_definition_of_main_no_function_is_dropped() {
    let minified = common::valid("void main(); void f() {}", Stage::Vertex).minify();
    assert_eq!(minified, "void main();void f(){}\n");
}
