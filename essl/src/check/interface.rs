//! The inputs and outputs of a stage: their types, interpolation, locations and invariance.

use super::Checker;
use super::qualifiers::{Storage, find};
use crate::tree::{Declaration, FullType, Ident, Qualifier, QualifierKind as Kind};
use crate::{Base, Span, Stage, SymbolKind, Type, builtins};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Ports {
    /// A vertex shader's inputs or a fragment shader's outputs, with the locations that they take.
    located: Vec<(Span, Option<Range<i64>>)>,
    /// Which of `gl_FragColor` and `gl_FragData` was written first.
    pub written: Option<Ident>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Port {
    VertexInput,
    Varying,
    FragmentOutput,
}

fn location(qualifiers: &[Qualifier]) -> Option<i64> {
    qualifiers.iter().find_map(|qualifier| match &qualifier.kind {
        Kind::Layout(items) => items.last()?.value.as_ref()?.integer(),
        _ => None,
    })
}

impl Checker {
    fn port(&self, storage: Storage) -> Option<Port> {
        match (self.unit.stage, storage) {
            (Stage::Vertex, Storage::Input) => Some(Port::VertexInput),
            (Stage::Fragment, Storage::Output) => Some(Port::FragmentOutput),
            (_, Storage::Input | Storage::Output) => Some(Port::Varying),
            _ => None,
        }
    }

    fn may_be_invariant(&self, storage: Storage) -> bool {
        storage == Storage::Output || self.unit.is_es100() && self.port(storage) == Some(Port::Varying)
    }

    /// Checks the qualifiers that depend on a global variable's storage.
    pub(super) fn check_port_qualifiers(&mut self, qualifiers: &[Qualifier], storage: Storage) {
        let port = self.port(storage);
        for Qualifier { kind, span } in qualifiers {
            let wanted = match kind {
                Kind::Smooth | Kind::Flat | Kind::Centroid if port != Some(Port::Varying) => {
                    "a vertex output or a fragment input"
                }
                Kind::Layout(_) if matches!(port, None | Some(Port::Varying)) => {
                    "a vertex input, a fragment output or a uniform block"
                }
                Kind::Invariant if !self.may_be_invariant(storage) => {
                    if self.unit.is_es100() {
                        "a varying"
                    } else {
                        "an output"
                    }
                }
                _ => continue,
            };
            self.error(*span, format!("`{}` can only qualify {wanted}", kind.text()));
        }
    }

    pub(super) fn check_port(&mut self, written: &FullType, storage: Storage, ty: Type, span: Span) {
        let Some(port) = self.port(storage).filter(|_| !ty.is_invalid()) else { return };
        let contents = self.contents(ty.element());
        let (is_struct, is_array) = (matches!(ty.base, Base::Struct(_)), ty.array.is_some());
        let (what, is_barred) = match port {
            Port::VertexInput => ("a vertex input", is_struct || is_array),
            Port::FragmentOutput => ("a fragment output", is_struct || ty.columns > 1),
            Port::Varying => {
                ("passed between stages", is_struct && (is_array || contents.has_array || contents.depth > 1))
            }
        };
        if is_barred || contents.has_bool || self.unit.is_es100() && ty.base != Base::Float {
            self.error(span, format!("a `{}` cannot be {what}", self.show(ty)));
        } else if port == Port::Varying
            && contents.has_integer
            && find(&written.qualifiers, |kind| *kind == Kind::Flat).is_none()
        {
            self.error(span, "integers that are passed between stages must be `flat`");
        }
    }

    pub(super) fn claim_locations(&mut self, written: &FullType, storage: Storage, ty: Type, span: Span) {
        let first = location(&written.qualifiers);
        let count = i64::from(ty.array.unwrap_or(1)) * i64::from(ty.columns);
        let taken = first.map(|first| first..first + count);
        match self.port(storage) {
            Some(Port::FragmentOutput) if first.unwrap_or(0) + count > builtins::DRAW_BUFFERS.into() => {
                let limit = builtins::DRAW_BUFFERS;
                self.error(
                    span,
                    format!("an output's locations must be below `gl_MaxDrawBuffers`, which is {limit}"),
                );
            }
            Some(Port::FragmentOutput) => self.ports.located.push((span, taken)),
            Some(Port::VertexInput) if taken.is_some() => self.ports.located.push((span, taken)),
            _ => {}
        }
    }

    pub(super) fn check_locations(&mut self) {
        let mut ports = std::mem::take(&mut self.ports.located);
        if ports.len() < 2 || self.unit.has_errors() {
            return;
        }
        ports.sort_by_key(|(_, taken)| taken.as_ref().map(|taken| taken.start));
        let mut free = 0;
        for (span, taken) in ports {
            match taken {
                None => self.error(span, "with several outputs, each needs a `layout(location = ...)`"),
                Some(taken) if taken.start < free => {
                    self.error(span, format!("location {} is already taken", taken.start))
                }
                Some(taken) => free = taken.end,
            }
        }
    }

    /// `invariant a, b;`
    pub(crate) fn invariant(
        &mut self,
        qualifiers: &[Qualifier],
        mut names: Vec<Ident>,
        span: Span,
    ) -> Declaration {
        if !matches!(qualifiers, [Qualifier { kind: Kind::Invariant, .. }]) {
            self.error(span.to(names[0].span), "this declaration has no type");
            self.excused.extend(names.iter().map(|ident| ident.name));
            return Declaration::Invariant(names);
        }
        self.require_global(span, "`invariant`");
        for ident in &mut names {
            let Some(symbol) = self.resolve(ident) else { continue };
            let (storage, was_used) = (self.facts(symbol).storage, self.facts(symbol).is_used);
            self.index.uses.push((symbol, ident.span));
            let text = self.text(ident.name);
            if self.index[symbol].kind != SymbolKind::Global
                || !self.may_be_invariant(storage)
                || text == "gl_FrontFacing"
            {
                self.error(ident.span, format!("`{text}` is not an output, so it cannot be invariant"));
            } else if was_used {
                self.error(ident.span, format!("`{text}` must be made invariant before it is used"));
            }
        }
        Declaration::Invariant(names)
    }
}
