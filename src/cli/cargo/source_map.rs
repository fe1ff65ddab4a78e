//! Finds the place in a grammar that a place in its generated parser comes from.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::align::{self, Alignment, Atom, Role};
use crate::diagnostics::Diagnostics;
use crate::grammar::rust_text;
use crate::source::{Source, Span};
use crate::syntax::Language;
use crate::syntax::code::{Code, Keyword, PieceKind};
use crate::syntax::scanner::{self, Token, TokenKind};

pub struct SourceMap {
    generated: Rc<Source>,
    pub grammar: Rc<Source>,
    /// By line of the grammar.
    fragments: HashMap<usize, Vec<Fragment>>,
    /// The types of parameters and the generics, which many signatures repeat without a marker.
    repeated: Vec<Range<usize>>,
    /// The patterns without an action, for which rbison writes one.
    bare_patterns: Vec<Span>,
}

/// What one block of code, or one type, has on one line.
struct Fragment {
    atoms: Vec<(Range<usize>, Role)>,
    /// All of the block or type.
    whole: Span,
}

/// A generated atom, and the written one that it comes from.
struct Link {
    generated: Range<usize>,
    written: Range<usize>,
}

pub struct Place {
    pub range: Range<usize>,
    /// It starts and ends just where the generated range does, so an edit of one is an edit of the other.
    pub is_exact: bool,
}

/// The file name in the markers, if `generated` is a parser of rbison's.
pub fn grammar_name(generated: &Source) -> Option<&str> {
    generated.text.lines().next().filter(|header| header.contains("rbison"))?;
    generated.text.lines().find_map(marker).map(|(_, name, _)| name)
}

/// The parts of `code // calc.y:12`.
fn marker(line: &str) -> Option<(&str, &str, usize)> {
    let (code, marker) = line.trim_end().rsplit_once("// ")?;
    let (name, number) = marker.rsplit_once(':')?;
    let is_file_name = !name.contains(": ") && !code.ends_with('/');
    Some((code, name, number.parse().ok().filter(|&number| number > 0 && is_file_name)?))
}

/// Generated code that rustc quotes, without its markers.
pub fn without_markers(code: &str) -> String {
    let lines: Vec<_> = code.split('\n').collect();
    let (last, ended) = lines.split_last().unwrap_or((&"", &[]));
    let bare = ended.iter().map(|line| marker(line).map_or(*line, |(code, ..)| code.trim_end()));
    bare.chain([*last]).collect::<Vec<_>>().join("\n")
}

impl SourceMap {
    pub fn new(generated: Rc<Source>, grammar: Rc<Source>) -> Self {
        let tokens = scanner::scan(&grammar, Language::Rust, &mut Diagnostics::default()).tokens;
        let is_bare = |pair: &&[Token]| {
            matches!(pair[0].kind, TokenKind::Pattern) && !matches!(pair[1].kind, TokenKind::Code(_))
        };
        let bare_patterns = tokens.windows(2).filter(is_bare).map(|pair| pair[0].span).collect();
        let mut map = Self {
            generated,
            grammar: grammar.clone(),
            fragments: HashMap::new(),
            repeated: Vec::new(),
            bare_patterns,
        };
        // The one that the next code belongs to.
        let mut directive = "";
        for token in &tokens {
            let (text, start) = (grammar.slice(token.span), token.span.start as usize);
            let inside = |width: usize| &text[width..text.len() - width];
            match (&token.kind, directive) {
                (TokenKind::Directive, _) => directive = text,
                (TokenKind::Name, "%define") if text == "api.generics" => directive = text,
                (TokenKind::Sign(':'), _) => directive = "",
                (TokenKind::Code(_), "%union") => {
                    for range in declared_types(inside(1), start + 1) {
                        let atoms = align::atoms(&grammar.text[range.clone()], range.start);
                        map.add(Span::new(range.start, range.end), atoms);
                    }
                }
                (TokenKind::Code(_), "%param" | "%parse-param" | "%lex-param" | "api.generics") => {
                    map.repeated.extend(declared_types(inside(1), start + 1));
                }
                (TokenKind::Tag, _) | (TokenKind::Code(_), "%code" | "%define") => {
                    map.add(token.span, align::atoms(inside(1), start + 1));
                }
                (TokenKind::Code(code), _) => map.add_action(code),
                (TokenKind::Prologue(_), _) => map.add(token.span, align::atoms(inside(2), start + 2)),
                (TokenKind::Epilogue(_), _) => map.add(token.span, align::atoms(text, start)),
                _ => {}
            }
        }
        map
    }

