/* JSON, with a hand-written lexer that the C compiler can inline. */
%code requires { #include "tree.h" }
%define api.pure full
%define api.prefix {json_}
%param {const char **cursor}
%parse-param {Node **result}
%union { Text text; Node *node; List list; }
%token <text> STRING NUMBER
%token TRUE FALSE NULL_
%nterm <node> value
%nterm <list> elements members
%code {
#include <ctype.h>
#include <string.h>
static int json_lex(JSON_STYPE *value, const char **cursor);
static void json_error(const char **cursor, Node **result, const char *message) {
  (void)cursor, (void)result, (void)message;
}
}
%%
document: value { *result = $1; };
value: STRING           { $$ = node('s', $1, NULL); }
     | NUMBER           { $$ = node('#', $1, NULL); }
     | TRUE             { $$ = node('t', NO_TEXT, NULL); }
     | FALSE            { $$ = node('f', NO_TEXT, NULL); }
     | NULL_            { $$ = node('n', NO_TEXT, NULL); }
     | '[' ']'          { $$ = node('[', NO_TEXT, NULL); }
     | '[' elements ']' { $$ = node('[', NO_TEXT, $2.first); }
     | '{' '}'          { $$ = node('{', NO_TEXT, NULL); }
     | '{' members '}'  { $$ = node('{', NO_TEXT, $2.first); }
     ;
elements: value              { $$ = append(NO_NODES, $1); }
        | elements ',' value { $$ = append($1, $3); }
        ;
members: STRING ':' value             { $$ = append(NO_NODES, node(':', $1, $3)); }
       | members ',' STRING ':' value { $$ = append($1, node(':', $3, $5)); }
       ;
%%
/* Each of these gives the end of what it reads, or NULL. */
static const char *digits(const char *at) {
  if (!is_digit(*at)) return NULL;
  while (is_digit(*at)) at++;
  return at;
}

static const char *number(const char *at) {
  at += *at == '-';
  at = *at == '0' ? at + 1 : digits(at);
  if (at && *at == '.') at = digits(at + 1);
  if (at && (*at == 'e' || *at == 'E')) at = digits(at + 1 + (at[1] == '+' || at[1] == '-'));
  return at;
}

static const char *string(const char *at) {
  for (at++; *at != '"'; at++) {
    if ((unsigned char)*at < ' ') return NULL;
    if (*at != '\\') continue;
    if (*++at == 'u') {
      for (int count = 0; count < 4; count++)
        if (!isxdigit((unsigned char)*++at)) return NULL;
    } else if (!*at || !strchr("\"\\/bfnrt", *at)) {
      return NULL;
    }
  }
  return at + 1;
}

static const char *word(const char *at, const char *expected) {
  while (*expected)
    if (*at++ != *expected++) return NULL;
  return at;
}

static int json_lex(JSON_STYPE *value, const char **cursor) {
  const char *start = *cursor, *end;
  int token;
  while (is_space(*start)) start++;
  switch (*start) {
    case '\0': return JSON_EOF;
    case '{': case '}': case '[': case ']': case ',': case ':': *cursor = start + 1; return *start;
    case '"': token = STRING, end = string(start); break;
    case 't': token = TRUE, end = word(start, "true"); break;
    case 'f': token = FALSE, end = word(start, "false"); break;
    case 'n': token = NULL_, end = word(start, "null"); break;
    default: token = NUMBER, end = number(start);
  }
  if (!end) return JSON_UNDEF;
  value->text = (Text){start, end - start};
  *cursor = end;
  return token;
}

Node *parse_json(const char *text) {
  Node *result;
  return json_parse(&text, &result) == 0 ? result : NULL;
}
