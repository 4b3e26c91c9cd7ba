//! Cases that a generator makes from recorded draws, called tapes.
//!
//! A generator asks for integers, one draw at a time. For a new case, `schedule` picks a recipe that
//! the `account` can afford, and `steering` turns it into draws. `listing` has the least cases in order.
//! A failing case is made again with its draws recorded, and `shrink`
//! then edits that tape. Only the generator knows which inputs are valid, so tapes are shrunk and
//! never values, and every case is made by the generator itself.

mod account;
mod alphabet;
mod bytes;
mod changes;
mod closure;
mod floats;
mod fresh;
mod generator;
mod groove;
mod habits;
mod listing;
#[cfg(feature = "regex")]
mod matching;
mod patches;
mod phrases;
mod random;
mod ranges;
mod schedule;
mod sets;
mod shrink;
mod source;
mod space;
pub(crate) mod steering;
mod strings;
mod tape;
mod values;

pub(crate) use account::Account;
pub(crate) use closure::{Closure, with_draws};
pub(crate) use generator::{Case, Costs, Generated, Generator, Made};
pub(crate) use random::{Words, between, mix};
pub(crate) use ranges::ends_of;
pub use ranges::{Integer, Length};
pub(crate) use schedule::Sizes;
pub use source::Draws;
pub(crate) use space::{Memory, Simplicity, TapeSpace};
pub(crate) use tape::{Draw, Role, Script, Site, Tape, sites};
