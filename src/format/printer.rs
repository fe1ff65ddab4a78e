//! Makes lines of tokens and comments: wraps the long ones, and lines up the actions of a rule.

use super::words::{Comment, has_empty_line};

/// Lines are wrapped to this many columns, where that is possible.
pub const WIDTH: usize = 100;
/// An alternative that ends beyond this column does not push the other actions of its rule aside.
const LAST_ACTION_COLUMN: usize = 56;
const TAB_STOP: usize = 8;

/// What stands before a token if no comment interferes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap<'a> {
    None,
    Space,
    /// A space if the token fits on the line.
    SpaceOrLine,
    /// The same, widened to the column that the paragraph's other such gaps end in.
    Aligned,
    /// A new line with this indentation. An empty line before it is kept.
    Line(usize),
    /// A new line that starts with these blanks.
    Margin(&'a str),
    /// An empty line.
    Paragraph,
}

pub struct Piece<'a> {
    pub comments: Vec<Comment<'a>>,
    /// What stood between the comments and the token.
    pub blanks: &'a str,
    pub text: &'a str,
    pub gap: Gap<'a>,
    /// For when a comment or the width forces it onto a new line.
    pub indent: usize,
}

/// The column after `text`, which starts in `column`.
pub fn columns(column: usize, text: &str) -> usize {
    text.chars().fold(column, |column, c| match c {
        '\n' => 0,
        '\t' => (column / TAB_STOP + 1) * TAB_STOP,
        _ => column + 1,
    })
}

pub fn print(pieces: &[Piece], line_ending: &str) -> String {
    let mut printer = Printer { text: String::new(), column: 0, line_ending, stops: Vec::new() };
    let mut text = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_joined =
            |next: &&Piece| matches!(next.gap, Gap::None | Gap::Space) && next.comments.is_empty();
        let joined = pieces[index + 1..].iter().take_while(is_joined);
        let width = |piece: &Piece| {
            usize::from(piece.gap != Gap::None) + columns(0, piece.text.lines().next().unwrap_or_default())
        };
        printer.piece(piece, || width(piece) + joined.map(width).sum::<usize>());
        if piece.gap == Gap::Paragraph {
            printer.stops.push(None);
        }
    }
    let mut copied = 0;
    for paragraph in printer.stops.split(Option::is_none) {
        let stops = paragraph.iter().flatten();
        let columns = stops.clone().map(|stop| stop.column).filter(|&column| column <= LAST_ACTION_COLUMN);
        let shared = columns.max().unwrap_or(0);
        for stop in stops.filter(|stop| stop.column < shared && shared + stop.width <= WIDTH) {
            text += &printer.text[std::mem::replace(&mut copied, stop.offset)..stop.offset];
            text += &" ".repeat(shared - stop.column);
        }
    }
    text + &printer.text[copied..]
}

/// Where an aligned gap starts.
struct Stop {
    offset: usize,
    column: usize,
    /// Of the gap and its token.
    width: usize,
}

struct Printer<'a> {
    text: String,
    column: usize,
    line_ending: &'a str,
    /// With `None` between paragraphs.
    stops: Vec<Option<Stop>>,
}

impl Printer<'_> {
    /// `width` measures the gap, the token and all that must stay on a line with it.
    fn piece(&mut self, piece: &Piece, width: impl FnOnce() -> usize) {
        let margin = match piece.gap {
            Gap::Line(indent) => indent,
            _ => piece.indent,
        };
        let mut owes_empty_line = piece.gap == Gap::Paragraph;
        let (mut ends_line, mut has_own_line) = (false, false);
        for comment in &piece.comments {
            if comment.starts_line() || ends_line || self.text.is_empty() {
                self.end_line(std::mem::take(&mut owes_empty_line) || has_empty_line(comment.blanks));
                match comment.text.contains('\n') {
                    _ if comment.is_line_directive() => {}
                    // Its later lines cannot move, so neither does its first.
                    true => self.write(comment.indentation()),
                    false => self.indent(margin),
                }
                has_own_line = true;
            } else {
                self.write(" ");
            }
            self.write(comment.text);
            ends_line = !comment.text.starts_with("/*");
        }

        let is_end_of_file = piece.text.is_empty();
        let after_comment = !piece.comments.is_empty();
        // A comment at the end of a line stays there, unless only an action follows it.
        ends_line |=
            after_comment && piece.blanks.contains('\n') && (has_own_line || piece.gap != Gap::Aligned);
        match piece.gap {
            _ if is_end_of_file => self.end_line(false),
            Gap::Line(_) | Gap::Paragraph => {
                self.end_line(owes_empty_line || has_empty_line(piece.blanks));
                self.indent(margin);
            }
            Gap::Margin(blanks) => {
                self.end_line(false);
                self.write(blanks);
            }
            _ if ends_line => self.wrap(margin),
            Gap::None if !after_comment => {}
            Gap::None | Gap::Space => self.write(" "),
            Gap::SpaceOrLine | Gap::Aligned => match width() {
                width if self.column + width > WIDTH && self.column >= margin => self.wrap(margin),
                width => {
                    if piece.gap == Gap::Aligned {
                        self.stops.push(Some(Stop { offset: self.text.len(), column: self.column, width }));
                    }
                    self.write(" ");
                }
            },
        }
        self.write(piece.text);
    }

    fn write(&mut self, text: &str) {
        self.text += text;
        self.column = columns(self.column, text);
    }

    fn indent(&mut self, columns: usize) {
        self.write(&" ".repeat(columns));
    }

    fn wrap(&mut self, indent: usize) {
        self.end_line(false);
        self.indent(indent);
    }

    fn end_line(&mut self, with_empty_line: bool) {
        if !self.text.is_empty() {
            self.write(&self.line_ending.repeat(1 + usize::from(with_empty_line)));
        }
    }
}
