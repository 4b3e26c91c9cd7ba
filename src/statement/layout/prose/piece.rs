//! What the rule `piece` of the phrases can find in a sentence.

use crate::statement::formula::Formula;

/// Each is the call of the same name in the phrases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::statement) enum Piece {
    /// "the first line"
    FirstLine,
    /// "the next line"
    Line,
    /// "the next n lines"
    Lines,
    /// "each of them"
    Row,
    /// "test cases"
    Tests,
    /// "n integers"
    Several,
    /// "n letters"
    Spelled,
    Names,
    /// Of the names beside it: "distinct".
    Trait,
    /// Facts that are surely constraints.
    Said,
    /// Comparisons that may only explain a value.
    Stated,
    /// "denotes"
    Explains,
    /// The start of an explanation.
    Aside,
    /// A word that is harmless only in an explanation.
    Wary,
    /// A doubt or a hint, which is passed on.
    Other,
}

impl Piece {
    pub fn of(found: &Formula) -> Self {
        match found.called() {
            "first_line" => Self::FirstLine,
            "line" => Self::Line,
            "lines" => Self::Lines,
            "row" => Self::Row,
            "tests" => Self::Tests,
            "several" => Self::Several,
            "spelled" => Self::Spelled,
            "names" => Self::Names,
            "trait" => Self::Trait,
            "said" => Self::Said,
            "stated" => Self::Stated,
            "explains" => Self::Explains,
            "aside" => Self::Aside,
            "wary" => Self::Wary,
            _ => Self::Other,
        }
    }

    pub fn opens_a_line(self) -> bool {
        matches!(self, Self::FirstLine | Self::Line | Self::Lines)
    }

    pub fn has_facts(self) -> bool {
        matches!(self, Self::Said | Self::Stated)
    }

    pub fn is_in(self, clause: &[Formula]) -> bool {
        clause.iter().any(|it| Self::of(it) == self)
    }
}
