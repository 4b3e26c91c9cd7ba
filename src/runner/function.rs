//! A function as its language has described it, and what a case calls.

use std::fmt;

use super::source::has_word;
use crate::text::pattern;

pub const MOST_PARAMETERS: usize = 8;

/// The type of a parameter or of a result. `docs/architecture.md` has the spelling of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Type {
    /// The file does not say.
    #[default]
    Unknown,
    Nothing,
    List(Box<Self>),
    LinkedList,
    Tree,
    /// Of any size, in a language that has no sizes.
    Number,
    Signed {
        bits: u32,
    },
    Unsigned {
        bits: u32,
    },
    Float {
        bits: u32,
    },
    Boolean,
    Character,
    Text,
    /// One that no case can hold, by its name.
    Other(String),
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// Empty if nothing tells it.
    pub name: String,
    pub kind: Type,
    pub has_default: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub class: Option<String>,
    /// A constructor has the name of its class.
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// What its driver knows it by.
    pub(super) number: usize,
    /// Whether a judge could call it without being told its name.
    pub(super) is_exposed: bool,
    /// A text in which each name stands that it uses.
    pub(super) body: String,
}

/// What a case calls.
#[derive(Clone, Debug)]
pub enum Callee {
    Function(Function),
    /// A constructor and then methods, one after another. The constructor is the first.
    Class(Vec<Function>),
}

impl Type {
    const NAMED: [(&str, Self); 8] = [
        ("any", Self::Unknown),
        ("void", Self::Nothing),
        ("list", Self::LinkedList),
        ("tree", Self::Tree),
        ("number", Self::Number),
        ("boolean", Self::Boolean),
        ("character", Self::Character),
        ("text", Self::Text),
    ];

    pub(super) fn parse(spelling: &str) -> Self {
        let (first, rest) = spelling.split_at_checked(1).unwrap_or_default();
        match (first, rest.parse()) {
            ("[", _) => Self::List(Self::parse(rest).into()),
            ("i", Ok(bits @ 1..=64)) => Self::Signed { bits },
            ("u", Ok(bits @ 1..=64)) => Self::Unsigned { bits },
            ("f", Ok(bits)) => Self::Float { bits },
            _ => (Self::NAMED.into_iter().find(|(name, _)| *name == spelling))
                .map_or_else(|| Self::Other(spelling.to_owned()), |(_, named)| named),
        }
    }

    /// What is inside all of its lists.
    pub fn innermost(&self) -> &Self {
        if let Self::List(element) = self { element.innermost() } else { self }
    }

    pub fn is_node(&self) -> bool {
        matches!(self, Self::LinkedList | Self::Tree)
    }

    /// Whether its values are written as arrays.
    pub fn is_list(&self) -> bool {
        self.is_node() || matches!(self, Self::List(_))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(element) => write!(f, "[{element}"),
            Self::Signed { bits } => write!(f, "i{bits}"),
            Self::Unsigned { bits } => write!(f, "u{bits}"),
            Self::Float { bits } => write!(f, "f{bits}"),
            Self::Other(name) => f.write_str(name),
            _ => f.write_str(Self::NAMED.iter().find(|it| it.1 == *self).map_or("", |it| it.0)),
        }
    }
}

impl Parameter {
    /// What stands for `*args`.
    pub(super) fn for_the_rest() -> Vec<Self> {
        vec![Self { has_default: true, ..Self::default() }; MOST_PARAMETERS]
    }
}

impl Function {
    /// Reads a `function` record.
    pub(super) fn parse(record: &str) -> Option<Self> {
        let [number, class, name, access, result, body, parameters @ ..] =
            &Vec::from_iter(record.split('\t'))[..]
        else {
            return None;
        };
        let parameter = |text: &&str| {
            let Some((name, kind)) = text.split_once(' ') else { return Parameter::for_the_rest() };
            let (has_default, name) = (name.ends_with('='), name.trim_end_matches('=').to_owned());
            vec![Parameter { name, kind: Type::parse(kind), has_default }]
        };
        Some(Self {
            class: (!class.is_empty()).then(|| (*class).to_owned()),
            name: (*name).to_owned(),
            parameters: parameters.iter().flat_map(parameter).collect(),
            result: Type::parse(result),
            number: number.parse().ok()?,
            is_exposed: *access == "public",
            body: (*body).to_owned(),
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.parameters.iter().map(|parameter| parameter.name.clone()).collect()
    }

    /// How many arguments it needs.
    pub fn least_arity(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.has_default).count()
    }

    pub(super) fn can_take(&self, count: usize) -> bool {
        (self.least_arity()..=self.parameters.len()).contains(&count)
    }

    /// A variable of its own may have the function's name.
    pub fn uses(&self, name: &str) -> bool {
        let before = format!(r"\b{}\s*", regex_lite::escape(name));
        let is_followed_by = |sign: &str| pattern(&(before.clone() + sign)).is_match(&self.body);
        has_word(&self.body, name) && (is_followed_by(r"\(") || !is_followed_by("=[^=]"))
    }

    pub(super) fn is_constructor(&self) -> bool {
        self.class.as_ref() == Some(&self.name)
    }
}

impl Callee {
    /// The function's, or the class's.
    pub fn name(&self) -> &str {
        &self.functions()[0].name
    }

    pub fn functions(&self) -> &[Function] {
        match self {
            Self::Function(function) => std::slice::from_ref(function),
            Self::Class(functions) => functions,
        }
    }

    pub(super) fn functions_mut(&mut self) -> &mut [Function] {
        match self {
            Self::Function(function) => std::slice::from_mut(function),
            Self::Class(functions) => functions,
        }
    }

    pub fn forget_types(&mut self) {
        let parameters = self.functions_mut().iter_mut().flat_map(|it| &mut it.parameters);
        parameters.for_each(|parameter| parameter.kind = Type::Unknown);
    }

    pub fn is_class(&self) -> bool {
        matches!(self, Self::Class(_))
    }

    /// Programmers names every function `solution`, and LeetCode none.
    pub fn is_leetcodes(&self) -> bool {
        self.name() != "solution"
    }

    /// Takes in a `types` record, in which a driver says what its compiler knows.
    pub(super) fn learn_types(&mut self, record: &str) {
        let mut fields = record.split('\t');
        let number = fields.next().and_then(|number| number.parse().ok());
        let Some(function) = self.functions_mut().iter_mut().find(|it| Some(it.number) == number)
        else {
            return;
        };
        function.result = Type::parse(fields.next().unwrap_or_default());
        for (place, kind) in fields.map(Type::parse).enumerate() {
            match function.parameters.get_mut(place) {
                Some(parameter) => parameter.kind = kind,
                None => function.parameters.push(Parameter { kind, ..Parameter::default() }),
            }
        }
    }
}
