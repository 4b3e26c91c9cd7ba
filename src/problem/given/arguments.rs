//! A function's arguments and answer, as people type them or copy them from a judge's page.

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;

use super::{CaseReader, Stated};
use crate::pasted::{self, Lexer, Nested, ParseError, Token};
use crate::problem::Content;
use crate::problem::content::value_of;
use crate::text::pattern;

/// What stands before the arguments, and before the answer, on LeetCode and on Programmers.
const INPUT_LABEL: &str = r"(?m)^\s*Input\s*:|^\s*Input\s*$|입력값[\s\u{a0}]*[\u{3009}\u{232a}>]";
const ANSWER_LABEL: &str = r"(?m)^\s*(?:Output|Expected)\s*:|기댓값[\s\u{a0}]*[\u{3009}\u{232a}>]";
/// What ends either of them.
const OTHER_LABEL: &str = r"(?m)^\s*(?:(?:Output|Expected|Explanation|Example\s*\d*|Constraints|Note)\s*(?::|$)|기댓값|실행 결과|출력)";

struct Argument {
    name: Option<String>,
    value: Value,
}

pub(super) fn case(text: &str, names: &[String]) -> Result<Stated> {
    ensure!(
        pattern(INPUT_LABEL).find_iter(text).count() < 2,
        tr!("it holds several tests: give one at a time")
    );
    let arguments = after(INPUT_LABEL, text).unwrap_or(before_other_label(text));
    let values = values_in(arguments).map_err(|error| anyhow!("{}", error.cause))?;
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
    match values_in(text).as_deref() {
        Ok([Argument { name: None, value }]) => value.to_string(),
        _ => Value::from(text).to_string(),
    }
}

fn after<'a>(label: &str, text: &'a str) -> Option<&'a str> {
    Some(before_other_label(&text[pattern(label).find(text)?.end()..]))
}

fn before_other_label(text: &str) -> &str {
    &text[..pattern(OTHER_LABEL).find(text).map_or(text.len(), |label| label.start())]
}

/// Values with commas, tabs or line breaks between them, each perhaps after its name.
fn values_in(text: &str) -> Result<Vec<Argument>, ParseError> {
    let mut lexer = Lexer::from_line(text.chars(), 1);
    let mut name = None;
    let mut values = Vec::new();
    loop {
        match lexer.take()? {
            Token::Comma | Token::Newline | Token::Assign | Token::Punctuation(';' | '|') => {}
            Token::End if name.is_some() => return Err(lexer.error(tr!("a name has no value"))),
            Token::End => return Ok(values),
            Token::Word(word) if name.is_none() && constant(&word).is_none() => name = Some(word),
            first => values.push(Argument {
                name: name.take(),
                value: to_json(pasted::read(&mut lexer, first, 0)?)?,
            }),
        }
    }
}

fn to_json(nested: Nested) -> Result<Value, ParseError> {
    if let pasted::Value::Object(fields) = nested.value {
        return fields.into_iter().map(|(name, value)| Ok((name, to_json(value)?))).collect();
    }
    let scalar = match &nested.value {
        pasted::Value::List(_) => return nested.into_list("")?.into_iter().map(to_json).collect(),
        pasted::Value::Scalar(Token::Text(text)) => Some(text.as_str().into()),
        pasted::Value::Scalar(Token::Word(word)) => constant(word),
        pasted::Value::Scalar(Token::Number(digits)) => number(digits),
        _ => None,
    };
    scalar.ok_or_else(|| {
        nested.unexpected("a number, a string in quotation marks, true, false or null")
    })
}

fn constant(word: &str) -> Option<Value> {
    match word {
        "true" | "True" => Some(true.into()),
        "false" | "False" => Some(false.into()),
        "null" | "None" => Some(Value::Null),
        _ => None,
    }
}

/// An integer that JSON would round gets the tag that drivers know.
fn number(digits: &str) -> Option<Value> {
    let value = Some(value_of(digits)).filter(Value::is_number)?;
    Some(if value.is_f64() && !digits.contains(['.', 'e', 'E']) {
        serde_json::json!({ "integer": digits })
    } else {
        value
    })
}
