//! `--tables`: Bison's arrays and constants as one JSON object.

use std::fmt::Write;

use crate::grammar::Grammar;
use crate::ids::SymbolId;
use crate::tables::Tables;

pub fn json(tables: &Tables, grammar: &Grammar) -> Result<String, String> {
    let constants = [
        ("YYFINAL", tables.yyfinal),
        ("YYLAST", tables.yytable.len() as i32 - 1),
        ("YYNTOKENS", grammar.token_count() as i32),
        ("YYNNTS", grammar.nonterminals().len() as i32),
        ("YYNRULES", grammar.rule_count() as i32),
        ("YYNSTATES", tables.yypact.len() as i32),
        ("YYPACT_NINF", tables.yypact_ninf),
        ("YYTABLE_NINF", tables.yytable_ninf),
    ];
    let mut json = format!("{{\n  \"yytranslate\": {:?}", yytranslate(grammar)?);
    for (name, values) in tables.arrays() {
        let _ = write!(json, ",\n  \"{name}\": {values:?}");
    }
    for (name, value) in constants {
        let _ = write!(json, ",\n  \"{name}\": {value}");
    }
    Ok(json + "\n}\n")
}

/// The symbol of each token code. Rust parsers need no codes, so only `--tables` builds this.
fn yytranslate(grammar: &Grammar) -> Result<Vec<u32>, String> {
    const HIGHEST_CODE: u32 = 1 << 24;
    let highest = grammar.tokens().map(|token| grammar.symbol(token).code).max().unwrap_or(0);
    if highest > HIGHEST_CODE {
        return Err(format!("`--tables` lists token numbers up to {HIGHEST_CODE}, and one is {highest}"));
    }
    let mut symbols = vec![SymbolId::INVALID.0; highest as usize + 1];
    grammar.tokens().for_each(|token| symbols[grammar.symbol(token).code as usize] = token.0);
    Ok(symbols)
}
