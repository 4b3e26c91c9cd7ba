//! New draws for a Rust generator. A search spends most of its time here, so the usual draw, which
//! has the site and the range of the one before it, takes two multiplications and no branch.

use smallvec::SmallVec;

use super::recipe::{Pick, Style, mix, uniform};
use super::{Recipe, Site};

/// What a draw is known to be for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    Count,
    /// A whole word that `rand` scales to some range, so only its high bits matter.
    Word,
}

/// A site's style, worked out for one range. Values are held as offsets from its low end.
#[derive(Clone, Copy, Default)]
struct Lane {
    site: Site,
    low: i64,
    span: u64,
    last: u64,
    /// For each pick: where it starts, how many values it has, and a mask for adding `last`.
    parts: [[u64; 3]; 4],
}

impl Lane {
    #[inline]
    fn next(&mut self, word: u64) -> u64 {
        let [start, count, mask] = self.parts[word as usize & 3];
        let within = ((u128::from(word) * u128::from(count)) >> 64) as u64;
        let offset = (self.last & mask).wrapping_add(start).wrapping_add(within);
        if offset <= self.span {
            self.last = offset;
        }
        self.last
    }

    /// `simplest` is an offset too.
    #[inline]
    fn set_style(&mut self, style: &Style, salt: u64, simplest: u64, role: Role) {
        let span = self.span;
        let near =
            |width: u64| (simplest.saturating_sub(width), simplest.saturating_add(width).min(span));
        let chosen = |number: u8| salt.rotate_left(16 * u32::from(number));
        for (index, pick) in style.picks.into_iter().enumerate() {
            let (least, most) = match pick {
                Pick::Near(_) if role == Role::Word => (0, span >> ((salt >> 32) % 24)),
                Pick::Near(width) => near(width.into()),
                Pick::Any => (0, span),
                Pick::Low(width) => (0, span.min(width.into())),
                Pick::High(width) => (span.saturating_sub(width.into()), span),
                Pick::Magnitude(number) => {
                    let bits =
                        ((chosen(number) >> 48) * u64::from(64 - span.leading_zeros())) >> 16;
                    near(u64::MAX >> (63 - bits))
                }
                Pick::Fixed(number) => (scaled(chosen(number), span), scaled(chosen(number), span)),
                Pick::Step(least, most) => (least as u64, most as u64),
            };
            let mask = if matches!(pick, Pick::Step(..)) { u64::MAX } else { 0 };
            self.parts[index] = [least, most.wrapping_sub(least).saturating_add(1), mask];
        }
    }
}

#[inline]
fn scaled(word: u64, span: u64) -> u64 {
    ((u128::from(word) * u128::from(span.saturating_add(1))) >> 64) as u64
}

/// The draws of one new case.
pub(super) struct Fresh {
    recipe: Recipe,
    state: u64,
    /// The lane of the last draw of a value.
    lane: Lane,
    /// The sites in the order of their first draws, each with its last value.
    sites: SmallVec<[(Site, Option<i128>); 4]>,
    /// Which of them has the lane.
    current: Option<usize>,
}

impl Fresh {
    #[inline]
    pub fn new(recipe: Recipe) -> Self {
        Self {
            state: recipe.seed,
            recipe,
            lane: Lane::default(),
            sites: SmallVec::new(),
            current: None,
        }
    }

