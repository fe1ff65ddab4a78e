//! Writes tables as Rust statics.

use super::{Context, Plan};
use crate::optimize::{FastTables, KEPT_ARRAYS, Lookup};
use crate::tables::IntegerType;

const LINE_WIDTH: usize = 100;

const MEANINGS: [&str; 9] = [
    "The base of each state's row in `YYTABLE`, or `YYPACT_NINF` if it needs no lookahead.",
    "Each state's default reduction; 0 is an error.",
    "The base of each nonterminal's row in `YYTABLE`.",
    "Each nonterminal's default goto.",
    "All rows, laid over one another: a state to go to, or minus the rule to reduce by.",
    "The token, or the state below, that each entry of `YYTABLE` is for.",
    "The symbol that leads to each state.",
    "The left-hand side of each rule. Rules count from 1.",
    "The length of each rule.",
];

pub fn render(context: &Context, plan: &Plan) -> String {
    let mut out = Vec::new();
    for ((name, values), meaning) in context.analysis.tables.arrays().into_iter().zip(MEANINGS) {
        if plan.fast().is_none() || KEPT_ARRAYS.contains(&name) {
            integers(&mut out, meaning, &name.to_uppercase(), values);
        }
    }
    plan.fast().into_iter().for_each(|fast| derived(&mut out, fast));
    let grammar = context.grammar;
    let stacks =
        grammar.symbols().map(|symbol| grammar.symbol(symbol).value_type.map_or(0, |id| id.0 as i32 + 1));
    integers(
        &mut out,
        "One more than the number of each symbol's value stack, or 0.",
        "YYSTACK",
        &stacks.collect::<Vec<_>>(),
    );
    String::from_utf8(out).expect("the tables are ASCII")
}

fn derived(out: &mut Vec<u8>, fast: &FastTables) {
    let pairs = |lookups: &[Lookup]| -> Vec<i64> {
        lookups.iter().map(|lookup| i64::from(lookup.base) << 32 | i64::from(lookup.default)).collect()
    };
    let meaning = "`yypact` in the high half and `yydefact` in the low: each state's base and default step.";
    array(out, meaning, "YYSTATES", "u64", &pairs(&fast.states));
    let meaning = "`yypgoto` and `yydefgoto` likewise: each nonterminal's base and default goto.";
    array(out, meaning, "YYGOTOS", "u64", &pairs(&fast.gotos));

    let (bits, entry_type) = if fast.width == 2 { (16, "u32") } else { (32, "u64") };
    let mut entries = Vec::with_capacity(fast.values.len());
    for (slot, &check) in fast.checks.iter().enumerate() {
        entries.push(i64::from(fast.values[slot]) << bits | i64::from(check) & ((1 << bits) - 1));
    }
    let meaning =
        "`yytable` in the high half and `yycheck` in the low, padded so that no lookup falls outside.";
    array(out, meaning, "YYENTRIES", entry_type, &entries);

    let (lookups, first_classes): (Vec<Lookup>, Vec<i64>) =
        fast.units.iter().map(|&(lookup, first_class)| (lookup, i64::from(first_class))).unzip();
    let meaning = "For each step by a unit rule, the row that maps the state below to a place in `YYENDS`.";
    array(out, meaning, "YYUNITS", "u64", &pairs(&lookups));
    array(
        out,
        "For each such step, where its tokens start in `YYCLASSES`.",
        "YYFIRSTCLASS",
        "u32",
        &first_classes,
    );
    let classes: Vec<i32> = fast.classes.iter().map(|&class| i32::from(class)).collect();
    integers(out, "What each lookahead adds to that place.", "YYCLASSES", &classes);
    integers(out, "The states in which chains of unit rules end.", "YYENDS", &fast.ends);
}

fn integers(out: &mut Vec<u8>, meaning: &str, name: &str, values: &[i32]) {
    let wide: Vec<i64> = values.iter().map(|&value| i64::from(value)).collect();
    array(out, meaning, name, IntegerType::holding(values).name, &wide);
}

fn array(out: &mut Vec<u8>, meaning: &str, name: &str, element: &str, values: &[i64]) {
    let head =
        format!("\n        /// {meaning}\n        pub static {name}: [{element}; {}] = [", values.len());
    out.extend_from_slice(head.as_bytes());
    let mut line_end = 0;
    for &value in values {
        if out.len() >= line_end {
            line_end = out.len() + LINE_WIDTH;
            out.extend_from_slice(b"\n           ");
        }
        push_element(out, value);
    }
    out.extend_from_slice(b"\n        ];\n");
}

/// Appends ` 123,`. A large grammar has 100,000 of these, and `write!` would take most of its time.
fn push_element(out: &mut Vec<u8>, value: i64) {
    let (mut text, mut start, mut rest) = ([b','; 24], 23, value.unsigned_abs());
    while rest > 0 || start == 23 {
        start -= 1;
        text[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    if value < 0 {
        start -= 1;
        text[start] = b'-';
    }
    text[start - 1] = b' ';
    out.extend_from_slice(&text[start - 1..]);
}
