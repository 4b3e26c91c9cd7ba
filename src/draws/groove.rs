//! The quick way to a new value.
//!
//! A search spends most of its time in lists: one site, asking for one range again and again. So
//! when a draw repeats the one before it, its intervals become plain words, and the draws after it
//! take a few instructions each.

use super::Site;
use super::random::{Words, below};
use super::steering::{Anchor, Interval, Range};

/// The random words of a case, and how they become values while one site and range keep coming.
pub(super) struct Groove {
    pub words: Words,
    /// Of that site and range. It is [`Self::LEFT`] when there are none.
    key: u64,
    stretches: [Stretch; 4],
    /// The latest value, as an offset from the low end of the range.
    last: u64,
    /// Whether any of the stretches does.
    follows_last: bool,
}

/// An interval, worked out for a range as offsets from its low end.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    /// All ones if the interval lies around the last value, and otherwise 0. A mask needs no branch.
    pub follows_last: u64,
    /// It begins this far above that value or the low end, and then this far below.
    pub above: u64,
    pub below: u64,
    /// How many values it has, or 0 if it has not been worked out.
    pub width: u64,
}

impl Stretch {
    /// `None` for a run, and for a range whose offsets do not fit a word.
    #[inline]
    pub fn of(Interval { from, least, to, most }: Interval, range: Range) -> Option<Self> {
        let span = u64::try_from(range.span()).ok()?;
        let offset = |anchor: Anchor, step: i128| {
            let start = match anchor {
                Anchor::High => span,
                Anchor::Simplest => range.simplest().abs_diff(range.low) as u64,
                _ => 0,
            };
            start.wrapping_add(step as u64)
        };
        match from {
            Anchor::Rising | Anchor::Falling => None,
            // In a groove, the latest value of any site is this one's last.
            Anchor::Last | Anchor::Latest => Some(Self {
                follows_last: u64::MAX,
                above: least.max(0) as u64,
                below: (-least).max(0) as u64,
                width: (most - least + 1) as u64,
            }),
            Anchor::Low | Anchor::High | Anchor::Simplest => {
                let above = offset(from, least);
                // Of all 2^64 values, this leaves out the last, which the styles and boundaries have.
                let width = (offset(to, most) - above).saturating_add(1);
                Some(Self { above, width, ..Self::default() })
            }
        }
    }

    /// `None` if the offsets do not fit a word.
    pub fn of_part(part: Range, range: Range) -> Option<Self> {
        u64::try_from(range.span()).ok()?;
        let above = part.low.abs_diff(range.low) as u64;
        Some(Self { above, width: (part.span() as u64).saturating_add(1), ..Self::default() })
    }

    #[inline]
    pub fn is_known(&self) -> bool {
        self.width > 0
    }
}

impl Groove {
    const LEFT: u64 = 0;

    #[inline]
    pub fn new(seed: u64) -> Self {
        Self {
            words: Words(seed),
            key: Self::LEFT,
            stretches: Default::default(),
            last: 0,
            follows_last: false,
        }
    }

    #[inline]
    pub fn enter(&mut self, site: Site, range: Range, stretches: [Stretch; 4], last: i128) {
        (self.key, self.stretches) = (key(site, range), stretches);
        self.follows_last = stretches.iter().any(|it| it.follows_last != 0);
        self.last = last.abs_diff(range.low) as u64;
    }

    /// Returns the offset of the last value, if it was in a groove.
    #[inline]
    pub fn leave(&mut self) -> Option<u64> {
        let was_entered = std::mem::replace(&mut self.key, Self::LEFT) != Self::LEFT;
        was_entered.then_some(self.last)
    }

    #[inline(always)]
    pub fn is_for(&self, site: Site, range: Range) -> bool {
        self.key == key(site, range)
    }

    /// It is in the range even if another range has the same key.
    #[inline(always)]
    pub fn next(&mut self, range: Range) -> i128 {
        let word = self.words.next();
        let stretch = &self.stretches[word as usize % self.stretches.len()];
        let step = stretch.above + below(word, stretch.width);
        // Where it can, a value does not wait for the one before it.
        let offset = match self.follows_last {
            true => (self.last & stretch.follows_last)
                .saturating_add(step)
                .saturating_sub(stretch.below),
            false => step,
        };
        self.last = range.span().min(offset.into()) as u64;
        range.low.wrapping_add(self.last.into())
    }
}

/// One word is quicker to compare than five, and the compiler works it out if the range is constant.
/// It is odd, and so never [`Groove::LEFT`].
#[inline(always)]
fn key(site: Site, Range { low, high }: Range) -> u64 {
    const ODD_FACTORS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
    let folded =
        |end: i128, factor: u64| (end as u64 ^ ((end >> 64) as u64) << 1).wrapping_mul(factor);
    let ends = folded(low, ODD_FACTORS[0]).wrapping_add(folded(high, ODD_FACTORS[1]));
    (site ^ ends).rotate_left(1) | 1
}
