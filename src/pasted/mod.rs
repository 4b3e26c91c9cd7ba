//! Values as people type and paste them: JSON, Python, C++ or Java, with a web page's odd spaces.
//!
//! The `lexer` makes tokens of characters, and `nested` makes lists and objects of those. What they
//! mean is for a puzzle's notation, or for a user's problem, to say.

#[cfg(feature = "format")]
pub(crate) mod arguments;
mod lexer;
mod nested;

#[cfg(feature = "format")]
pub(crate) use lexer::closing_quote;
pub(crate) use lexer::{Characters, Lexer, Token};
pub(crate) use nested::{Nested, Value, read};

/// The deepest that brackets may nest.
const MOST_DEPTH: usize = 8;

/// Why a text is not a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) line: usize,
    pub(crate) cause: String,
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

    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

pub(crate) fn fail<T>(line: usize, cause: impl Into<String>) -> Result<T, ParseError> {
    Err(ParseError::new(line, cause))
}
