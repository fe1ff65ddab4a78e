//! The tree's types: an enum per nonterminal, a variant per alternative, a field per symbol.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::generics::Generics;
use crate::lower::values::Paths;
use crate::syntax::ast::Word;

pub struct Model {
    /// `tree`, after the `api.prefix`.
    pub module: String,
    /// How the names of the aliases start through which the module sees the user's types.
    pub alias: String,
    /// Those that the values and the locations need.
    pub generics: Generics,
    pub location: Option<String>,
    /// The distinct types of the tokens.
    pub values: IndexSet<String>,
    pub kinds: Vec<Kind>,
    /// By the symbols' names.
    pub shapes: FxHashMap<String, Shape>,
}

pub struct Kind {
    pub symbol: Word,
    pub is_made_up: bool,
    pub name: String,
    /// What follows `visit_`.
    pub method: String,
    pub generics: Generics,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: String,
    pub parts: Vec<Part>,
    /// The alternative's symbols.
    pub text: String,
}

pub enum Part {
    /// A literal token with no value and no name: the variant says all there is to know.
    Fixed(String),
    Field(Field),
}

pub struct Field {
    pub name: String,
    pub position: usize,
    pub shape: Shape,
}

/// How the tree holds a symbol.
#[derive(Clone)]
pub enum Shape {
    /// With the index of its kind.
    Node(usize),
    /// With the token's name in reports and the index of its value's type.
    Leaf {
        token: String,
        value: Option<usize>,
    },
    Error,
    Optional(Box<Shape>),
    List(Box<Shape>),
    /// A standard template that passes its item on.
    Same(Box<Shape>),
}

impl Shape {
    fn item(&self) -> &Self {
        match self {
            Self::Optional(item) | Self::List(item) | Self::Same(item) => item.item(),
            _ => self,
        }
    }
}

impl Field {
    pub fn has_nodes(&self) -> bool {
        matches!(self.shape.item(), Shape::Node(_))
    }

    /// The token that its leaves are, if it has any.
    pub fn token(&self) -> &str {
        if let Shape::Leaf { token, .. } = self.shape.item() { token } else { "" }
    }
}

impl Variant {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.parts.iter().filter_map(|part| if let Part::Field(field) = part { Some(field) } else { None })
    }

    pub fn has_nodes(&self) -> bool {
        self.fields().any(Field::has_nodes)
    }

    pub fn has_fields(&self) -> bool {
        self.fields().next().is_some()
    }
}

impl Model {
    /// Keeps the generics that the tree needs, and gives each enum those that its fields do.
    pub fn assign_generics(&mut self) {
        let location = self.location.as_deref().unwrap_or_default();
        let types: Vec<&str> = self.values.iter().map(String::as_str).chain([location]).collect();
        self.generics = self.generics.used_by(&types.join(" "));
        let everything = self.generics.arguments();
        for kind in &mut self.kinds {
            let fields = kind.variants.iter().flat_map(Variant::fields);
            let needs = fields.flat_map(|field| match field.shape.item() {
                Shape::Node(_) => [&*everything, ""],
                Shape::Leaf { value: Some(value), .. } => [&*self.values[*value], location],
                _ => [location, ""],
            });
            kind.generics = self.generics.used_by(&needs.collect::<Vec<_>>().join(" "));
        }
    }

    pub fn shape_of(&self, name: &str) -> Option<&Shape> {
        self.shapes.get(name)
    }

    pub fn location_generics(&self) -> Generics {
        self.generics.used_by(self.location.as_deref().unwrap_or_default())
    }

    /// A type as the actions write it.
    pub fn outer_type(&self, shape: &Shape, paths: &Paths) -> String {
        let value = |index: usize| self.values[index].clone();
        self.type_text(shape, &format!("{}::", self.module), &paths.vec, &value)
    }

    /// A type as the tree's module writes it.
    pub fn inner_type(&self, shape: &Shape) -> String {
        let arguments = |index: usize| self.generics.used_by(&self.values[index]).arguments();
        let value = |index| format!("super::{}Value{index}{}", self.alias, arguments(index));
        self.type_text(shape, "", "runtime::Vec", &value)
    }

    fn type_text(
        &self,
        shape: &Shape,
        module: &str,
        vec: &str,
        value_type: &dyn Fn(usize) -> String,
    ) -> String {
        let inner = |item| self.type_text(item, module, vec, value_type);
        match shape {
            Shape::Node(index) => {
                let Kind { name, generics, .. } = &self.kinds[*index];
                let kind = format!("{module}{name}{}", generics.arguments());
                format!("{module}Node{}", self.generics.arguments_with("", &kind))
            }
            Shape::Leaf { value, .. } => {
                let value = value.map_or("()".to_owned(), value_type);
                format!("{module}Leaf{}", self.location_generics().arguments_with("", &value))
            }
            Shape::Error => format!("{module}ErrorNode{}", self.location_generics().arguments()),
            Shape::Optional(item) => format!("{}<{}>", Paths::OPTION, inner(item)),
            Shape::List(item) => format!("{vec}<{}>", inner(item)),
            Shape::Same(item) => inner(item),
        }
    }
}
