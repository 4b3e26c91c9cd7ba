//! A function's arguments and answer, as people type them or copy them from a judge's page.

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use super::Stated;
use crate::pasted::arguments::{Argument, values_in};
use crate::problem::Content;
use crate::runner::Parameter;
use crate::text::pattern;

/// What stands before the arguments, on LeetCode and on Programmers.
const INPUT_LABEL: &str = r"(?m)^\s*Input\b\s*:?|입력값[\s\u{a0}]*[\u{3009}\u{232a}>]";
/// What stands before the answer. Where a failed run shows both, the output is the solution's own.
const ANSWER_LABELS: [&str; 2] =
    [r"(?m)^\s*Expected\b\s*:?|기댓값[\s\u{a0}]*[\u{3009}\u{232a}>]", r"(?m)^\s*Output\b\s*:?"];
/// What ends either of them.
const OTHER_LABEL: &str = r"(?m)^\s*(?:(?:Output|Expected|Explanation|Stdout|Use Testcase)\b|(?:Example\s*\d*|Constraints|Note)\s*(?::|$)|기댓값|실행 결과|출력)";
/// A value of such a name is the answer, unless a parameter has it.
const ANSWER_NAMES: [&str; 5] = ["answer", "result", "expected", "return", "output"];

pub(super) fn is_labelled(text: &str) -> bool {
    after(INPUT_LABEL, text).is_some() && ANSWER_LABELS.iter().any(|it| after(it, text).is_some())
}

pub(super) fn case(text: &str, parameters: &[Parameter]) -> Result<Stated> {
    let text = &text.replace('\u{a0}', " ");
    ensure!(
        pattern(INPUT_LABEL).find_iter(text).count() < 2,
        tr!("it holds several tests: give one at a time")
    );
    let arguments = after(INPUT_LABEL, text).unwrap_or(before_other_label(text));
    let mut values = values_in(arguments).map_err(|error| anyhow!("{}", error.cause))?;
    let labelled = ANSWER_LABELS.iter().find_map(|label| after(label, text));
    // A row of the judge's table ends with the answer.
    let is_row = values.len() == parameters.len() + 1 && arguments.contains(['\t', '|']);
    let in_row = values.pop_if(|last| is_row && labelled.is_none() && last.name.is_none());
    let stated = arranged(values, parameters)?;
    let answer = labelled.map(answer).transpose()?.or(in_row.map(|it| it.value.to_string()));
    Ok(Stated { answer: answer.or(stated.answer), ..stated })
}

pub(super) fn of_object(object: &Value, parameters: &[Parameter]) -> Result<Stated> {
    let fields = object.as_object().into_iter().flatten();
    let values =
        fields.map(|(name, value)| Argument { name: Some(name.clone()), value: value.clone() });
    arranged(values.collect(), parameters)
}

/// Puts the values in the order of the parameters. None may be left over.
fn arranged(mut values: Vec<Argument>, parameters: &[Parameter]) -> Result<Stated> {
    let place_of =
        |it: &Argument| parameters.iter().position(|own| Some(&own.name) == it.name.as_ref());
    let is_answer = |it: &Argument| {
        place_of(it).is_none()
            && it.name.as_ref().is_some_and(|name| ANSWER_NAMES.contains(&&*name.to_lowercase()))
    };
    let needed = parameters.iter().filter(|it| !it.has_default).count();
    let answer = values.iter().position(is_answer).filter(|_| values.len() > needed);
    let answer = answer.map(|place| values.remove(place).value.to_string());
    if values.iter().all(|it| place_of(it).is_some()) {
        values.sort_by_key(place_of);
    }
    // The judge's names are in its own order, whatever the solution calls its parameters.
    let is_in_place =
        values.iter().enumerate().all(|(at, it)| place_of(it).is_none_or(|place| place == at));
    let names = Vec::from_iter(parameters.iter().map(|it| it.name.as_str())).join(", ");
    match values.iter().filter(|it| place_of(it).is_none()).find_map(|it| it.name.as_ref()) {
        _ if is_in_place && (needed..=parameters.len()).contains(&values.len()) => {
            let content = Content::of_arguments(values.into_iter().map(|it| it.value).collect());
            Ok(Stated { content, answer })
        }
        Some(name) => bail!(tr!(
            "it has `{name}`, and the solution takes only {names}. gridcheck does not run problems whose judge builds the arguments from other values",
            name,
            names
        )),
        None => bail!(tr!("it has {} value(s), and the solution takes {}", values.len(), names)),
    }
}

/// An answer as JSON. A line without quotation marks is a string.
pub(super) fn answer(text: &str) -> Result<String> {
    let text = ANSWER_LABELS.iter().find_map(|label| after(label, text)).unwrap_or(text).trim();
    // Some pages explain an answer without a label.
    let prose = pattern(r"\n\s*[A-Z][a-z]+[\s:,]").find(text).map_or(text.len(), |it| it.start());
    let value = if values_in(&text[..prose]).is_ok_and(|it| !it.is_empty()) {
        text[..prose].trim_end()
    } else {
        text
    };
    // LeetCode has `_` for the items after the kept ones.
    let unpadded = pattern(r"(?:,?\s*_)+\s*\]$").replace(value, "]");
    Ok(match values_in(&unpadded).as_deref() {
        Ok([Argument { name: None, value }]) => value.to_string(),
        Ok([Argument { name: None, value: length }, Argument { name: Some(_), value: kept }])
            if length.is_u64() && kept.is_array() =>
        {
            json!({ "length": length, "kept": kept }).to_string()
        }
        _ if text.contains('\n') || text.starts_with(['"', '[']) => {
            bail!(tr!("its answer is not one value"))
        }
        _ => Value::from(text).to_string(),
    })
}

fn after<'a>(label: &str, text: &'a str) -> Option<&'a str> {
    Some(before_other_label(&text[pattern(label).find(text)?.end()..]))
}

fn before_other_label(text: &str) -> &str {
    &text[..pattern(OTHER_LABEL).find(text).map_or(text.len(), |label| label.start())]
}
