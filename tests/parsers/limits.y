// Where Bison's parser would run out of memory or never end, this one says so.
// prints: true []
// prints: false [TooDeep]
// prints: false [Stuck]
// prints: false [Stuck]
// prints: true []
%define parse.max-depth 100
%token END 0
%%
s: nest | 'e' ends '.' | 'r' retries '.' | 'z' END;
nest: 'x' | '(' nest ')';
ends: %empty | ends END;
retries: %empty | retries error { yyerrok; };
%%
fn main() {
    let nested = |depth| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    let mut parser = Parser::new();
    for text in [&nested(90), &nested(200), "e", "rx", "z"] {
        let outcome = parser.parse(chars(text));
        let kinds = outcome.errors.iter().map(|error| &error.kind);
        let kinds: Vec<_> = kinds.filter(|kind| !matches!(kind, ErrorKind::Syntax { .. })).collect();
        println!("{} {kinds:?}", outcome.value.is_some());
    }
}
