//! Reports the conflicts that `%expect` does not account for, and the rules that they make useless.

use indexmap::IndexMap;

use super::{Conflict, Resolved, unused_precedence};
use crate::diagnostics::{Category, Diagnostic, Diagnostics, counted};
use crate::grammar::Grammar;
use crate::ids::{ItemId, RuleId, SymbolId};
use crate::syntax::ast::{ConflictKind, Expectation};
use crate::tables::Rows;

const KINDS: [ConflictKind; 2] = [ConflictKind::ShiftReduce, ConflictKind::ReduceReduce];

pub fn report(grammar: &Grammar, resolved: &Resolved, rows: &Rows, diagnostics: &mut Diagnostics) {
    for kind in KINDS {
        let conflicts = resolved.conflicts.iter().filter(|conflict| count(conflict, kind) > 0);
        let conflicts: Vec<&Conflict> = conflicts.collect();
        let expected_by_rules = check_rule_expectations(grammar, &conflicts, kind, diagnostics);
        let found = conflicts.iter().map(|conflict| count(conflict, kind)).sum();
        if !check_expectation(grammar, found, expected_by_rules, kind, diagnostics) {
            describe(grammar, resolved, &conflicts, kind, diagnostics);
        }
    }
    for rule in rows.unreduced_rules(grammar) {
        let warning = Diagnostic::warning(Category::Other, "rule useless in parser due to conflicts");
        diagnostics.push(warning.label(grammar.rule(rule).span, "this is never reduced"));
    }
    if diagnostics.wants(Category::Precedence) {
        unused_precedence::report(grammar, resolved, diagnostics);
    }
}

fn count(conflict: &Conflict, kind: ConflictKind) -> usize {
    match kind {
        ConflictKind::ShiftReduce => conflict.shift_reduce_count(),
        ConflictKind::ReduceReduce => conflict.reduce_reduce_count(),
    }
}

fn noun(kind: ConflictKind) -> &'static str {
    match kind {
        ConflictKind::ShiftReduce => "shift/reduce conflict",
        ConflictKind::ReduceReduce => "reduce/reduce conflict",
    }
}

fn last_of(expectations: &[Expectation], kind: ConflictKind) -> Option<&Expectation> {
    expectations.iter().rfind(|expectation| expectation.kind == kind)
}

fn mismatch(kind: ConflictKind, scope: &str, found: usize, expected: usize) -> Diagnostic {
    Diagnostic::error(format!("{}s{scope}: {found} found, {expected} expected", noun(kind)))
}

/// Whether the number found is the number expected. Expecting one kind is expecting none of the other.
fn check_expectation(
    grammar: &Grammar,
    found: usize,
    expected_by_rules: usize,
    kind: ConflictKind,
    diagnostics: &mut Diagnostics,
) -> bool {
    let Some(any) = grammar.expectations.last() else { return found <= expected_by_rules };
    let own = last_of(&grammar.expectations, kind);
    let expected = own.map_or(0, |expectation| expectation.count);
    if found != expected {
        diagnostics.push(mismatch(kind, "", found, expected).at(own.unwrap_or(any).span));
    }
    found == expected
}

/// Returns the number of conflicts that rules expect.
fn check_rule_expectations(
    grammar: &Grammar,
    conflicts: &[&Conflict],
    kind: ConflictKind,
    diagnostics: &mut Diagnostics,
) -> usize {
    let mut total = 0;
    for (id, rule) in grammar.rules() {
        let Some(expectation) = last_of(&rule.expectations, kind) else { continue };
        let own = conflicts.iter().filter(|conflict| conflict.rules.contains(&id));
        let found = own.map(|conflict| count(conflict, kind)).sum();
        if found != expectation.count {
            diagnostics.push(mismatch(kind, " in this rule", found, expectation.count).at(expectation.span));
        }
        total += found;
    }
    total
}

/// One warning for each set of rules at odds, with all the tokens on which they are.
fn describe(
    grammar: &Grammar,
    resolved: &Resolved,
    conflicts: &[&Conflict],
    kind: ConflictKind,
    diagnostics: &mut Diagnostics,
) {
    let category = match kind {
        ConflictKind::ShiftReduce => Category::ShiftReduce,
        ConflictKind::ReduceReduce => Category::ReduceReduce,
    };
    if !diagnostics.wants(category) {
        return;
    }
    let mut groups: IndexMap<&[RuleId], Vec<&Conflict>> = IndexMap::new();
    for conflict in conflicts {
        groups.entry(&conflict.rules).or_default().push(conflict);
    }
    for (rules, group) in groups {
        let mut tokens: Vec<SymbolId> = group.iter().map(|conflict| conflict.token).collect();
        tokens.sort();
        tokens.dedup();
        let names: Vec<&str> = tokens.iter().map(|&token| grammar.name(token)).collect();
        let total = group.iter().map(|conflict| count(conflict, kind)).sum();
        let message = format!("{} on {}", counted(total, noun(kind)), names.join(", "));
        let mut warning = Diagnostic::warning(category, message);
        for &rule in rules {
            warning = warning
                .label(grammar.rule(rule).span, format!("can reduce by `{}`", grammar.rule_text(rule)));
        }
        if kind == ConflictKind::ShiftReduce {
            for item in shifting_items(grammar, resolved, group[0]) {
                let span = grammar.rule(grammar.item(item).rule).rhs_spans[grammar.dot(item) - 1];
                warning = warning.label(span, "can shift here");
            }
        }
        diagnostics.push(warning.note(format!("see state {} in the report of `-v`", group[0].state)));
    }
}

/// The items that the shift of a conflict leads to.
fn shifting_items(grammar: &Grammar, resolved: &Resolved, conflict: &Conflict) -> Vec<ItemId> {
    let states = &resolved.automaton.states;
    let items =
        states[conflict.state].target(conflict.token).into_iter().flat_map(|target| &states[target].kernel);
    items.copied().filter(|&item| !grammar.is_accept_rule(grammar.item(item).rule)).take(3).collect()
}
