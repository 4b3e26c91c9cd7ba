//! The words of a generator's command line, which may differ from case to case.

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};

use crate::draws::mix;
use crate::text::pattern;

/// What is filled in: the seed, or a number from a range.
const BLANK: &str = r"\{seed\}|\{?(\B-\d{1,18}|\d{1,18})\.\.(-?\d{1,18})\}?";
/// One range in this many gives its highest number.
const HIGHEST_ONE_IN: u64 = 8;

pub(super) struct Arguments {
    words: Vec<String>,
    blank: Regex,
}

impl Arguments {
    /// Without a text, the seed is the one argument.
    pub fn parse(text: Option<&str>) -> Result<Self> {
        let text = text.unwrap_or("{seed}");
        let words = shlex::split(text);
        let words = words.with_context(|| {
            tr!("the quotation marks in {text} must be closed", text = format!("{text:?}"))
        })?;
        let arguments = Self { words, blank: pattern(BLANK) };
        for [low, high] in arguments.ranges() {
            ensure!(low <= high, tr!("the range {low}..{high} is empty", low, high));
        }
        Ok(arguments)
    }

    fn ranges(&self) -> impl Iterator<Item = [i64; 2]> {
        self.words
            .iter()
            .flat_map(|word| self.blank.captures_iter(word))
            .filter_map(|it| range(&it))
    }

    pub fn has_ranges(&self) -> bool {
        self.ranges().next().is_some()
    }

    pub fn for_seed(&self, seed: u64) -> Vec<String> {
        let mut draws = (1..).map(|number| mix(seed, number));
        let mut fill = |blank: &Captures| match (range(blank), draws.next()) {
            (Some(range), Some(draw)) => within(range, draw).to_string(),
            _ => seed.to_string(),
        };
        self.words.iter().map(|word| self.blank.replace_all(word, &mut fill).into_owned()).collect()
    }
}

fn range(blank: &Captures) -> Option<[i64; 2]> {
    Some([blank.get(1)?.as_str().parse().ok()?, blank.get(2)?.as_str().parse().ok()?])
}

/// Each number of digits is about as likely as another, so that small cases are common.
fn within([low, high]: [i64; 2], draw: u64) -> i64 {
    let count = high.abs_diff(low) + 1;
    let bits = mix(draw, 1) % u64::from(count.ilog2() + 2);
    match draw % HIGHEST_ONE_IN {
        0 => high,
        _ => low + (mix(draw, 2) % count.min(1 << bits)) as i64,
    }
}
