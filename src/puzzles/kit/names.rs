//! Names as people type them.

use crate::report::nearest;

/// A name without its letter case and word breaks, so that `clock_hands` is `clockHands`.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Says that a puzzle has no solver, family or fault of this name, and which it has.
pub(crate) fn unknown_name(puzzle: &str, what: &str, typed: &str, names: &[&str]) -> String {
    let guess = nearest(typed, names).map(|meant| format!(" Did you mean {meant:?}?"));
    format!(
        "{puzzle} has no {what} named {typed:?}.{} It has: {}",
        guess.unwrap_or_default(),
        names.join(", ")
    )
}
