//! Cases with the numbers and words that stand in the solution or the reference. Code often turns
//! on just those, and chance seldom meets them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::{Case, Examiner, OwnProblem};
use crate::draws::steering::{Counts, Recipe, Values};
use crate::draws::{Draw, Script, TapeSpace, Words};
use crate::engine::Proposal;
use crate::format::Format;
use crate::problem::generators::Generator;
use crate::text::pattern;

/// Such as `1_000`, `2e5`, `10**9` and `1 << 30`.
const NUMBER: &str = r"\b(\d[\d_']*)[lLuU]*(?:\s*(e|\*\*|<<)\s*(\d{1,2})\b)?";
const WORD: &str = r#""([^"\s\\]{1,40})"|'([^'\s\\]{1,40})'"#;
/// Smaller numbers come up often anyway.
const LEAST_NUMBER: i128 = 4;
/// Counts stay within this, unless they are one of the numbers,
const REACH: usize = 8;
/// and then the case within this many draws.
const MOST_DRAWS: usize = 4_200;
const MOST_IN_ORDER: usize = 64;
/// So many places are tried for a word, since few may be legal.
const TRIES: usize = 8;

pub(super) struct Quotes {
    /// With their neighbours.
    numbers: Arc<[i128]>,
    words: Vec<String>,
    /// All numbers as they follow each other, since code may spell out a whole case.
    in_order: Vec<i128>,
}

impl Quotes {
    pub fn of(examiner: &Examiner<OwnProblem>) -> Self {
        let reference =
            examiner.problem.judges.reference.iter().map(|it| it.helper.program.source.as_ref());
        let sources = Vec::from_iter(reference.chain([examiner.solution.source()]).flatten());
        let in_order = Vec::from_iter(sources.iter().flat_map(|it| numbers_in(&it.code)));
        let numbers =
            BTreeSet::from_iter(in_order.iter().copied().filter(|it| *it >= LEAST_NUMBER));
        let (word, mut words) = (pattern(WORD), BTreeSet::new());
        for found in sources.iter().flat_map(|it| word.captures_iter(&it.text)) {
            words.extend(found.get(1).or(found.get(2)).map(|it| it.as_str().to_owned()));
        }
        // A string may be one of digits.
        words.extend(numbers.iter().flat_map(|it| [it - 1, *it]).map(|it| it.to_string()));
        let near = |number: i128| [number, number, number - 1, number + 1, -number];
        Self {
            numbers: numbers.into_iter().flat_map(near).collect(),
            words: words.into_iter().collect(),
            in_order,
        }
    }

    /// A word goes into the `host`, if the format allows that. Numbers make a new case, and so do some
    /// that only relate to each other.
    pub fn case(&self, space: &TapeSpace<Generator>, host: &Case, seed: u64) -> Proposal<Case> {
        let words = &mut Words(seed);
        let wants_word = !self.words.is_empty() && (self.numbers.is_empty() || words.one_in(2));
        if let Some(format) = space.generator.format().filter(|_| wants_word)
            && let Some(text) = (0..TRIES)
                .find_map(|_| self.put_into(host.made.input.content.as_str(), format, words))
            && let Ok(draws) = format.draws_of(&text)
        {
            return match words.one_in(3) {
                true => space.changed(&draws, seed),
                false => space.play(Script::BySite(draws)),
            };
        }
        if words.one_in(4) && !self.numbers.is_empty() {
            let rest = self.in_order[words.below(self.in_order.len())..].iter().take(MOST_IN_ORDER);
            let draws = rest.map(|&value| Draw { site: 0, low: value, high: value, value });
            // A generator need not cope with such draws.
            return Ok(space.play(Script::InOrder(Vec::from_iter(draws).into())).unwrap_or(None));
        }
        let counts = Counts::Within(1 + words.below(REACH) as u64);
        let values = match self.numbers.is_empty() || words.one_in(3) {
            true => Values::Related,
            false => Values::Among(self.numbers.clone()),
        };
        let recipe = space.habits()?.recipe(seed, counts, values);
        space.fresh(Recipe { most_draws: recipe.most_draws + MOST_DRAWS, ..recipe }, false)
    }

    /// One of the words, or one of them in another or beside it.
    fn word(&self, words: &mut Words) -> Option<String> {
        let [outer, inner] = [(); 2].map(|()| &self.words[words.below(self.words.len())]);
        let (head, tail) = outer.split_at_checked(words.below(outer.len() + 1))?;
        Some([head, if words.one_in(3) { inner } else { "" }, tail].concat())
    }

    /// A legal case with a word in one of its values, or split over two.
    fn put_into(&self, case: &str, format: &Format, words: &mut Words) -> Option<String> {
        static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[^\s",\[\]]+"#));
        let word = &self.word(words)?;
        let values = Vec::from_iter(VALUE.find_iter(case).map(|it| it.range()));
        let at = words.below(values.len());
        let old = &case[values.get(at)?.clone()];
        let (before, after) = old.split_at_checked(words.below(old.len() + 1))?;
        let (head, tail) = word.split_at_checked(words.below(word.len()))?;
        let new = match words.below(4) {
            0 => vec![word.clone()],
            1 => vec![[before, word, after].concat()],
            2 => vec![[before, word, after.get(word.len()..).unwrap_or_default()].concat()],
            _ => vec![head.to_owned(), tail.to_owned()],
        };
        let mut edits = Vec::from_iter(values[at..].iter().cloned().zip(new));
        let plain = edited(case, &edits);
        // An earlier number may have been the length of the value.
        let length = values[..at].iter().rfind(|it| case[(*it).clone()] == old.len().to_string());
        let new_length = edits[0].1.len().to_string();
        edits.splice(..0, length.map(|it| (it.clone(), new_length)));
        [plain, edited(case, &edits)].into_iter().find(|it| format.check(it).is_ok())
    }
}

/// The edits are in the order of the text.
fn edited(text: &str, edits: &[(Range<usize>, String)]) -> String {
    let mut text = text.to_owned();
    edits.iter().rev().for_each(|(place, new)| text.replace_range(place.clone(), new));
    text
}

fn numbers_in(code: &str) -> Vec<i128> {
    let value = |found: regex_lite::Captures| {
        let base: i64 = found[1].replace(['_', '\''], "").parse().ok()?;
        let exponent = found.get(3).map_or(Ok(0), |it| it.as_str().parse()).ok()?;
        match found.get(2).map(|it| it.as_str()) {
            Some("e") => base.checked_mul(10_i64.checked_pow(exponent)?),
            Some("**") => base.checked_pow(exponent),
            _ => base.checked_mul(2_i64.checked_pow(exponent)?),
        }
    };
    let number = pattern(NUMBER);
    number.captures_iter(code).filter_map(value).map(i128::from).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_read_as_the_code_means_them() {
        let code = "a1 = 1_000 + 2e5 * 10**9 - (1LL << 30) / 3 % 998'244'353";
        assert_eq!(
            super::numbers_in(code),
            [1_000, 200_000, 1_000_000_000, 1 << 30, 3, 998_244_353]
        );
    }
}
