// The user's names and text break nothing.
// prints: syntax error, unexpected */ "`, expecting end of file or else if
// prints: true
%code {
#[allow(dead_code)] pub struct Result;
#[allow(dead_code)] pub struct Box;
#[allow(dead_code)] struct Parser;
#[allow(unused_imports)] use std::{fmt::Error, io::ErrorKind};
#[allow(dead_code)] pub struct Default;
#[allow(dead_code)] pub struct Some;
pub struct Location;
}
%define api.token.derive {Debug, Clone, PartialEq}
%parse-param {state: &Location} {top: u8}
%token '=' "assign" ODD "*/ \"`" 数 fn kind token
%nterm <u8> later
%%
s: kind token later;
later: %empty { todo!() };
s: "assign" | s "else if" { let Location = state; *top += 1; } | 数 fn '\n' '→';
%%
fn main() {
    let tokens = [(Token::Assign, 0..0), (Token::ElseIf, 0..0), (Token::ODD, 0..0)];
    println!("{}", parse(tokens.into_iter(), &Location, 0).errors[0]);
    let tokens = [Token::数, Token::r#fn, Token::Newline, Token::from_char('→').unwrap()];
    println!("{}", parse(tokens.into_iter().map(|each| (each, 0..0)), &Location, 0).value.is_some());
}
