//! Small tools for text.

#[cfg(feature = "cli")]
mod files;

#[cfg(feature = "cli")]
pub(crate) use files::{decode, decode_all, read, read_all, read_up_to, with_plain_line_ends};
use serde_json::value::RawValue;

/// A regular expression that is written in this crate.
pub(crate) fn pattern(expression: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(expression).expect("the expression is valid")
}

/// The items of a JSON array, each as it is written.
pub(crate) fn json_items(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}