    fn add<'a>(&mut self, whole: Span, atoms: impl Iterator<Item = Atom<'a>>) {
        for atom in atoms {
            let fragments = self.fragments.entry(self.grammar.line(atom.start as u32)).or_default();
            match fragments.last_mut().filter(|fragment| fragment.whole == whole) {
                Some(fragment) => fragment.atoms.push((atom.range(), atom.role)),
                None => fragments.push(Fragment { atoms: vec![(atom.range(), atom.role)], whole }),
            }
        }
    }

    fn add_action(&mut self, code: &Code) {
        let grammar = self.grammar.clone();
        self.add(code.span, align::atoms("{", code.span.start as usize));
        for piece in &code.pieces {
            let (text, start) = (grammar.slice(piece.span), piece.span.start as usize);
            match piece.kind {
                PieceKind::Text | PieceKind::Unbroken | PieceKind::Keyword(Keyword::Try) => {
                    self.add(code.span, align::atoms(text, start));
                }
                _ => self.add(code.span, [Atom { text, start, role: Role::Replaced }].into_iter()),
            }
        }
        self.add(code.span, align::atoms("}", code.span.end as usize - 1));
    }

    /// Tells the right grammar from another of the same name.
    pub fn matching_lines(&self) -> usize {
        let marked = self.generated.text.lines().zip(1..).filter(|(text, _)| marker(text).is_some());
        marked.filter(|&(_, line)| !self.candidates(line).is_empty()).count()
    }

    fn line_text(&self, line: usize) -> &str {
        self.generated.slice(self.generated.line_span(line))
    }

    /// The atoms of a generated line, and the line of the grammar that it claims to come from.
    /// A string of several lines has a marker only after its end.
    fn claim(&self, line: usize) -> Option<(Vec<Atom<'_>>, usize)> {
        let lines = (line..).map(|line| self.line_text(line)).take_while(|text| !text.is_empty());
        let is_ours = |(_, name, _): &(&str, &str, usize)| *name == self.grammar.file_name();
        let (distance, (code, _, number)) =
            lines.enumerate().find_map(|(distance, text)| Some((distance, marker(text).filter(is_ours)?)))?;
        let (claimed, start) = (number.checked_sub(distance)?, self.generated.line_span(line).start);
        if distance == 0 {
            return Some((align::atoms(code, start as usize).collect(), claimed));
        }
        let text = self.line_text(line);
        let is_in_block = |fragment: &Fragment| self.grammar.line(fragment.whole.end) >= number;
        let last = self.fragments.get(&claimed)?.last().filter(|fragment| is_in_block(fragment))?;
        let ending = &self.grammar.text[last.atoms.last()?.0.clone()];
        text.trim_end().ends_with(ending).then(|| (align::atoms(text, start as usize).collect(), claimed))
    }

    /// The fragments that fit a generated line best.
    fn candidates(&self, line: usize) -> Vec<(&Fragment, Alignment)> {
        let Some((generated, claimed)) = self.claim(line) else { return Vec::new() };
        let atom = |(range, role): &(Range<usize>, Role)| Atom {
            text: &self.grammar.text[range.clone()],
            start: range.start,
            role: *role,
        };
        let fragments = self.fragments.get(&claimed).into_iter().flatten();
        let mut found: Vec<_> = fragments
            .filter_map(|fragment| {
                let written: Vec<_> = fragment.atoms.iter().map(atom).collect();
                Some((fragment, align::align(&written, &generated)?))
            })
            .collect();
        let least = found.iter().map(|(_, alignment)| alignment.cost).min();
        found.retain(|(_, alignment)| Some(alignment.cost) == least);
        found
    }

    fn links(&self, line: usize) -> Option<(&Fragment, Vec<Link>)> {
        let (mut candidates, (atoms, _)) = (self.candidates(line), self.claim(line)?);
        // Equal actions on one line of the grammar are generated in their order.
        let twins = || (1..line).filter(|&earlier| self.line_text(earlier) == self.line_text(line)).count();
        let index = if candidates.len() > 1 { twins() % candidates.len() } else { 0 };
        let (fragment, alignment) = candidates.drain(..).nth(index)?;
        let links = atoms.iter().zip(alignment.origins).filter_map(|(atom, origin)| {
            Some(Link { generated: atom.range(), written: fragment.atoms[origin?].0.clone() })
        });
        Some((fragment, links.collect()))
    }

    fn links_at(&self, offset: usize) -> Vec<Link> {
        self.links(self.generated.line(offset as u32)).map(|(_, links)| links).unwrap_or_default()
    }

    /// `None` if neither end of `range` is on a line of the user's.
    pub fn place(&self, range: Range<usize>) -> Option<Place> {
        let (first, last) = (self.links_at(range.start), self.links_at(range.end));
        let start = boundary(&first, range.start, true);
        let end = boundary(&last, range.end, false);
        if range.is_empty() {
            let (at, is_exact) = [start, end].into_iter().flatten().max_by_key(|&(_, is_exact)| is_exact)?;
            return Some(Place { range: at..at, is_exact });
        }
        let ((start, starts_exactly), (end, ends_exactly)) = (start?, end?);
        (start < end).then_some(Place { range: start..end, is_exact: starts_exactly && ends_exactly })
    }

    /// The place of `range`, if it lies in a copy of a parameter's type or of a bound.
    pub fn declaration(&self, range: Range<usize>) -> Option<Range<usize>> {
        let line = self.generated.line_span(self.generated.line(range.start as u32));
        self.repeated.iter().find_map(|written| {
            // A reference is borrowed anew, without its lifetime.
            let text = &self.grammar.text[written.clone()];
            let text =
                text.strip_prefix("&'").and_then(|rest| rest.split_once(' ')).map_or(text, |(_, rest)| rest);
            let mut copies =
                self.generated.slice(line).match_indices(text).map(|(at, _)| line.start as usize + at);
            let copy = copies.find(|&copy| copy <= range.start && range.end <= copy + text.len())?;
            let start = written.end - text.len() + range.start - copy;
            Some(start..start + range.len())
        })
    }

    /// The lines of the function of rbison's that holds `offset`, if one does.
    fn function_lines(&self, offset: usize) -> Range<usize> {
        let line = self.generated.line(offset as u32);
        let opens = |line: usize| {
            self.line_text(line).split(' ').take_while(|word| *word != "//").any(|word| word == "fn")
        };
        let is_bound = |&line: &usize| {
            let text = self.line_text(line);
            text.is_empty() || (opens(line) || text.trim() == "}") && marker(text).is_none()
        };
        let first = (1..=line).rev().find(is_bound).filter(|&first| opens(first));
        first.zip((line + 1..).find(is_bound)).map_or(0..0, |(first, end)| first..end)
    }

    /// The action, or else the pattern, for which the code at `offset` was generated.
    pub fn action(&self, offset: usize) -> Option<Range<usize>> {
        let line = self.generated.line(offset as u32);
        let marked =
            self.function_lines(offset).filter_map(|other| Some((other, self.links(other)?.0.whole)));
        let action = marked.min_by_key(|(other, _)| other.abs_diff(line)).map(|(_, whole)| whole);
        let pattern = || {
            let (.., claimed) = marker(self.line_text(line))?;
            self.bare_patterns.iter().copied().find(|pattern| self.grammar.line(pattern.start) == claimed)
        };
        action.or_else(pattern).map(Span::range)
    }

    /// The text of the grammar's line that the marker after `offset` names.
    pub fn marked_line(&self, offset: usize) -> Option<Range<usize>> {
        let (.., claimed) = marker(self.line_text(self.generated.line(offset as u32)))?;
        let line = self.grammar.line_span(claimed);
        let text = self.grammar.slice(line);
        let start = line.end as usize - text.trim_start().len();
        Some(start..start + text.trim().len()).filter(|range| !range.is_empty())
    }

    /// Each replacement in the function that holds `offset`, beside what the user wrote for it.
    pub fn replacements(&self, offset: usize) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        for (_, links) in self.function_lines(offset).filter_map(|line| self.links(line)) {
            for run in links.chunk_by(|one, next| one.written == next.written) {
                let generated =
                    &self.generated.text[run[0].generated.start..run[run.len() - 1].generated.end];
                let written = &self.grammar.text[run[0].written.clone()];
                if generated != written {
                    // Of `(*yy1)`, rustc also names `*yy1` and `yy1`.
                    let place = generated.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
                    let forms = [Some(generated), place, place.and_then(|place| place.strip_prefix('*'))];
                    pairs.extend(
                        forms.into_iter().flatten().map(|form| (form.to_owned(), written.to_owned())),
                    );
                }
            }
        }
        pairs
    }
}

