//! The input format: what a statement's "Input" and "Constraints" say, in nearly the same words.
//!
//! A text is split by `lexer`, parsed by `layout` and `constraints`, and completed by `analysis`
//! into a [`Format`]. That works both ways: `make` turns draws into a case, and `read` turns any
//! legal input back into the draws that make it, so that the shrinker can work on it. Both walk the
//! layout with one `state`, which knows what each name may be, given the values so far. `draft`
//! guesses a format from samples.

mod analysis;
mod constraints;
mod cursor;
pub mod draft;
mod expression;
mod graphs;
mod layout;
mod lexer;
mod make;
mod model;
mod read;
mod state;
mod taken;
mod tokens;
mod trees;

use std::fmt;

pub use model::Format;
pub use read::{Mismatch, Strictness};

use crate::draws::{Generated, Script, with_draws};

/// Why a text is no format.
#[derive(Clone, Debug)]
pub struct FormatError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What is wrong, and what would be right.
    pub message: String,
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl FormatError {
    /// The message, and under it the line with a mark at the column.
    pub fn with_excerpt(&self, text: &str) -> String {
        let line = text.lines().nth(self.line - 1).unwrap_or_default().replace('\t', " ");
        let before = String::from_iter(line.chars().take(self.column - 1));
        let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
        format!("{self}\n  {line}\n  {indent}^")
    }
}

impl Format {
    /// Reads a format's text.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let lines = lexer::lines(text)?;
        let (mut format, rest) = layout::parse(&lines)?;
        constraints::parse(&mut format, rest)?;
        analysis::complete(&mut format)?;
        Ok(format)
    }

    /// Whether the text is a draft that nobody has looked at yet.
    pub fn is_draft(text: &str) -> bool {
        let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        lines.find(|line| !line.is_empty()) == Some(draft::MARK)
    }

    /// The case that a script's draws make: a program's input, or a JSON array of arguments.
    pub(crate) fn generate(&self, script: &Script, records: bool) -> Generated<String> {
        let generated = with_draws(script, records, |draws| make::case(self, draws));
        generated.unwrap_or_else(|stopped| panic!("{stopped}"))
    }

    /// Reads a legal case and makes it again from its draws. `None` if those make no case.
    pub fn remake(&self, case: &str) -> Result<Option<String>, Mismatch> {
        let script = Script::BySite(self.read(case, Strictness::Full)?);
        Ok(if let Generated::Made(made) = self.generate(&script, false) {
            Some(made.input)
        } else {
            None
        })
    }

    /// The case that these bytes make, as a fuzzer's.
    pub fn case_from_bytes(&self, bytes: &[u8]) -> Option<String> {
        let generated = self.generate(&Script::Bytes(bytes.into()), false);
        if let Generated::Made(made) = generated { Some(made.input) } else { None }
    }
}
