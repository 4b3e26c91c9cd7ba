//! Bytes on both sides of a generator: a fuzzer's become draws, and draws make those of `arbitrary`.

use super::Role;
use super::phrases::{self, TEXT_PIECES};
use super::random::Words;
use super::steering::{Counts, Range, Recipe, Values};

/// The most bytes that an `Arbitrary` type is given.
pub(super) const MOST_BYTES: usize = 1 << 16;
/// With no limit of its own, an untouched case has up to this many.
const UNTOUCHED_BYTES: usize = 1 << 10;

// A wide value's first byte says where the value lies. Below the first of these, it is in the bytes
// that follow.
const NEAR_SIMPLEST: u8 = 192;
const NEAR_LOW: u8 = 216;
const NEAR_HIGH: u8 = 220;
const NEAR_LAST: u8 = 224;
/// This many of the values near the simplest one are below it.
const BELOW_SIMPLEST: i128 = 8;

/// Floats that code tends to single out, or to forget.
const NOTABLE_FLOATS: [f64; 12] = [
    -0.0,
    0.0,
    1.0,
    -1.0,
    0.5,
    0.1,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
    f64::MAX,
    f64::MIN_POSITIVE,
    f64::EPSILON,
];

/// A fuzzer's input, read as draws. Values stand in it as they are, lowest byte first, so that the
/// fuzzer can copy in a constant that the code compares with.
pub(super) struct FuzzerBytes {
    bytes: std::sync::Arc<[u8]>,
    used: usize,
    last: i128,
}

impl FuzzerBytes {
    pub fn new(bytes: std::sync::Arc<[u8]>) -> Self {
        Self { bytes, used: 0, last: 0 }
    }

    pub fn left(&self) -> usize {
        self.bytes.len() - self.used
    }

    pub fn take_rest(&mut self) -> Vec<u8> {
        let start = std::mem::replace(&mut self.used, self.bytes.len());
        self.bytes[start..].iter().copied().take(MOST_BYTES).collect()
    }

    /// Half of all lists go on while there are bytes, so that more bytes are simply more elements.
    pub fn is_list_open_ended(&mut self) -> bool {
        let is_open_ended = self.bytes.get(self.used).is_some_and(|byte| byte % 2 == 0);
        self.used += usize::from(is_open_ended);
        is_open_ended
    }

    pub fn draw(&mut self, range: Range, role: Role) -> i128 {
        let first = self.byte();
        let value = match role {
            // The work follows the length of the bytes.
            Role::Count => {
                let most = range.span().min(self.left() as u128) as usize;
                let halved = if most > 1 { first / 2 } else { first };
                range.low + (usize::from(halved) % (most + 1)) as i128
            }
            _ if range.span() <= u8::MAX.into() => wrapped(first.into(), range),
            _ => self.wide(first, range),
        };
        self.last = range.clamp(value);
        self.last
    }

    /// The first byte of a wide value makes small ones, ends and ties common.
    fn wide(&mut self, first: u8, range: Range) -> i128 {
        let beyond = |start: u8| i128::from(first - start);
        match first {
            ..NEAR_SIMPLEST => self.whole(range),
            NEAR_SIMPLEST..NEAR_LOW => {
                let offset = beyond(NEAR_SIMPLEST) - BELOW_SIMPLEST;
                wrapped(range.simplest().saturating_add(offset), range)
            }
            NEAR_LOW..NEAR_HIGH => range.low + beyond(NEAR_LOW),
            NEAR_HIGH..NEAR_LAST => range.high - beyond(NEAR_HIGH),
            // From two below to one above, and the same value most often.
            NEAR_LAST.. => self.last.saturating_add((beyond(NEAR_LAST) - 16) / 8),
        }
    }

    fn whole(&mut self, range: Range) -> i128 {
        let widest = range.low.unsigned_abs().max(range.high.unsigned_abs());
        let bits = (u128::BITS - widest.leading_zeros()).next_multiple_of(8);
        let word = (0..bits / 8).fold(0, |word, at| word | i128::from(self.byte()) << (8 * at));
        let spare = u128::BITS - bits;
        wrapped(if range.low < 0 { word << spare >> spare } else { word }, range)
    }

    fn byte(&mut self) -> u8 {
        let byte = self.bytes.get(self.used).copied();
        self.used += usize::from(byte.is_some());
        byte.unwrap_or(0)
    }
}

/// The value itself if it is in the range, and otherwise what it comes to by going round.
fn wrapped(value: i128, range: Range) -> i128 {
    let offset = value.wrapping_sub(range.low) as u128;
    let offset = range.span().checked_add(1).map_or(offset, |count| offset % count);
    range.low.wrapping_add_unsigned(offset)
}

