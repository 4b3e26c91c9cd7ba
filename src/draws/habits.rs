//! What a few cases show of a generator: which of its sites are counts, and how large it goes.

use std::sync::Arc;

use super::steering::{Counts, LearnedCount, Recipe};
use super::tape::sites;
use super::{Generated, Generator, Role, Script, Site, Tape};
use crate::engine::Stopped;

/// The draws that each of the small cases may take. It grows only until one has been made.
const DRAW_LIMITS: [usize; 12] = {
    let (few, many) = (1 << 10, 1 << 15);
    [few, few, few, many, many, many, many, many, many, many, many, many]
};
/// The later ones reach this far, so that a count whose limit is another one has room.
const LATER_REACH: u64 = 12;
/// No more of a tape is examined, and a generator whose least case is longer makes only one.
const SHORT_TAPE: usize = 1_000;
/// A draw is raised by these to see whether it is a count,
const NUDGES: [i128; 2] = [4, 8];
/// and a count by these to see whether it levels off.
const LEAPS: [i128; 2] = [300, 600];
/// How many untouched cases tell their usual size. One this large is enough.
const UNTOUCHED_SAMPLES: u64 = 3;
const TELLING_BULK: usize = 100_000;

#[derive(Default)]
pub(crate) struct Habits {
    /// The draws of its smallest cases.
    pub least_draws: usize,
    /// The size of the largest of a few untouched cases. `None` if that passed the limit on draws.
    pub untouched_bulk: Option<usize>,
    /// Whether it draws lists that can be patched.
    pub has_lists: bool,
    /// Its counts, in the order of their first draws.
    pub counts: Vec<Site>,
    /// Those of them that do not call themselves counts.
    pub learned: Option<Arc<[LearnedCount]>>,
    /// Its other sites that draw more than once, the busiest first.
    pub repeated: Vec<Site>,
}

struct Learner<'a, G> {
    generator: &'a G,
    counts: Vec<Site>,
    learned: Vec<LearnedCount>,
    values: Vec<Site>,
    /// The most draws that each site made in one case.
    busyness: Vec<(Site, usize)>,
}

impl Habits {
    pub(super) fn learn<G: Generator>(generator: &G) -> Result<Self, Stopped> {
        if !generator.is_steered() {
            return Ok(Self { untouched_bulk: Some(0), ..Self::default() });
        }
        let mut learner = Learner {
            generator,
            counts: Vec::new(),
            learned: Vec::new(),
            values: Vec::new(),
            busyness: Vec::new(),
        };
        let least_draws = learner.study_small_cases()?;
        let untouched_bulk = untouched_bulk(generator)?;
        let Learner { counts, learned, mut busyness, .. } = learner;
        let has_lists =
            generator.patches_lists() && busyness.iter().any(|&(site, _)| Role::is_count(site));
        busyness.retain(|(site, draws)| *draws > 1 && !counts.contains(site));
        busyness.sort_by_key(|(_, draws)| std::cmp::Reverse(*draws));
        Ok(Self {
            least_draws: least_draws.or(untouched_bulk).unwrap_or(0),
            untouched_bulk,
            has_lists,
            counts,
            learned: (!learned.is_empty()).then(|| learned.into()),
            repeated: busyness.into_iter().map(|(site, _)| site).collect(),
        })
    }
}

fn untouched_bulk<G: Generator>(generator: &G) -> Result<Option<usize>, Stopped> {
    let mut largest = 0;
    for seed in 0..UNTOUCHED_SAMPLES {
        match generator.generate(&Script::Fresh(Recipe::untouched(seed)), false)? {
            Generated::Made(made) => largest = largest.max(made.bulk()),
            Generated::Overran => return Ok(None),
            Generated::Rejected => {}
        }
        if largest > TELLING_BULK {
            break;
        }
    }
    Ok(Some(largest))
}

impl<G: Generator> Learner<'_, G> {
    /// Returns the fewest draws of any.
    fn study_small_cases(&mut self) -> Result<Option<usize>, Stopped> {
        let mut least_draws = None::<usize>;
        for (seed, limit) in (0..).zip(DRAW_LIMITS) {
            let most_draws = least_draws.map_or(limit, |_| 4 * SHORT_TAPE);
            let mut recipe = Recipe::calm(seed, most_draws);
            if 2 * seed as usize >= DRAW_LIMITS.len() {
                recipe.counts = Counts::Within(LATER_REACH);
                recipe.learned = Some(self.learned.as_slice().into());
            }
            let Generated::Made(made) = self.generator.generate(&Script::Fresh(recipe), true)?
            else {
                continue;
            };
            least_draws = Some(least_draws.map_or(made.draws, |least| least.min(made.draws)));
            self.study(&made.tape.clone().unwrap_or_default(), made.weight())?;
            if least_draws > Some(SHORT_TAPE) {
                break;
            }
            // A count may have had no effect yet, because another one was 0.
            if seed % 4 == 3 {
                self.values.clear();
            }
        }
        Ok(least_draws)
    }

    /// A count drawn as a plain integer looks like any other value. But raising it adds draws, and
    /// raising it further adds more.
    fn study(&mut self, tape: &Tape, weight: usize) -> Result<(), Stopped> {
        for (site, positions) in sites(tape) {
            match self.busyness.iter_mut().find(|(known, _)| *known == site) {
                Some((_, draws)) => *draws = positions.len().max(*draws),
                None => self.busyness.push((site, positions.len())),
            }
        }
        for (index, draw) in tape.iter().enumerate().take(SHORT_TAPE) {
            let site = draw.site;
            let has_room = |by: [i128; 2]| draw.value.saturating_add(by[1]) <= draw.high;
            if self.counts.contains(&site) || self.values.contains(&site) {
                continue;
            } else if Role::is_count(site) && draw.low < draw.high {
                self.counts.push(site);
            } else if has_room(NUDGES) {
                let [some, more] = self.weights_when_raised(tape, index, NUDGES)?;
                if some <= weight || more <= some && more != usize::MAX {
                    self.values.push(site);
                    continue;
                }
                let levels_off = has_room(LEAPS) && {
                    let [far, further] = self.weights_when_raised(tape, index, LEAPS)?;
                    further <= far && far != usize::MAX
                };
                self.counts.push(site);
                self.learned.push(LearnedCount { site, levels_off });
            }
        }
        Ok(())
    }

    fn weights_when_raised(
        &self,
        tape: &Tape,
        index: usize,
        by: [i128; 2],
    ) -> Result<[usize; 2], Stopped> {
        let weight = |by: i128| -> Result<usize, Stopped> {
            let mut draws = tape.to_vec();
            draws[index].value += by;
            Ok(match self.generator.generate(&Script::BySite(draws.into()), false)? {
                Generated::Made(made) => made.weight(),
                Generated::Rejected => 0,
                Generated::Overran => usize::MAX,
            })
        };
        Ok([weight(by[0])?, weight(by[1])?])
    }
}
