//! Values that all sites of a case share, so that they meet.

use super::picks::{Pick, Range};
use crate::draws::random::{Words, between};

/// A few numbers of a range that have to do with each other.
pub(super) fn related(seed: u64, range: Range) -> Vec<i128> {
    let words = &mut Words(seed);
    let most = range.high.max(range.low.saturating_neg()).clamp(1, i64::MAX.into());
    let (first, second) = (up_to(most / 2, words), up_to(most / 2, words));
    match words.below(7) {
        0 => Vec::from_iter(first..first + 4),
        1 => vec![first, second, first + second, first - second, second - first],
        2 => {
            let unit = up_to(most / 6, words);
            Vec::from_iter([-1, 1, 2, 3, 4, 6].map(|times| times * unit))
        }
        3 => {
            let [first, second] = [(); 2].map(|()| up_to(most.isqrt(), words));
            let (square, product) = (first * first, first * second);
            vec![first, second, product, square, square - 1, square + 1]
        }
        4 => {
            let power = 10_i128.pow(words.below(1 + first.ilog10() as usize) as u32);
            let round = first / power * power;
            vec![round, round - 1, round + 1, round + power / 2, round + power / 2 - 1]
        }
        _ => pieces_of_digits(words),
    }
}

/// Each number of digits is as likely as any other, but the greatest has half of all.
fn up_to(most: i128, words: &mut Words) -> i128 {
    let most = most.max(1);
    let lost_bits = if words.one_in(2) { 0 } else { words.below(1 + most.ilog2() as usize) };
    between(words.next(), 1, most >> lost_bits)
}

/// Such as 1, 2 and 12, or 1 and 11, which run together alike.
fn pieces_of_digits(words: &mut Words) -> Vec<i128> {
    let second = words.pick(&[0, 1, 1, 1, 2]);
    vec![1, second, 10 + second]
}

/// One of those that lie in the range, if any does.
pub(super) fn one_of(pool: &[i128], range: Range, words: &mut Words) -> Option<i64> {
    let mut inside = pool.iter().filter(|value| (range.low..=range.high).contains(value));
    let place = words.below(inside.clone().count());
    i64::try_from(*inside.nth(place)?).ok()
}

/// With one of `others` for each pick that the pool cannot give.
pub(super) fn picks(pool: &[i128], range: Range, salt: u64, others: &[Pick; 4]) -> [Pick; 4] {
    let words = &mut Words(salt);
    others.map(|other| {
        one_of(pool, range, words).filter(|_| !words.one_in(8)).map_or(other, Pick::At)
    })
}