    /// The wyrand generator. It is the same on every platform, and costs nothing to seed.
    #[inline]
    fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.state) * u128::from(self.state ^ 0xe703_7ed1_a0b4_28db);
        product as u64 ^ (product >> 64) as u64
    }

    /// The next value, if its site and its range are those of the last.
    #[inline(always)]
    pub fn draw_again(&mut self, site: Site, low: i128, high: i128) -> Option<i128> {
        let (start, span) = (i64::try_from(low).ok()?, u64::try_from(high.abs_diff(low)).ok()?);
        ((self.lane.site, self.lane.low, self.lane.span) == (site, start, span)).then(|| {
            let word = self.word();
            low + i128::from(self.lane.next(word))
        })
    }

    /// Makes the next draw look at its limits again.
    pub fn leave_lane(&mut self) {
        self.lane.site = 0;
    }

    /// The value of draw number `used`.
    #[inline]
    pub fn draw(&mut self, site: Site, low: i128, high: i128, role: Role, used: usize) -> i128 {
        let ordinal =
            self.sites.iter().position(|(known, _)| *known == site).unwrap_or_else(|| {
                self.sites.push((site, None));
                self.sites.len() - 1
            });
        let (room, simplest) =
            ((self.recipe.most_draws / 2).saturating_sub(used), 0.clamp(low, high));
        let (word, salt) = (self.word(), self.recipe.salt(ordinal));
        if role == Role::Count || self.recipe.counts.contains(&site) {
            let reach = self.recipe.reach_of(ordinal).min(room as u64);
            let most = high.min(simplest.saturating_add(reach.into()));
            return if self.recipe.is_full { most } else { uniform(word, simplest, most) };
        }
        let style = if room == 0 { &Style::UNIFORM } else { self.recipe.style(salt) };
        let latest = self.current.map(|current| {
            let value = i128::from(self.lane.low) + i128::from(self.lane.last);
            *self.sites[current].1.insert(value)
        });
        let (Ok(start), Ok(span)) = (i64::try_from(low), u64::try_from(high.abs_diff(low))) else {
            return self.draw_wide(style, word, low, high);
        };
        let last = if style.echoes { latest } else { self.sites[ordinal].1 };
        let last = last.filter(|last| (low..=high).contains(last)).map(|last| (last - low) as u64);
        let simplest = (simplest - low) as u64;
        let first = || if salt & 1 << 20 == 0 { simplest } else { scaled(mix(salt, 0), span) };
        (self.lane.site, self.lane.low, self.lane.span) = (site, start, span);
        (self.lane.last, self.current) = (last.unwrap_or_else(first), Some(ordinal));
        self.lane.set_style(style, salt, simplest, role);
        low + i128::from(self.lane.next(word))
    }

    /// A range beyond 64 bits is too rare for a lane, and has no steps.
    #[cold]
    fn draw_wide(&mut self, style: &Style, word: u64, low: i128, high: i128) -> i128 {
        let near = |middle: i128, width: u128| {
            let least = middle.saturating_sub_unsigned(width).max(low);
            uniform(word, least, middle.saturating_add_unsigned(width).min(high))
        };
        match style.picks[word as usize & 3] {
            Pick::Near(width) => near(0.clamp(low, high), width.into()),
            Pick::Low(width) => near(low, width.into()),
            Pick::High(width) => near(high, width.into()),
            Pick::Magnitude(_) => near(0.clamp(low, high), 1 << (self.word() % 128)),
            Pick::Fixed(number) => uniform(mix(!self.recipe.seed, number.into()), low, high),
            Pick::Any | Pick::Step(..) => uniform(word, low, high),
        }
    }

    /// Bytes for `arbitrary`. It ends a list at the first even byte, and its integers take several
    /// bytes each. So the bytes are records of one width, and each column has a kind of its own.
    pub fn bytes(&mut self) -> Vec<u8> {
        let mut below = |bound: u64| uniform(self.word(), 0, (bound - 1).into()) as u8;
        let width = match below(8) {
            index @ 0..6 => [1, 2, 3, 5, 5, 9][usize::from(index)],
            _ => 1 + below(20),
        };
        let are_all_odd = below(4) == 0;
        let kinds: Vec<(u8, u8)> = (0..width).map(|_| (below(8), below(256))).collect();
        let start = if below(2) == 0 { 0 } else { below(width.into()) };
        let records = self.recipe.reach.min(MOST_BYTES as u64);
        let records = 1 + uniform(self.word(), 0, records.into()) as usize;
        let length = (records * usize::from(width) + usize::from(start)).min(MOST_BYTES);
        let columns = (0..usize::from(width)).cycle().skip(usize::from(width - start));
        let byte = |column: usize| {
            let word = self.word();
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
