//! Resolves and checks the `$` and `@` references of actions, and the rules that have no action.

use super::builder::Draft;
use super::types::Types;
use super::{Rule, Symbol};
use crate::diagnostics::{Category, Diagnostic, Diagnostics, closest, counted};
use crate::ids::{Id, RuleId, SymbolId, TypeId};
use crate::source::Span;
use crate::syntax::ast::{self, Alternative, ElementKind, Word};
use crate::syntax::code::{Code, Keyword, Piece, PieceKind, Target};

/// A rule beside the text that it came from.
pub struct Written<'file> {
    pub rule: RuleId,
    pub head: &'file ast::Rule,
    pub alternative: &'file Alternative,
}

pub fn resolve(draft: &mut Draft, written: &[Written], types: &mut Types, diagnostics: &mut Diagnostics) {
    let mut first = 0;
    for written in written {
        // A rule's mid-rules come just before it.
        let own_rules = first..written.rule.index() + 1;
        first = own_rules.end;
        if written.alternative.damaged {
            continue;
        }
        let mut resolver = Resolver { draft, written, types, diagnostics, midrule_uses: Vec::new() };
        own_rules.clone().for_each(|rule| resolver.rule(RuleId::new(rule)));
        own_rules.for_each(|rule| resolver.finish_midrule(RuleId::new(rule)));
    }
}

struct Resolver<'a> {
    draft: &'a mut Draft,
    written: &'a Written<'a>,
    types: &'a mut Types,
    diagnostics: &'a mut Diagnostics,
    /// The mid-rule actions whose values are read.
    midrule_uses: Vec<SymbolId>,
}

/// Where an action stands in its rule.
#[derive(Clone, Copy)]
struct Site {
    /// What `$$` means.
    result: SymbolId,
    symbols_before: usize,
    is_midrule: bool,
}

