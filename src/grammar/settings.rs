//! `%define` variables and flag directives, with what `-D` and `-F` say of them.

use indexmap::IndexMap;

use crate::diagnostics::{Category, Diagnostic, Diagnostics, closest};
use crate::source::Span;
use crate::syntax::Language;
use crate::syntax::ast::{File, ItemKind, Word};

#[derive(Clone, Debug)]
pub struct Settings {
    pub lr_type: LrType,
    pub default_reductions: DefaultReductions,
    pub keep_unreachable_states: bool,
    /// Whether a rule without `%prec` takes the precedence of its last token.
    pub default_precedence: bool,
    pub error_messages: ErrorMessages,
    /// `parse.lac full`
    pub lookahead_correction: bool,
    pub trace: bool,
    pub max_depth: usize,
    /// `parse.tables bison`: no tables but Bison's.
    pub plain_tables: bool,
    pub pull: bool,
    pub push: bool,
    pub tree: bool,
    /// Asked for by name; an action that uses a location asks for them too.
    pub locations: bool,
    pub raw_token_codes: bool,
    pub line_markers: bool,
    /// `%verbose`
    pub verbose: bool,
    pub prefix: Option<Word>,
    pub generics: Option<Word>,
    pub value_type: Option<Word>,
    pub location_type: Option<Word>,
    pub error_type: Option<Word>,
    pub token_type: Option<Word>,
    pub token_derive: Option<Word>,
    /// `lex.case-insensitive`
    pub case_insensitive: bool,
    /// `lex.max-states`
    pub max_lexer_states: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LrType {
    Lalr,
    Ielr,
    Canonical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefaultReductions {
    Most,
    Consistent,
    Accepting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorMessages {
    Simple,
    Verbose,
    Detailed,
    Custom,
}

/// `-D name=value`, or `-F` if it is forced.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub value: String,
    pub forced: bool,
}

const DEFAULT_MAX_DEPTH: usize = 1_000_000;

const OLD_NAMES: [(&str, &str); 19] = [
    ("abstract", "api.parser.abstract"),
    ("annotations", "api.parser.annotations"),
    ("api.push_pull", "api.push-pull"),
    ("api.tokens.prefix", "api.token.prefix"),
    ("extends", "api.parser.extends"),
    ("filename_type", "api.filename.type"),
    ("final", "api.parser.final"),
    ("implements", "api.parser.implements"),
    ("lex_symbol", "api.token.constructor"),
    ("location_type", "api.location.type"),
    ("lr.default-reductions", "lr.default-reduction"),
    ("lr.keep-unreachable-states", "lr.keep-unreachable-state"),
    ("lr.keep_unreachable_states", "lr.keep-unreachable-state"),
    ("namespace", "api.namespace"),
    ("package", "api.package"),
    ("parser_class_name", "api.parser.class"),
    ("public", "api.parser.public"),
    ("strictfp", "api.parser.strictfp"),
    ("stype", "api.value.type"),
];

/// Variables of other languages whose effect a Rust parser has anyway.
const ALWAYS_SO: [&str; 8] = [
    "api.pure",
    "api.token.constructor",
    "api.value.automove",
    "cex.timeout",
    "parse.assert",
    "parse.lac.es-capacity-initial",
    "tool.xsltproc",
    "variant",
];

/// Variables of other languages from which a user could expect an effect.
const FOREIGN: [&str; 22] = [
    "api.filename.type",
    "api.header.include",
    "api.location.file",
    "api.location.include",
    "api.namespace",
    "api.package",
    "api.parser.abstract",
    "api.parser.annotations",
    "api.parser.class",
    "api.parser.extends",
    "api.parser.final",
    "api.parser.implements",
    "api.parser.public",
    "api.parser.strictfp",
    "api.position.type",
    "api.symbol.prefix",
    "api.token.prefix",
    "api.value.union.name",
    "init_throws",
    "lex_throws",
    "parse.lac.memory-trace",
    "throws",
];

impl Settings {
    pub fn read(
        file: &File,
        definitions: &[Definition],
        language: Language,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut variables = Variables { values: IndexMap::new(), asked: Vec::new(), diagnostics };
        variables.gather(file, definitions);
        let mut settings = variables.settings();
        variables.report_unused(language);
        for item in &file.items {
            if let ItemKind::Flag { name, argument } = &item.kind {
                settings.apply_flag(name);
                if let Some(diagnostic) = check_flag(name, argument.as_ref(), language) {
                    diagnostics.push(diagnostic);
                }
            }
        }
        settings
    }

    fn apply_flag(&mut self, flag: &Word) {
        match &*flag.text {
            "%debug" => self.trace = true,
            "%locations" => self.locations = true,
            "%verbose" => self.verbose = true,
            "%no-lines" => self.line_markers = false,
            "%default-prec" => self.default_precedence = true,
            "%no-default-prec" => self.default_precedence = false,
            "%error-verbose" => self.error_messages = ErrorMessages::Verbose,
            _ => {}
        }
    }
}

fn check_flag(flag: &Word, argument: Option<&Word>, language: Language) -> Option<Diagnostic> {
    let name = flag.text.as_str();
    let deprecated = |replacement: &str| {
        let warning = Diagnostic::warning(Category::Deprecated, format!("`{name}` is deprecated"));
        warning.fix("use today's directive", flag.span, replacement)
    };
    let no_effect = |advice: &str| {
        Diagnostic::warning(Category::Other, format!("`{name}` has no effect on a Rust parser")).help(advice)
    };
    let argument_text = argument.map_or("", |argument| &argument.text);
    let asks_for_glr = matches!(name, "%glr-parser" | "%nondeterministic-parser")
        || name == "%skeleton" && argument_text.starts_with("glr");
    let diagnostic = match (name, language) {
        ("%require", _) => return check_version(argument?),
        ("%error-verbose", _) => deprecated("%define parse.error verbose"),
        ("%pure-parser", Language::C) => deprecated("%define api.pure"),
        (_, Language::C) if asks_for_glr => {
            Diagnostic::warning(Category::Other, format!("`{name}` is ignored: rbison builds no GLR parsers"))
        }
        (_, Language::C) => return None,
        _ if asks_for_glr => {
            Diagnostic::error(format!("`{name}` is not supported: rbison writes no GLR parsers"))
                .help("resolve the conflicts, with precedence or `%define lr.type ielr`")
        }
        ("%header" | "%defines", _) => no_effect("the generated module exports the tokens"),
        ("%name-prefix", _) => no_effect("give each parser a module, or use `%define api.prefix {Name}`"),
        ("%output" | "%file-prefix" | "%fixed-output-files", _) => no_effect("name the output with `-o`"),
        ("%skeleton" | "%language", _) if !argument_text.eq_ignore_ascii_case("rust") => {
            no_effect("to check a grammar with C actions, pass `--language=c --check`")
        }
        _ => return None,
    };
    Some(diagnostic.at(flag.span))
}

fn check_version(version: &Word) -> Option<Diagnostic> {
    const BISON: [u32; 3] = [3, 8, 2];
    let digits = version.text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let message = match digits.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>() {
        Ok(required) if required.as_slice() <= BISON.as_slice() => return None,
        Ok(_) => {
            format!("the grammar requires Bison {}, and rbison reads the language of 3.8.2", version.text)
        }
        Err(_) => "expected a version, such as \"3.2\"".to_owned(),
    };
    Some(Diagnostic::error(message).at(version.span))
}

struct Variable {
    value: String,
    /// Of its name and of its value; the command line has no place.
    spans: Option<(Span, Span)>,
    forced: bool,
}

impl Variable {
    fn blame_name(&self, diagnostic: Diagnostic) -> Diagnostic {
        blame(diagnostic, self.spans.map(|(name, _)| name))
    }

    fn blame_value(&self, diagnostic: Diagnostic) -> Diagnostic {
        blame(diagnostic, self.spans.map(|(_, value)| value))
    }
}

fn blame(diagnostic: Diagnostic, span: Option<Span>) -> Diagnostic {
    match span {
        Some(span) => diagnostic.at(span),
        None => diagnostic.note("it is defined by `-D`, `-F` or the build script"),
    }
}

struct Variables<'a> {
    /// Reading a variable removes it, so the unknown ones are left.
    values: IndexMap<String, Variable>,
    asked: Vec<&'static str>,
    diagnostics: &'a mut Diagnostics,
}

impl Variables<'_> {
    fn settings(&mut self) -> Settings {
        use {DefaultReductions::*, ErrorMessages::*, LrType::*};
        let lr_type = self.choice("lr.type", &[("lalr", Lalr), ("ielr", Ielr), ("canonical-lr", Canonical)]);
        let reductions = [("most", Most), ("consistent", Consistent), ("accepting", Accepting)];
        let messages = [("simple", Simple), ("verbose", Verbose), ("detailed", Detailed), ("custom", Custom)];
        let interfaces = [("pull", (true, false)), ("push", (false, true)), ("both", (true, true))];
        let (pull, push) = self.choice("api.push-pull", &interfaces).unwrap_or((true, false));
        let tags_are_types = |value: &Word| matches!(&*value.text, "union" | "union-directive" | "variant");
        Settings {
            lr_type: lr_type.unwrap_or(Lalr),
            default_reductions: self
                .choice("lr.default-reduction", &reductions)
                .unwrap_or(if lr_type == Some(Canonical) { Accepting } else { Most }),
            keep_unreachable_states: self.boolean("lr.keep-unreachable-state"),
            default_precedence: true,
            error_messages: self.choice("parse.error", &messages).unwrap_or(Detailed),
            lookahead_correction: self.choice("parse.lac", &[("none", false), ("full", true)]) == Some(true),
            trace: self.boolean("parse.trace"),
            max_depth: self.number("parse.max-depth").unwrap_or(DEFAULT_MAX_DEPTH),
            plain_tables: self.choice("parse.tables", &[("fast", false), ("bison", true)]) == Some(true),
            pull,
            push,
            tree: self.boolean("api.tree"),
            locations: self.boolean("locations"),
            raw_token_codes: self.boolean("api.token.raw"),
            line_markers: true,
            verbose: false,
            prefix: self.text("api.prefix"),
            generics: self.text("api.generics"),
            value_type: self.text("api.value.type").filter(|value| !tags_are_types(value)),
            location_type: self.text("api.location.type"),
            error_type: self.text("api.error.type"),
            token_type: self.text("api.token.type"),
            token_derive: self.text("api.token.derive"),
            case_insensitive: self.boolean("lex.case-insensitive"),
            max_lexer_states: self.number("lex.max-states"),
        }
    }

