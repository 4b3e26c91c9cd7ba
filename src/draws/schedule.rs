//! Which recipe each case of a search gets. Its number and the seed decide it, within the sizes
//! that the search can afford.

use super::Script;
use super::habits::Habits;
use super::random::{below, mix};
use super::steering::{Counts, Focus, Magnitude, Recipe, Values, edge_turns};

#[derive(Clone, Copy)]
enum Turn {
    /// A small case, with a style for each site.
    Styled,
    /// The same, with no values beyond this magnitude.
    Modest(Magnitude),
    Related,
    /// The generator as it is, at its own sizes. So steering only adds to what a plain loop finds.
    Untouched,
    /// At those sizes too, with patches in its lists. Without such lists it is `Styled`.
    Patched,
    ValueBoundary,
    /// With no counts, values combine their edges instead.
    CountBoundary,
    /// Many values, with each site at one end of its range. Sums overflow there.
    Corner,
    /// Like `Styled`, but larger: see [`LARGER`].
    Larger,
}

/// The search opens with this many calm cases,
const OPENING: u64 = 16;
/// and then goes through these turns again and again.
const ROUND: [Turn; 16] = {
    use Turn::*;
    [
        Modest(Magnitude::Small),
        Untouched,
        Styled,
        ValueBoundary,
        Related,
        Untouched,
        Patched,
        CountBoundary,
        Modest(Magnitude::Small),
        Untouched,
        Styled,
        ValueBoundary,
        Modest(Magnitude::Middling),
        Corner,
        Patched,
        Larger,
    ]
};
/// The reach of a small case is one of these.
const SMALL_REACHES: [u64; 8] = [2, 3, 4, 6, 9, 13, 20, 32];
/// Every second larger case has that reach times the first of these, every fourth times the second,
/// and so on. After them come the most reach, and then all counts at it. So every magnitude is met,
/// and the mean cost stays low.
const LARGER: [u64; 4] = [8, 16, 64, 256];
/// The counts of a corner are that reach times one of these.
const CORNER_FACTORS: [u64; 4] = [1, 4, 1, 10];
/// Counts are put on their boundaries up to this.
const BOUNDARY_REACH: u64 = 1 << 17;
/// Untouched cases may take this many draws for each case of the search. If they are larger than
/// that allows, only some of their turns are theirs, and the rest are uniform within a small reach.
const UNTOUCHED_DRAWS_PER_CASE: usize = 600;
const UNIFORM_REACH: u64 = 32;
/// Those reaches are the ones that people give to a loop of their own.
const LOOP_REACHES: [u64; 4] = [6, 10, 10, UNIFORM_REACH];
/// One styled case in this many is calm.
const CALM_ONE_IN: u64 = 16;
/// One patched case in this many has styles between its patches.
const STYLED_PATCHED_ONE_IN: u64 = 4;
/// The cases of the first round have at most this many draws, and those of each further one this many
/// times more. Code in this process cannot be stopped, so a size must follow one that was timed.
const FIRST_DRAWS: usize = 1 << 10;
const DRAWS_STEP: usize = 4;
/// A case that is to fill its draws leaves room for one of these many an element.
const ROW_DRAWS: [usize; 2] = [3, 12];

/// How large the cases of a search may be.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    /// For each magnitude of values. It is 0 for one that cannot be afforded at all.
    most_draws: [usize; Magnitude::ALL.len()],
    /// The reach of steered counts, unless they are on a boundary.
    most_reach: u64,
}

impl Sizes {
    pub const ANY: Self = Self::of([Script::MOST_DRAWS; Magnitude::ALL.len()]);
    pub const SMALL: Self = Self::of([256; Magnitude::ALL.len()]).up_to(UNIFORM_REACH);

    pub(super) const fn of(most_draws: [usize; Magnitude::ALL.len()]) -> Self {
        Self { most_draws, most_reach: BOUNDARY_REACH }
    }

    pub const fn up_to(self, most_reach: u64) -> Self {
        Self { most_reach, ..self }
    }

    /// The greatest magnitude that can be afforded, up to the one that is wanted.
    #[inline]
    fn magnitude(&self, wanted: Magnitude) -> Magnitude {
        let is_open = |it: &Magnitude| *it <= wanted && self.most_draws[*it as usize] > 0;
        Magnitude::ALL.into_iter().rfind(is_open).unwrap_or(Magnitude::Small)
    }
}