impl Resolver<'_> {
    fn host(&self) -> &Rule {
        &self.draft.rules[self.written.rule]
    }

    fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.draft.table.entries[id].symbol
    }

    fn rule(&mut self, id: RuleId) {
        let rule = &mut self.draft.rules[id];
        let site = Site {
            result: rule.lhs,
            symbols_before: rule.host.map_or(rule.rhs.len(), |host| host.position),
            is_midrule: rule.host.is_some(),
        };
        let Some(mut code) = rule.action.take() else {
            return self.check_default_action();
        };
        code.pieces.iter_mut().for_each(|piece| self.resolve_name(piece, site));
        match site.is_midrule {
            true => self.type_midrule(&code, site.result),
            false => self.check_final_tag(),
        }
        code.pieces.iter_mut().for_each(|piece| self.check(piece, site));
        self.draft.rules[id].action = Some(code);
    }

    fn resolve_name(&mut self, piece: &mut Piece, site: Site) {
        let (PieceKind::Value { target, .. } | PieceKind::Location { target, .. }) = &mut piece.kind else {
            return;
        };
        let Target::Name(name) = target else { return };
        let head = self.written.head;
        let lhs = (Target::Result, head.binding.as_ref().unwrap_or(&head.lhs));
        let mut names = vec![(lhs.0, lhs.1.text.as_str(), lhs.1.span)];
        for (index, element) in self.written.alternative.elements.iter().enumerate() {
            let position = Target::Position(index as i32 + 1);
            match (&element.binding, &element.kind) {
                (Some(binding), _) => names.push((position, &binding.text, binding.span)),
                (None, ElementKind::Symbol(symbol)) => names.push((position, &symbol.name, symbol.span)),
                _ => {}
            }
        }
        let own_position = Target::Position(site.symbols_before as i32 + 1);
        let is_visible = |target: &Target| match *target {
            Target::Position(position) => position as usize <= site.symbols_before + 1,
            _ => !site.is_midrule,
        };
        let (visible, hidden): (Vec<_>, Vec<_>) = (names.iter().filter(|(_, text, _)| text == name))
            .filter(|(target, ..)| *target != own_position || self.is_action(site.symbols_before))
            .partition(|(target, ..)| is_visible(target));
        let error = match (&visible[..], &hidden[..]) {
            ([(found, ..)], _) => {
                *target = if *found == own_position { Target::Result } else { found.clone() };
                return;
            }
            ([], []) => {
                let error = Diagnostic::error(format!("`{}` names nothing in this rule", piece.text));
                let meant = closest(name, names.iter().map(|&(_, text, _)| text));
                let is_repeated = |text: &&str| text.trim_end_matches(['?', '*', '+']) == name;
                match names.iter().map(|&(_, text, _)| text).find(is_repeated) {
                    Some(text) => error.at(piece.span).help(format!("name the repetition: `{text}[{name}]`")),
                    None => error
                        .at(piece.span)
                        .did_you_mean(piece.span, meant.map(|meant| piece.text.replace(&**name, meant))),
                }
            }
            ([], [(.., span), ..]) => {
                Diagnostic::error(format!("a mid-rule action cannot see `{}`", piece.text))
                    .at(piece.span)
                    .label(*span, "this has no value yet")
            }
            (several, _) => {
                let error = Diagnostic::error(format!("`{}` is ambiguous", piece.text)).at(piece.span);
                let error =
                    several.iter().fold(error, |error, (.., span)| error.label(*span, "it could be this"));
                error.help(format!("use a number, or name one of them, as in `{name}[left]`"))
            }
        };
        if self.types.are_checked {
            self.diagnostics.push(error);
        }
    }

    fn is_action(&self, index: usize) -> bool {
        matches!(self.written.alternative.elements[index].kind, ElementKind::Action { .. })
    }

    /// `$<T>$`, or `$$` under an `api.value.type`, gives a mid-rule action its type.
    fn type_midrule(&mut self, code: &Code, id: SymbolId) {
        if self.symbol(id).tag.is_some() || !sets_result(code) {
            return;
        }
        let tag = code.pieces.iter().find_map(|piece| match &piece.kind {
            PieceKind::Value { target: Target::Result, tag } => tag.as_deref().cloned(),
            _ => None,
        });
        let symbol = &mut self.draft.table.entries[id].symbol;
        symbol.value_type = match &tag {
            Some(tag) => self.types.of_tag(tag),
            None => self.types.of_untagged(),
        };
        symbol.tag = tag;
    }

    fn check_final_tag(&mut self) {
        let last = self.written.alternative.elements.last().map(|element| &element.kind);
        if let Some(ElementKind::Action { tag: Some(tag), .. }) = last {
            let warning = Diagnostic::warning(Category::Other, "only a mid-rule action takes a type");
            self.diagnostics.push(warning.at(tag.span).fix("remove it", tag.span, ""));
        }
    }

    fn check(&mut self, piece: &mut Piece, site: Site) {
        if let PieceKind::Value { target: Target::Position(position @ 1..), .. } = piece.kind
            && let Some(&symbol) = self.host().rhs.get(position as usize - 1)
            && self.symbol(symbol).is_midrule
        {
            self.midrule_uses.push(symbol);
        }
        if !self.types.are_checked {
            return;
        }
        let error = match &mut piece.kind {
            PieceKind::Value { target: Target::Position(position), .. }
            | PieceKind::Location { target: Target::Position(position), .. }
                if *position > site.symbols_before as i32 =>
            {
                let error = Diagnostic::error(format!("`{}` is out of range", piece.text)).at(piece.span);
                Some(error.note(format!("this action follows {}", counted(site.symbols_before, "symbol"))))
            }
            // What stands below a rule is known once the automaton is.
            PieceKind::Value { target: Target::Position(..=0), tag: Some(tag) } => {
                let value_type = self.types.of_tag(tag);
                tag.text = value_type.map(|id| self.types.text(id).to_owned()).unwrap_or_default();
                None
            }
            PieceKind::Value { target: Target::Position(position @ 1..), tag } => {
                let index = *position as usize - 1;
                let (symbol, span) = (self.host().rhs[index], self.host().rhs_spans[index]);
                self.check_value(&piece.text, piece.span, tag.as_deref(), symbol, span)
            }
            PieceKind::Value { target: Target::Result, tag } => {
                let span = if site.is_midrule { piece.span } else { self.written.head.lhs.span };
                self.check_value(&piece.text, piece.span, tag.as_deref(), site.result, span)
            }
            PieceKind::Keyword(keyword) => self.check_keyword(*keyword, piece.span),
            _ => None,
        };
        error.into_iter().for_each(|error| self.diagnostics.push(error));
    }

    fn check_value(
        &mut self,
        text: &str,
        at: Span,
        tag: Option<&Word>,
        id: SymbolId,
        owner: Span,
    ) -> Option<Diagnostic> {
        let claimed = tag.and_then(|tag| self.types.of_tag(tag));
        let entry = &self.draft.table.entries[id];
        entry.class?;
        let error = match (entry.symbol.value_type, claimed) {
            (Some(actual), Some(claimed)) if actual != claimed => {
                let (actual, claimed) = (self.types.shown(actual), self.types.shown(claimed));
                let error = Diagnostic::error(format!("`{text}` has the type `{actual}`, not `{claimed}`"));
                error.note("a value has the one type of its symbol; there is no union to read in another way")
            }
            (Some(_), _) => return None,
            (None, _) => {
                Diagnostic::error(format!("`{text}` has no value")).help(self.typing_advice(id, None))
            }
        };
        let error = error.at(at);
        Some(if owner == at { error } else { error.label(owner, self.type_label(id)) })
    }

    fn check_keyword(&self, keyword: Keyword, span: Span) -> Option<Diagnostic> {
        let mut start_types = self.draft.starts.iter().map(|start| self.symbol(start.symbol).value_type);
        let first_type = start_types.next()?;
        let error = match keyword {
            Keyword::Return => Diagnostic::error("an action cannot `return`")
                .help("its last expression is its value; `YYACCEPT`, `YYABORT` and `YYERROR` leave it early"),
            Keyword::Accept | Keyword::AcceptValue if start_types.any(|other| other != first_type) => {
                Diagnostic::error("`YYACCEPT` needs all start symbols to have one type")
            }
            _ => return None,
        };
        Some(error.at(span))
    }

    fn type_label(&self, id: SymbolId) -> String {
        match self.symbol(id).value_type {
            Some(value_type) => format!("has the type `{}`", self.types.shown(value_type)),
            None => "has no type".to_owned(),
        }
    }

    fn typing_advice(&self, id: SymbolId, value_type: Option<TypeId>) -> String {
        let (symbol, value_type) =
            (self.symbol(id), value_type.map_or("Type".to_owned(), |id| self.types.shown(id)));
        let name = symbol.identifier.as_ref().unwrap_or(&symbol.name);
        match self.draft.table.entries[id].is_token() {
            _ if id.is_predefined() => format!("`{name}` never has a value"),
            _ if symbol.is_midrule => format!("give the mid-rule action a type: `<{value_type}>{{ ... }}`"),
            _ if symbol.is_made_up() => match name.split('(').next().unwrap_or_default() {
                "" => format!("give the group a type: `<{value_type}>( ... )`"),
                template => format!("give the template a type: `%rule <{value_type}> {template}(...)`"),
            },
            true => format!("give it a type: `%token <{value_type}> {name}`"),
            false => format!("give it a type: `%nterm <{value_type}> {name}`"),
        }
    }

    fn check_default_action(&mut self) {
        let rule = self.host();
        let Some(wanted) = self.symbol(rule.lhs).value_type else { return };
        let needs =
            format!("`{}` needs a value of type `{}`", self.symbol(rule.lhs).name, self.types.shown(wanted));
        let error = match rule.rhs.first() {
            None => Diagnostic::error(format!("{needs}, and this empty rule has no action")).at(rule.span),
            Some(&first) if self.symbol(first).value_type == Some(wanted) => return,
            Some(&first) if self.draft.table.entries[first].class.is_none() => return,
            Some(&first) => {
                let error = Diagnostic::error(format!("{needs}, and this rule has no action"))
                    .label(rule.rhs_spans[0], self.type_label(first))
                    .note("a rule without an action has the value of its first symbol");
                match self.symbol(first).value_type {
                    None if self.symbol(first).identifier.is_some() => {
                        error.help(self.typing_advice(first, Some(wanted)))
                    }
                    _ => error,
                }
            }
        };
        let fitting = rule.rhs.iter().position(|&symbol| self.symbol(symbol).value_type == Some(wanted));
        let action = fitting.map_or(" { todo!() }".to_owned(), |index| format!(" {{ ${} }}", index + 1));
        self.diagnostics.push(error.fix("add an action", rule.span.after(), action));
    }

    /// Bison names a mid-rule action `@n` if its value is set or read, and `$@n` if not.
    fn finish_midrule(&mut self, id: RuleId) {
        let Rule { lhs, span, action: Some(code), host: Some(_), .. } = &self.draft.rules[id] else { return };
        let symbol = &mut self.draft.table.entries[*lhs].symbol;
        let is_set = sets_result(code) || symbol.value_type.is_some();
        let is_read = self.midrule_uses.contains(lhs);
        if is_set || is_read {
            symbol.name.remove(0);
        }
        let message = match (is_set, is_read) {
            (true, false) => "the value of this mid-rule action is never used in its rule",
            (false, true) if !self.types.are_checked => {
                "the value of this mid-rule action is used but never set"
            }
            _ => return,
        };
        self.diagnostics.push(Diagnostic::warning(Category::MidruleValues, message).at(*span));
    }
}

/// Whether an action mentions `$$`, and so must assign it.
pub fn sets_result(code: &Code) -> bool {
    code.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Value { target: Target::Result, .. }))
}
