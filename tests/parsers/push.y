// Pushed tokens give the events of pulled ones, and `expected` lists exactly those that shift.
// prints: Some('a') true
%define api.push-pull both
%start list atom
%parse-param {log: &mut Vec<String>}
%nterm <usize> list
%nterm <char> atom
%%
list: %empty { 0 }
    | list sum ';' { log.push(format!("item {:?}", @2)); $1 + 1 }
    | list error ';' { log.push(format!("error {:?}", @2)); $1 };
sum: term | sum '+' term { log.push(format!("sum {:?}", @$)); };
term: factor | factor '*' term;
factor: atom { log.push($1.into()); };
atom: 'a' { 'a' } | '(' sum ')' { '(' };
%%
fn push_all(text: &str, log: &mut Vec<String>) -> ListPushParser {
    let mut parser = ListPushParser::new();
    for (token, location) in chars(text) {
        parser.push(token, location, log);
    }
    parser
}

fn main() {
    let (mut seed, mut clean_prefixes) = (1_usize, 0);
    for length in (0..8).cycle().take(4000) {
        let mut random = |_| {
            seed = (seed * 75 + 74) % 65537;
            char::from(b"aaa+*();;?"[seed % 10])
        };
        let text: &str = &(0..length).map(&mut random).collect::<String>();
        let (mut pulled, mut pushed) = (Vec::new(), Vec::new());
        let parser = push_all(text, &mut pushed);
        if parser.errors().is_empty() {
            clean_prefixes += 1;
            for c in "a+*();".chars() {
                let fits = push_all(&format!("{text}{c}"), &mut Vec::new()).errors().is_empty();
                assert_eq!(fits, parser.expected().any(|kind| kind == Token::from_char(c).unwrap().kind()));
            }
        }
        let outcomes = [parse_list(chars(text), &mut pulled), parser.finish(&mut pushed)];
        assert_eq!((format!("{:?}", outcomes[0]), pulled), (format!("{:?}", outcomes[1]), pushed));
    }
    println!("{:?} {}", parse_atom(chars("a"), &mut Vec::new()).value, clean_prefixes > 500);
}
