//! From what a generator has returned or printed to a case.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::problem::Content;
use crate::problem::content::{spaced, value_of};
use crate::report::shortened;
use crate::runner::MOST_PARAMETERS;

const MOST_SHOWN: usize = 60;

/// The case in what a generator has made. The error completes "the generator …".
pub(super) fn content_of(json: &str, prints_arguments: bool) -> Result<Content, String> {
    if json.starts_with('[') {
        return flaw_of_arguments(json).map_or_else(|| Ok(Content::Arguments(json.into())), Err);
    }
    let Ok(text) = serde_json::from_str::<String>(json) else {
        return Err(tr!(
            "returned {}: return the arguments as a tuple, as in `return (n,)`, or a program's input as a string",
            shortened(json, MOST_SHOWN)
        ));
    };
    match text.trim() {
        _ if text.is_empty() => Err(tr!("neither returned nor printed a case")),
        json if prints_arguments && serde_json::from_str::<Vec<&RawValue>>(json).is_ok() => {
            content_of(&value_of(json).to_string(), true)
        }
        _ if prints_arguments => Err(tr!(
            "made the text {}, but the solution takes arguments: return them as a tuple, as in `return (text,)`",
            Value::from(shortened(&text, MOST_SHOWN))
        )),
        _ if text.ends_with('\n') => Ok(Content::Text(text.into())),
        _ => Ok(Content::Text((text + "\n").into())),
    }
}

fn flaw_of_arguments(json: &str) -> Option<String> {
    fn flaw(value: &Value, depth: usize) -> Option<String> {
        match value {
            Value::Array(items) => items.iter().find_map(|item| flaw(item, depth + 1)),
            Value::Object(tagged) if !tagged.contains_key("integer") => {
                Some(shortened(&spaced(value), MOST_SHOWN))
            }
            Value::Null if depth == 0 => Some("None".to_owned()),
            _ => None,
        }
    }
    let arguments: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
    if arguments.len() > MOST_PARAMETERS {
        return Some(tr!(
            "returned {} arguments, and the limit is {MOST_PARAMETERS}. For one list, write `return (numbers,)`",
            arguments.len(),
            MOST_PARAMETERS
        ));
    }
    // Parsing a long list of numbers would take many times its memory.
    let is_suspect = |json: &&str| *json == "null" || json.contains('{');
    let mut suspects = arguments.iter().map(|raw| raw.get()).filter(is_suspect);
    let flaw = suspects.find_map(|json| flaw(&value_of(json), 0))?;
    Some(tr!("returned {flaw}, but arguments are numbers, booleans, strings and lists", flaw))
}
