//! Says what would mend the conflicts of one cause.

use indexmap::IndexSet;

use super::causes::Cause;
use crate::grammar::Grammar;
use crate::ids::{RuleId, SymbolId};
use crate::syntax::ast::Associativity;

pub fn advise(
    grammar: &Grammar,
    cause: &Cause,
    rules: &[RuleId],
    tokens: &[SymbolId],
    is_ambiguous: bool,
) -> Vec<String> {
    let lhs = |rule: RuleId| grammar.name(grammar.rule(rule).lhs);
    if let Cause::Merging(_) = cause {
        return vec!["add `%define lr.type ielr`, which keeps these states apart".to_owned()];
    }
    if rules.iter().any(|&rule| grammar.rule(rule).host.is_some()) {
        let text = "a mid-rule action makes the parser choose a rule before it runs: \
            move the action further right, past the symbols that tell the rules apart";
        return vec![text.to_owned()];
    }
    let postpone = || {
        let names: IndexSet<&str> = rules.iter().map(|&rule| lhs(rule)).collect();
        let names = Vec::from_iter(names).join("` and `");
        format!("if later tokens decide, put off the choice: write out `{names}` in the rules that lead here")
    };
    match cause {
        Cause::Operators(_) => rank_operators(grammar, rules, tokens),
        Cause::Shift { .. } => {
            let postponed = (!is_ambiguous).then(postpone);
            postponed.into_iter().chain([prefer_shift(grammar, rules, tokens)]).collect()
        }
        _ if is_ambiguous => vec![format!(
            "precedence cannot choose between reductions, and the earlier rule, `{}`, wins: \
            change the rules so that only one of them derives this",
            grammar.rule_text(rules[0])
        )],
        _ => vec![postpone()],
    }
}

fn declaration(grammar: &Grammar, directive: &str, tokens: &[SymbolId]) -> String {
    let spell =
        |&token: &SymbolId| grammar.symbol(token).identifier.as_deref().unwrap_or(grammar.name(token));
    format!("`{directive} {}`", tokens.iter().map(spell).collect::<Vec<_>>().join(" "))
}

fn rank_operators(grammar: &Grammar, rules: &[RuleId], tokens: &[SymbolId]) -> Vec<String> {
    let of_rules = rules.iter().filter_map(|&rule| grammar.rule(rule).precedence_token);
    let operators: IndexSet<SymbolId> = of_rules.chain(tokens.iter().copied()).collect();
    let associativity = |token: SymbolId| grammar.symbol(token).precedence.map(|own| own.associativity);
    let level = |token: SymbolId| grammar.symbol(token).precedence.map(|own| own.level);
    let mut advice = Vec::new();

    let unranked: Vec<SymbolId> = operators.into_iter().filter(|&token| level(token).is_none()).collect();
    if !unranked.is_empty() {
        let left = declaration(grammar, "%left", &unranked);
        let levels = if unranked.len() > 1 { "; give those that bind tighter a later line" } else { "" };
        advice.push(format!("declare {left}, or `%right` to group from the right{levels}"));
    }
    let levels: IndexSet<u32> =
        rules.iter().filter_map(|&rule| Some(grammar.rule_precedence(rule)?.level)).collect();
    let is_tied = |&token: &SymbolId| {
        associativity(token) == Some(Associativity::Unspecified)
            && level(token).is_some_and(|level| levels.contains(&level))
    };
    let tied: Vec<SymbolId> = tokens.iter().copied().filter(is_tied).collect();
    if !tied.is_empty() {
        let left = declaration(grammar, "%left", &tied);
        advice.push(format!("`%precedence` does not say how equals group: declare {left} in its place"));
    }
    for &rule in rules.iter().filter(|&&rule| grammar.rule(rule).precedence_token.is_none()) {
        let (text, prec) = (grammar.rule_text(rule), declaration(grammar, "%prec", &tokens[..1]));
        advice.push(format!("`{text}` has no token to take a precedence from: give it one, as with {prec}"));
    }
    advice
}

/// A new name ranks a rule that has no precedence, since its last token may well have other uses.
fn prefer_shift(grammar: &Grammar, rules: &[RuleId], tokens: &[SymbolId]) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_.-".contains(character);
    let mut lhs_names = rules.iter().map(|&rule| grammar.name(grammar.rule(rule).lhs));
    if let Some(sugar) = lhs_names.find(|name| !name.chars().all(is_plain)) {
        return format!("`%prec` cannot reach into `{sugar}`: write its rules out to rank them");
    }
    if tokens.iter().any(|&token| grammar.name(token) == "$end") {
        return "the start symbol derives itself: remove the rule that lets it".to_owned();
    }
    let is_ranked = |token: &SymbolId| grammar.symbol(*token).precedence.is_some();
    if let [rule] = *rules
        && let Some(own) = grammar.rule(rule).precedence_token.filter(is_ranked)
        && !tokens.iter().any(is_ranked)
    {
        let (higher, own) = (declaration(grammar, "%precedence", tokens), grammar.name(own));
        return format!("to keep the shift, declare {higher} below the line that ranks {own}");
    }
    let mut marker =
        grammar.name(grammar.rule(rules[0]).lhs).to_uppercase().replace(['.', '-'], "_") + "_ENDS";
    while grammar.symbols().any(|symbol| grammar.symbol(symbol).identifier.as_ref() == Some(&marker)) {
        marker.push('_');
    }
    let (ranked, unranked): (Vec<SymbolId>, Vec<SymbolId>) = tokens.iter().copied().partition(is_ranked);
    let mut text = format!("to keep the shift, declare `%precedence {marker}`");
    if !unranked.is_empty() {
        text += &format!(" and then {}", declaration(grammar, "%precedence", &unranked));
    }
    let lowest =
        ranked.into_iter().min_by_key(|&token| grammar.symbol(token).precedence.map(|own| own.level));
    if let Some(lowest) = lowest {
        text += &format!(" above the line that ranks {}", grammar.name(lowest));
    }
    let rules: Vec<String> = rules.iter().map(|&rule| grammar.rule_text(rule)).collect();
    format!("{text}, and put `%prec {marker}` after `{}`", rules.join("` and `"))
}
