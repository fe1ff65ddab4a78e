//! Definitions, references, highlights and the outline. They need only the index.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentSymbol, DocumentSymbolResponse, GotoDefinitionResponse,
    Location, SymbolInformation, SymbolKind,
};

use super::document::Document;
use crate::index::{Kind, Mention, Role};
use crate::source::Span;

/// From a `$2`, that is the element of the rule that it means.
pub fn definition(document: &Document, offset: u32) -> Option<GotoDefinitionResponse> {
    let index = document.index();
    let spans = match index.mention_at(offset) {
        Some(mention) => index.definitions(mention.entity),
        None => vec![index.reference_at(offset)?.1.span],
    };
    locations(document, spans)
}

pub fn declaration(document: &Document, offset: u32) -> Option<GotoDefinitionResponse> {
    let index = document.index();
    locations(document, index.declarations(index.entity_at(offset)?)).or_else(|| definition(document, offset))
}

fn locations(document: &Document, spans: Vec<Span>) -> Option<GotoDefinitionResponse> {
    let locations: Vec<Location> = spans.into_iter().map(|span| document.location(span)).collect();
    (!locations.is_empty()).then(|| locations.into())
}

pub fn references(document: &Document, offset: u32, with_declarations: bool) -> Option<Vec<Location>> {
    let index = document.index();
    let wanted = index.mentions_of(index.entity_at(offset)?).filter(|one| with_declarations || one.is_use());
    Some(wanted.map(|mention| document.location(mention.span)).collect())
}

pub fn highlights(document: &Document, offset: u32) -> Option<Vec<DocumentHighlight>> {
    let index = document.index();
    let highlight = |span, is_use| DocumentHighlight {
        range: document.lines.range(span),
        kind: Some(if is_use { DocumentHighlightKind::READ } else { DocumentHighlightKind::WRITE }),
    };
    if let Some(mention) = index.mention_at(offset) {
        return Some(
            index.mentions_of(mention.entity).map(|one| highlight(one.span, one.is_use())).collect(),
        );
    }
    let (reference, slot) = index.reference_at(offset)?;
    Some(vec![highlight(slot.span, false), highlight(reference, true)])
}

/// `is_hierarchical` says which of the protocol's two forms the editor reads.
#[expect(deprecated, reason = "the protocol's structs have an old field that must be given")]
pub fn outline(document: &Document, is_hierarchical: bool) -> DocumentSymbolResponse {
    let index = document.index();
    let symbol = |mention: &Mention| {
        let Role::Definition { extent } = mention.role else { return None };
        let entity = index.entity(mention.entity);
        let kind = match entity.kind {
            Kind::Token => SymbolKind::CONSTANT,
            Kind::Nonterminal => SymbolKind::FUNCTION,
            Kind::Template => SymbolKind::CLASS,
            Kind::Mode => SymbolKind::NAMESPACE,
            Kind::Undefined | Kind::Parameter | Kind::Binding => return None,
        };
        Some(DocumentSymbol {
            name: entity.name.clone(),
            detail: entity.tag.clone().or_else(|| entity.alias.clone()),
            kind,
            tags: None,
            deprecated: None,
            range: document.lines.range(extent),
            selection_range: document.lines.range(mention.span),
            children: None,
        })
    };
    let flatten = |symbol: DocumentSymbol| SymbolInformation {
        name: symbol.name,
        kind: symbol.kind,
        tags: None,
        deprecated: None,
        location: Location::new(document.uri.clone(), symbol.range),
        container_name: None,
    };
    let symbols = index.mentions().iter().filter_map(symbol);
    match is_hierarchical {
        true => DocumentSymbolResponse::Nested(symbols.collect()),
        false => DocumentSymbolResponse::Flat(symbols.map(flatten).collect()),
    }
}
