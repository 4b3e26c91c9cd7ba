//! A function's arguments and answer, as people type them or copy them from a judge's page.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{CaseReader, Stated};
use crate::problem::Content;
use crate::problem::content::value_of;
use crate::text::pattern;

/// What stands before the arguments, and before the answer, on LeetCode and on Programmers.
const INPUT_LABEL: &str = r"(?m)^\s*Input\s*:|^\s*Input\s*$|입력값[\s\u{a0}]*[\u{3009}\u{232a}>]";
const ANSWER_LABEL: &str = r"(?m)^\s*(?:Output|Expected)\s*:|기댓값[\s\u{a0}]*[\u{3009}\u{232a}>]";
/// What ends either of them.
const OTHER_LABEL: &str = r"(?m)^\s*(?:(?:Output|Expected|Explanation|Example\s*\d*|Constraints|Note)\s*(?::|$)|기댓값|실행 결과|출력)";

struct Named {
    name: Option<String>,
    value: Value,
}

pub(super) fn case(text: &str, names: &[String]) -> Result<Stated> {
    ensure!(
        pattern(INPUT_LABEL).find_iter(text).count() < 2,
        tr!("it holds several tests: give one at a time")
    );
    let arguments = after(INPUT_LABEL, text).unwrap_or(before_other_label(text));
    let values = values_in(&as_json(arguments))?;
    let answer = after(ANSWER_LABEL, text).map(answer);
    if values.iter().all(|it| it.name.is_some()) && !values.is_empty() {
        let object = values
            .iter()
            .map(|it| (it.name.clone().unwrap_or_default(), it.value.clone()))
            .collect();
        let by_name = CaseReader { names: Some(names) }.by_name(&object);
        // The judge's names are in its own order, whatever the solution calls its parameters.
        let is_renamed = values.len() == names.len()
            && values.iter().all(|it| !names.contains(it.name.as_ref().unwrap_or(&String::new())));
        if by_name.is_ok() || !is_renamed {
            return Ok(Stated { content: by_name?, answer });
        }
    }
    // A row of the judge's table ends with the answer.
    let is_row = values.len() == names.len() + 1 && arguments.contains(['\t', '|']);
    ensure!(
        values.len() == names.len() || is_row,
        tr!("it has {} value(s), and the solution takes {}", values.len(), names.join(", "))
    );
    Ok(Stated {
        content: Content::of_arguments(
            values.into_iter().take(names.len()).map(|it| it.value).collect(),
        ),
        answer,
    })
}

/// An answer as JSON. A word without quotation marks is a string.
pub(super) fn answer(text: &str) -> String {
    let text = after(ANSWER_LABEL, text).unwrap_or(text).trim();
    as_json(text).parse::<Value>().unwrap_or_else(|_| text.into()).to_string()
}

fn after<'a>(label: &str, text: &'a str) -> Option<&'a str> {
    Some(before_other_label(&text[pattern(label).find(text)?.end()..]))
}

fn before_other_label(text: &str) -> &str {
    &text[..pattern(OTHER_LABEL).find(text).map_or(text.len(), |label| label.start())]
}

/// Respells Python's literals, a web page's spaces, and integers that JSON would round.
fn as_json(text: &str) -> String {
    let words =
        pattern(r#""(?:[^"\\]|\\.)*"|'([^'\\]*)'|\b(?:True|False|None)\b|\u{a0}|-?[\d.]{19,}"#);
    let respelled = |found: &regex_lite::Captures| match (&found[0], found.get(1)) {
        (_, Some(inner)) => Value::from(inner.as_str()).to_string(),
        ("\u{a0}", _) => " ".to_owned(),
        ("None", _) => "null".to_owned(),
        (word @ ("True" | "False"), _) => word.to_lowercase(),
        (digits, _) if !digits.contains(['"', '.']) && value_of(digits).is_f64() => {
            format!(r#"{{"integer":"{digits}"}}"#)
        }
        (other, _) => other.to_owned(),
    };
    words.replace_all(text, respelled).into_owned()
}

/// Values with commas, tabs or line breaks between them, each perhaps after its name.
fn values_in(text: &str) -> Result<Vec<Named>> {
    let label = pattern(r"^([A-Za-z_]\w*)\s*[=:\s]");
    let is_separator = |c: char| c.is_whitespace() || ",;|".contains(c);
    let (mut rest, mut values) = (text.trim_start_matches(is_separator), Vec::new());
    while !rest.is_empty() {
        let name =
            label.captures(rest).filter(|found| !["true", "false", "null"].contains(&&found[1]));
        rest = rest[name.as_ref().map_or(0, |found| found[0].len())..]
            .trim_start_matches([' ', '\t', '=', '\n']);
        // A number or a word ends only at JSON's own separators.
        let end = if rest.starts_with(['[', '"', '{']) { None } else { rest.find(is_separator) };
        let mut stream = serde_json::Deserializer::from_str(&rest[..end.unwrap_or(rest.len())])
            .into_iter::<Value>();
        let value = stream.next().with_context(|| tr!("a name has no value"))?;
        let value = value.with_context(|| tr!("value {} is not valid", values.len() + 1))?;
        values.push(Named { name: name.map(|found| found[1].to_owned()), value });
        rest = rest[stream.byte_offset()..].trim_start_matches(is_separator);
    }
    Ok(values)
}
