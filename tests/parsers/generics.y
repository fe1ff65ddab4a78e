// Generics with bounds, the user's own location and error types, and prefixed names.
// prints: Some(("ab", 2)) Lines(1, 4)
// prints: Lines(2, 2) bad word: x
%code {
pub trait Error { type Made; fn make(&self, count: usize) -> Self::Made; }
#[derive(Clone, Debug)]
pub struct Lines(u32, u32);
#[derive(Debug)]
pub struct Bad<'a>(&'a str);
}
%define api.prefix {Words}
%define api.generics {'src, M: Error}
%define api.location.type {Lines}
%define api.error.type {Bad<'src>}
%parse-param {maker: &M} {whole: &mut Lines}
%token <&'src str> WORD
%nterm <(&'src str, M::Made)> s
%%
s: WORD WORD nothing {
    if $2 == "x" { @$ = @2; yyerror(Bad($2)); }
    *whole = @$;
    ($1, maker.make($2.len()))
};
nothing: %empty;
%%
impl WordsLocation for Lines {
    fn initial() -> Self { Self(1, 1) }
    fn after(&self) -> Self { Self(self.1, self.1) }
    fn through(&self, last: &Self) -> Self { Self(self.0, last.1) }
}

impl std::fmt::Display for Bad<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { write!(out, "bad word: {}", self.0) }
}

impl Error for () {
    type Made = usize;
    fn make(&self, count: usize) -> usize { count }
}

fn main() {
    let (text, mut whole) = (String::from("abcdx"), Lines(0, 0));
    let tokens = [(WordsToken::WORD(&text[..2]), Lines(1, 2)), (WordsToken::WORD(&text[2..4]), Lines(3, 4))];
    println!("{:?} {whole:?}", parse(tokens.into_iter(), &(), &mut whole).value);
    let tokens = [(WordsToken::WORD(&text), Lines(1, 1)), (WordsToken::WORD(&text[4..]), Lines(2, 2))];
    let errors: Vec<WordsError> = parse(tokens.into_iter(), &(), &mut whole).errors;
    println!("{:?} {}", errors[0].location, errors[0]);
}