    fn gather(&mut self, file: &File, definitions: &[Definition]) {
        for Definition { name, value, forced } in definitions {
            let unwrap = |open, close| value.strip_prefix(open)?.strip_suffix(close);
            let value = unwrap('{', '}').or(unwrap('"', '"')).unwrap_or(value).trim().to_owned();
            self.define(name, Variable { value, spans: None, forced: *forced });
        }
        for item in &file.items {
            if let ItemKind::Define { name, value } = &item.kind {
                let spans = Some((name.span, value.as_ref().unwrap_or(name).span));
                let value = value.as_ref().map(|value| value.text.clone()).unwrap_or_default();
                self.define(&name.text, Variable { value, spans, forced: false });
            }
        }
    }

    fn define(&mut self, written: &str, variable: Variable) {
        let renamed = OLD_NAMES.iter().find(|(old, _)| *old == written).map(|&(_, new)| new);
        if let Some(new) = renamed {
            let warning = Diagnostic::warning(Category::Deprecated, format!("`{written}` is now `{new}`"));
            self.diagnostics.push(match variable.spans {
                Some((span, _)) => warning.at(span).fix("use today's name", span, new),
                None => variable.blame_name(warning),
            });
        }
        let name = renamed.unwrap_or(written);
        match self.values.get(name) {
            Some(earlier) if variable.spans.is_some() && earlier.forced => {}
            Some(earlier) if variable.spans.is_some() && earlier.value != variable.value => {
                let error = variable.blame_name(Diagnostic::error(format!("`{name}` is defined twice")));
                self.diagnostics.push(match earlier.spans {
                    Some((span, _)) => error.label(span, "first defined here"),
                    None => error.help("`-D` defines it too; `-F` overrides the grammar"),
                });
            }
            _ => drop(self.values.insert(name.to_owned(), variable)),
        }
    }

