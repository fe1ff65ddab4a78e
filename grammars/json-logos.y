// JSON over a token enum derived with logos. Tokens and the tree borrow from the input.

%code {
use crate::{Json, Token};
}

%define api.generics {'src}
%define api.token.type {Token<'src>}
%expect 0

%token <&'src str> Text "string"
%token <f64> Number "number"
%token True "true" False "false" Null "null"

%nterm <Json<'src>> value
%nterm <Vec<Json<'src>>> elements
%nterm <Vec<(&'src str, Json<'src>)>> members

%%

value
    : "null"                            { Json::Null }
    | "true"                            { Json::Bool(true) }
    | "false"                           { Json::Bool(false) }
    | "number"                          { Json::Number($1) }
    | "string"                          { Json::Text($1) }
    | '[' ']'                           { Json::Array(Vec::new()) }
    | '[' elements ']'                  { Json::Array($2) }
    | '{' '}'                           { Json::Object(Vec::new()) }
    | '{' members '}'                   { Json::Object($2) }
    ;

elements
    : value                             { vec![$1] }
    | elements ',' value                { $1.push($3); $1 }
    ;

members
    : "string" ':' value                { vec![($1, $3)] }
    | members ',' "string" ':' value    { $1.push(($3, $5)); $1 }
    ;
