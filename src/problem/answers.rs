//! Whether two answers are the same, and where they first differ.

use serde_json::Value;

use super::input::spaced;
use crate::report::shortened;

/// Two ways to compute a float seldom agree in the last bits, so a function's get this much room.
const FLOAT_TOLERANCE: f64 = 1e-9;
const SHOWN: usize = 40;

/// How answers are compared.
#[derive(Clone, Copy)]
pub struct Equality {
    /// Absolute up to 1, and relative beyond.
    pub tolerance: Option<f64>,
    /// Whether a boolean equals 0 or 1, as it does in C and C++.
    pub converts: bool,
}

impl Equality {
    /// The first difference between two programs' outputs, which are compared by words.
    pub fn between_texts(self, expected: &str, actual: &str) -> Option<String> {
        let mut given = actual.split_whitespace();
        let wanted = (1..).zip(expected.lines()).flat_map(|(line, text): (usize, _)| {
            (1..)
                .zip(text.split_whitespace())
                .map(move |(place, word): (usize, _)| (line, place, word))
        });
        for (line, place, word) in wanted {
            match given.next() {
                Some(other)
                    if word == other
                        || self
                            .tolerance
                            .is_some_and(|room| are_close_words(word, other, room)) => {}
                other => {
                    let is_rounding = other.is_some_and(|other| {
                        word.contains('.') && are_close_words(word, other, 1e-4)
                    });
                    let (word, other) = (
                        shortened(word, SHOWN),
                        other.map_or(tr!("the end"), |it| shortened(it, SHOWN)),
                    );
                    let text = tr!(
                        "word {place} of line {line}: {word} is expected, and {other} is given.",
                        place,
                        line,
                        word,
                        other
                    );
                    let hint =
                        is_rounding.then(|| tr!(" If the judge allows that, pass --tolerance."));
                    return Some(text + &hint.unwrap_or_default());
                }
            }
        }
        given.next().map(|extra| tr!("the end: {} is given after it.", shortened(extra, SHOWN)))
    }

    /// The same for what two functions return.
    pub fn between_values(self, expected: &Value, actual: &Value) -> Option<String> {
        let (place, difference) = self.locate(expected, actual)?;
        Some(format!("answer{place}: {difference}."))
    }

    fn locate(self, expected: &Value, actual: &Value) -> Option<(String, String)> {
        let is_same = match (expected, actual) {
            (Value::Array(wanted), Value::Array(given)) => {
                let inner = |(index, (wanted, given))| {
                    self.locate(wanted, given)
                        .map(|(place, how)| (format!("[{index}]{place}"), how))
                };
                let lengths = || {
                    (
                        String::new(),
                        tr!("{} items are expected, and {} are given", wanted.len(), given.len()),
                    )
                };
                return wanted
                    .iter()
                    .zip(given)
                    .enumerate()
                    .find_map(inner)
                    .or_else(|| (wanted.len() != given.len()).then(lengths));
            }
            (Value::String(wanted), Value::String(given))
                if wanted != given && wanted.len() > SHOWN =>
            {
                let index = wanted.chars().zip(given.chars()).take_while(|(a, b)| a == b).count();
                let [wanted, given] = [wanted, given]
                    .map(|text| String::from_iter(text.chars().skip(index).take(10)));
                return Some((
                    format!("[{index}]"),
                    tr!(
                        "{wanted} is expected from there, and {given} is given",
                        wanted = format!("{wanted:?}"),
                        given = format!("{given:?}")
                    ),
                ));
            }
            (Value::Bool(truth), number) | (number, Value::Bool(truth))
                if self.converts && number.is_number() =>
            {
                number.as_f64() == Some(u8::from(*truth).into())
            }
            (Value::Number(wanted), Value::Number(given)) => {
                match (wanted.as_i128(), given.as_i128(), self.tolerance) {
                    (Some(wanted), Some(given), None) => wanted == given,
                    (wanted_whole, given_whole, tolerance) => {
                        let [wanted, given] =
                            [wanted, given].map(|number| number.as_f64().unwrap_or(f64::NAN));
                        match (wanted_whole, given_whole) {
                            // A float must not pass for a large integer that is merely near it.
                            (Some(whole), None) if tolerance.is_none() => {
                                given.fract() == 0.0 && given as i128 == whole
                            }
                            _ => are_close(wanted, given, tolerance.unwrap_or(FLOAT_TOLERANCE)),
                        }
                    }
                }
            }
            _ => expected == actual,
        };
        let [wanted, given] =
            [expected, actual].map(|value| move || shortened(&spaced(value), SHOWN));
        (!is_same)
            .then(|| (String::new(), tr!("{} is expected, and {} is given", wanted(), given())))
    }
}

fn are_close_words(expected: &str, actual: &str, tolerance: f64) -> bool {
    matches!((expected.parse(), actual.parse()), (Ok(expected), Ok(actual)) if are_close(expected, actual, tolerance))
}

fn are_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const EXACT: Equality = Equality { tolerance: None, converts: false };
    const LOOSE: Equality = Equality { tolerance: Some(1e-3), converts: true };

    #[test]
    fn texts_are_compared_by_words() {
        assert_eq!(EXACT.between_texts("1 2\n3\n", " 1\t2 3 \r\n\n"), None);
        assert_eq!(
            EXACT.between_texts("1\n2 3", "1 2 4").unwrap(),
            "word 2 of line 2: 3 is expected, and 4 is given."
        );
        for (expected, actual) in
            [("1", "1 1"), ("1 1", "1"), ("1", "01"), ("YES", "yes"), ("0.5", "0.50")]
        {
            assert!(EXACT.between_texts(expected, actual).is_some(), "{expected} {actual}");
        }
        assert_eq!(LOOSE.between_texts("0.5 2000 a", "0.5009 2001.9 a"), None);
        for (expected, actual) in [("0.5", "0.502"), ("1", "nan"), ("inf", "1"), ("a", "b")] {
            assert!(LOOSE.between_texts(expected, actual).is_some(), "{expected} {actual}");
        }
    }

    #[test]
    fn values_are_compared_exactly_but_for_the_last_bits_of_floats() {
        let same = [(json!(5), json!(5.0)), (json!(0.3), json!(0.1 + 0.2)), (json!(2.0), json!(2))];
        assert!(
            same.iter().all(|(expected, actual)| EXACT.between_values(expected, actual).is_none())
        );
        let huge = 1_i64 << 60;
        for (expected, actual) in [
            (json!(huge + 1), json!(huge)),
            (json!(huge + 1), json!(huge as f64)),
            (json!(true), json!(1)),
            (json!("5"), json!(5)),
            (json!([1]), json!([1, 1])),
            (json!([]), Value::Null),
        ] {
            assert!(EXACT.between_values(&expected, &actual).is_some(), "{expected} {actual}");
        }
        assert_eq!(LOOSE.between_values(&json!([true, 1.0]), &json!([1, 1.0005])), None);
        let difference = EXACT.between_values(&json!([[1], [2, 3]]), &json!([[1], [2, 4]]));
        assert_eq!(difference.unwrap(), "answer[1][1]: 3 is expected, and 4 is given.");
    }
}
