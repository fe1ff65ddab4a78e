// JSON, from the tokens of logos.
%code { use crate::json::Value; }
%define api.generics {'src}
%define api.token.type {crate::json::Token<'src>}
%token <&'src str> String Number
%token True "true" False "false" Null "null"
%token LeftBrace "{" RightBrace "}" LeftBracket "[" RightBracket "]" Comma "," Colon ":"
%nterm <Value<'src>> value
%nterm <Vec<Value<'src>>> elements
%nterm <Vec<(&'src str, Value<'src>)>> members
%%
value: String           { Value::String($1) }
     | Number           { Value::Number($1) }
     | "true"           { Value::Bool(true) }
     | "false"          { Value::Bool(false) }
     | "null"           { Value::Null }
     | "[" "]"          { Value::Array(Vec::new()) }
     | "[" elements "]" { Value::Array($2) }
     | "{" "}"          { Value::Object(Vec::new()) }
     | "{" members "}"  { Value::Object($2) }
     ;
elements: value              { vec![$1] }
        | elements "," value { $1.push($3); $1 }
        ;
members: String ":" value             { vec![($1, $3)] }
       | members "," String ":" value { $1.push(($3, $5)); $1 }
       ;
