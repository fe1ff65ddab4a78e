//! Gives each token the name of its variant in Rust.

use rustc_hash::FxHashMap;

use super::builder::Draft;
use super::{Symbol, rust_text};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::ids::SymbolId;

const PUNCTUATION: [(char, &str); 36] = [
    ('\t', "Tab"),
    ('\n', "Newline"),
    ('\r', "CarriageReturn"),
    (' ', "Space"),
    ('!', "Bang"),
    ('"', "DoubleQuote"),
    ('#', "Hash"),
    ('$', "Dollar"),
    ('%', "Percent"),
    ('&', "Ampersand"),
    ('\'', "Quote"),
    ('(', "LeftParen"),
    (')', "RightParen"),
    ('*', "Star"),
    ('+', "Plus"),
    (',', "Comma"),
    ('-', "Minus"),
    ('.', "Dot"),
    ('/', "Slash"),
    (':', "Colon"),
    (';', "Semicolon"),
    ('<', "Less"),
    ('=', "Equal"),
    ('>', "Greater"),
    ('?', "Question"),
    ('@', "At"),
    ('[', "LeftBracket"),
    ('\\', "Backslash"),
    (']', "RightBracket"),
    ('^', "Caret"),
    ('_', "Underscore"),
    ('`', "Backtick"),
    ('{', "LeftBrace"),
    ('|', "Pipe"),
    ('}', "RightBrace"),
    ('~', "Tilde"),
];

pub fn assign(draft: &mut Draft, diagnostics: &mut Diagnostics) {
    let mut owners: FxHashMap<String, SymbolId> = FxHashMap::default();
    let mut ids: Vec<SymbolId> = draft.table.entries.ids().collect();
    if draft.settings.tree {
        // A tree may come from a C grammar as it is, so clashes are settled, in favour of named tokens.
        ids.sort_by_key(|&id| draft.table.entries[id].symbol.identifier.is_none());
    }
    for id in ids {
        let entry = &draft.table.entries[id];
        let is_lexeme = entry.is_token() && (!id.is_predefined() || entry.symbol.identifier.is_some());
        let Some(mut name) = is_lexeme.then(|| variant(&entry.symbol)).flatten() else { continue };
        while draft.settings.tree && owners.contains_key(&name) {
            name.push('_');
        }
        if let Some(first) = owners.insert(name.clone(), id) {
            diagnostics.push(clash(&name, &draft.table.entries[first].symbol, &entry.symbol));
        }
        draft.table.entries[id].symbol.variant = Some(name);
    }
}

fn variant(symbol: &Symbol) -> Option<String> {
    let name = match (&symbol.identifier, &symbol.text) {
        (Some(identifier), _) => return Some(rust_text::identifier(identifier)),
        (None, Some(text)) => from_text(text),
        (None, None) => from_text(&symbol.character?.to_string()),
    };
    // The names of the predefined tokens are taken in `TokenKind`.
    let is_taken = matches!(name.as_str(), "YYEOF" | "YYUNDEF");
    Some(if is_taken { name + "_" } else { rust_text::identifier(&name) })
}

/// `<=` is `LessEqual`, `else if` is `ElseIf`, `0` is `Digit0` and `→` is `U2192`.
pub fn from_text(text: &str) -> String {
    let is_letter =
        |c: char| c.is_ascii_alphanumeric() || c.is_alphabetic() && c.is_lowercase() != c.is_uppercase();
    let chars: Vec<char> = text.chars().collect();
    let mut name = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let follows_letter = index > 0 && is_letter(chars[index - 1]);
        let joins_words = follows_letter && chars.get(index + 1).is_some_and(|&next| is_letter(next));
        match PUNCTUATION.iter().find(|(sign, _)| *sign == c) {
            Some((' ' | '_' | '-', _)) if joins_words => {}
            Some((_, word)) => name += word,
            None if c.is_ascii_digit() && index == 0 => name += &format!("Digit{c}"),
            None if is_letter(c) && follows_letter => name.push(c),
            None if is_letter(c) => name.extend(c.to_uppercase()),
            None => name += &format!("U{:04X}", u32::from(c)),
        }
    }
    if name.is_empty() { "Empty".to_owned() } else { name }
}

fn clash(name: &str, first: &Symbol, second: &Symbol) -> Diagnostic {
    let written = |symbol: &Symbol| symbol.identifier.clone().unwrap_or_else(|| symbol.name.clone());
    let message =
        format!("the tokens `{}` and `{}` would both be `Token::{name}`", written(first), written(second));
    let literal = [second, first].into_iter().find(|symbol| symbol.identifier.is_none());
    let advice = match literal.map(|symbol| (symbol.character, &symbol.name)) {
        Some((Some(c), _)) => {
            format!("name one through an alias: `%token {} \"other\"`", crate::syntax::literal::char_name(c))
        }
        Some((None, text)) => format!("name one: `%token OTHER {text}`"),
        None => "rename one of them".to_owned(),
    };
    Diagnostic::error(message).at(second.span).label(first.span, "the other").help(advice)
}

#[cfg(test)]
mod tests {
    use super::from_text;

    #[test]
    fn literals_are_named_after_their_text() {
        let names = ["<=", "while", "else if", "0", "→", "%token", "a-", "é", "_"].map(from_text);
        let expected =
            ["LessEqual", "While", "ElseIf", "Digit0", "U2192", "PercentToken", "AMinus", "É", "Underscore"];
        assert_eq!(names, expected);
    }
}