impl Habits {
    /// The recipe of case `number`.
    #[inline]
    pub(super) fn scheduled(&self, seed: u64, number: u64, sizes: Sizes) -> Recipe {
        let seed = mix(seed.wrapping_mul(0x2545_f491_4f6c_dd1d), number);
        let small = SMALL_REACHES[seed as usize % SMALL_REACHES.len()].min(2 + number / 4);
        let Some(later) = number.checked_sub(OPENING) else {
            return self.recipe(seed, Counts::Within(small), Values::Calm);
        };
        let round = later / ROUND.len() as u64;
        let turn = ROUND[later as usize % ROUND.len()];
        let magnitude = sizes.magnitude(match turn {
            Turn::Modest(magnitude) => magnitude,
            Turn::Larger if below(seed, 3) == 0 => Magnitude::Small,
            _ => Magnitude::Any,
        });
        let first_draws = FIRST_DRAWS.max(DRAWS_STEP * self.least_draws);
        let ramp = first_draws.saturating_mul(DRAWS_STEP.saturating_pow(round.min(64) as u32));
        let most_draws = sizes.most_draws[magnitude as usize].min(ramp);
        let within = |reach: u64| Counts::Within(reach.min(most_draws as u64));
        let fits = self.untouched_bulk.is_some_and(|bulk| bulk <= most_draws);
        let (counts, values) = match turn {
            Turn::Patched
                if self.has_lists
                    && fits
                    && magnitude == Magnitude::Any
                    && self.can_afford_untouched(later / 4) =>
            {
                let is_styled = below(seed, STYLED_PATCHED_ONE_IN) == 0;
                let values = if is_styled { Values::Styled } else { Values::Uniform };
                return Recipe { values, is_patched: true, ..Recipe::untouched(seed) };
            }
            Turn::Untouched => {
                let is_its_turn = self.can_afford_untouched(later / 4);
                let is_ramping = most_draws == ramp && later % ROUND.len() as u64 == 1;
                if is_its_turn && fits && magnitude == Magnitude::Any {
                    return Recipe::untouched(seed);
                } else if (is_its_turn || is_ramping) && !fits {
                    let reach = (most_draws / ROW_DRAWS[(later / 4 % 2) as usize]) as u64;
                    (Counts::Full { reach, focus: Focus::All }, Values::Uniform)
                } else {
                    (within(LOOP_REACHES[seed as usize % LOOP_REACHES.len()]), Values::Uniform)
                }
            }
            Turn::ValueBoundary => (within(small), Values::Boundary { turn: later / 8 }),
            Turn::CountBoundary if !self.counts.is_empty() => {
                (self.count_boundary(round), Values::Styled)
            }
            Turn::CountBoundary if round < edge_turns(self.least_draws) => {
                (within(small), Values::Edges { turn: round })
            }
            Turn::Larger => {
                (larger(round, small, sizes.most_reach.min(most_draws as u64)), Values::Styled)
            }
            Turn::Corner => {
                let reach = small * CORNER_FACTORS[round as usize % CORNER_FACTORS.len()];
                let reach = reach.min(sizes.most_reach).min(most_draws as u64);
                (Counts::Full { reach, focus: Focus::All }, Values::Extreme)
            }
            Turn::Related => (within(small), Values::Related),
            Turn::Styled | Turn::Patched if below(seed, CALM_ONE_IN) == 0 => {
                (within(small), Values::Calm)
            }
            _ => (within(small), Values::Styled),
        };
        let recipe = self.recipe(seed, counts, values);
        let reaches = magnitude.reaches();
        Recipe {
            value_reach: reaches.get(below(mix(seed, 0), reaches.len() as u64) as usize).copied(),
            is_patched: matches!(turn, Turn::Patched | Turn::Larger) && below(mix(seed, 1), 2) == 0,
            most_draws: recipe.most_draws.min(2 * most_draws + self.least_room()),
            ..recipe
        }
    }

    /// The draws that any recipe gets.
    #[inline]
    fn least_room(&self) -> usize {
        64 + 4 * self.least_draws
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
            (32 * reach).min(8 * reach + 20_000)
        }
        let most_draws = match counts {
            Counts::Untouched => Script::MOST_DRAWS,
            Counts::Boundary { reach, focus: Focus::All, .. } => 4 * (reach * reach) as usize,
            Counts::Within(reach) | Counts::Boundary { reach, .. } | Counts::Full { reach, .. } => {
                draws_for(reach as usize)
            }
        };
        let most_draws = (most_draws + self.least_room()).min(Script::MOST_DRAWS);
        Recipe { counts, values, learned: self.learned.clone(), ..Recipe::calm(seed, most_draws) }
    }
}

/// The counts of a round's larger case.
fn larger(round: u64, small: u64, most: u64) -> Counts {
    let rarity = (round + 1).trailing_zeros() as usize;
    match LARGER.get(rarity) {
        Some(factor) => Counts::Within(most.min(small * factor)),
        None if rarity == LARGER.len() => Counts::Within(most),
        None => Counts::Full { reach: most, focus: Focus::All },
    }
}
