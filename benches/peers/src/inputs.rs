//! Seeded random texts: the same on every run, and too many for a branch predictor to learn.

use fastrand::Rng;

const TOTAL_BYTES: usize = 2_000_000;
const WORDS: [&str; 12] = [
    "x",
    "i",
    "id",
    "name",
    "count",
    "items",
    "total",
    "offset",
    "letter",
    "created_at",
    "is_ready",
    "value2",
];

/// Arrays of 200 records.
pub fn json() -> Vec<String> {
    texts(|random| format!("[{}\n]", list(200, ",", || format!("\n  {}", json_object(random, 1)))))
}

/// Programs of 200 statements.
pub fn scripts() -> Vec<String> {
    texts(|random| list(200, "\n", || statement(random, 0)))
}

pub fn lines() -> Vec<String> {
    texts(|random| {
        let (target, first, second) = (word(random), word(random), word(random));
        let (outer, inner) = (pick(random, &["+", "-", "*", "<"]), pick(random, &["+", "*", "=="]));
        format!("{target} = {first} {outer} ({second} {inner} {});", random.u32(..1000))
    })
}

fn texts(text: impl Fn(&mut Rng) -> String) -> Vec<String> {
    let (mut random, mut bytes, mut texts) = (Rng::with_seed(1), 0, Vec::new());
    while bytes < TOTAL_BYTES {
        let next = text(&mut random);
        bytes += next.len();
        texts.push(next);
    }
    texts
}

fn list(count: u32, separator: &str, element: impl FnMut() -> String) -> String {
    std::iter::repeat_with(element).take(count as usize).collect::<Vec<_>>().join(separator)
}

fn pick(random: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[random.u32(..choices.len() as u32) as usize]
}

fn word(random: &mut Rng) -> &'static str {
    pick(random, &WORDS)
}

fn json_object(random: &mut Rng, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let count = random.u32(..7);
    let members =
        list(count, ",", || format!("\n{indent}  \"{}\": {}", word(random), json_value(random, depth + 1)));
    format!("{{{members}\n{indent}}}")
}

fn json_value(random: &mut Rng, depth: usize) -> String {
    match random.u32(..if depth < 5 { 12 } else { 10 }) {
        0..=2 => format!("\"{}\"", list(random.u32(1..5), " ", || word(random).to_owned())),
        3 => format!(r#""{} \"é\" \u00e9\n""#, word(random)),
        4..=6 => random.i32(-100..100_000).to_string(),
        7 => format!("{}.{}{}", random.u32(..1000), random.u32(..1000), pick(random, &["", "", "e-3"])),
        8 | 9 => pick(random, &["true", "false", "null"]).to_owned(),
        10 => format!("[{}]", list(random.u32(..8), ", ", || json_value(random, depth + 1))),
        _ => json_object(random, depth),
    }
}

fn block(random: &mut Rng, depth: usize) -> String {
    let statements = list(random.u32(1..5), "\n", || statement(random, depth + 1));
    format!("{{\n{statements}\n{}}}", "    ".repeat(depth))
}

fn statement(random: &mut Rng, depth: usize) -> String {
    let value = expression(random, 0);
    let statement = match random.u32(..if depth < 3 { 11 } else { 8 }) {
        0..=3 => format!("let {} = {value};", word(random)),
        4..=6 => format!("{} = {value};", word(random)),
        7 => format!("return {value};"),
        8 => format!("while {value} {}", block(random, depth)),
        9 => format!("if {value} {}", block(random, depth)),
        _ => format!("if {value} {} else {}", block(random, depth), block(random, depth)),
    };
    "    ".repeat(depth) + &statement
}

fn expression(random: &mut Rng, depth: usize) -> String {
    let comparison = |random: &mut Rng| match random.u32(..5) {
        0 => format!(
            "{} {} {}",
            arithmetic(random, depth),
            pick(random, &["==", "<"]),
            arithmetic(random, depth)
        ),
        _ => arithmetic(random, depth),
    };
    match random.u32(..8) {
        0 => format!("{} {} {}", comparison(random), pick(random, &["&&", "||"]), comparison(random)),
        _ => comparison(random),
    }
}

fn arithmetic(random: &mut Rng, depth: usize) -> String {
    let mut text = operand(random, depth);
    while random.u32(..3) == 0 {
        text += &format!(" {} {}", pick(random, &["+", "-", "*", "/"]), operand(random, depth));
    }
    text
}

fn operand(random: &mut Rng, depth: usize) -> String {
    match random.u32(..if depth < 3 { 12 } else { 10 }) {
        0..=5 => word(random).to_owned(),
        6..=8 => random.u32(..1000).to_string(),
        9 => format!("{}{}", pick(random, &["-", "!"]), word(random)),
        10 => format!("({})", expression(random, depth + 1)),
        _ => format!("{}({})", word(random), list(random.u32(..4), ", ", || expression(random, depth + 1))),
    }
}
