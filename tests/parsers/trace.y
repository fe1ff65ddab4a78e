// prints: Starting parse
// prints: Entering state 0, stack [0]
// prints: Next token is token N (0..1: 4)
// prints: Shifting token N (0..1: 4)
// prints: Entering state 1, stack [0, 1]
// prints: Reducing by rule 1 (line 21), s: N; $1 = token N (0..1: 4)
// prints: -> $$ = nterm s (0..1: 4)
// prints: Entering state 2, stack [0, 2]
// prints: Next token is token N (1..2: 5)
// prints: Popping nterm s (0..1: 4)
// prints: Discarding token N (1..2: 5)

// Every step is told, with what `%printer` writes.

%define parse.trace
%locations
%token <u8> N
%nterm <u8> s
%printer { write!(yyo, "{}", $$) } <u8>
%%
s: N;
%%
fn main() {
    let tokens = [(Token::N(4), 0..1), (Token::N(5), 1..2)];
    assert!(parse_traced(tokens.into_iter(), |step| println!("{step}")).value.is_none());
}
