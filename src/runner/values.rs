//! Arguments on their way to a function, held to the types that it declares.
//!
//! Languages that have no JSON at hand get words, each with a space after it: a number, 0 or 1 for
//! a boolean or for whether a tree has a node there, a length and then that many items or bytes. A
//! node that is given by its value is -1 and that value. A sequence of calls is their count, and
//! for each the number of its function and then its arguments.

use std::borrow::Cow;
use std::io::Write;

use super::{Callee, Function, Type};
use crate::report::{counted, shortened};
use crate::text::json_items as items;

/// Every integer up to this is exact as a double.
const EXACT_IN_A_DOUBLE: i128 = 1 << f64::MANTISSA_DIGITS;
const LONGEST_SHOWN: usize = 60;
const NODE_VALUE: Type = Type::Signed { bits: 32 };

/// How a language takes its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Words,
    /// As JSON, into the types that it declares.
    TypedJson,
    /// As JSON. What it declares only tells nodes from lists, and lists from single values.
    Json,
    /// The same, with a double for every number.
    JsonOfDoubles,
}

struct Encoder<'a> {
    callee: &'a Callee,
    passing: Passing,
    words: Vec<u8>,
}

/// The part of a value that does not fit, and what it does not fit.
struct Misfit<'a> {
    json: &'a str,
    wanted: String,
}

/// `arguments` is a JSON array. The error says why the callee cannot take them.
pub(super) fn encode<'a>(
    arguments: &'a str,
    callee: &Callee,
    passing: Passing,
) -> Result<Cow<'a, [u8]>, String> {
    let mut encoder = Encoder { callee, passing, words: Vec::new() };
    let values = items(arguments).unwrap_or_default();
    match callee {
        Callee::Function(function) => encoder.arguments(function, &values)?,
        Callee::Class(functions) => encoder.calls(functions, &values)?,
    }
    Ok(if passing == Passing::Words { encoder.words.into() } else { arguments.as_bytes().into() })
}

