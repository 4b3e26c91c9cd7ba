//! A case as text, by the layout: a program's input, or a JSON array of arguments.

mod calls;
mod cursor;
mod numbers;
mod read;
mod write;

pub(crate) use numbers::number;
pub(super) use numbers::spell_number;
pub(super) use read::{Reader, read};
pub(super) use write::write;

/// Where an input and a format part.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Counted from 1. A function's arguments are all on line 1.
    pub input_line: usize,
    /// Counted from 1.
    pub format_line: usize,
    /// What is wrong.
    pub message: String,
}