/// The types in `name: Type, ...`, which starts at `offset`.
fn declared_types(text: &str, offset: usize) -> Vec<Range<usize>> {
    let text = rust_text::without_comments(text);
    let types = rust_text::split_list(&text).into_iter().filter_map(|(start, declaration)| {
        let (_, written) = rust_text::split_declaration(declaration.trim_start_matches("mut "))?;
        let end = offset + start + declaration.len();
        Some(end - written.len()..end)
    });
    types.collect()
}

/// Where a range starts or ends in the grammar, and whether that is exactly at `offset`.
fn boundary(links: &[Link], offset: usize, is_start: bool) -> Option<(usize, bool)> {
    let (index, neighbor) = match is_start {
        true => {
            links.iter().position(|link| link.generated.end > offset).map(|at| (at, at.wrapping_sub(1)))?
        }
        false => links.iter().rposition(|link| link.generated.start < offset).map(|at| (at, at + 1))?,
    };
    let (link, neighbor) = (&links[index], links.get(neighbor));
    let edge = |range: &Range<usize>| if is_start { range.start } else { range.end };
    let splits_replacement = neighbor.is_some_and(|neighbor| neighbor.written == link.written);
    let blanks = edge(&link.generated).abs_diff(offset);
    // Blanks between two atoms are copied, and rustc's edits take them along.
    let in_blanks = neighbor.filter(|neighbor| match is_start {
        true => (neighbor.generated.end..link.generated.start).contains(&offset),
        false => (link.generated.end + 1..=neighbor.generated.start).contains(&offset),
    });
    Some(match in_blanks {
        Some(_) if splits_replacement => (edge(&link.written), false),
        Some(neighbor) if is_start => {
            (link.written.start.saturating_sub(blanks).max(neighbor.written.end), true)
        }
        Some(neighbor) => ((link.written.end + blanks).min(neighbor.written.start), true),
        None => (edge(&link.written), blanks == 0 && !splits_replacement),
    })
}
