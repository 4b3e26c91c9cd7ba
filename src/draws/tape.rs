//! Recorded draws, their order, and the ways to feed a generator.

use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use super::steering::Recipe;

/// The place in a generator's code that asks for a draw.
pub(crate) type Site = u64;

/// What a draw is known to be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Value,
    /// It says how many more draws there are.
    Count,
    /// A whole word that is then scaled to some range, so only its high bits matter.
    Word,
}

impl Role {
    const COUNT_MARK: Site = 1 << 63;

    /// A site tells whether it calls itself a count, so a tape does too.
    #[inline]
    pub fn mark(self, site: Site) -> Site {
        if self == Self::Count { site | Self::COUNT_MARK } else { site & !Self::COUNT_MARK }
    }

    pub fn is_count(site: Site) -> bool {
        site & Self::COUNT_MARK != 0
    }
}

/// One integer that a generator was given, from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Draw {
    pub site: Site,
    pub low: i128,
    pub high: i128,
    pub value: i128,
}

impl Draw {
    /// The value in its range that is nearest to 0.
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.simplest())
    }

    pub fn is_simplest(&self) -> bool {
        self.distance() == 0
    }

    /// Its place in the order 0, 1, −1, 2, −2.
    pub fn complexity(&self) -> (u128, bool) {
        (self.distance(), self.value < 0)
    }

    /// With the value that follows in that order, if the range has one.
    pub fn raised(&self) -> Option<Self> {
        let (simplest, distance) = (self.simplest(), self.distance() as i128);
        let opposite = simplest.checked_sub(distance).filter(|_| self.value > simplest);
        let later =
            [opposite, simplest.checked_add(distance + 1), simplest.checked_sub(distance + 1)];
        let value = later.into_iter().flatten().find(|it| (self.low..=self.high).contains(it))?;
        Some(Self { value, ..*self })
    }

    /// The value that is `amount` nearer to the simplest, and never past it.
    pub fn lowered(&self, amount: u128) -> i128 {
        let amount = amount.min(self.distance());
        match self.value < 0 {
            true => self.value.wrapping_add_unsigned(amount),
            false => self.value.wrapping_sub_unsigned(amount),
        }
    }
}

/// All draws of one case. Fewer draws come first, then simpler ones, compared from the start.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape(Arc<Vec<Draw>>);

/// Each site with the positions of its draws, in the order of their first.
pub(crate) fn sites(draws: &[Draw]) -> Vec<(Site, Vec<usize>)> {
    let mut sites: Vec<(Site, Vec<usize>)> = Vec::new();
    for (index, draw) in draws.iter().enumerate() {
        match sites.iter_mut().find(|(site, _)| *site == draw.site) {
            Some((_, positions)) => positions.push(index),
            None => sites.push((draw.site, vec![index])),
        }
    }
    sites
}

impl From<Vec<Draw>> for Tape {
    fn from(draws: Vec<Draw>) -> Self {
        Self(Arc::new(draws))
    }
}

impl Deref for Tape {
    type Target = [Draw];

    fn deref(&self) -> &[Draw] {
        &self.0
    }
}

impl Ord for Tape {
    fn cmp(&self, other: &Self) -> Ordering {
        let simpler = || self.iter().map(Draw::complexity).cmp(other.iter().map(Draw::complexity));
        self.len().cmp(&other.len()).then_with(simpler)
    }
}

impl PartialOrd for Tape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tape {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Tape {}

/// Where a generator's draws come from.
///
/// A replay clamps each value to the range that is asked for, and gives the simplest value when it
/// has none left. So any list of values makes a case.
#[derive(Clone, Debug)]
pub(crate) enum Script {
    /// New draws.
    Fresh(Recipe),
    /// These values, whoever asks.
    InOrder(Tape),
    /// Each site gets the values that it had, in order. A list that got shorter then leaves the
    /// draws after it as they were.
    BySite(Tape),
    /// A fuzzer's bytes.
    Bytes(Arc<[u8]>),
}

impl Script {
    /// The most draws of any case.
    pub const MOST_DRAWS: usize = 1 << 23;

    /// A generator that asks for more is abandoned. That ends any loop and any recursion.
    #[inline]
    pub fn most_draws(&self) -> usize {
        match self {
            Self::Fresh(recipe) => recipe.most_draws,
            Self::InOrder(tape) | Self::BySite(tape) => 2 * tape.len() + 256,
            Self::Bytes(_) => 1 << 20,
        }
    }
}
