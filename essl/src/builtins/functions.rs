//! Reads `functions.txt` into overloads, each name's when it is first asked for.

use super::Place;
use crate::language::Extension;
use crate::{Stage, Type, Version};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

#[derive(Clone)]
pub(crate) struct Overload {
    pub result: Type,
    pub parameters: Vec<Type>,
    /// The position of an argument that needs more than the right type.
    pub rule: Option<(usize, Rule)>,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Out,
    Offset,
}

#[derive(Default)]
struct Function {
    /// The place, the result and the parameters of each line with this name.
    lines: Vec<(Place, &'static str, &'static str)>,
    overloads: OnceLock<Vec<Overload>>,
}

static FUNCTIONS: LazyLock<FxHashMap<&str, Function>> = LazyLock::new(|| {
    let mut functions = FxHashMap::<_, Function>::default();
    let mut place = Place::ANYWHERE;
    for line in
        include_str!("functions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if line.starts_with('[') {
            place = heading(line.trim_matches(['[', ']']));
            continue;
        }
        let (result, rest) = line.split_once(' ').expect("a line starts with its result");
        let (names, parameters) = rest.trim_end_matches(')').split_once('(').expect("a line has parameters");
        for name in names.split('|') {
            functions.entry(name).or_default().lines.push((place, result, parameters));
        }
    }
    functions
});

/// The overloads of `name` in all versions, stages and extensions.
pub(crate) fn overloads(name: &str) -> &'static [Overload] {
    let Some(function) = FUNCTIONS.get(name) else { return &[] };
    function.overloads.get_or_init(|| {
        let mut overloads = Vec::new();
        for &(place, result, parameters) in &function.lines {
            for signature in instances(format!("{result}, {parameters}")) {
                add(&signature, place, &mut overloads);
            }
        }
        overloads
    })
}

fn heading(words: &str) -> Place {
    let mut place = Place::ANYWHERE;
    for word in words.split_whitespace() {
        match word {
            "100" => place.version = Some(Version::Es100),
            "300" => place.version = Some(Version::Es300),
            "vertex" => place.stage = Some(Stage::Vertex),
            "fragment" => place.stage = Some(Stage::Fragment),
            _ => place.extension = Some(Extension::named(word).expect("a heading names known extensions")),
        }
    }
    place
}

/// Fills in the placeholders in every way.
fn instances(signature: String) -> Vec<String> {
    let sizes = ["1", "2", "3", "4"];
    let placeholders = [("*", &sizes[..]), ("N", &sizes[1..]), ("M", &sizes[1..]), ("g", &["", "i", "u"])];
    placeholders.into_iter().fold(vec![signature], |signatures, (placeholder, choices)| {
        if !signatures[0].contains(placeholder) {
            return signatures;
        }
        signatures
            .iter()
            .flat_map(|text| choices.iter().map(|choice| text.replace(placeholder, choice)))
            .collect()
    })
}

fn type_named(word: &str) -> Type {
    let scalar = || Some(Type::of(Type::named(&word.replace('1', "2"))?.base));
    Type::named(word).or_else(scalar).expect("the table names known types")
}

fn add(signature: &str, place: Place, overloads: &mut Vec<Overload>) {
    let (result, parameters) = signature.split_once(", ").expect("a signature has parameters");
    let mut overload = Overload { result: type_named(result), parameters: Vec::new(), rule: None, place };
    for word in parameters.split([',', ' ']).filter(|word| !word.is_empty()) {
        match word {
            "out" => overload.rule = Some((overload.parameters.len(), Rule::Out)),
            "offset" => overload.rule = Some((overload.parameters.len(), Rule::Offset)),
            "bias" => {
                overloads.push(overload.clone());
                overload.parameters.push(Type::FLOAT);
                overload.place.stage = Some(Stage::Fragment);
            }
            _ => overload.parameters.push(type_named(word)),
        }
    }
    overloads.push(overload);
}

#[test]
fn every_line_of_the_table_reads() {
    assert!(FUNCTIONS.keys().all(|name| !overloads(name).is_empty()));
    assert_eq!(overloads("transpose").len(), 9);
}
