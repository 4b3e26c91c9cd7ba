//! What a solution returned, as an answer of a puzzle.

use serde_json::Value;

use crate::engine::Verdict;
use crate::puzzles::kit::{Answer, AnswerKind, Failure};
use crate::report::shortened;
use crate::runner::Source;

/// A float below this that has no fraction is exactly an integer.
const EXACT_FLOATS: f64 = 1e15;
const MOST_SHOWN: usize = 200;

/// `text` is a function's result as JSON, or a command's line if there is no `source`.
pub(super) fn read(
    text: &str,
    kind: AnswerKind,
    source: Option<&Source>,
) -> Result<Answer, Failure> {
    let value = source.and_then(|_| text.parse::<Value>().ok());
    let number = value
        .as_ref()
        .and_then(|value| value.as_f64().or(value.as_bool().map(|truth| u8::from(truth).into())));
    // C and C++ convert whatever is returned to the type that the judge declares.
    let converted =
        number.filter(|_| source.is_some_and(|source| source.language.is_native)).map(|number| {
            match kind {
                AnswerKind::Boolean => Answer::Boolean(number != 0.0),
                AnswerKind::Integer => Answer::Integer(number as i64),
            }
        });
    let whole = number
        .filter(|number| number.fract() == 0.0 && number.abs() < EXACT_FLOATS)
        .map(|it| Answer::Integer(it as i64));
    let text = match &value {
        Some(tagged @ Value::Object(_)) => &crate::problem::content::spaced(tagged),
        _ => text,
    };
    let (exact, wanted) = (Answer::parse(text), kind.describe());
    match exact.filter(|answer| answer.kind() == kind).or(converted).or(exact).or(whole) {
        Some(answer) if answer.kind() == kind => Ok(answer),
        Some(answer) => Err(Failure::wrong(
            answer,
            tr!("It returned {answer}, which is not {wanted}.", answer, wanted),
        )),
        None if matches!(text, "inf" | "Infinity") => {
            Err(Failure::new(Verdict::WrongAnswer, Answer::INFINITY))
        }
        None => {
            let is_python = source.is_some_and(Source::is_python);
            let text = if is_python {
                text.replace("null", "None").replace('"', "'")
            } else {
                text.to_owned()
            };
            Err(Failure::new(
                Verdict::WrongAnswer,
                tr!("{}, which is not {wanted}", shortened(&text, MOST_SHOWN), wanted),
            ))
        }
    }
}
