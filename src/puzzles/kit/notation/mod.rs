//! Reading cases in the forms that people paste, and writing them.
//!
//! Reading is a pipeline that holds one case at a time: `lines` reads CSV, `lexer` makes tokens,
//! `items` makes grids and answers, `reader` groups those into cases, and `identify` validates them.

mod identify;
mod items;
mod lexer;
mod lines;
mod nested;
mod reader;
mod write;

pub use identify::Record;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    cause: String,
}

impl std::fmt::Display for ParseError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ParseError {}

impl ParseError {
    /// The line of the text, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T, ParseError> {
    Err(ParseError::new(line, cause))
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
