//! New draws. Uniform ones almost never tie, and make every list long. So in each case, each site
//! draws in a style of its own, and counts stay within the case's reach.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use smallvec::SmallVec;

use super::Site;

/// What decides the draws of a new case.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    /// How far a count may be above its least.
    pub reach: u64,
    /// Whether counts are all as large as the reach lets them be.
    pub is_full: bool,
    /// Whether every value is near its simplest.
    pub is_calm: bool,
    /// Past half of this, counts are least and values uniform, which ends most loops.
    pub most_draws: usize,
    /// The sites whose values say how many more draws there are.
    pub counts: Arc<[Site]>,
}

/// Where a site's values lie.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spread {
    /// Within this of the simplest.
    Near(u64),
    Uniform,
    /// At either end of the range, or just inside it.
    Ends,
    /// With any number of digits equally often.
    Magnitude,
    /// Among this many values, which differ from case to case.
    Pool(u64),
    /// In the lowest part of the range, which is shifted right by this.
    Scaled(u32),
    /// Any of the first four, draw by draw.
    Mixed,
}

/// How a site's values follow earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    None,
    /// Mostly the same as its last.
    Runs,
    /// Often at or near a recent value of any site.
    Echo,
    /// A little above its last.
    Rising,
    /// A little below its last.
    Falling,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub spread: Spread,
    pub link: Link,
}

/// What a draw is known to be for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    Count,
    /// A whole word that `rand` scales to some range, so only its high bits matter.
    Word,
}

impl Recipe {
    /// A small case with small values, for a generator of which nothing is known.
    pub fn calm(seed: u64, most_draws: usize) -> Self {
        Self { seed, reach: 3, is_full: false, is_calm: true, most_draws, counts: Arc::default() }
    }

    /// The style of the case's `ordinal`th site.
    pub fn style(&self, ordinal: usize) -> Style {
        use {Link::*, Spread::*};
        const SPREADS: [Spread; 16] = [
            Near(1),
            Near(2),
            Near(3),
            Near(5),
            Near(10),
            Near(20),
            Uniform,
            Uniform,
            Uniform,
            Ends,
            Magnitude,
            Magnitude,
            Pool(1),
            Pool(3),
            Mixed,
            Mixed,
        ];
        const LINKS: [Link; 16] = [
            None, None, None, None, None, None, None, None, None, None, Runs, Echo, Echo, Echo,
            Rising, Falling,
        ];
        let word = self.word(ordinal) as usize;
        match self.is_calm {
            true => Style { spread: SPREADS[word % 6], link: None },
            false => Style { spread: SPREADS[word % 16], link: LINKS[word / 16 % 16] },
        }
    }

    /// The reach of the `ordinal`th site if it is a count. Some stay short, so that there are many
    /// short lists as well as few long ones.
    pub fn reach_of(&self, ordinal: usize) -> u64 {
        let is_short = !self.is_full && ordinal > 0 && self.word(ordinal) >> 62 == 0;
        if is_short { self.reach.min(2) } else { self.reach }
    }

    fn word(&self, ordinal: usize) -> u64 {
        mix(self.seed, ordinal as u64)
    }
}

