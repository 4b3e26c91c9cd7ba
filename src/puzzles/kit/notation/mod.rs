//! Reading cases in the forms that people paste, and writing them.
//!
//! Reading is a pipeline that holds one case at a time: `lexer` makes tokens, `items` makes grids
//! and answers, `reader` groups those into cases, and `identify` tells the puzzle and validates.

mod identify;
mod items;
mod lexer;
mod nested;
mod reader;
mod write;

pub use identify::Record;
#[cfg(all(feature = "cli", unix))]
pub(crate) use identify::simplified;
pub use reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use write::arguments;
pub(crate) use write::write_compact;
pub use write::{to_json, to_pretty_json};

use crate::puzzles::kit::Puzzle;

/// The most text that one case may take, with the blank space and comments before it.
const MOST_BYTES: usize = 1 << 20;
/// The deepest that brackets may nest.
const MOST_DEPTH: usize = 8;

/// Why a text is not a case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
}

impl ParseError {
    /// The line of the text, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// Reads a text that holds exactly one case of this puzzle.
pub(crate) fn parse_one<P: Puzzle>(text: &str) -> Result<P, ParseError> {
    let mut reader = Reader::new(text.as_bytes(), &[P::SPEC], None);
    let first = reader.next().unwrap_or_else(|| Err(ParseError::new(1, "there is no case")))?;
    match reader.next().transpose()? {
        Some(second) => Err(ParseError::new(second.line, "a second case begins here")),
        None => Ok(first.into_case()),
    }
}

/// Says that a puzzle has no solver, family or fault of this name, and which it has.
pub(crate) fn unknown_name(puzzle: &str, what: &str, typed: &str, names: &[&str]) -> String {
    let guess =
        closest(typed, names.iter().copied()).map(|meant| format!(" Did you mean {meant:?}?"));
    format!(
        "{puzzle} has no {what} named {typed:?}.{} It has: {}",
        guess.unwrap_or_default(),
        names.join(", ")
    )
}

/// The name that a mistyped one most likely means.
fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &'a str| (strsim::jaro(&typed, &name.to_lowercase()), name);
    let likely = names.into_iter().map(likeness).filter(|(likeness, _)| *likeness > 0.7);
    likely.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
