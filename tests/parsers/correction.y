// With LAC no action runs on a token that is wrong, and the message lists exactly what fits.
// prints: ')' where [YYEOF, Plus, Star] fit
// prints: reduced
// prints: true
%define parse.lac full
%define parse.error custom
%%
sum: product | sum '+' product;
product: atom | product '*' atom;
atom: 'n' optional | '(' sum ')';
optional: %empty { println!("reduced"); } | '*' '*' '*' %prec '*';
%left '*';
%%
fn yyreport_syntax_error(
    unexpected: Option<TokenKind>,
    expected: &[TokenKind],
    out: &mut std::fmt::Formatter,
) -> std::fmt::Result {
    write!(out, "{} where {expected:?} fit", unexpected.unwrap())
}

fn main() {
    println!("{}", parse(chars("n)")).errors[0]);
    println!("{}", parse(chars("(n)")).value.is_some());
}
