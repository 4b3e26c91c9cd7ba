//! The one policy for new draws, whichever generator asks: a closure, a format or Python.
//!
//! Uniform draws almost never tie, never meet a boundary, and make every list long. So a case's
//! [`Recipe`] says how far its counts reach and how its values are chosen. [`Steering`] turns that
//! into a [`Guide`] for each site: four picks, of which each draw takes one at random. A pick is an
//! [`Interval`] between two anchors, and a draw is uniform in it and then clamped to its range.
//! That last sentence is all that a generator in another language has to know.

mod bits;
mod boundaries;
mod picks;
mod pools;
mod recipe;
mod styles;

use picks::Pick;
pub(crate) use picks::{Anchor, Guide, Interval, Range};
pub(crate) use recipe::{Counts, Focus, LearnedCount, Magnitude, Recipe, Values};
use smallvec::SmallVec;
pub(crate) use styles::edge_turns;
pub(crate) use styles::{Shape, Shapes};

use super::random::{Words, below, mix};
use super::{Role, Site};

/// A count that is out of focus, or one in four of those after the first, stays within this of its
/// least. So there are many short lists as well as few long ones.
const SHORT_REACH: u64 = 2;
/// A count is put next to a boundary, or on one a second time, only up to this.
const CHEAP_COUNT: i128 = 4_100;
/// Where a range suits them, one style in this many is a pattern of bits.
const BITS_ONE_IN: u64 = 3;
/// Of two values, most styles make only one or an even mix. So one in this many makes one of them rare.
const SPARSE_ONE_IN: u64 = 2;

/// How far a count went in a case whose counts were as large as they could be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached {
    pub site: Site,
    pub value: i128,
    pub limit: i128,
}

impl Reached {
    /// Takes in another count of the same site.
    pub fn raise_to(&mut self, other: Self) {
        self.value = self.value.max(other.value);
        self.limit = self.limit.max(other.limit);
    }
}

/// The steering of one case.
pub(crate) struct Steering {
    pub recipe: Recipe,
    /// In the order of their first draws. A site's choices come from its place here and not from
    /// its line, so a seed means the same after the generator has moved.
    sites: SmallVec<[Site; 6]>,
    pub reached: Vec<Reached>,
}

impl Steering {
    #[inline]
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, sites: SmallVec::new(), reached: Vec::new() }
    }

    /// From this draw on, guides must be asked for again: counts are then least and values uniform,
    /// which ends most loops that wait for luck.
    #[inline]
    pub fn restless_from(&self) -> usize {
        self.recipe.most_draws / 2
    }

    /// How a site is to draw, when `used` draws have been made.
    #[inline]
    pub fn guide(&mut self, site: Site, range: Range, role: Role, used: usize) -> Guide {
        let ordinal = self.sites.iter().position(|known| *known == site).unwrap_or_else(|| {
            self.sites.push(site);
            self.sites.len() - 1
        });
        let salt = mix(self.recipe.style_seed, ordinal as u64);
        let room = self.restless_from().saturating_sub(used) as u64;
        if role == Role::Count || self.recipe.treats_as_count(site) {
            return Guide::only(self.count(site, range, ordinal, salt, room), salt);
        }
        let reach = self.recipe.value_reach.filter(|_| role != Role::Word);
        let from_pool = |pool: &[i128]| {
            let picks = pools::picks(pool, range.within(reach), salt, styles::calm(salt));
            Guide::styled(&picks, role, salt)
        };
        let is_bits = || {
            salt.is_multiple_of(BITS_ONE_IN)
                && reach.is_none()
                && role == Role::Value
                && bits::suits(range)
        };
        let guide = match &self.recipe.values {
            _ if room == 0 => return Guide::only(Pick::Any, salt),
            Values::Uniform => Guide::only(Pick::Any, salt),
            Values::Calm => Guide::styled(styles::calm(salt), role, salt),
            Values::Styled if is_bits() => Guide::styled(styles::bits(salt), role, salt),
            Values::Styled if range.span() == 1 && salt.is_multiple_of(SPARSE_ONE_IN) => {
                Guide::styled(styles::sparse(salt), role, salt)
            }
            Values::Styled => Guide::styled(styles::any(salt), role, salt),
            Values::Extreme => Guide::styled(styles::extreme(salt), role, salt),
            // Sites with the same range get the same pool.
            Values::Related => {
                from_pool(&pools::related(self.recipe.style_seed, range.within(reach)))
            }
            Values::Among(pool) => from_pool(pool),
            // Each site walks through all of its boundaries, but not in step with the others.
            Values::Boundary { turn } => {
                Guide::only(Pick::NthBoundary(turn + 7 * ordinal as u64), salt)
            }
            Values::Edges { turn } => Guide::only(styles::edge(*turn, ordinal), salt),
            Values::Shaped(shapes) => {
                let longest = self.reached.iter().map(|count| count.value as u64).max();
                shapes.guide(site, range, longest.unwrap_or(0), salt)
            }
        };
        guide.within(reach)
    }

    #[inline]
    fn count(&mut self, site: Site, range: Range, ordinal: usize, salt: u64, room: u64) -> Pick {
        if let Values::Among(pool) = &self.recipe.values
            && below(salt, 4) == 0
            && let Some(count) = pools::one_of(pool, range.within(Some(room / 2)), &mut Words(salt))
        {
            return Pick::At(count);
        }
        match self.recipe.counts {
            Counts::Untouched => Pick::Any,
            Counts::Within(reach) => {
                let may_be_short = ordinal > 0 && !matches!(self.recipe.values, Values::Uniform);
                let is_short = may_be_short && below(salt, 4) == 0;
                Pick::Near(if is_short { reach.min(SHORT_REACH) } else { reach }.min(room))
            }
            Counts::Boundary { turn, reach, focus } if focus.includes(site) => {
                let most = range.at_distance(reach.min(room));
                let boundary = boundaries::nth(Range { high: most, ..range }, turn);
                match boundary.is_first_exact || boundary.value <= CHEAP_COUNT {
                    true => Pick::Away(boundary.value.abs_diff(range.simplest()) as u64),
                    false => Pick::Near(SHORT_REACH),
                }
            }
            Counts::Boundary { .. } => Pick::Near(SHORT_REACH.min(room)),
            Counts::Full { reach, focus } => {
                // One of something, since none would leave nothing for the other counts.
                let least = u64::from(range.simplest() == 0);
                let distance = if focus.includes(site) { reach } else { least }.min(room);
                self.note(Reached { site, value: range.at_distance(distance), limit: range.high });
                Pick::Away(distance)
            }
        }
    }

    fn note(&mut self, count: Reached) {
        match self.reached.iter_mut().find(|known| known.site == count.site) {
            Some(known) => known.raise_to(count),
            None => self.reached.push(count),
        }
    }
}
