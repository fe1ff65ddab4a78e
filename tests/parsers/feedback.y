// The lexer learns type names from the parser, in time for the very next token.
// prints: Some(["t: declared", "t x"]) 6
%code {
use std::collections::HashSet;
pub struct Lexer<'a>(std::str::SplitWhitespace<'a>);
}
%param {types: &mut HashSet<String>}
%lex-param {reads: &mut u32}
%parse-param {lines: Vec<String>}
%token <String> NAME TYPE
%token TYPEDEF
%nterm <Vec<String>> s
%%
s: items { std::mem::take(lines) };
items: %empty
     | items TYPEDEF NAME { lines.push(format!("{}: declared", $3)); types.insert($3); }
     | items TYPE NAME ';' { lines.push(format!("{} {}", $2, $3)); };
%%
impl yy::Lexer for Lexer<'_> {
    fn next_token(
        &mut self,
        types: &mut HashSet<String>,
        reads: &mut u32,
    ) -> Option<(Result<Token, LexError>, std::ops::Range<usize>)> {
        *reads += 1;
        let token = match self.0.next()? {
            "typedef" => Token::TYPEDEF,
            ";" => Token::Semicolon,
            word if types.contains(word) => Token::TYPE(word.into()),
            word => Token::NAME(word.into()),
        };
        Some((Ok(token), 0..0))
    }
}

fn main() {
    let mut reads = 0;
    let outcome = parse(Lexer("typedef t t x ;".split_whitespace()), &mut HashSet::new(), &mut reads, Vec::new());
    println!("{:?} {reads}", outcome.value);
}
