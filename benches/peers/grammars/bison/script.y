/* A small scripting language, with a hand-written lexer that the C compiler can inline. */
%code requires { #include "tree.h" }
%define api.pure full
%define api.prefix {script_}
%param {const char **cursor}
%parse-param {Node **result}
%union { Text text; Node *node; List list; }
%token <text> NAME NUMBER
%token LET IF ELSE WHILE RETURN OR AND EQUAL
%nterm <list> statements arguments
%nterm <node> block statement expr conjunction comparison sum product unary primary
%code {
#include <string.h>
#define BINARY(operator, left, right) node(operator, NO_TEXT, pair(left, right))
static int script_lex(SCRIPT_STYPE *value, const char **cursor);
static void script_error(const char **cursor, Node **result, const char *message) {
  (void)cursor, (void)result, (void)message;
}
}
%%
program: statements { *result = node('{', NO_TEXT, $1.first); };
statements: %empty               { $$ = NO_NODES; }
          | statements statement { $$ = append($1, $2); }
          ;
block: '{' statements '}' { $$ = node('{', NO_TEXT, $2.first); };
statement: LET NAME '=' expr ';'    { $$ = node('l', $2, $4); }
         | NAME '=' expr ';'        { $$ = node('a', $1, $3); }
         | RETURN expr ';'          { $$ = node('r', NO_TEXT, $2); }
         | WHILE expr block         { $$ = node('w', NO_TEXT, pair($2, $3)); }
         | IF expr block            { $$ = node('i', NO_TEXT, pair($2, pair($3, node('{', NO_TEXT, NULL)))); }
         | IF expr block ELSE block { $$ = node('i', NO_TEXT, pair($2, pair($3, $5))); }
         ;
expr: conjunction
    | expr OR conjunction { $$ = BINARY('|', $1, $3); }
    ;
conjunction: comparison
           | conjunction AND comparison { $$ = BINARY('&', $1, $3); }
           ;
comparison: sum
          | sum EQUAL sum { $$ = BINARY('=', $1, $3); }
          | sum '<' sum   { $$ = BINARY('<', $1, $3); }
          ;
sum: product
   | sum '+' product { $$ = BINARY('+', $1, $3); }
   | sum '-' product { $$ = BINARY('-', $1, $3); }
   ;
product: unary
       | product '*' unary { $$ = BINARY('*', $1, $3); }
       | product '/' unary { $$ = BINARY('/', $1, $3); }
       ;
unary: primary
     | '-' unary { $$ = node('-', NO_TEXT, $2); }
     | '!' unary { $$ = node('!', NO_TEXT, $2); }
     ;
primary: NAME                   { $$ = node('n', $1, NULL); }
       | NUMBER                 { $$ = node('#', $1, NULL); }
       | NAME '(' ')'           { $$ = node('(', $1, NULL); }
       | NAME '(' arguments ')' { $$ = node('(', $1, $3.first); }
       | '(' expr ')'           { $$ = $2; }
       ;
arguments: expr               { $$ = append(NO_NODES, $1); }
         | arguments ',' expr { $$ = append($1, $3); }
         ;
%%
static int is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

static int name_or_keyword(Text text) {
#define IS(word) (text.length == sizeof word - 1 && !memcmp(text.start, word, sizeof word - 1))
  return IS("let") ? LET : IS("if") ? IF : IS("else") ? ELSE : IS("while") ? WHILE : IS("return") ? RETURN : NAME;
}

static int script_lex(SCRIPT_STYPE *value, const char **cursor) {
  const char *start = *cursor;
  while (is_space(*start)) start++;
  const char *end = start + 1;
  int token = (unsigned char)*start;
  if (is_letter(*start)) {
    while (is_letter(*end) || is_digit(*end)) end++;
    token = name_or_keyword(value->text = (Text){start, end - start});
  } else if (is_digit(*start)) {
    while (is_digit(*end)) end++;
    value->text = (Text){start, end - start};
    token = NUMBER;
  } else if (token == '\0') {
    return SCRIPT_EOF;
  } else if ((token == '|' || token == '&' || token == '=') && *end == token) {
    token = token == '|' ? OR : token == '&' ? AND : EQUAL;
    end++;
  }
  *cursor = end;
  return token;
}

Node *parse_script(const char *text) {
  Node *result;
  return script_parse(&text, &result) == 0 ? result : NULL;
}
