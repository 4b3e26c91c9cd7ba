//! Whether two programs' outputs are the same, and where they first differ.

use std::fmt;

use serde_json::Value;

use super::Order;
use crate::report::shortened;

pub(super) const MOST_SHOWN: usize = 40;
/// Numbers that are this close are probably rounded in different ways.
const ROUNDING: f64 = 1e-4;

/// How answers are compared.
#[derive(Clone, Copy, Default)]
pub struct Matching {
    /// Absolute up to 1, and relative beyond.
    pub tolerance: Option<f64>,
    pub spacing: Spacing,
    pub ignores_case: bool,
    pub order: Order,
    /// Whether floats get LeetCode's room, and not only that of their last bits.
    pub has_five_decimals: bool,
    /// Whether a boolean equals 0 or 1, as it does in C and C++.
    pub converts: bool,
}

/// When the space between words counts. Space at the end of a line or of the output never does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Spacing {
    /// Where the expected output has leading or repeated spaces.
    #[default]
    WhereShown,
    Always,
    Never,
}

/// The first place at which two answers part.
#[derive(Debug, PartialEq)]
pub struct Difference {
    pub place: Spot,
    /// What each has there. `None` is its end.
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The flag that would make them equal there.
    pub remedy: Option<&'static str>,
}

#[derive(Debug, PartialEq)]
pub enum Spot {
    Word {
        line: usize,
        number: usize,
    },
    /// The words are all the same, but not the spacing of this line.
    Line(usize),
    End,
    /// No one place, since the order is free.
    AnyOrder,
    /// Indexes into a function's answer.
    Path(Vec<usize>),
}

impl Matching {
    pub fn between_outputs(self, expected: &str, actual: &str) -> Option<Difference> {
        let difference = self.between_texts(expected, actual)?;
        match difference.place {
            Spot::Line(_) if self.order == Order::Fixed => Some(difference),
            _ => self.unless_reordered(difference, |order| {
                self.are_same_texts_in_order(order, expected, actual)
            }),
        }
    }

    /// With `has_parts`, the outermost list is of parts whose places are fixed.
    pub fn between_answers(
        self,
        expected: &Value,
        actual: &Value,
        has_parts: bool,
    ) -> Option<Difference> {
        let difference = self.between_values(expected, actual)?;
        self.unless_reordered(difference, |order| match (expected, actual) {
            (Value::Array(wanted), Value::Array(given)) if has_parts => {
                let is_same = |(wanted, given)| self.are_same_in_order(order, wanted, given);
                wanted.len() == given.len() && wanted.iter().zip(given).all(is_same)
            }
            _ => self.are_same_in_order(order, expected, actual),
        })
    }

    /// `None` if the answers are the same in an order that is allowed. Any other is the remedy.
    fn unless_reordered(
        self,
        difference: Difference,
        is_same_in: impl Fn(Order) -> bool,
    ) -> Option<Difference> {
        let needed =
            [Order::OuterFree, Order::AllFree].into_iter().find(|&order| is_same_in(order));
        match needed {
            Some(needed) if self.order == needed || self.order == Order::AllFree => None,
            Some(needed) => Some(Difference { remedy: needed.flag(), ..difference }),
            None if self.order == Order::Fixed => Some(difference),
            None => Some(Difference { place: Spot::AnyOrder, remedy: None, ..difference }),
        }
    }

    fn between_texts(self, expected: &str, actual: &str) -> Option<Difference> {
        let counts = match self.spacing {
            Spacing::WhereShown => shows_spacing(expected),
            spacing => spacing == Spacing::Always,
        };
        self.between_words(expected, actual)
            .or_else(|| counts.then(|| between_layouts(expected, actual)).flatten())
    }

    fn between_words(self, expected: &str, actual: &str) -> Option<Difference> {
        let shown = |word: &str| shortened(word, MOST_SHOWN);
        let mut given = actual.split_ascii_whitespace();
        for (line, text) in (1..).zip(expected.lines()) {
            for (number, word) in (1..).zip(text.split_ascii_whitespace()) {
                let other = given.next();
                if other.is_some_and(|other| self.are_same_words(word, other)) {
                    continue;
                }
                let remedy = match other {
                    Some(other) if word.to_lowercase() == other.to_lowercase() => {
                        Some("--ignore-case")
                    }
                    Some(other) if word.contains('.') && are_close_words(word, other, ROUNDING) => {
                        Some("--tolerance")
                    }
                    _ => None,
                };
                let place = Spot::Word { line, number };
                return Some(Difference {
                    place,
                    expected: Some(shown(word)),
                    actual: other.map(shown),
                    remedy,
                });
            }
        }
        let extra = given.next()?;
        Some(Difference {
            place: Spot::End,
            expected: None,
            actual: Some(shown(extra)),
            remedy: None,
        })
    }

    pub(super) fn are_same_strings(self, expected: &str, actual: &str) -> bool {
        expected == actual || self.ignores_case && expected.to_lowercase() == actual.to_lowercase()
    }