/// Two words scrambled into one, as SplitMix64 does it.
pub(crate) fn mix(seed: u64, number: u64) -> u64 {
    let word = seed ^ number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A site as one case knows it.
struct Known {
    site: Site,
    style: Style,
    /// Its reach, if it is a count.
    reach: Option<u64>,
    last: Option<i128>,
}

const RECENT: usize = 4;

/// The draws of one new case.
pub(super) struct Fresh {
    recipe: Recipe,
    stream: Xoshiro256PlusPlus,
    sites: SmallVec<[Known; 4]>,
    /// Which of them drew last.
    current: usize,
    recent: [i128; RECENT],
}

impl Fresh {
    pub fn new(recipe: Recipe) -> Self {
        let stream = Xoshiro256PlusPlus::seed_from_u64(recipe.seed);
        Self { recipe, stream, sites: SmallVec::new(), current: 0, recent: [0; RECENT] }
    }

    /// The value of draw number `used`.
    #[inline]
    pub fn draw(&mut self, site: Site, low: i128, high: i128, role: Role, used: usize) -> i128 {
        if self.sites.get(self.current).is_none_or(|known| known.site != site) {
            self.turn_to(site, role);
        }
        let word = self.stream.next_u64();
        let room = (self.recipe.most_draws / 2).saturating_sub(used) as u64;
        let known = &mut self.sites[self.current];
        if let Some(reach) = known.reach {
            let least = 0.clamp(low, high);
            let most = high.min(least.saturating_add(reach.min(room).into()));
            return if self.recipe.is_full { most } else { uniform(word, least, most) };
        }
        // The low bits choose among ways, and the high bits choose a value.
        let step = i128::from(word as u8 >> 6);
        let linked = match known.style.link {
            Link::None => None,
            Link::Runs => known.last.filter(|_| word & 7 != 0),
            Link::Rising => known.last.map(|last| last.wrapping_add(step)),
            Link::Falling => known.last.map(|last| last.wrapping_sub(step)),
            Link::Echo => (word & 3 != 0 && used > 0).then(|| {
                let back = (word as usize >> 2 & 3) % used;
                let offset = [0, 0, 0, 0, 1, -1, 2, -3][word as usize >> 4 & 7];
                self.recent[(used - 1 - back) % RECENT].wrapping_add(offset)
            }),
        };
        let value = match linked {
            _ if room == 0 => uniform(word, low, high),
            Some(value) if (low..=high).contains(&value) => value,
            _ => {
                spread(known.style.spread, word, self.recipe.seed ^ self.current as u64, low, high)
            }
        };
        (known.last, self.recent[used % RECENT]) = (Some(value), value);
        value
    }

    fn turn_to(&mut self, site: Site, role: Role) {
        let Self { recipe, sites, .. } = self;
        self.current = sites.iter().position(|known| known.site == site).unwrap_or(sites.len());
        if self.current < sites.len() {
            return;
        }
        let (mut style, word) = (recipe.style(sites.len()), recipe.word(sites.len()));
        if let (Role::Word, Spread::Near(_)) = (role, style.spread) {
            style.spread = Spread::Scaled((word >> 32) as u32 % 24);
        }
        let is_count = role == Role::Count || recipe.counts.contains(&site);
        let reach = is_count.then(|| recipe.reach_of(sites.len()));
        sites.push(Known { site, style, reach, last: None });
    }

    /// Bytes for `arbitrary`. It ends a list at the first even byte, and its integers take several
    /// bytes each. So the bytes are records of one width, and each column has a kind of its own.
    pub fn bytes(&mut self) -> Vec<u8> {
        let mut below = |bound: u64| uniform(self.stream.next_u64(), 0, (bound - 1).into()) as u8;
        let width = match below(8) {
            index @ 0..6 => [1, 2, 3, 5, 5, 9][usize::from(index)],
            _ => 1 + below(20),
        };
        let are_all_odd = below(4) == 0;
        let kinds: Vec<(u8, u8)> = (0..width).map(|_| (below(8), below(256))).collect();
        let start = if below(2) == 0 { 0 } else { below(width.into()) };
        let records = self.recipe.reach.min(MOST_BYTES as u64);
        let records = 1 + uniform(self.stream.next_u64(), 0, records.into()) as usize;
        let length = (records * usize::from(width) + usize::from(start)).min(MOST_BYTES);
        let columns = (0..usize::from(width)).cycle().skip(usize::from(width - start));
        let byte = |column: usize| {
            let word = self.stream.next_u64();
            let byte = match (column, kinds[column]) {
                (0, (1.., _)) if width > 1 => word as u8 & 6 | u8::from(word >> 60 != 0),
                (1, (0..3, _)) | (_, (4, _)) => word as u8 % 4,
                (_, (0..4, _)) => 0,
                (_, (5, constant)) => constant,
                (_, (6, _)) if word >> 63 == 0 => u8::MAX,
                _ => word as u8,
            };
            byte | u8::from(are_all_odd)
        };
        columns.take(length).map(byte).collect()
    }
}

/// The most bytes that an `Arbitrary` type is given.
pub(super) const MOST_BYTES: usize = 1 << 16;

#[inline]
fn spread(spread: Spread, word: u64, salt: u64, low: i128, high: i128) -> i128 {
    let near = |width: u128| {
        let middle = 0.clamp(low, high);
        let least = middle.saturating_sub_unsigned(width).max(low);
        uniform(word, least, middle.saturating_add_unsigned(width).min(high))
    };
    let way = match spread {
        Spread::Mixed => [Spread::Near(3), Spread::Uniform, Spread::Ends, Spread::Magnitude]
            [word as usize >> 8 & 3],
        other => other,
    };
    match way {
        Spread::Near(width) => near(width.into()),
        Spread::Uniform | Spread::Mixed => uniform(word, low, high),
        Spread::Ends => {
            let inward = [0, 0, 0, 0, 0, 1, 1, 2][word as usize >> 10 & 7];
            let ends = [low.saturating_add(inward).min(high), high.saturating_sub(inward).max(low)];
            ends[word as usize >> 13 & 1]
        }
        Spread::Magnitude => {
            let bits = 128 - high.abs_diff(low).leading_zeros();
            near(u128::MAX >> (127 - ((u32::from((word >> 14) as u16) * bits) >> 16)))
        }
        Spread::Pool(size) => uniform(mix(!salt, (word >> 32) % size), low, high),
        Spread::Scaled(shift) => uniform(word >> shift, low, high),
    }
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
