//! A case that is too large to print, in words.

use serde_json::Value;

use crate::problem::Content;
use crate::problem::content::spaced;
use crate::report::{counted, shortened};

/// A list with no more items than this is simply shown.
const FEW: usize = 8;
const MOST_LINES: usize = 12;

/// A line for each parameter, or for each stretch of like lines of a program's input.
pub(super) fn in_words(case: &Content, names: &[String]) -> Vec<String> {
    match case {
        Content::Arguments(_) => names
            .iter()
            .zip(&case.arguments())
            .map(|(name, value)| format!("{name}: {}", of_value(value)))
            .collect(),
        Content::Text(text) => {
            let word = |word: &str| {
                word.parse::<serde_json::Number>().map_or_else(|_| word.into(), Value::Number)
            };
            let lines = Vec::from_iter(
                text.lines().map(|line| Value::from_iter(line.split_whitespace().map(word))),
            );
            let width = |line: &Value| line.as_array().map(Vec::len);
            // The first line is the counts, even if it is as wide as those after it.
            let (first, rest) = lines.split_at(lines.len().min(1));
            let mut number = 1;
            let stretch = |like: &[Value]| {
                number += like.len();
                match like {
                    [Value::Array(words)] if words.len() == 1 => {
                        tr!("line {}: {}", number - 1, of_value(&words[0]))
                    }
                    [line] => {
                        tr!("line {}: {}", number - 1, of_value(line).replace(['[', ']'], ""))
                    }
                    _ => tr!("lines {} to {}: {}", number - like.len(), number - 1, of_list(like)),
                }
            };
            [first]
                .into_iter()
                .chain(rest.chunk_by(|a, b| width(a) == width(b)))
                .take(MOST_LINES)
                .map(stretch)
                .collect()
        }
    }
}

fn of_value(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() > FEW => of_list(items),
        Value::String(text) if text.len() > 5 * FEW => {
            let letters = Vec::from_iter(text.chars());
            format!(
                "{}, {}",
                counted(letters.len() as u64, "character"),
                pattern(&letters, |letter| format!("{letter:?}"))
            )
        }
        _ => shortened(&spaced(value), 80),
    }
}

fn of_list(items: &[Value]) -> String {
    let count = items.len() as u64;
    let width = items[0].as_array().map(Vec::len);
    let is_table = items.iter().all(|item| item.as_array().map(Vec::len) == width);
    match width.filter(|_| is_table) {
        Some(width @ 1..=4) => {
            let column =
                |at: usize| order(&Vec::from_iter(items.iter().map(|row| row[at].clone())));
            let columns = Vec::from_iter((0..width).map(column)).join("; ");
            tr!("{} of {width}, by column {columns}", counted(count, "row"), width, columns)
        }
        Some(width) if width > 0 => {
            let cells = Vec::from_iter(items.iter().filter_map(Value::as_array).flatten().cloned());
            tr!("{} of {width}, with {}", counted(count, "row"), of_list(&cells), width)
        }
        _ if items.iter().all(Value::is_number) => {
            format!("{}, {}", counted(count, "number"), order(items))
        }
        _ => format!("{}, {}", counted(count, "item"), order(items)),
    }
}

fn order(items: &[Value]) -> String {
    match items.iter().map(Value::as_f64).collect::<Option<Vec<f64>>>() {
        Some(numbers) => pattern(&numbers, f64::to_string),
        None => pattern(&Vec::from_iter(items.iter().map(spaced)), |text| shortened(text, 24)),
    }
}

fn pattern<T: PartialOrd>(items: &[T], show: impl Fn(&T) -> String) -> String {
    let all = |holds: fn(&T, &T) -> bool, apart: usize| {
        items.iter().zip(&items[apart.min(items.len())..]).all(|(a, b)| holds(a, b))
    };
    let (first, last) = (show(&items[0]), show(&items[items.len() - 1]));
    if all(T::eq, 1) {
        tr!("all equal to {first}", first)
    } else if all(T::le, 1) {
        tr!("rising from {first} to {last}", first, last)
    } else if all(T::ge, 1) {
        tr!("falling from {first} to {last}", first, last)
    } else if all(T::eq, 2) {
        tr!("alternating {first} and {}", show(&items[1]), first)
    } else {
        let end = |is_beyond: fn(&T, &T) -> bool| {
            items.iter().fold(&items[0], |end, item| if is_beyond(item, end) { item } else { end })
        };
        tr!("mixed from {} to {}", show(end(T::lt)), show(end(T::gt)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lists_rows_strings_and_lines_are_described() {
        let edges = Vec::from_iter((1..2_000).map(|node| [node, 1]));
        let arguments = Content::of_arguments(vec![
            json!(7),
            json!(vec![3; 1_000]),
            json!(edges),
            json!("ab".repeat(50)),
        ]);
        assert_eq!(
            in_words(&arguments, &["n", "a", "edges", "s"].map(str::to_owned)),
            [
                "n: 7",
                "a: 1,000 numbers, all equal to 3",
                "edges: 1,999 rows of 2, by column rising from 1 to 1999; all equal to 1",
                "s: 100 characters, alternating 'a' and 'b'"
            ]
        );
        let text =
            Content::Text(format!("9 2\n{}\n9 8 7 6 5 4 3 2 1\n", ["1 5"; 20].join("\n")).into());
        assert_eq!(
            in_words(&text, &[]),
            [
                "line 1: 9, 2",
                "lines 2 to 21: 20 rows of 2, by column all equal to 1; all equal to 5",
                "line 22: 9 numbers, falling from 9 to 1"
            ]
        );
    }
}