    fn are_same_words(self, expected: &str, actual: &str) -> bool {
        self.are_same_strings(expected, actual)
            || self.tolerance.is_some_and(|room| are_close_words(expected, actual, room))
    }
}

/// Whether an output has leading or repeated spaces, as a picture or a table does.
pub fn shows_spacing(output: &str) -> bool {
    output
        .lines()
        .map(str::trim_end)
        .any(|line| line.starts_with([' ', '\t']) || line.contains("  "))
}

/// For outputs whose words are the same.
pub fn has_same_layout(expected: &str, actual: &str) -> bool {
    between_layouts(expected, actual).is_none()
}

fn between_layouts(expected: &str, actual: &str) -> Option<Difference> {
    fn gaps(line: &str) -> impl Iterator<Item = (usize, &str)> {
        let gaps = line.split(|c: char| !c.is_ascii_whitespace()).enumerate();
        gaps.filter(|(_, gap)| !gap.is_empty())
            .map(|(letters_before, gap)| (letters_before.min(1), gap))
    }
    let [wanted, given] = [expected, actual].map(|text| text.trim_end().lines().map(str::trim_end));
    let differs = |(wanted, given): &(&str, &str)| {
        wanted.is_empty() != given.is_empty() || gaps(wanted).ne(gaps(given))
    };
    let (line, (wanted, given)) = (1..).zip(wanted.zip(given)).find(|(_, lines)| differs(lines))?;
    let [expected, actual] =
        [wanted, given].map(|text| Some(format!("{:?}", shortened(text, MOST_SHOWN))));
    Some(Difference { place: Spot::Line(line), expected, actual, remedy: Some("--words") })
}

fn are_close_words(expected: &str, actual: &str, tolerance: f64) -> bool {
    matches!((expected.parse(), actual.parse()), (Ok(expected), Ok(actual)) if are_close(expected, actual, tolerance))
}

pub(super) fn are_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [expected, actual] =
            [&self.expected, &self.actual].map(|it| it.clone().unwrap_or(tr!("the end")));
        let place = match &self.place {
            Spot::Word { line, number } => tr!("word {number} of line {line}", number, line),
            Spot::Line(line) => tr!("the spacing of line {line}", line),
            Spot::Path(indexes) => {
                indexes.iter().fold("answer".to_owned(), |path, index| format!("{path}[{index}]"))
            }
            Spot::AnyOrder => return f.write_str(&tr!("They differ in more than their order.")),
            Spot::End => {
                return f.write_str(&tr!(
                    "They first differ at the end: {actual} is given after it.",
                    actual
                ));
            }
        };
        f.write_str(&tr!(
            "They first differ at {place}: {expected} is expected, and {actual} is given.",
            place,
            expected,
            actual
        ))?;
        self.remedy.map_or(Ok(()), |flag| {
            f.write_str(&tr!(" If the judge allows that, pass {flag}.", flag))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_are_compared_by_words() {
        let usual = Matching::default();
        assert_eq!(usual.between_texts("1 2\n3\n", " 1\t2 3 \r\n\n"), None);
        assert_eq!(
            usual.between_texts("1\n2 3", "1 2 4").unwrap().place,
            Spot::Word { line: 2, number: 2 }
        );
        for (expected, actual) in
            [("1", "1 1"), ("1 1", "1"), ("1", "01"), ("YES", "yes"), ("0.5", "0.50")]
        {
            assert!(usual.between_texts(expected, actual).is_some(), "{expected} {actual}");
        }
        let loose = Matching { tolerance: Some(1e-3), ignores_case: true, ..usual };
        assert_eq!(loose.between_texts("0.5 2000 a", "0.5009 2001.9 A"), None);
        for (expected, actual) in [("0.5", "0.502"), ("1", "nan"), ("inf", "1"), ("a", "b")] {
            assert!(loose.between_texts(expected, actual).is_some(), "{expected} {actual}");
        }
    }

    #[test]
    fn spacing_counts_where_it_shows_or_is_asked_for() {
        let differs = |spacing, expected, actual| {
            Matching { spacing, ..Matching::default() }.between_texts(expected, actual).is_some()
        };
        assert!(differs(Spacing::WhereShown, " *\n**\n", "*\n**\n"));
        assert!(differs(Spacing::WhereShown, "*  *\n", "* *\n"));
        assert!(!differs(Spacing::WhereShown, " *\n**\n", " *  \r\n**\n\n"));
        assert!(!differs(Spacing::WhereShown, "1 2  \n", "1\n2\n"));
        assert!(!differs(Spacing::Never, " *\n**\n", "*\n**\n"));
        for (expected, actual) in
            [("1 2\n", "1\n2\n"), ("1\n\n2", "1\n2"), ("1 2", " 1 2"), ("1\n2 3", "1 2\n3")]
        {
            assert!(differs(Spacing::Always, expected, actual), "{expected:?} {actual:?}");
        }
    }
}
