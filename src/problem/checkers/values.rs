//! Whether two functions' answers are the same, and where they first differ.

use serde_json::{Number, Value};

use super::matching::{Difference, MOST_SHOWN, Matching, Spot, are_close};
use crate::problem::content::spaced;
use crate::report::{counted, shortened};

/// Two ways to compute a float seldom agree in the last bits, so a function's get this much room.
const FLOAT_TOLERANCE: f64 = 1e-9;
/// LeetCode allows this much, and its examples are rounded to it.
const FIVE_DECIMALS: f64 = 1e-5;
/// A float is taken for a whole number only if it is this near to one.
const NEARLY_WHOLE: f64 = 1e-3;
/// Below this, a double tells whole numbers apart with room to spare.
const EXACT_ENOUGH: f64 = 1e12;
/// This many characters are shown from where two long strings part.
const EXCERPT: usize = 10;

impl Matching {
    /// Where floats are declared, a whole number is one too.
    pub fn with_five_decimals(self, returns_floats: bool) -> Self {
        let tolerance = self.tolerance.or(returns_floats.then_some(FIVE_DECIMALS));
        Self { has_five_decimals: true, tolerance, ..self }
    }

    pub fn between_values(self, expected: &Value, actual: &Value) -> Option<Difference> {
        let mut remedy = None;
        let is_same = match (expected, actual) {
            (Value::Array(wanted), Value::Array(given)) => {
                return self.between_lists(wanted, given);
            }
            (Value::String(wanted), Value::String(given))
                if self.are_same_strings(wanted, given) =>
            {
                true
            }
            (Value::String(wanted), Value::String(given)) if wanted.len() > MOST_SHOWN => {
                let index = wanted.chars().zip(given.chars()).take_while(|(a, b)| a == b).count();
                let excerpt = |text: &String| {
                    format!("{:?}", String::from_iter(text.chars().skip(index).take(EXCERPT)))
                };
                return Some(within(index, whole(excerpt(wanted), excerpt(given))));
            }
            (Value::String(wanted), Value::String(given)) => {
                remedy = (wanted.to_lowercase() == given.to_lowercase()).then_some("--ignore-case");
                false
            }
            (Value::Bool(truth), number) | (number, Value::Bool(truth))
                if self.converts && number.is_number() =>
            {
                number.as_f64() == Some(u8::from(*truth).into())
            }
            (Value::Number(wanted), Value::Number(given)) => self.are_same_numbers(wanted, given),
            (Value::Object(wanted), Value::Object(given)) if wanted.keys().eq(given.keys()) => {
                let mut pairs = wanted.values().zip(given.values());
                pairs.all(|(wanted, given)| {
                    self.between_values(&in_order(wanted), &in_order(given)).is_none()
                })
            }
            _ => expected == actual,
        };
        let shown = |value: &Value| shortened(&spaced(value), MOST_SHOWN);
        (!is_same).then(|| Difference { remedy, ..whole(shown(expected), shown(actual)) })
    }

    fn between_lists(self, wanted: &[Value], given: &[Value]) -> Option<Difference> {
        let mut pairs = wanted.iter().zip(given).enumerate();
        let inner = pairs.find_map(|(index, (wanted, given))| {
            Some(within(index, self.between_values(wanted, given)?))
        });
        let length = |list: &[Value]| tr!("a list of {}", counted(list.len() as u64, "item"));
        inner
            .or_else(|| (wanted.len() != given.len()).then(|| whole(length(wanted), length(given))))
    }

    /// An integer is never rounded: a float passes for it only by being that very number.
    fn are_same_numbers(self, wanted: &Number, given: &Number) -> bool {
        let float = |number: &Number| number.as_f64().unwrap_or(f64::NAN);
        let (expected, actual) = (float(wanted), float(given));
        match (wanted.as_i128(), given.as_i128(), self.tolerance) {
            (_, _, Some(tolerance)) => are_close(expected, actual, tolerance),
            (Some(wanted), Some(given), None) => wanted == given,
            (None, None, None) if self.has_five_decimals => {
                are_close(expected, actual, FIVE_DECIMALS)
            }
            (_, _, None)
                if self.has_five_decimals
                    && (expected - actual).abs() <= FIVE_DECIMALS
                    && expected.abs() < EXACT_ENOUGH =>
            {
                true
            }
            (Some(whole), None, None) => actual.fract() == 0.0 && actual as i128 == whole,
            (None, Some(whole), None) => {
                let is_nearly_whole = (expected - expected.round()).abs() < NEARLY_WHOLE;
                is_nearly_whole
                    && expected.round() as i128 == whole
                    && are_close(expected, actual, FLOAT_TOLERANCE)
            }
            (None, None, None) => are_close(expected, actual, FLOAT_TOLERANCE),
        }
    }
}

/// The members of a set or the entries of a map, whose order means nothing.
fn in_order(tagged: &Value) -> Value {
    let mut sorted = tagged.clone();
    if let Value::Array(members) = &mut sorted {
        members.sort_by_cached_key(spaced);
    }
    sorted
}

fn whole(expected: String, actual: String) -> Difference {
    Difference {
        place: Spot::Path(Vec::new()),
        expected: Some(expected),
        actual: Some(actual),
        remedy: None,
    }
}

fn within(index: usize, mut difference: Difference) -> Difference {
    if let Spot::Path(indexes) = &mut difference.place {
        indexes.insert(0, index);
    }
    difference
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_compared_exactly_but_for_the_last_bits_of_floats() {
        let usual = Matching::default();
        for (expected, actual) in [
            (json!(5), json!(5.0)),
            (json!(0.3), json!(0.1 + 0.2)),
            (json!(2.0), json!(2)),
            (json!({"map": [["a", 1], ["b", 2]]}), json!({"map": [["b", 2], ["a", 1]]})),
        ] {
            assert_eq!(usual.between_values(&expected, &actual), None);
        }
        let huge = 1_i64 << 60;
        for (expected, actual) in [
            (json!(huge + 1), json!(huge)),
            (json!(huge + 1), json!(huge as f64)),
            (json!(1e12), json!(1_000_000_000_500_i64)),
            (json!(true), json!(1)),
            (json!("5"), json!(5)),
            (json!([1]), json!([1, 1])),
            (json!([]), Value::Null),
            (json!({"map": [["a", [1, 2]]]}), json!({"map": [["a", [2, 1]]]})),
        ] {
            assert!(usual.between_values(&expected, &actual).is_some(), "{expected} {actual}");
        }
        let loose = Matching { tolerance: Some(1e-3), converts: true, ..usual };
        assert_eq!(loose.between_values(&json!([true, 1.0]), &json!([1, 1.0005])), None);
        let difference = usual.between_values(&json!([[1], [2, 3]]), &json!([[1], [2, 4]]));
        assert_eq!(difference.unwrap().place, Spot::Path(vec![1, 1]));
    }
}
