//! A case of any problem.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::Value;

use crate::draws::{Case, Made, Script, Site, Tape};
use crate::program::{Call, Request};

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Content {
    /// For a function.
    Arguments(Vec<Value>),
    /// For a program's standard input.
    Text(String),
}

pub struct Input {
    pub content: Content,
    pub origin: Origin,
    /// The solution's time, once it has run.
    pub time: Arc<OnceLock<Duration>>,
    /// For the search for the worst case: each site that drew a value, and how often.
    pub sites: Vec<(Site, usize)>,
}

#[derive(Clone, PartialEq)]
pub enum Origin {
    Drawn,
    /// Made to be large and slow, and whether its answer is worth the reference's time too.
    Shaped {
        is_compared: bool,
    },
    /// The user's own, with the answer that a sample test states.
    Given {
        name: String,
        answer: Option<String>,
    },
}

impl Input {
    pub fn new(content: Content, origin: Origin) -> Self {
        Self { content, origin, time: Arc::default(), sites: Vec::new() }
    }

    /// As a case that has no draws, and so cannot be shrunk.
    pub fn into_case(self) -> Case<Self> {
        let made =
            Made { size: self.content.size(), input: self, draws: 0, spelling: None, tape: None };
        Case { made, script: Script::InOrder(Tape::default()) }
    }
}

impl Content {
    /// The numbers and characters of a function's arguments, or the words of a program's input.
    pub fn size(&self) -> usize {
        fn of(value: &Value) -> usize {
            match value {
                Value::Array(items) => items.iter().map(of).sum(),
                Value::String(text) => text.chars().count(),
                _ => 1,
            }
        }
        match self {
            Self::Arguments(arguments) => arguments.iter().map(of).sum(),
            Self::Text(text) => text.split_whitespace().count(),
        }
    }

    /// The digits of its longest number. A brute force may be slow in that as well as in the size.
    pub fn digits(&self) -> usize {
        fn of(value: &Value) -> usize {
            match value {
                Value::Array(items) => items.iter().map(of).max().unwrap_or(0),
                number => {
                    number.as_f64().map_or(0, |number| number.abs().max(1.0).log10() as usize + 1)
                }
            }
        }
        match self {
            Self::Arguments(arguments) => arguments.iter().map(of).max(),
            Self::Text(text) => text.split_whitespace().map(str::len).max(),
        }
        .unwrap_or(0)
    }

    pub fn request(&self) -> Request<'_> {
        match self {
            Self::Arguments(arguments) => Request::Arguments(arguments),
            Self::Text(text) => Request::Input(text),
        }
    }

    /// How a file is run on cases like this one.
    pub fn call(&self) -> Call<'_> {
        match self {
            Self::Arguments(sample) => Call::Function { name: "solution", sample },
            Self::Text(_) => Call::Program,
        }
    }

    /// In the form that `--case` takes.
    pub fn to_text(&self) -> String {
        match self {
            Self::Arguments(arguments) => Vec::from_iter(arguments.iter().map(spaced)).join(", "),
            Self::Text(text) => text.trim_end().to_owned(),
        }
    }
}

/// A value as the judge's test form takes it.
pub fn spaced(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(spaced)).join(", ")),
        // A driver tags what JSON cannot hold.
        Value::Object(tagged) => tagged.values().filter_map(Value::as_str).collect(),
        _ => value.to_string(),
    }
}
