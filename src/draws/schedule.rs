//! Which recipe each case of a search gets. A case's number and the seed alone decide it.

use super::Script;
use super::habits::Habits;
use super::random::{below, mix};
use super::steering::{Counts, Focus, Recipe, Values};

#[derive(Clone, Copy)]
enum Turn {
    /// A small case, with a style for each site.
    Styled,
    /// The generator as it is, at its own sizes. So steering only adds to what a plain loop finds.
    Untouched,
    ValueBoundary,
    CountBoundary,
    /// Like `Styled`, but larger: see [`LARGER`].
    Larger,
}

/// The search opens with this many calm cases,
const OPENING: u64 = 16;
/// and then goes through these turns again and again.
const ROUND: [Turn; 16] = {
    use Turn::*;
    [
        Styled,
        Untouched,
        Styled,
        ValueBoundary,
        Styled,
        Untouched,
        Styled,
        CountBoundary,
        Styled,
        Untouched,
        Styled,
        ValueBoundary,
        Styled,
        Untouched,
        Styled,
        Larger,
    ]
};
/// The reach of a small case is one of these.
const SMALL_REACHES: [u64; 8] = [2, 3, 4, 6, 9, 13, 20, 32];
/// Every second larger case has that reach times the first of these, every fourth times the second,
/// and so on. After them come the most reach, and then all counts at it. So every magnitude is met,
/// and the mean cost stays low.
const LARGER: [u64; 4] = [8, 16, 64, 256];
/// Counts are put on their boundaries up to this.
const BOUNDARY_REACH: u64 = 1 << 17;
/// Untouched cases may take this many draws for each case of the search. If they are larger than
/// that allows, only some of their turns are theirs, and the rest are uniform within a small reach.
const UNTOUCHED_DRAWS_PER_CASE: usize = 600;
const UNIFORM_REACH: u64 = 32;
/// One small case in this many is calm.
const CALM_ONE_IN: u64 = 16;

/// How large the cases of a search may be.
#[derive(Clone, Copy)]
pub(crate) enum Sizes {
    /// The generator's own, and steered ones up to this reach.
    UpTo(u64),
    /// Small ones only, since large ones have used up their time.
    Small,
}

impl Habits {
    /// The recipe of case `number`.
    #[inline]
    pub(super) fn scheduled(&self, seed: u64, number: u64, sizes: Sizes) -> Recipe {
        let seed = mix(seed.wrapping_mul(0x2545_f491_4f6c_dd1d), number);
        let small = SMALL_REACHES[seed as usize % SMALL_REACHES.len()].min(2 + number / 4);
        let within = |reach: u64, values: Values| self.recipe(seed, Counts::Within(reach), values);
        let Some(later) = number.checked_sub(OPENING) else { return within(small, Values::Calm) };
        let round = later / ROUND.len() as u64;
        let place = later as usize % ROUND.len();
        match (ROUND[place], sizes) {
            (Turn::Untouched, Sizes::UpTo(_)) if self.can_afford_untouched(later / 4) => {
                Recipe::untouched(seed)
            }
            (Turn::Untouched, _) => within(UNIFORM_REACH, Values::Uniform),
            (Turn::ValueBoundary, _) => within(small, Values::Boundary { turn: later / 8 }),
            (Turn::CountBoundary, Sizes::UpTo(_)) if !self.counts.is_empty() => {
                self.recipe(seed, self.count_boundary(round), Values::Styled)
            }
            (Turn::Larger, Sizes::UpTo(most)) => {
                let rarity = (round + 1).trailing_zeros() as usize;
                let counts = match LARGER.get(rarity) {
                    Some(factor) => Counts::Within(most.min(small * factor)),
                    None if rarity == LARGER.len() => Counts::Within(most),
                    None => Counts::Full { reach: most, focus: Focus::All },
                };
                self.recipe(seed, counts, Values::Styled)
            }
            _ if below(seed, CALM_ONE_IN) == 0 => within(small, Values::Calm),
            _ => within(small, Values::Styled),
        }
    }

    #[inline]
    fn can_afford_untouched(&self, turn: u64) -> bool {
        self.untouched_bulk.is_some_and(|bulk| {
            let period = bulk.div_ceil(4 * UNTOUCHED_DRAWS_PER_CASE);
            period <= 1 || turn.is_multiple_of(period as u64)
        })
    }

    /// Each count has its turn, and then all together, which multiplies their sizes.
    fn count_boundary(&self, round: u64) -> Counts {
        let focuses = self.counts.len() as u64 + u64::from(self.counts.len() > 1);
        let turn = round / focuses;
        match self.counts.get((round % focuses) as usize) {
            Some(&site) => {
                Counts::Boundary { turn, reach: BOUNDARY_REACH, focus: Focus::Only(site) }
            }
            None => Counts::Boundary { turn, reach: 2 * UNIFORM_REACH + 1, focus: Focus::All },
        }
    }

    /// A recipe that has draws enough for these counts.
    #[inline]
    pub fn recipe(&self, seed: u64, counts: Counts, values: Values) -> Recipe {
        /// A small case may be a grid, or lists in a list. A large one has a few draws an element.
        fn draws_for(reach: usize) -> usize {
            64 + (32 * reach).min(8 * reach + 20_000)
        }
        let most_draws = match counts {
            Counts::Untouched => Script::MOST_DRAWS,
            Counts::Boundary { reach, focus: Focus::All, .. } => 4 * (reach * reach) as usize,
            Counts::Within(reach) | Counts::Boundary { reach, .. } | Counts::Full { reach, .. } => {
                draws_for(reach as usize)
            }
        };
        let most_draws = (most_draws + 4 * self.least_draws).min(Script::MOST_DRAWS);
        Recipe { seed, style_seed: seed, counts, values, most_draws, learned: self.learned.clone() }
    }
}
