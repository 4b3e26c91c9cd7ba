//! A fault in a format's text.

use std::fmt;

use super::layout::Place;
use crate::report::printable;

/// Of a long line, this many characters are shown to either side of the fault.
const CONTEXT: usize = 50;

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

impl Place {
    pub(super) fn error(self, message: String) -> FormatError {
        FormatError { line: self.line, column: self.column, message }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, printable(&self.message))
    }
}

impl FormatError {
    /// The message, and under it the line with a mark at the column.
    pub fn with_excerpt(&self, text: &str) -> String {
        let line = text.lines().nth(self.line - 1).unwrap_or_default().replace('\t', " ");
        let start = self.column.saturating_sub(1 + CONTEXT);
        let part = |from: usize, length: usize| {
            printable(&String::from_iter(line.chars().skip(from).take(length)))
        };
        let before =
            if start > 0 { "... " } else { "" }.to_owned() + &part(start, self.column - 1 - start);
        let end = if line.chars().count() >= self.column + CONTEXT { " ..." } else { "" };
        let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
        format!("{self}\n  {before}{}{end}\n  {indent}^", part(self.column - 1, CONTEXT))
    }
}
