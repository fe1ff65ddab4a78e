// prints: ["start", "pair ab 0..2", "word c", "';'", "dropped"]
// prints: 0
%code {
use std::rc::Rc;
type Word = (char, Rc<()>);
}
%parse-param {log: &mut Vec<String>}
%initial-action { log.push("start".into()); }
%token <Word> WORD
%nterm <String> pair
%destructor { log.push(format!("word {}", $$.0)); } <*>
%destructor { log.push(format!("pair {} {:?}", $$, @$)); } pair
%destructor { log.push("';'".into()); } ';'
%%
s: pair ';' | error ';' stop | '!' WORD boom;
stop: %empty { YYABORT };
boom: WORD { panic!() };
pair: WORD WORD { format!("{}{}", $1.0, $2.0) };
%%
fn main() {
    let alive = Rc::new(());
    let tokens = |text: &'static str| {
        let token = |c| Token::from_char(c).unwrap_or_else(|| Token::WORD((c, alive.clone())));
        text.char_indices().map(move |(at, c)| (token(c), at..at + 1))
    };
    let mut log = Vec::new();
    assert!(parse(tokens("abc;"), &mut log).value.is_none());
    log.push("dropped".into());
    println!("{log:?}");

    std::panic::set_hook(Box::new(|_| {}));
    assert!(std::panic::catch_unwind(|| parse(tokens("!ab"), &mut Vec::new()).errors.len()).is_err());
    println!("{}", Rc::strong_count(&alive) - 1);
}
