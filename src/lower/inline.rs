//! Splices the alternatives of `%inline` rules into the rules that use them.
//!
//! The inlined action becomes a `let` at the start of its host's action. Each keeps lines of its own, so
//! that its line markers are true.

use rustc_hash::FxHashMap;

use super::Plain;
use super::compose::{self, Writer, named, symbol_of};
use super::declared::Declared;
use super::site::Site;
use crate::diagnostics::{Diagnostic, Diagnostics, counted};
use crate::source::Span;
use crate::syntax::Language;
use crate::syntax::ast::{Alternative, Element, ElementKind, Item, ItemKind, Rule, Word};
use crate::syntax::code::{Code, Piece, PieceKind, Target};

/// Each use multiplies its host's alternatives. This counts their symbols and pieces of code.
const MOST_PARTS: usize = 1_000_000;

/// `None` if rules inline each other, or the result passes the limit.
pub fn splice(
    plain: &mut Plain,
    rules: Vec<Rule>,
    declared: &Declared,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    if rules.is_empty() {
        return Some(());
    }
    let mut inliner = Inliner {
        by_name: rules.iter().enumerate().map(|(index, rule)| (rule.lhs.text.clone(), index)).collect(),
        has_locations: has_locations(plain, &rules),
        rules,
        declared,
        diagnostics,
        is_checked: plain.language == Language::Rust,
        parts: 0,
        locals: 0,
    };
    for index in inliner.order()? {
        let mut rule = inliner.rules[index].clone();
        inliner.check(&rule);
        inliner.rule(&mut rule)?;
        inliner.rules[index] = rule;
    }
    compose::rules_mut(&mut plain.file).try_for_each(|rule| inliner.rule(rule))
}

fn has_locations(plain: &Plain, inlined: &[Rule]) -> bool {
    let is_in_code =
        |code: &Code| code.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Location { .. }));
    let is_in_rule = |rule: &Rule| {
        let mut elements = rule.alternatives.iter().flat_map(|alternative| &alternative.elements);
        elements.any(|element| matches!(&element.kind, ElementKind::Action { code, .. } if is_in_code(code)))
    };
    let is_in_item = |item: &Item| match &item.kind {
        ItemKind::Rule(rule) => is_in_rule(rule),
        ItemKind::InitialAction(code) | ItemKind::Handler { code, .. } => is_in_code(code),
        _ => false,
    };
    plain.settings.locations || plain.file.items.iter().any(is_in_item) || inlined.iter().any(is_in_rule)
}

struct Inliner<'a> {
    rules: Vec<Rule>,
    by_name: FxHashMap<String, usize>,
    declared: &'a Declared,
    diagnostics: &'a mut Diagnostics,
    /// References in C are not rbison's business.
    is_checked: bool,
    has_locations: bool,
    parts: usize,
    locals: usize,
}

