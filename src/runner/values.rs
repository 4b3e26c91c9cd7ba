//! Arguments on their way to a function, held to the types that it declares.
//!
//! A driver names a type as `i32`, `u64`, `f64`, `boolean`, `character` or `text`, with a `[` in front
//! for each level of list and a `?` for a value that may be `null`, or as `javascript`. Languages
//! that have no JSON at hand get words, each with a space after it: a number, 0 or 1 for a boolean
//! or for whether a value is there, a length and then that many items or bytes.

use std::borrow::Cow;
use std::io::Write;

use serde_json::value::RawValue;

use crate::report::shortened;

/// Every integer up to this is exact as a double.
const EXACT_IN_A_DOUBLE: i128 = 1 << f64::MANTISSA_DIGITS;
const LONGEST_SHOWN: usize = 60;

/// A value that its parameter cannot hold.
pub(super) struct Misfit {
    parameter: usize,
    value: String,
    declared: Declared,
}

#[derive(Clone)]
enum Declared {
    List(Box<Self>),
    Optional(Box<Self>),
    Signed { bits: u32 },
    Unsigned { bits: u32 },
    Float { bits: u32 },
    Boolean,
    Character,
    Text,
    JavaScript,
    Other(String),
}

/// `arguments` is a JSON array. `types` is empty if the language declares none.
pub(super) fn encode<'a>(
    arguments: &'a str,
    types: &[String],
    takes_json: bool,
) -> Result<Cow<'a, [u8]>, Misfit> {
    let values = if types.is_empty() { Vec::new() } else { items(arguments).unwrap_or_default() };
    let (mut words, mut nowhere) = (Vec::new(), std::io::sink());
    let out: &mut dyn Write = if takes_json { &mut nowhere } else { &mut words };
    for (parameter, (value, name)) in values.into_iter().zip(types).enumerate() {
        Declared::parse(name).write(value.get(), out).map_err(|(value, declared)| Misfit {
            parameter,
            value: shortened(value, LONGEST_SHOWN),
            declared: declared.clone(),
        })?;
    }
    Ok(if takes_json { arguments.as_bytes().into() } else { words.into() })
}

fn items(json: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(json).ok()
}

impl Declared {
    fn parse(name: &str) -> Self {
        let (first, rest) = name.split_at_checked(1).unwrap_or_default();
        match (first, rest.parse()) {
            ("[", _) => Self::List(Self::parse(rest).into()),
            ("?", _) => Self::Optional(Self::parse(rest).into()),
            ("i", Ok(bits @ 1..=64)) => Self::Signed { bits },
            ("u", Ok(bits @ 1..=64)) => Self::Unsigned { bits },
            ("f", Ok(bits)) => Self::Float { bits },
            _ => match name {
                "boolean" => Self::Boolean,
                "character" => Self::Character,
                "text" => Self::Text,
                "javascript" => Self::JavaScript,
                _ => Self::Other(name.to_owned()),
            },
        }
    }

    /// The error is the part of the value that does not fit, and what it does not fit.
    fn write<'a>(&self, json: &'a str, out: &mut dyn Write) -> Result<(), (&'a str, &Self)> {
        let element = match self {
            Self::List(element) => element,
            Self::JavaScript if json.starts_with('[') => self,
            Self::Optional(inner) => {
                let _ = write!(out, "{} ", u8::from(json != "null"));
                return if json == "null" { Ok(()) } else { inner.write(json, out) };
            }
            _ => return self.write_single(json, out).ok_or((json, self)),
        };
        let items = items(json).ok_or((json, self))?;
        let _ = write!(out, "{} ", items.len());
        items.into_iter().try_for_each(|item| element.write(item.get(), out))
    }

    fn write_single(&self, json: &str, out: &mut dyn Write) -> Option<()> {
        let integer = json.parse::<i128>().ok();
        let is_whole = json.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let is_exact = !is_whole || integer.is_some_and(|it| it.abs() <= EXACT_IN_A_DOUBLE);
        let fits = match *self {
            Self::JavaScript => is_exact && !json.starts_with('{'),
            Self::Float { .. } => is_exact && json.parse::<f64>().is_ok(),
            Self::Signed { bits } => (-(1 << (bits - 1))..1 << (bits - 1)).contains(&integer?),
            Self::Unsigned { bits } => (0..1 << bits).contains(&integer?),
            Self::Boolean => return write!(out, "{} ", u8::from(json.parse::<bool>().ok()?)).ok(),
            Self::Character | Self::Text => {
                let text: String = serde_json::from_str(json).ok()?;
                let fits = matches!(self, Self::Text) || text.chars().count() == 1;
                return fits.then(|| _ = write!(out, "{} {text} ", text.len()));
            }
            Self::List(_) | Self::Optional(_) | Self::Other(_) => false,
        };
        fits.then(|| _ = out.write_all(json.as_bytes()).and_then(|()| out.write_all(b" ")))
    }

    fn in_words(&self) -> String {
        match self {
            Self::List(_) => tr!("its declared type, an array"),
            Self::Optional(inner) => inner.in_words(),
            Self::JavaScript => tr!("a JavaScript number, which is exact only up to 2^53"),
            Self::Text => tr!("its declared type, a string"),
            Self::Character => tr!("its declared type, a character"),
            Self::Boolean => tr!("its declared type, a boolean"),
            Self::Signed { bits } => tr!("its declared type, a {bits}-bit integer", bits),
            Self::Unsigned { bits } => {
                tr!("its declared type, an unsigned {bits}-bit integer", bits)
            }
            Self::Float { bits } => tr!("its declared type, a {bits}-bit float", bits),
            Self::Other(declared) => tr!("its declared type, {declared}", declared),
        }
    }
}

impl Misfit {
    pub fn describe(&self, names: Option<Vec<String>>) -> String {
        let cause = tr!("holds {}, which does not fit {}", self.value, self.declared.in_words());
        match names.as_ref().and_then(|names| names.get(self.parameter)) {
            Some(name) => format!("`{name}` {cause}"),
            None => format!("{} {cause}", tr!("argument {}", self.parameter + 1)),
        }
    }
}
