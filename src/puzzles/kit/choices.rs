//! The one source of decisions for every generator.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::order::mix;
use crate::puzzles::kit::grid::{Grid, Row};

/// The stream after a fuzzer's bytes is seeded by this many of them. A longer input seldom runs out.
const HASHED_BYTES: usize = 64;
/// Enough to hold the whole survey.
const OPENING_CASES: u64 = 2_000;

/// Decisions taken from a fuzzer's bytes while they last, and from a seeded stream after that.
///
/// Running on after the bytes is what makes a short input a useful case and not a blank one.
pub struct Choices<'a> {
    bytes: &'a [u8],
    stream: Xoshiro256PlusPlus,
    /// Counts up from case to case of a seeded run.
    turn: u64,
}

/// A case of a seeded run, spelled as an input that a fuzzer can be handed.
#[derive(Clone, Copy, Debug)]
pub struct Seeded {
    /// The run's seed.
    pub seed: u64,
    /// The case's number in it.
    pub index: u64,
}

impl Seeded {
    /// The length of its input.
    pub const BYTES: usize = 3 * size_of::<u64>();

    /// The first cases of a run, those of the survey before the others. They go through it once.
    pub fn opening(seed: u64) -> impl DoubleEndedIterator<Item = Self> {
        let is_survey = move |&index: &u64| Choices::seeded(seed, index).is_survey();
        let others = (0..OPENING_CASES).filter(move |index| !is_survey(index));
        (0..OPENING_CASES).filter(is_survey).chain(others).map(move |index| Self { seed, index })
    }

    /// The last word checks the others, so that a mutated input is an ordinary one again.
    pub fn to_bytes(self) -> Vec<u8> {
        [self.seed, self.index, !mix(self.seed, self.index)].map(u64::to_le_bytes).concat()
    }

    /// `None` for any other input.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[seed, index, check], []) = bytes.as_chunks() else { return None };
        let [seed, index, check] = [seed, index, check].map(u64::from_le_bytes);
        (check == !mix(seed, index)).then_some(Self { seed, index })
    }
}

impl<'a> Choices<'a> {
    /// The decisions for case number `index` of a seeded run. They are the same on every platform.
    pub fn seeded(seed: u64, index: u64) -> Self {
        let stream = Xoshiro256PlusPlus::seed_from_u64(mix(mix(0, seed), index));
        Self { bytes: &[], stream, turn: (mix(1, seed) >> 1).wrapping_add(index) }
    }

    pub(crate) fn from_bytes(bytes: &'a [u8]) -> Self {
        if let Some(Seeded { seed, index }) = Seeded::from_bytes(bytes) {
            return Self::seeded(seed, index);
        }
        let seed = bytes.iter().take(HASHED_BYTES).fold(0, |hash, &byte| mix(hash, byte.into()));
        Self { bytes, ..Self::seeded(seed, 0) }
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.bytes.len()
    }

    /// A word with its lowest `count` bits chosen, for a `count` from 1 to 64.
    pub(crate) fn bits(&mut self, count: usize) -> u64 {
        let word = match self.bytes.split_at_checked(count.div_ceil(8)) {
            Some((taken, rest)) => {
                self.bytes = rest;
                taken.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
            }
            None => {
                self.bytes = &[];
                self.stream.next_u64()
            }
        };
        word & u64::MAX >> (64 - count)
    }

    /// A number below `bound`, which is at most 256 so that one byte decides it.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let width = if self.bytes.is_empty() { 32 } else { 8 };
        ((self.bits(width) * bound as u64) >> width) as usize
    }

    /// A number below `bound` that is not left to chance: successive cases of a seeded run go
    /// through all of them, and through all combinations of several such numbers.
    pub(crate) fn in_turn(&mut self, bound: usize) -> usize {
        let number = self.turn % bound as u64;
        self.turn /= bound as u64;
        number as usize
    }

    /// Whether this case is one of the survey. A fuzzer's bytes never are: it would keep the slow
    /// ones, and spend its time on them.
    pub(crate) fn is_survey(&mut self) -> bool {
        self.bytes.is_empty() && self.in_turn(3) == 0
    }

    /// A number from `least` to `most`.
    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// A number from `least` to `most` that is often one of those two.
    pub(crate) fn often_an_end(&mut self, least: usize, most: usize) -> usize {
        least + self.index(most - least + 1)
    }

    /// An index that is the first or the last one more often than chance would have it.
    pub(crate) fn index(&mut self, length: usize) -> usize {
        match self.below(5) {
            0 => 0,
            1 => length - 1,
            _ => self.below(length),
        }
    }

    pub(crate) fn cell(&mut self, grid: &Grid) -> (usize, usize) {
        (self.index(grid.rows()), self.index(grid.columns()))
    }

    /// Any side, often one next to a word boundary.
    pub(crate) fn wide_side(&mut self) -> usize {
        match self.one_in(2) {
            true => self.pick(&[31, 32, 33, 63, 64]),
            false => self.between(1, 64),
        }
    }

    /// `count` bits, each set with a chance of `eighths` in 8.
    pub(crate) fn biased_bits(&mut self, count: usize, eighths: usize) -> u64 {
        if eighths == 8 {
            return u64::MAX >> (64 - count);
        }
        // Each binary digit of the chance, lowest first, halves it and adds a half or nothing.
        (eighths.trailing_zeros()..3).fold(0, |word, digit| match eighths >> digit & 1 {
            1 => word | self.bits(count),
            _ => word & self.bits(count),
        })
    }

    /// A grid of 0 and 1, each cell 1 with a chance of `eighths` in 8.
    pub(crate) fn bit_grid(&mut self, rows: usize, columns: usize, eighths: usize) -> Grid {
        let row = |_| Row { low: self.biased_bits(columns, eighths), high: 0 };
        Grid::from_words(columns, (0..rows).map(row).collect())
    }
}