impl Inliner<'_> {
    fn find(&self, element: &Element) -> Option<usize> {
        self.by_name.get(&symbol_of(element)?.name).copied()
    }

    fn uses(&self, rule: &Rule) -> Vec<(usize, Span)> {
        let elements = rule.alternatives.iter().flat_map(|alternative| &alternative.elements);
        elements.filter_map(|element| Some((self.find(element)?, element.span))).collect()
    }

    /// Each inlined rule after those that it uses.
    fn order(&mut self) -> Option<Vec<usize>> {
        let mut unvisited: Vec<_> = self.rules.iter().map(|rule| self.uses(rule)).collect();
        let (mut is_open, mut is_done) = (vec![false; self.rules.len()], vec![false; self.rules.len()]);
        let (mut order, mut stack) = (Vec::new(), Vec::from_iter(0..self.rules.len()));
        while let Some(&index) = stack.last() {
            is_open[index] = true;
            match unvisited[index].pop() {
                Some((used, span)) if is_open[used] => {
                    let message = format!("`{}` is `%inline` and uses itself", self.rules[used].lhs.text);
                    let error = Diagnostic::error(message).label(span, "this expands without end");
                    self.diagnostics.push(error.help("remove `%inline`"));
                    return None;
                }
                Some((used, _)) => stack.push(used),
                None => {
                    is_open[index] = false;
                    order.extend(stack.pop().filter(|_| !std::mem::replace(&mut is_done[index], true)));
                }
            }
        }
        Some(order)
    }

    /// Reports the references that would come to mean a symbol of the host.
    fn check(&mut self, rule: &Rule) {
        let lhs = named(&rule.lhs);
        for alternative in rule.alternatives.iter().filter(|alternative| !alternative.damaged) {
            if let (Some(value_type), true) = (self.declared.type_of(&lhs), alternative.elements.is_empty()) {
                let needs = format!("`{}` needs a value of type `{value_type}`", lhs.name);
                self.report(format!("{needs}, and this empty rule has no action"), alternative.span);
            }
            for (before, element) in alternative.elements.iter().enumerate() {
                let ElementKind::Action { code, .. } = &element.kind else { continue };
                for piece in &code.pieces {
                    let (PieceKind::Value { target, .. } | PieceKind::Location { target, .. }) = &piece.kind
                    else {
                        continue;
                    };
                    let fault = match *target {
                        Target::Name(_) => "does not name exactly one symbol of this rule".to_owned(),
                        Target::Position(position) if position < 1 || position as usize > before => {
                            format!(
                                "is out of range: this inlined action follows {}",
                                counted(before, "symbol")
                            )
                        }
                        _ => continue,
                    };
                    self.report(format!("`{}` {fault}", piece.text), piece.span);
                }
            }
        }
    }

    fn report(&mut self, message: String, span: Span) {
        if self.is_checked {
            self.diagnostics.push(Diagnostic::error(message).at(span));
        }
    }

    fn rule(&mut self, rule: &mut Rule) -> Option<()> {
        if self.uses(rule).is_empty() {
            return Some(());
        }
        compose::resolve_names(rule);
        let has_value = self.declared.type_of(&named(&rule.lhs)).is_some();
        let mut pending = std::mem::take(&mut rule.alternatives);
        pending.reverse();
        while let Some(host) = pending.pop() {
            // From the right, so that the `let`s come to stand in the order of the symbols.
            let mut elements = host.elements.iter().enumerate().rev();
            let Some((before, used)) = elements.find_map(|(at, element)| Some((at, self.find(element)?)))
            else {
                rule.alternatives.push(host);
                continue;
            };
            for choice in (0..self.rules[used].alternatives.len()).rev() {
                let inner = self.rules[used].alternatives[choice].clone();
                let mut merged = self.merge(host.clone(), has_value, before, inner);
                let codes = merged.elements.iter_mut().filter_map(compose::code_of);
                self.parts += codes.map(|code| code.pieces.len()).sum::<usize>() + merged.elements.len() + 1;
                if self.parts > MOST_PARTS {
                    let message = format!("inlining makes more than {MOST_PARTS} symbols and pieces of code");
                    self.diagnostics
                        .push(Diagnostic::error(message).at(host.span).help("remove an `%inline`"));
                    return None;
                }
                pending.push(merged);
            }
        }
        Some(())
    }

    fn merge(
        &mut self,
        mut host: Alternative,
        has_value: bool,
        before: usize,
        mut inner: Alternative,
    ) -> Alternative {
        let (declared, used) = (self.declared, host.elements[before].clone());
        let (mut host_action, mut inner_action) =
            (compose::take_action(&mut host), compose::take_action(&mut inner));
        self.locals += 1;
        let lends_location =
            self.has_locations && inner_action.as_ref().is_some_and(Code::needs_own_location);
        let mut site = Site {
            before,
            length: inner.elements.len(),
            span: used.span,
            value_type: symbol_of(&used).and_then(|symbol| declared.type_of(symbol)),
            value: format!("_yy_inlined_{}", self.locals),
            location: format!("_yy_inlined_at_{}", self.locals),
            lends_location,
            is_location_used: lends_location,
        };
        // Without any action the value is that of the first symbol, which must remain the same.
        let keeps_first = before > 0 || site.length > 0 && site.value_type.is_some() == has_value;
        let needs_action = host_action.is_some()
            || inner_action.is_some()
            || !keeps_first
            || site.length == 0 && host.elements[..before].last().is_some_and(compose::is_action);
        if host_action.is_none() && has_value {
            host_action = Some(Writer::at(host.span).value(1).finish());
        }
        if inner_action.is_none() && site.value_type.is_some() && site.length > 0 {
            inner_action = Some(Writer::at(inner.span).value(1).finish());
        }

        for code in host.elements.iter_mut().filter_map(compose::code_of) {
            code.pieces.iter_mut().for_each(|piece| self.adapt_host(piece, &mut site, false));
        }
        for element in &mut inner.elements {
            // The host's actions cannot name these.
            element.binding = Some(Word { text: String::new(), span: element.span });
            compose::code_of(element)
                .into_iter()
                .flat_map(|code| &mut code.pieces)
                .for_each(|piece| site.shift(piece));
        }
        host.elements.splice(before..=before, inner.elements);
        host.empty = host.empty.or(inner.empty.filter(|_| host.elements.is_empty()));
        host.precedence = host.precedence.or(inner.precedence);
        host.expectations.extend(inner.expectations);
        host.damaged |= inner.damaged;
        if needs_action {
            let mut own = host_action.unwrap_or_else(|| Writer::at(host.span).finish());
            own.pieces.iter_mut().for_each(|piece| self.adapt_host(piece, &mut site, true));
            compose::add_action(&mut host, site.join(inner_action, own));
        }
        host
    }

    fn adapt_host(&mut self, piece: &mut Piece, site: &mut Site, is_final: bool) {
        let is_value = matches!(piece.kind, PieceKind::Value { .. });
        let Some(Target::Position(position)) = compose::target_of(piece) else { return };
        let own_position = site.before as i32 + 1;
        if *position != own_position {
            let growth = if *position > own_position { site.length as i32 - 1 } else { 0 };
            *position = position.saturating_add(growth);
        } else if !is_value && site.length == 1 && !(is_final && site.lends_location) {
            // The location of its one symbol is its own.
        } else if !is_final || is_value && site.value_type.is_none() {
            let fault = match is_final {
                true => "has no value: its `%rule` has no type",
                false => "is inlined, so only the final action can use it",
            };
            self.report(format!("`{}` {fault}", piece.text), piece.span);
            compose::replace_by_text(piece, "()");
        } else if is_value {
            compose::replace_by_text(piece, &site.value);
        } else {
            site.use_location(piece);
        }
    }
}
