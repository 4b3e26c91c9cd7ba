//! Cases that a generator makes from recorded draws, called tapes.
//!
//! Only the generator knows which inputs are valid. So tapes are shrunk and never values, and every
//! case is made by the generator itself.

mod closure;
mod fresh;
mod recipe;
mod shrink;
mod source;
mod space;
mod tape;
mod values;

pub(crate) use closure::Closure;
pub(crate) use recipe::Recipe;
#[cfg(all(feature = "cli", unix))]
pub(crate) use recipe::{Pick, mix};
#[cfg(all(feature = "cli", unix))]
pub(crate) use shrink::neighbours;
pub use source::Draws;
pub(crate) use space::{Case, Effort, Generated, Generator, Made, TapeSpace};
pub(crate) use tape::{Draw, Script, Site, Tape};
pub use values::Integer;
