//! The little that rbison must know of Rust's types and names, which it handles as text.

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '\''
}

/// The names, numbers and lifetimes in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_part(c)).filter(|word| !word.is_empty())
}

/// Rewrites each name in `text` for which `replace` has a replacement, unless `::` stands before it.
pub fn replace_words(text: &str, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(is_word_part) {
        let end = rest[start..].find(|c| !is_word_part(c)).map_or(rest.len(), |length| start + length);
        let word = &rest[start..end];
        result += &rest[..start];
        let replacement = (!result.trim_end().ends_with("::")).then(|| replace(word)).flatten();
        result += replacement.as_deref().unwrap_or(word);
        rest = &rest[end..];
    }
    result + rest
}

/// One spelling for types that differ only in their blanks.
pub fn normalized(text: &str) -> String {
    let mut result = String::new();
    for part in text.split_whitespace() {
        if result.ends_with(is_word_part) && part.starts_with(is_word_part) {
            result.push(' ');
        }
        result += part;
    }
    result
}

/// `text` with blanks in place of its comments, so that offsets stay the same.
pub fn without_comments(text: &str) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('/') {
        let length = match rest.as_bytes().get(start + 1) {
            Some(b'/') => rest[start..].find('\n').unwrap_or(rest.len() - start),
            Some(b'*') => rest[start + 2..].find("*/").map_or(rest.len() - start, |length| length + 4),
            _ => 0,
        };
        result += &rest[..start + usize::from(length == 0)];
        result += &" ".repeat(length);
        rest = &rest[start + length.max(1)..];
    }
    result + rest
}

/// The parts between those commas and semicolons that no brackets hold, each with its offset.
pub fn split_list(text: &str) -> Vec<(usize, &str)> {
    let (mut parts, mut start, mut previous) = (Vec::new(), 0, ' ');
    let (mut parentheses, mut brackets) = (0, 0);
    for (at, c) in text.char_indices().chain([(text.len(), ',')]) {
        match c {
            '[' | '{' => brackets += 1,
            ']' | '}' => brackets -= 1,
            '(' | '<' if brackets == 0 => parentheses += 1,
            ')' | '>' if brackets == 0 && previous != '-' => parentheses -= 1,
            ',' | ';' if (parentheses, brackets) == (0, 0) || at == text.len() => {
                let part = text[start..at].trim_start();
                if !part.is_empty() {
                    parts.push((at - part.len(), part.trim_end()));
                }
                start = at + 1;
            }
            _ => {}
        }
        previous = c;
    }
    parts
}

/// The two sides of `name: Type`.
pub fn split_declaration(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once(':')?;
    let name = name.trim();
    let is_whole =
        is_identifier(name.trim_start_matches("r#")) && !rest.starts_with(':') && !rest.trim().is_empty();
    is_whole.then(|| (name, rest.trim()))
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(regex_syntax::is_word_character)
}

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else",
    "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait",
    "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// A symbol's name as Rust takes it: `a-b` is `a_b`, `if` is `r#if` and `Self` is `Self_`.
pub fn identifier(name: &str) -> String {
    let name = name.replace(['-', '.'], "_");
    match name.as_str() {
        "Self" | "self" | "super" | "crate" | "_" => name + "_",
        keyword if KEYWORDS.contains(&keyword) => format!("r#{name}"),
        _ => name,
    }
}

/// `a_b-c` as `ABC` would be for a type: each part starts with a capital.
pub fn camel_case(name: &str) -> String {
    let capitalize = |part: &str| {
        let mut chars = part.chars();
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect::<String>()
    };
    name.split(['_', '-', '.', ' ']).map(capitalize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_split_outside_brackets() {
        let parts = split_list("a: [u8; 1 << 2], b: fn(u8, u8) -> Map<K, V>;\n c: u8,");
        assert_eq!(parts, [(0, "a: [u8; 1 << 2]"), (17, "b: fn(u8, u8) -> Map<K, V>"), (46, "c: u8")]);
    }

    #[test]
    fn blanks_do_not_make_another_type() {
        assert_eq!(normalized("& 'a  mut Vec< u8 >"), "&'a mut Vec<u8>");
    }

    #[test]
    fn comments_keep_their_length() {
        assert_eq!(without_comments("a /* é */ b / 2 // c\nd"), "a          b / 2     \nd");
    }
}
