//! Answers that are probably wrong, made from a right one.

use serde_json::Value;

use crate::problem::Content;
use crate::problem::content::value_of;

/// Beyond what most problems allow, and still within 32 bits.
const FAR: i64 = 1_000_000_007;

pub(super) struct Spoiled {
    pub answer: String,
    /// Whether it has values of the right kinds, so that a checker could be expected to read it.
    pub is_well_formed: bool,
}

/// Which of an answer's values are changed.
#[derive(Clone, Copy)]
enum Reach {
    First,
    Last,
    All,
}

type Change = fn(&Value) -> Value;

/// `other` is the right answer to another case.
pub(super) fn spoiled(case: &Content, answer: &str, other: Option<&str>) -> Vec<Spoiled> {
    let changes: [(Reach, Change); 5] = [
        (Reach::First, nearby),
        (Reach::Last, nearby),
        (Reach::Last, far),
        (Reach::All, nearby),
        (Reach::All, far),
    ];
    let changed = changes.map(|(reach, change)| match case {
        Content::Text(_) => with_words_changed(answer, reach, change),
        Content::Arguments(_) => with_values_changed(&value_of(answer), reach, change).to_string(),
    });
    let malformed = match case {
        Content::Text(_) => [String::new(), format!("{}\n{FAR} spoiled\n", answer.trim_end())],
        Content::Arguments(_) => ["[]".to_owned(), format!("[{answer},{answer}]")],
    };
    let well_formed = changed.into_iter().chain(other.map(str::to_owned));
    let all = well_formed.map(|it| (it, true)).chain(malformed.map(|it| (it, false)));
    let mut seen = std::collections::HashSet::from([answer.trim().to_owned()]);
    let new = all.filter(|(it, _)| seen.insert(it.trim().to_owned()));
    new.map(|(answer, is_well_formed)| Spoiled { answer, is_well_formed }).collect()
}

impl Reach {
    fn covers(self, place: usize, count: usize) -> bool {
        match self {
            Self::First => place == 0,
            Self::Last => place + 1 == count,
            Self::All => true,
        }
    }
}

fn with_words_changed(answer: &str, reach: Reach, change: Change) -> String {
    let (count, mut places) = (answer.split_whitespace().count(), 0..);
    let mut word = |word: &str| match places.next().is_some_and(|place| reach.covers(place, count))
    {
        true => match change(&word.parse().map_or_else(|_| word.into(), Value::Number)) {
            Value::String(text) => text,
            number => number.to_string(),
        },
        false => word.to_owned(),
    };
    answer
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace().map(&mut word)).join(" ") + "\n")
        .collect()
}

fn with_values_changed(value: &Value, reach: Reach, change: Change) -> Value {
    let Value::Array(items) = value else { return change(value) };
    let item = |(place, item): (usize, &Value)| match reach.covers(place, items.len()) {
        true => with_values_changed(item, reach, change),
        false => item.clone(),
    };
    items.iter().enumerate().map(item).collect()
}

fn nearby(value: &Value) -> Value {
    match value {
        Value::Bool(truth) => (!truth).into(),
        Value::String(text) => format!("{text}x").into(),
        _ => match value.as_i64() {
            Some(number) => number.wrapping_add(1).into(),
            None => (value.as_f64().unwrap_or(0.0) + 1.0).into(),
        },
    }
}

fn far(value: &Value) -> Value {
    match value {
        Value::Number(_) => FAR.into(),
        Value::String(text) => text.chars().map(|_| 'x').collect::<String>().into(),
        other => nearby(other),
    }
}
