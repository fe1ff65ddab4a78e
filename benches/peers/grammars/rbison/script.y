// A small scripting language, with a nonterminal for each level of precedence.
%code { use crate::script::{Expr, Statement}; }
%define api.generics {'src}
%define api.token.type {crate::script::Token<'src>}
%token <&'src str> Name Number
%token Let "let" If "if" Else "else" While "while" Return "return"
%token Or "||" And "&&" Equal "==" Less "<" Plus "+" Minus "-" Star "*" Slash "/" Not "!" Assign "="
%token LeftParen "(" RightParen ")" LeftBrace "{" RightBrace "}" Comma "," Semicolon ";"
%nterm <Vec<Statement<'src>>> statements block
%nterm <Statement<'src>> statement
%nterm <Expr<'src>> expr conjunction comparison sum product unary primary
%nterm <Vec<Expr<'src>>> arguments
%%
statements: %empty               { Vec::new() }
          | statements statement { $1.push($2); $1 }
          ;
block: "{" statements "}" { $2 };
statement: "let" Name "=" expr ";"      { Statement::Let($2, $4) }
         | Name "=" expr ";"            { Statement::Assign($1, $3) }
         | "return" expr ";"            { Statement::Return($2) }
         | "while" expr block           { Statement::While($2, $3) }
         | "if" expr block              { Statement::If($2, $3, Vec::new()) }
         | "if" expr block "else" block { Statement::If($2, $3, $5) }
         ;
expr: conjunction
    | expr "||" conjunction { Expr::binary(b'|', $1, $3) }
    ;
conjunction: comparison
           | conjunction "&&" comparison { Expr::binary(b'&', $1, $3) }
           ;
comparison: sum
          | sum "==" sum { Expr::binary(b'=', $1, $3) }
          | sum "<" sum  { Expr::binary(b'<', $1, $3) }
          ;
sum: product
   | sum "+" product { Expr::binary(b'+', $1, $3) }
   | sum "-" product { Expr::binary(b'-', $1, $3) }
   ;
product: unary
       | product "*" unary { Expr::binary(b'*', $1, $3) }
       | product "/" unary { Expr::binary(b'/', $1, $3) }
       ;
unary: primary
     | "-" unary { Expr::Unary(b'-', Box::new($2)) }
     | "!" unary { Expr::Unary(b'!', Box::new($2)) }
     ;
primary: Name                   { Expr::Name($1) }
       | Number                 { Expr::Number($1) }
       | Name "(" ")"           { Expr::Call($1, Vec::new()) }
       | Name "(" arguments ")" { Expr::Call($1, $3) }
       | "(" expr ")"           { $2 }
       ;
arguments: expr               { vec![$1] }
         | arguments "," expr { $1.push($3); $1 }
         ;
