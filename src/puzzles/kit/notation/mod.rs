//! Reading cases in the forms that people paste, and writing them.
//!
//! Reading is a pipeline that holds one case at a time: `lines` reads CSV, `pasted` makes values,
//! `items` makes grids and answers, `reader` groups those into cases, and `identify` validates them.

mod grids;
mod identify;
mod items;
mod lines;
mod reader;
mod write;

pub use identify::Record;
pub use reader::Reader;
pub(crate) use write::arguments;
pub(crate) use write::write_compact;
pub use write::{to_json, to_pretty_json};

pub use crate::pasted::ParseError;
use crate::pasted::fail;
use crate::puzzles::kit::Puzzle;

/// The most text that one case may take, with the blank space and comments before it.
const MOST_BYTES: usize = 1 << 20;

/// Reads a text that holds exactly one case of this puzzle.
pub(crate) fn parse_one<P: Puzzle>(text: &str) -> Result<P, ParseError> {
    let mut reader = Reader::new(text.as_bytes(), &[P::SPEC], None);
    let first = reader.next().unwrap_or_else(|| Err(ParseError::new(1, "there is no case")))?;
    match reader.next().transpose()? {
        Some(second) => Err(ParseError::new(second.line, "a second case begins here")),
        None => Ok(first.into_case()),
    }
}