    fn take(&mut self, name: &'static str) -> Option<Variable> {
        self.asked.push(name);
        self.values.swap_remove(name)
    }

    fn invalid<T>(&mut self, name: &str, variable: &Variable, wanted: &str) -> Option<T> {
        let error = Diagnostic::error(format!("invalid value `{}` for `{name}`", variable.value));
        self.diagnostics.push(variable.blame_value(error).help(format!("it takes {wanted}")));
        None
    }

    fn choice<T: Copy>(&mut self, name: &'static str, choices: &[(&str, T)]) -> Option<T> {
        let variable = self.take(name)?;
        let found = choices.iter().find(|(word, _)| *word == variable.value);
        found.map(|&(_, value)| value).or_else(|| {
            let words = choices.iter().filter(|(word, _)| !word.is_empty());
            let words: Vec<String> = words.map(|(word, _)| format!("`{word}`")).collect();
            self.invalid(name, &variable, &words.join(" or "))
        })
    }

    fn boolean(&mut self, name: &'static str) -> bool {
        self.choice(name, &[("", true), ("true", true), ("false", false)]) == Some(true)
    }

    fn number(&mut self, name: &'static str) -> Option<usize> {
        let variable = self.take(name)?;
        let number = variable.value.replace('_', "").parse::<u32>().ok().filter(|&number| number > 0);
        number.map(|number| number as usize).or_else(|| self.invalid(name, &variable, "a number above 0"))
    }

    fn text(&mut self, name: &'static str) -> Option<Word> {
        let variable = self.take(name)?;
        if variable.value.is_empty() {
            return self.invalid(name, &variable, "a value in braces");
        }
        let span = variable.spans.map(|(_, value)| value).unwrap_or_default();
        Some(Word { text: variable.value, span })
    }

    fn report_unused(&mut self, language: Language) {
        for (name, variable) in &self.values {
            let known = || self.asked.iter().chain(&ALWAYS_SO).chain(&FOREIGN).copied();
            let diagnostic = if !known().any(|known| known == name) {
                let error = Diagnostic::error(format!("unknown `%define` variable `{name}`"));
                match (variable.spans, closest(name, known())) {
                    (Some((span, _)), meant) => error.did_you_mean(span, meant),
                    (None, Some(meant)) => error.help(format!("did you mean `{meant}`?")),
                    (None, None) => error,
                }
            } else if language == Language::Rust && FOREIGN.contains(&name.as_str()) {
                Diagnostic::warning(Category::Other, format!("`{name}` has no effect on a Rust parser"))
            } else {
                continue;
            };
            self.diagnostics.push(variable.blame_name(diagnostic));
        }
    }
}
