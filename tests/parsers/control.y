// prints: a;a; Some(2) []
// prints: a;!a Some(100) []
// prints: a;0 Some(0) []
// prints: a;# None ["2..3 the parse was aborted"]
// prints: a;m None ["2..3 the input is nested too deeply"]
// prints: recovering true after 1, at 0..1, before None
// prints: e;a; Some(1) []
// prints: recovering true after 1, at 2..4, before None
// prints: a;aa;a; Some(2) ["3..4 syntax error, unexpected 'a', expecting ';'"]
// prints: b; Some(1) []
// prints: cleared Some(Hash)
// prints: c#; Some(1) []
// prints: aa None ["1..2 syntax error, unexpected 'a', expecting ';'"]
%nterm <u32> list
%%
list: %empty { 0 }
    | list item ';' { $1 + 1 }
    | list '!' { YYACCEPT(100) }
    | list '0' { YYACCEPT }
    | list abort
    | list error ';' {
        println!("recovering {} after {}, at {:?}, before {:?}", YYRECOVERING(), yynerrs, @2, yychar);
        yyerrok;
        $1
    };
abort: '#' { YYABORT } | 'm' { YYNOMEM };
item: 'a'
    | 'e' { YYERROR }
    | 'b' { YYBACKUP(Token::A) }
    | 'c' { println!("cleared {:?}", yychar); yyclearin; }
    | 'c' 'c';
%%
fn main() {
    for text in ["a;a;", "a;!a", "a;0", "a;#", "a;m", "e;a;", "a;aa;a;", "b;", "c#;", "aa"] {
        let outcome = parse(chars(text));
        let errors: Vec<_> = outcome.errors.iter().map(|error| format!("{:?} {error}", error.location)).collect();
        println!("{text} {:?} {errors:?}", outcome.value);
    }
}
