//! What a program is given. It stays text, since a parsed case takes many times the memory.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde_json::Value;

/// A case of this size or more is a large one.
pub const LARGE: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Content {
    /// A JSON array, for a function.
    Arguments(Arc<str>),
    /// For a program's standard input.
    Text(Arc<str>),
}

impl Content {
    pub fn of_arguments(arguments: Vec<Value>) -> Self {
        Self::Arguments(Value::Array(arguments).to_string().into())
    }

    pub fn as_str(&self) -> &str {
        let (Self::Arguments(text) | Self::Text(text)) = self;
        text
    }

    /// Empty for a program's input.
    pub fn arguments(&self) -> Vec<Value> {
        match self {
            Self::Arguments(json) => serde_json::from_str(json).unwrap_or_default(),
            Self::Text(_) => Vec::new(),
        }
    }

    pub fn fingerprint(&self) -> u64 {
        fingerprint(self.as_str())
    }

    /// Its numbers, and the characters of its strings.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.split_ascii_whitespace().map(size_of_word).sum(),
            Self::Arguments(json) => size_of_json(json),
        }
    }

    /// In the form that `--case` takes.
    pub fn to_text(&self) -> String {
        match self {
            Self::Arguments(_) => Vec::from_iter(self.arguments().iter().map(spaced)).join(", "),
            Self::Text(text) => text.trim_end().to_owned(),
        }
    }

    /// `{"input": TEXT}` for a program, and an array for a function.
    pub fn to_json(&self) -> String {
        match self {
            Self::Arguments(json) => json.to_string(),
            Self::Text(text) => serde_json::json!({ "input": **text }).to_string(),
        }
    }

    /// As a file holds it.
    pub fn to_file(&self) -> String {
        match self {
            Self::Arguments(_) => self.to_text() + "\n",
            Self::Text(text) => text.to_string(),
        }
    }
}

/// In a program's input, only the look of a word tells a number from a string.
#[inline]
fn size_of_word(word: &str) -> usize {
    const LONGEST_NUMBER: usize = 40;
    let is_number = matches!(word.as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
    if is_number && word.len() <= LONGEST_NUMBER { 1 } else { word.chars().count() }
}

fn size_of_json(mut json: &str) -> usize {
    let is_punctuation = |c: char| matches!(c, '[' | ']' | ',' | ' ');
    let mut size = 0;
    loop {
        json = json.trim_start_matches(is_punctuation);
        let (more, end) = match json.as_bytes().first() {
            None => return size,
            Some(b'"') => {
                let mut strings = serde_json::Deserializer::from_str(json).into_iter::<String>();
                let Some(Ok(string)) = strings.next() else { return size };
                (string.chars().count(), Some(strings.byte_offset()))
            }
            Some(b'{') => (1, json.find('}').map(|brace| brace + 1)),
            Some(_) => (1, json.find(is_punctuation)),
        };
        size += more;
        json = &json[end.unwrap_or(json.len())..];
    }
}

/// Tells texts apart within one run.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// A function's answer. What is no JSON stays as it is, under a tag.
pub fn value_of(answer: &str) -> Value {
    answer.parse().unwrap_or_else(|_| serde_json::json!({ "other": answer.trim() }))
}

/// A value as a judge's test form takes it.
pub fn spaced(value: &Value) -> String {
    let joined = |items: &[Value], show: fn(&Value) -> String| {
        Vec::from_iter(items.iter().map(show)).join(", ")
    };
    let entry = |pair: &Value| format!("{}: {}", spaced(&pair[0]), spaced(&pair[1]));
    match value {
        Value::Array(items) => format!("[{}]", joined(items, spaced)),
        // A driver tags what JSON cannot hold.
        Value::Object(tagged) => match (tagged.get("map"), tagged.values().next()) {
            (Some(Value::Array(pairs)), _) => format!("{{{}}}", joined(pairs, entry)),
            (_, Some(Value::Array(members))) => format!("{{{}}}", joined(members, spaced)),
            (_, Some(Value::String(text))) if tagged.len() == 1 => text.clone(),
            _ => value.to_string(),
        },
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_are_measured_in_numbers_and_characters() {
        let json = r#"[7,[[-100,2.5],[]],"a, \"한\"",true,[1,null,2],{"integer":"123"}]"#;
        assert_eq!(Content::Arguments(json.into()).size(), 1 + 2 + 6 + 1 + 3 + 1);
        assert_eq!(Content::Text("2\n10 -300\n".into()).size(), 3);
        assert_eq!(Content::Text(format!("2 .#.\n{}\n", "7".repeat(99)).into()).size(), 1 + 3 + 99);
    }
}