/// Bytes for an `Arbitrary` type. Uniform ones make short lists, no ties, and hardly any text.
pub(super) fn for_arbitrary(recipe: &Recipe, words: &mut Words) -> Vec<u8> {
    let (least, most) = match recipe.counts {
        Counts::Untouched => (0, UNTOUCHED_BYTES),
        Counts::Within(reach) => (0, reach as usize),
        Counts::Boundary { turn, .. } => {
            let power = 1 << (turn as u32 % (UNTOUCHED_BYTES.ilog2() + 1));
            (power, power)
        }
        Counts::Full { reach, .. } => (reach as usize, reach as usize),
    };
    let count = (least + words.below(most - least + 1)).min(MOST_BYTES);
    let mut bytes = match recipe.values {
        Values::Uniform if words.one_in(2) => (0..count).map(|_| words.next() as u8).collect(),
        Values::Calm => records(count + 1, words),
        Values::Boundary { .. } | Values::Related | Values::Extreme => {
            special_numbers(count + 1, words)
        }
        _ if words.one_in(4) => text(count, words),
        _ if words.one_in(6) => special_numbers(count + 1, words),
        _ => records(count + 1, words),
    };
    bytes.truncate(MOST_BYTES);
    bytes
}

/// What one byte of each record holds.
#[derive(Clone, Copy)]
enum ByteColumn {
    /// `arbitrary` ends a list at an even byte. This is mostly odd, and small for an enum's sake.
    GoesOn,
    Zero,
    Small,
    Constant(u8),
    OftenFull,
    Any,
}

/// The elements of a list take equally many bytes, so the bytes are records of one width.
fn records(count: usize, words: &mut Words) -> Vec<u8> {
    use ByteColumn::*;
    let any_width = 1 + words.below(20);
    let width = words.pick(&[1, 2, 3, 5, 5, 9, any_width, any_width]);
    let mut column = |index: usize| {
        let constant = Constant(words.next() as u8);
        match index {
            0 if width > 1 && !words.one_in(8) => GoesOn,
            // The lowest byte of a number.
            1 => words.pick(&[Small, Small, Small, Small, Zero, constant, OftenFull, Any]),
            _ => words.pick(&[Zero, Zero, Zero, Zero, Small, constant, OftenFull, Any]),
        }
    };
    let columns = Vec::from_iter((0..width).map(&mut column));
    // Lists in lists need more odd bytes, and a list may follow other fields.
    let are_all_odd = words.one_in(4);
    let lead = if words.one_in(2) { 0 } else { words.below(width) };
    let byte = |column: &ByteColumn| {
        let byte = match *column {
            GoesOn => (2 * words.below(4) + usize::from(!words.one_in(16))) as u8,
            Zero => 0,
            Small => words.below(4) as u8,
            Constant(constant) => constant,
            OftenFull if words.one_in(2) => u8::MAX,
            OftenFull | Any => words.next() as u8,
        };
        byte | u8::from(are_all_odd)
    };
    let length = (count * width + lead).min(MOST_BYTES);
    columns.iter().cycle().skip(width - lead).take(length).map(byte).collect()
}

/// A string is the valid UTF-8 at the start of its bytes. Unless it is the last field, it takes its
/// length from their end.
fn text(count: usize, words: &mut Words) -> Vec<u8> {
    if words.one_in(3) {
        return String::from_iter(phrases::invent(None, words.next(), words)).into_bytes();
    }
    let alphabet = Vec::from_iter((0..1 + words.below(8)).map(|_| words.pick(&TEXT_PIECES)));
    let is_printable_ascii = words.one_in(4);
    let mut bytes = Vec::new();
    for _ in 0..count {
        match is_printable_ascii {
            true => bytes.push(b' ' + words.below((b' '..=b'~').len()) as u8),
            false => bytes.extend(words.pick(&alphabet).bytes()),
        }
    }
    bytes
}

/// Floats, characters and integers at their boundaries, all of one width, in a list or not.
fn special_numbers(count: usize, words: &mut Words) -> Vec<u8> {
    let width = words.pick(&[1, 2, 4, 4, 4, 8, 8, 8, 16]);
    let (is_list, may_be_other) = (words.one_in(2), words.one_in(2));
    let (least, has_only_edges) = (1 << (8 * width - 1), words.one_in(2));
    let mut bytes = Vec::new();
    for _ in 0..count {
        let float = words.pick(&NOTABLE_FLOATS);
        let letter = words.pick(&TEXT_PIECES).chars().next().unwrap_or_default();
        let power = match words.below(4) {
            0 => 10_i128.pow(words.below(2 * width + 1) as u32),
            1 => words.pick(&[0, least]),
            _ => 1 << words.below(8 * width),
        };
        let number = match width {
            8 if may_be_other => float.to_bits().into(),
            4 if may_be_other && words.one_in(3) => u32::from(letter).into(),
            4 if may_be_other => (float as f32).to_bits().into(),
            _ if has_only_edges => words.pick(&[least, !least, -1, 0, 1]),
            _ => {
                power.wrapping_add(words.pick(&[0, 0, -1, 1])).wrapping_mul(words.pick(&[1, 1, -1]))
            }
        };
        bytes.extend(is_list.then_some(1));
        bytes.extend(&number.to_le_bytes()[..width]);
    }
    bytes
}
