//! What decides a new case. Uniform draws almost never tie, and make every list long. So in each
//! case, each site draws in a style of its own, and counts stay within the case's reach.

use smallvec::SmallVec;

use super::Site;

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    /// How far a count may be above its least.
    pub reach: u64,
    /// Whether counts are all as large as the reach lets them be.
    pub is_full: bool,
    /// Whether every value is near its simplest.
    pub is_calm: bool,
    /// Whether every draw is uniform within the reach, as if nothing were steered.
    pub is_plain: bool,
    /// Past half of this, counts are least and values uniform, which ends most loops.
    pub most_draws: usize,
    /// The sites whose values say how many more draws there are.
    pub counts: Counts,
}

pub(crate) type Counts = SmallVec<[Site; 2]>;

/// A part of a range that a value is taken from, evenly.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pick {
    /// Within this of the simplest value.
    Near(u8),
    Any,
    /// Within this of the low end.
    Low(u8),
    High(u8),
    /// Within some power of two of the simplest. The case chooses one for each number given here.
    Magnitude(u8),
    /// One value. The case chooses one for each number given here.
    Fixed(u8),
    /// From this far above the site's last value to this far.
    Step(i8, i8),
}

/// Each draw takes one of the picks at random.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub picks: [Pick; 4],
    /// Whether the last value of any site counts as this site's, which makes near-equal pairs.
    pub echoes: bool,
}

impl Style {
    pub const UNIFORM: Self = Self::of([Pick::Any; 4]);

    const fn of(picks: [Pick; 4]) -> Self {
        Self { picks, echoes: false }
    }
}

/// The calm ones come first.
const CALM_STYLES: u64 = 6;
#[rustfmt::skip]
static STYLES: [Style; 26] = {
    use Pick::*;
    const SAME: Pick = Step(0, 0);
    [
        Style::of([Near(1); 4]),
        Style::of([Near(2); 4]),
        Style::of([Near(3); 4]),
        Style::of([Near(5); 4]),
        Style::of([Near(10); 4]),
        Style::of([Near(20); 4]),
        Style::UNIFORM,
        Style::UNIFORM,
        Style::UNIFORM,
        Style::of([Step(1, 1), Step(1, 2), Step(1, 9), Step(1, 99)]),
        Style::of([Low(0), High(0), Low(2), High(2)]),
        Style::of([High(0), High(0), High(2), High(20)]),
        Style::of([Magnitude(0); 4]),
        Style::of([Magnitude(0), Magnitude(1), Magnitude(2), Magnitude(3)]),
        Style::of([Fixed(0); 4]),
        Style::of([Fixed(0), Fixed(1), Fixed(0), Fixed(1)]),
        Style::of([Fixed(0), Fixed(1), Fixed(2), Any]),
        Style::of([Near(3), Any, High(1), Magnitude(0)]),
        Style::of([Near(1), Low(1), High(1), Any]),
        Style::of([SAME, SAME, SAME, Any]),
        Style::of([SAME, SAME, SAME, Near(3)]),
        Style::of([Step(0, 1), Step(1, 1), Step(0, 3), Step(1, 9)]),
        Style::of([Step(-1, 0), Step(-1, -1), Step(-3, 0), Step(-9, -1)]),
        Style { picks: [SAME, Step(-1, 1), Step(-4, 4), Any], echoes: true },
        Style { picks: [SAME, Step(-1, 1), Step(-2, 2), Any], echoes: true },
        Style { picks: [SAME, SAME, Step(-1, 1), Near(20)], echoes: true },
    ]
};

impl Recipe {
    /// A small case with small values, for a generator of which nothing is known.
    pub fn calm(seed: u64, most_draws: usize) -> Self {
        Self {
            seed,
            reach: 3,
            is_full: false,
            is_calm: true,
            is_plain: false,
            most_draws,
            counts: Counts::new(),
        }
    }

    /// What the case chooses for its `ordinal`th site comes from this word.
    #[inline]
    pub fn salt(&self, ordinal: usize) -> u64 {
        mix(self.seed, ordinal as u64)
    }

    #[inline]
    pub fn style(&self, salt: u64) -> &'static Style {
        // Some faults need every site to be free at once, as in a plain run of the generator.
        if self.is_plain || !self.is_calm && (self.seed >> 8 & 0xff) < 48 {
            return &Style::UNIFORM;
        }
        let count = if self.is_calm { CALM_STYLES } else { STYLES.len() as u64 };
        &STYLES[(((salt & 0xffff) * count) >> 16) as usize]
    }

    /// Some counts after the first stay short, so that there are many short lists as well as few
    /// long ones.
    #[inline]
    pub fn reach_of(&self, ordinal: usize) -> u64 {
        let is_short =
            !self.is_full && !self.is_plain && ordinal > 0 && self.salt(ordinal) >> 62 == 0;
        if is_short { self.reach.min(2) } else { self.reach }
    }
}

/// Two words scrambled into one, as SplitMix64 does it.
#[inline]
pub(crate) fn mix(seed: u64, number: u64) -> u64 {
    let word = seed ^ number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Scales a word to the range. It is even enough for testing, and never has to draw again.
#[inline]
pub(super) fn uniform(word: u64, low: i128, high: i128) -> i128 {
    let span = high.abs_diff(low);
    let offset = match u64::try_from(span) {
        Ok(span) => (u128::from(word) * u128::from(span) + u128::from(word)) >> 64,
        Err(_) => {
            let wide = u128::from(word) << 64 | u128::from(mix(word, 0));
            span.checked_add(1).map_or(wide, |count| wide % count)
        }
    };
    low.wrapping_add_unsigned(offset)
}
