//! Answers whose order may be free.

use std::cmp::Ordering;
use std::collections::VecDeque;

use serde_json::Value;

use super::Matching;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Fixed,
    /// The outermost list may have any, or a program's lines, or the words of its one line.
    OuterFree,
    /// So may the lists within, or the words of each line.
    AllFree,
}

impl Order {
    /// The flag that asks for it.
    pub fn flag(self) -> Option<&'static str> {
        match self {
            Self::Fixed => None,
            Self::OuterFree => Some("--any-order"),
            Self::AllFree => Some("--any-order=deep"),
        }
    }
}

impl Matching {
    pub(super) fn are_same_in_order(self, order: Order, expected: &Value, actual: &Value) -> bool {
        let (Value::Array(wanted), Value::Array(given), false) =
            (expected, actual, order == Order::Fixed)
        else {
            return self.between_values(expected, actual).is_none();
        };
        if wanted.len() != given.len() {
            return false;
        }
        let inner = if order == Order::AllFree { order } else { Order::Fixed };
        let is_same = |wanted: &Value, given: &Value| self.are_same_in_order(inner, wanted, given);
        let [wanted, given] = [wanted, given].map(|items| sorted(items, inner));
        // Sorting pairs nearly all. A tolerance or the letter case can leave some in other places.
        let (wanted, mut given): (Vec<_>, VecDeque<_>) =
            wanted.iter().zip(&given).filter(|(wanted, given)| !is_same(wanted, given)).unzip();
        wanted.into_iter().all(|wanted: &Value| {
            let partner = given.iter().position(|given: &&Value| is_same(wanted, given));
            partner.and_then(|place| given.remove(place)).is_some()
        })
    }

    pub(super) fn are_same_texts_in_order(
        self,
        order: Order,
        expected: &str,
        actual: &str,
    ) -> bool {
        let is_one_line = expected.trim().lines().count() == 1;
        let word = |word: &str| match word.parse::<f64>() {
            Ok(number) if self.tolerance.is_some() && number.is_finite() => Value::from(number),
            _ if self.ignores_case => word.to_lowercase().into(),
            _ => word.into(),
        };
        let words = |text: &str| Value::from_iter(text.split_ascii_whitespace().map(word));
        let [expected, actual] = [expected, actual].map(|text| match is_one_line {
            true => words(text),
            false => text.lines().filter(|line| !line.trim().is_empty()).map(words).collect(),
        });
        self.are_same_in_order(order, &expected, &actual)
    }
}

fn sorted(items: &[Value], inner: Order) -> Vec<Value> {
    let item = |item: &Value| match item {
        Value::Array(items) if inner != Order::Fixed => sorted(items, inner).into(),
        _ => item.clone(),
    };
    let mut items = Vec::from_iter(items.iter().map(item));
    items.sort_by(compare);
    items
}

/// Some total order, in which near numbers are near.
fn compare(first: &Value, second: &Value) -> Ordering {
    let kind = |it: &Value| (it.is_array(), it.is_string(), it.is_number());
    match (first, second) {
        (Value::Array(ours), Value::Array(theirs)) => {
            let mut pairs = ours.iter().zip(theirs).map(|(ours, theirs)| compare(ours, theirs));
            pairs.find(|it| it.is_ne()).unwrap_or(ours.len().cmp(&theirs.len()))
        }
        (Value::String(ours), Value::String(theirs)) => ours.cmp(theirs),
        (Value::Number(ours), Value::Number(theirs)) => {
            let [our_float, their_float] = [ours, theirs].map(|it| it.as_f64().unwrap_or(0.0));
            our_float.total_cmp(&their_float).then(ours.as_i128().cmp(&theirs.as_i128()))
        }
        _ => {
            kind(first).cmp(&kind(second)).then_with(|| first.to_string().cmp(&second.to_string()))
        }
    }
}
