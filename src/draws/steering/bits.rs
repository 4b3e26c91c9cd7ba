//! Numbers by their bits: few set, few clear, one block of ones, or whole limbs of zeros and ones.
//! Round numbers are their like in decimal. Carries, shifts and rounding go wrong there.

use super::Range;
use crate::draws::random::Words;

/// A range with fewer bits has few such numbers beyond its boundaries.
const LEAST_BITS: u32 = 16;
/// A range with this many is too wide to be a limit that somebody chose for its digits.
const MANY_BITS: u32 = 61;
/// Set bits are often this far apart: the widths of integers, and the precisions of floats.
const GAPS: [usize; 8] = [1, 8, 16, 24, 32, 53, 53, 64];
const LIMB_BITS: [usize; 5] = [8, 16, 32, 32, 64];

/// Whether the values of a range are likely to be used as bits.
#[inline]
pub(super) fn suits(range: Range) -> bool {
    let most = range.high.unsigned_abs();
    let is_whole_bits = most.is_power_of_two() || (most + 1).is_power_of_two();
    is_whole_bits && most >> (LEAST_BITS - 1) > 0 || range.span() >> (MANY_BITS - 1) > 0
}

pub(super) fn pattern(range: Range, seed: u64) -> i128 {
    let words = &mut Words(seed);
    let is_negative = range.high <= 0 || range.low < 0 && words.one_in(3);
    let most = if is_negative { range.low } else { range.high }.unsigned_abs();
    // A site keeps its style when its range shrinks, even to nothing but 0.
    let width = (u128::BITS - most.clamp(1, i128::MAX as u128).leading_zeros()) as usize;
    let length = if words.one_in(2) { width } else { 1 + words.below(width) };
    let ones = |count: usize| !u128::MAX.unbounded_shl(count as u32);
    let bits = match words.below(10) {
        0..3 => spaced(length, words),
        3 => sparse(words),
        4 => !if words.one_in(2) { spaced(length, words) } else { sparse(words) },
        5 => !ones(words.below(length)),
        6 | 7 => limbs(words),
        _ => round(ones(length), words),
    } & ones(length);
    let magnitude = if bits > most { bits >> 1 } else { bits } as i128;
    range.clamp(if is_negative { -magnitude } else { magnitude })
}

/// The top bit, and one to three below it.
fn spaced(length: usize, words: &mut Words) -> u128 {
    let mut place = length - 1;
    let mut bits = 1 << place;
    for step in 0..=words.below(3) {
        let (gap, any) = (words.pick(&GAPS), words.below(place));
        place = place.checked_sub(gap).filter(|_| step == 0 || words.one_in(4)).unwrap_or(any);
        bits |= 1 << place;
    }
    bits
}

/// One bit in eight, or in sixteen.
fn sparse(words: &mut Words) -> u128 {
    let halvings = 3 + words.below(2);
    (0..halvings).fold(u128::MAX, |bits, _| bits & words.wide())
}

/// One to three digits, and then zeros.
fn round(most: u128, words: &mut Words) -> u128 {
    let number = (words.wide() & most).max(1);
    number - number % 10_u128.pow(number.ilog10().saturating_sub(words.pick(&[0, 0, 1, 2])))
}

fn limbs(words: &mut Words) -> u128 {
    let width = words.pick(&LIMB_BITS);
    let full = u64::MAX >> (64 - width);
    let limb = |_| words.pick(&[0, 0, 0, full, full, full, 1, full / 2 + 1]);
    (0..u128::BITS as usize / width)
        .map(limb)
        .fold(0, |bits, limb| bits << width | u128::from(limb))
}
