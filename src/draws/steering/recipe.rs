//! What decides a new case.

use std::sync::Arc;

use super::styles::Shapes;
use crate::draws::random::mix;
use crate::draws::{Script, Site};

#[derive(Clone, Debug, Hash)]
pub(crate) struct Recipe {
    /// Decides the draws.
    pub seed: u64,
    /// Decides each site's style. With another `seed`, the same one makes a case of the same kind.
    pub style_seed: u64,
    pub counts: Counts,
    pub values: Values,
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
    #[cfg_attr(not(all(feature = "cli", unix)), allow(dead_code))]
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
    /// As [`Counts::Boundary`].
    Boundary { turn: u64 },
    /// In the shapes that make solutions slow.
    #[cfg_attr(not(all(feature = "cli", unix)), allow(dead_code))]
    Shaped(Arc<Shapes>),
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct LearnedCount {
    pub site: Site,
    /// Whether raising it soon stops adding draws, as in `min(n, 20)`. Then it is a value too.
    pub levels_off: bool,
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
    pub fn calm(seed: u64, most_draws: usize) -> Self {
        let (counts, values) = (Counts::Within(3), Values::Calm);
        Self { seed, style_seed: seed, counts, values, most_draws, learned: None }
    }

    /// A case as the generator would make it alone.
    pub fn untouched(seed: u64) -> Self {
        let (counts, values) = (Counts::Untouched, Values::Uniform);
        Self { counts, values, ..Self::calm(seed, Script::MOST_DRAWS) }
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
