//! Arguments on their way to a function, held to the types that it declares.
//!
//! A driver names a type as `i32`, `u64`, `f64`, `boolean`, `character` or `text`, with a `[` in front
//! for each level of list, or as `javascript`. Languages that have no JSON at hand get words, each
//! with a space after it: a number, 0 or 1, a length and then that many items or bytes.

use std::io::Write;

use serde_json::Value;

use crate::report::shortened;

/// A value that its parameter cannot hold.
pub(super) struct Misfit {
    parameter: usize,
    /// What is wrong, as the end of a sentence.
    cause: String,
}

impl Misfit {
    pub fn describe(&self, names: Option<Vec<String>>) -> String {
        match names.as_ref().and_then(|names| names.get(self.parameter)) {
            Some(name) => format!("`{name}` {}", self.cause),
            None => format!("{} {}", tr!("argument {}", self.parameter + 1), self.cause),
        }
    }
}

/// `types` is empty if the language declares none.
pub(super) fn encode(
    arguments: &[Value],
    types: &[&str],
    as_json: bool,
) -> Result<Vec<u8>, Misfit> {
    let mut words = Vec::new();
    for (parameter, (value, declared)) in arguments.iter().zip(types).enumerate() {
        let mut discarded = std::io::sink();
        let out: &mut dyn Write = if as_json { &mut discarded } else { &mut words };
        write(value, declared, out).map_err(|cause| Misfit { parameter, cause })?;
    }
    Ok(if as_json { serde_json::to_vec(arguments).expect("values are JSON") } else { words })
}

fn write(value: &Value, declared: &str, out: &mut dyn Write) -> Result<(), String> {
    let integer = value.as_number().and_then(serde_json::Number::as_i128);
    let bits = declared.get(1..).and_then(|bits| bits.parse::<u32>().ok()).unwrap_or(0).min(64);
    let written = match (value, declared.as_bytes().first()) {
        (Value::Array(items), Some(b'[' | b'j')) => {
            let _ = write!(out, "{} ", items.len());
            let element = declared.strip_prefix('[').unwrap_or(declared);
            return items.iter().try_for_each(|item| write(item, element, out));
        }
        (Value::Object(_), _) => None,
        (_, Some(b'j')) if declared == "javascript" => {
            integer.is_none_or(|it| it.abs() <= 1 << 53).then_some(Ok(()))
        }
        (Value::Bool(truth), _) if declared == "boolean" => {
            Some(write!(out, "{} ", u8::from(*truth)))
        }
        (Value::String(text), _)
            if declared == "text" || declared == "character" && text.chars().count() == 1 =>
        {
            Some(write!(out, "{} {text} ", text.len()))
        }
        (Value::Number(number), Some(b'f')) if integer.is_none_or(|it| it.abs() <= 1 << 53) => {
            Some(write!(out, "{number} "))
        }
        (_, Some(sign @ (b'i' | b'u'))) if bits > 0 => {
            let range =
                if *sign == b'i' { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1 << bits };
            integer
                .filter(|integer| range.contains(integer))
                .map(|integer| write!(out, "{integer} "))
        }
        _ => None,
    };
    let shown = || {
        shortened(
            &value.get("integer").and_then(Value::as_str).map_or(value.to_string(), str::to_owned),
            60,
        )
    };
    written
        .map(drop)
        .ok_or_else(|| tr!("holds {}, which does not fit {}", shown(), in_words(declared)))
}

fn in_words(declared: &str) -> String {
    match declared.split_at_checked(1) {
        Some(("[", _)) => tr!("its declared type, an array"),
        _ if declared == "javascript" => {
            tr!("a JavaScript number, which is exact only up to 2^53")
        }
        _ if declared == "text" => tr!("its declared type, a string"),
        Some(("i", bits @ ("8" | "16" | "32" | "64"))) => {
            tr!("its declared type, a {bits}-bit integer", bits)
        }
        Some(("u", bits)) => tr!("its declared type, an unsigned {bits}-bit integer", bits),
        Some(("f", bits @ ("32" | "64"))) => tr!("its declared type, a {bits}-bit float", bits),
        _ => tr!("its declared type, {declared}", declared),
    }
}