impl Encoder<'_> {
    fn put(&mut self, word: impl std::fmt::Display) {
        if self.passing == Passing::Words {
            let _ = write!(self.words, "{word} ");
        }
    }

    /// `values` are the names of the calls, and their arguments.
    fn calls(&mut self, functions: &[Function], values: &[&str]) -> Result<(), String> {
        let class = self.callee.name();
        let no_calls = || tr!("it is no sequence of calls that begins with `{class}`", class);
        let [names, arguments] = values else { return Err(no_calls()) };
        let names: Vec<String> = serde_json::from_str(names).map_err(|_| no_calls())?;
        let arguments = items(arguments).filter(|it| it.len() == names.len());
        let arguments = arguments.filter(|_| names.first().is_some_and(|first| first == class));
        self.put(names.len());
        for (name, values) in names.iter().zip(arguments.ok_or_else(no_calls)?) {
            let values = items(values).ok_or_else(no_calls)?;
            let function =
                functions.iter().find(|it| it.name == *name && it.can_take(values.len()));
            let function = function.ok_or_else(|| {
                let arguments = counted(values.len() as u64, "argument");
                tr!("it has no public `{name}` that takes {arguments}", name, arguments)
            })?;
            self.put(function.number);
            self.arguments(function, &values)?;
        }
        Ok(())
    }

    fn arguments(&mut self, function: &Function, values: &[&str]) -> Result<(), String> {
        let mut first_nodes = None;
        for (number, (parameter, &json)) in (1..).zip(function.parameters.iter().zip(values)) {
            let kind = &parameter.kind;
            let written = match first_nodes {
                Some(nodes) if kind.is_node() && json.parse::<i32>().is_ok() => {
                    self.node_by_value(json, nodes)
                }
                _ if matches!(self.passing, Passing::Words | Passing::TypedJson) => {
                    self.typed(kind, json)
                }
                _ => self.untyped(kind, json),
            };
            first_nodes = first_nodes.or(kind.is_node().then_some(json));
            written.map_err(|Misfit { json, wanted }| {
                let name = match &parameter.name[..] {
                    "" => tr!("argument {}", number),
                    name => format!("`{name}`"),
                };
                let value = shortened(json, LONGEST_SHOWN);
                format!("{name} {}", tr!("holds {}, which does not fit {}", value, wanted))
            })?;
        }
        Ok(())
    }

    fn node_by_value<'j>(&mut self, json: &'j str, nodes: &str) -> Result<(), Misfit<'j>> {
        if items(nodes).into_iter().flatten().filter(|node| *node == json).count() != 1 {
            return Err(Misfit { json, wanted: tr!("a value that exactly one node has") });
        }
        self.put(format_args!("-1 {json}"));
        Ok(())
    }

    fn untyped<'j>(&self, kind: &Type, json: &'j str) -> Result<(), Misfit<'j>> {
        // The types of the judge's own template can be trusted. Those that people add need not be.
        let is_declared = *kind != Type::Unknown && self.callee.is_leetcodes() && json != "null";
        if is_declared && kind.is_list() != json.starts_with('[') && !json.starts_with('"') {
            return Err(kind.misfit(json));
        }
        let has_doubles = self.passing == Passing::JsonOfDoubles;
        match has_doubles.then(|| beyond_doubles(json)).flatten() {
            Some(json) => Err(Misfit {
                json,
                wanted: tr!("a JavaScript number, which is exact only up to 2^53"),
            }),
            None => Ok(()),
        }
    }

    fn typed<'j>(&mut self, kind: &Type, json: &'j str) -> Result<(), Misfit<'j>> {
        if !kind.is_list() {
            return self.single(kind, json).ok_or_else(|| kind.misfit(json));
        }
        let items = items(json).ok_or_else(|| kind.misfit(json))?;
        self.put(items.len());
        items.into_iter().try_for_each(|item| match kind {
            Type::List(element) => self.typed(element, item),
            Type::Tree => {
                self.put(u8::from(item != "null"));
                if item == "null" { Ok(()) } else { self.typed(&NODE_VALUE, item) }
            }
            _ => self.typed(&NODE_VALUE, item),
        })
    }

    fn single(&mut self, kind: &Type, json: &str) -> Option<()> {
        let integer = || json.parse::<i128>().ok();
        let fits = match *kind {
            Type::Float { .. } => json.parse::<f64>().is_ok() && beyond_doubles(json).is_none(),
            Type::Signed { bits } => (-(1 << (bits - 1))..1 << (bits - 1)).contains(&integer()?),
            Type::Unsigned { bits } => (0..1 << bits).contains(&integer()?),
            Type::Boolean => return json.parse::<bool>().ok().map(|it| self.put(u8::from(it))),
            Type::Character | Type::Text => {
                let text: String = serde_json::from_str(json).ok()?;
                let fits = *kind == Type::Text || text.chars().count() == 1;
                return fits.then(|| self.put(format_args!("{} {text}", text.len())));
            }
            _ => false,
        };
        fits.then(|| self.put(json))
    }
}

/// The first integer in a value that a double would round.
fn beyond_doubles(json: &str) -> Option<&str> {
    if json.starts_with('[') {
        return items(json)?.into_iter().find_map(beyond_doubles);
    }
    let is_whole = json.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let is_exact = json.parse::<i128>().is_ok_and(|it| it.abs() <= EXACT_IN_A_DOUBLE);
    (is_whole && !is_exact || json.starts_with('{')).then_some(json)
}

impl Type {
    fn misfit<'j>(&self, json: &'j str) -> Misfit<'j> {
        let wanted = match self {
            Self::List(_) | Self::LinkedList | Self::Tree => tr!("its declared type, an array"),
            Self::Text => tr!("its declared type, a string"),
            Self::Character => tr!("its declared type, a character"),
            Self::Boolean => tr!("its declared type, a boolean"),
            Self::Signed { bits } => tr!("its declared type, a {bits}-bit integer", bits),
            Self::Unsigned { bits } => {
                tr!("its declared type, an unsigned {bits}-bit integer", bits)
            }
            Self::Float { bits } => tr!("its declared type, a {bits}-bit float", bits),
            declared => tr!("its declared type, {declared}", declared),
        };
        Misfit { json, wanted }
    }
}
