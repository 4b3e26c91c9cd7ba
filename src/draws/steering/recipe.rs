//! What decides a new case.

use std::sync::Arc;

use super::styles::Shapes;
use crate::draws::random::mix;
use crate::draws::{Draw, Script, Site};

#[derive(Clone, Debug, Hash)]
pub(crate) struct Recipe {
    /// Decides the draws.
    pub seed: u64,
    /// Decides each site's style. With another `seed`, the same one makes a case of the same kind.
    pub style_seed: u64,
    pub counts: Counts,
    pub values: Values,
    /// Values stay within this of their simplest, however wide their ranges are.
    pub value_reach: Option<u64>,
    /// Whether a closure's lists have long runs and repeated blocks in them.
    pub is_patched: bool,
    /// A generator that asks for more is abandoned.
    pub most_draws: usize,
    /// The sites that do not call themselves counts, but were seen to be.
    pub learned: Option<Arc<[LearnedCount]>>,
}

/// How the draws go that say how many more there are. A reach is a distance from the least value.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Counts {
    /// As the generator has them.
    Untouched,
    /// Anywhere within this reach.
    Within(u64),
    /// On a limit, a power of two or of ten, or next to one. Turn after turn meets them all.
    Boundary { turn: u64, reach: u64, focus: Focus },
    /// As large as the reach lets them be. Those out of focus are least.
    Full { reach: u64, focus: Focus },
}

/// Which counts are meant.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Focus {
    All,
    Only(Site),
    AllBut(Site),
}

/// How all other draws go.
#[derive(Clone, Debug, Hash)]
pub(crate) enum Values {
    /// As the generator has them.
    Uniform,
    /// Near their simplest.
    Calm,
    /// Each site in a style of its own.
    Styled,
    /// Each site at or near one end of its range, or else uniform.
    Extreme,
    /// All sites take from a few numbers that have to do with each other.
    Related,
    /// Mostly these numbers and their neighbours, and so do counts.
    Among(Arc<[i128]>),
    /// As [`Counts::Boundary`].
    Boundary { turn: u64 },
    /// Each site at an end of its range, at 0 or next to it. Turn after turn meets every combination
    /// of those for any three sites in a row.
    Edges { turn: u64 },
    /// In the shapes that make solutions slow.
    Shaped(Arc<Shapes>),
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct LearnedCount {
    pub site: Site,
    /// Whether raising it soon stops adding draws, as in `min(n, 20)`. Then it is a value too.
    pub levels_off: bool,
}

/// How large the values of a case are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Magnitude {
    Small,
    Middling,
    Any,
}

impl Magnitude {
    pub const ALL: [Self; 3] = [Self::Small, Self::Middling, Self::Any];

    /// The values of a case have one of these reaches, of which the last is the greatest.
    pub fn reaches(self) -> &'static [u64] {
        match self {
            Self::Small => &[3, 6, 12, 30, 100],
            Self::Middling => &[300, 1_000, 3_000, 30_000],
            Self::Any => &[],
        }
    }

    pub fn of_tape(tape: &[Draw]) -> Self {
        Self::of(tape.iter().map(Draw::distance).max().unwrap_or(0))
    }

    /// Of a value that is this far from its simplest.
    #[inline]
    fn of(distance: u128) -> Self {
        let covers = |it: &Self| it.reaches().last().is_some_and(|&most| distance <= most.into());
        Self::ALL.into_iter().find(covers).unwrap_or(Self::Any)
    }
}

impl Focus {
    pub fn includes(self, site: Site) -> bool {
        match self {
            Self::All => true,
            Self::Only(only) => site == only,
            Self::AllBut(other) => site != other,
        }
    }
}

impl Recipe {
    /// A small case with small values, for a generator of which nothing is known.
    #[inline]
    pub fn calm(seed: u64, most_draws: usize) -> Self {
        let (counts, values) = (Counts::Within(3), Values::Calm);
        Self {
            seed,
            style_seed: seed,
            counts,
            values,
            value_reach: None,
            is_patched: false,
            most_draws,
            learned: None,
        }
    }

    /// A case as the generator would make it alone.
    #[inline]
    pub fn untouched(seed: u64) -> Self {
        let (counts, values) = (Counts::Untouched, Values::Uniform);
        Self { counts, values, ..Self::calm(seed, Script::MOST_DRAWS) }
    }

    #[inline]
    pub fn magnitude(&self) -> Magnitude {
        match self.values {
            Values::Calm => Magnitude::Small,
            _ => self.value_reach.map_or(Magnitude::Any, |reach| Magnitude::of(reach.into())),
        }
    }

    /// Whether a string may be made up as a whole, at whatever length that gives it.
    pub fn is_inventive(&self) -> bool {
        /// A case that reaches further is there for its lengths.
        const MOST_REACH: u64 = 32;
        matches!(self.counts, Counts::Within(..=MOST_REACH))
            && matches!(self.values, Values::Styled | Values::Related | Values::Boundary { .. })
            && self.value_reach.is_none()
    }

    pub fn is_untouched(&self) -> bool {
        self.counts == Counts::Untouched
    }

    #[inline]
    pub(super) fn treats_as_count(&self, site: Site) -> bool {
        let learned = self.learned.as_deref().unwrap_or_default();
        learned.iter().find(|count| count.site == site).is_some_and(|count| {
            let may_be_a_value = count.levels_off && !matches!(self.counts, Counts::Full { .. });
            !may_be_a_value || mix(self.style_seed, u64::MAX).is_multiple_of(2)
        })
    }
}
