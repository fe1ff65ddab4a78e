//! What a grammar makes use of. Its parser pays for nothing else.

use crate::grammar::Grammar;
use crate::ids::SymbolId;
use crate::syntax::code::{Keyword, PieceKind, Target, Usage};

#[derive(Default)]
pub struct Features {
    /// The stack holds a location for each symbol.
    pub locations: bool,
    pub custom_location: bool,
    /// Actions get `@$` as a place, since one changes it or since it is costly to clone.
    pub location_by_reference: bool,
    /// Actions see the stack: one uses `@n` or `$-n`.
    pub frames: bool,
    /// A rule has the token `error`.
    pub recovery: bool,
    /// `yychar`
    pub reads_lookahead: bool,
    /// `yyclearin`
    pub clears_lookahead: bool,
}

impl Features {
    pub fn of(grammar: &Grammar) -> Self {
        let mut features = Self {
            locations: grammar.settings.locations,
            custom_location: grammar.settings.location_type.is_some(),
            recovery: grammar.rules().any(|(_, rule)| rule.rhs.contains(&SymbolId::ERROR)),
            ..Self::default()
        };
        features.location_by_reference = features.custom_location;
        let actions = grammar.rules().filter_map(|(_, rule)| rule.action.as_ref());
        let all_code = actions.chain(&grammar.code.initial_actions).chain(&grammar.code.handlers);
        for piece in all_code.flat_map(|code| &code.pieces) {
            match &piece.kind {
                PieceKind::Location { target, usage } => {
                    features.locations = true;
                    features.frames |= *target != Target::Result;
                    features.location_by_reference |= *usage == Usage::Assigned;
                }
                PieceKind::Value { target: Target::Position(..0), .. } => features.frames = true,
                PieceKind::Keyword(Keyword::Lookahead) => features.reads_lookahead = true,
                PieceKind::Keyword(Keyword::ClearLookahead) => features.clears_lookahead = true,
                _ => {}
            }
        }
        features.location_by_reference &= features.locations;
        features
    }
}
