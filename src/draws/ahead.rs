//! Values that are drawn a block at a time, before a generator asks for them.

use super::Site;
use super::random::{Words, below};
use super::steering::{Anchor, Interval, Range};

/// The most values that are drawn ahead.
pub(super) const BLOCK: usize = 64;

/// Values that are ready for the next draws, if those have the same site and range.
pub(super) struct Ahead {
    key: u64,
    /// That of draw number `n` is at `n % BLOCK`, as an offset from the low end of the range.
    offsets: [u64; BLOCK],
    /// The number of the first draw that has none.
    pub end: usize,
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
            // Within a block, the latest value of any site is this one's last.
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

    #[inline]
    pub fn is_known(&self) -> bool {
        self.width > 0
    }
}

impl Ahead {
    pub const NONE: Self = Self { key: 0, offsets: [0; BLOCK], end: 0 };

    #[inline(always)]
    pub fn is_for(&self, site: Site, range: Range) -> bool {
        self.key == key(site, range)
    }

    /// It is in the range even if another range has the same key.
    #[inline(always)]
    pub fn value(&self, range: Range, number: usize) -> i128 {
        range.low.wrapping_add_unsigned(range.span().min(self.offsets[number % BLOCK].into()))
    }

    /// Draws the values with these numbers, each from one of the stretches. `last` comes before them.
    #[inline]
    pub fn fill(
        &mut self,
        site: Site,
        range: Range,
        numbers: std::ops::Range<usize>,
        stretches: &[Stretch; 4],
        mut last: u64,
        words: &mut Words,
    ) {
        (self.key, self.end) = (key(site, range), numbers.end);
        // A copy stays in a register.
        let (mut stream, span) = (Words(words.0), range.span() as u64);
        let stretch_for = |word: u64| &stretches[word as usize % stretches.len()];
        let mut set = |number: usize, offset: u64| self.offsets[number % BLOCK] = offset;
        let Stretch { above, width, .. } = stretches[0];
        if stretches.iter().any(|stretch| stretch.follows_last != 0) {
            for number in numbers {
                let word = stream.next();
                let stretch = stretch_for(word);
                let start = (last & stretch.follows_last).saturating_add(stretch.above);
                let offset = start.saturating_add(below(word, stretch.width));
                last = offset.saturating_sub(stretch.below).min(span);
                set(number, last);
            }
        } else if stretches.iter().any(|stretch| (stretch.above, stretch.width) != (above, width)) {
            for number in numbers {
                let word = stream.next();
                set(
                    number,
                    stretch_for(word).above.wrapping_add(below(word, stretch_for(word).width)),
                );
            }
        } else if width == 1 {
            self.offsets = [above; BLOCK];
        } else {
            numbers.for_each(|number| set(number, above.wrapping_add(below(stream.next(), width))));
        }
        *words = stream;
    }
}

/// One word is quicker to compare than five, and the compiler works it out if the range is constant.
#[inline(always)]
fn key(site: Site, Range { low, high }: Range) -> u64 {
    const ODD_FACTORS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
    let folded =
        |end: i128, factor: u64| (end as u64 ^ ((end >> 64) as u64) << 1).wrapping_mul(factor);
    site ^ folded(low, ODD_FACTORS[0]).wrapping_add(folded(high, ODD_FACTORS[1]))
}
