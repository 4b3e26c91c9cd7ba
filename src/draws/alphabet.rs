//! The characters that a string may have, numbered from the simplest.

use std::ops::RangeInclusive;

/// Where nobody has chosen an order, these come first. Together they are all characters.
const ORDER: [RangeInclusive<char>; 10] = [
    'a'..='z',
    '0'..='9',
    'A'..='Z',
    ' '..='/',
    ':'..='@',
    '['..='`',
    '{'..='~',
    '\0'..='\x1f',
    '\x7f'..='\u{d7ff}',
    '\u{e000}'..=char::MAX,
];

/// Never empty.
pub(super) struct Alphabet {
    /// Each run of characters, after the number of its first.
    runs: Vec<(usize, RangeInclusive<char>)>,
    pub size: usize,
}

impl Alphabet {
    pub fn of_letters(letters: &str) -> Option<Self> {
        Self::new(letters.chars().map(|letter| letter..=letter))
    }

    pub fn of_ranges(ranges: &[RangeInclusive<char>]) -> Option<Self> {
        Self::new(ORDER.iter().flat_map(|part| {
            ranges.iter().map(|it| *it.start().max(part.start())..=*it.end().min(part.end()))
        }))
    }

    fn new(runs: impl Iterator<Item = RangeInclusive<char>>) -> Option<Self> {
        let mut alphabet = Self { runs: Vec::new(), size: 0 };
        for run in runs.filter(|run| !run.is_empty()) {
            let length = *run.end() as usize - *run.start() as usize + 1;
            alphabet.runs.push((alphabet.size, run));
            alphabet.size += length;
        }
        (alphabet.size > 0).then_some(alphabet)
    }

    pub fn letter(&self, number: usize) -> char {
        let (first, run) = &self.runs[self.runs.partition_point(|(first, _)| *first <= number) - 1];
        run.clone().nth(number - first).expect("the number is below the size")
    }

    pub fn number_of(&self, letter: char) -> Option<usize> {
        let (first, run) = self.runs.iter().find(|(_, run)| run.contains(&letter))?;
        Some(first + letter as usize - *run.start() as usize)
    }
}
