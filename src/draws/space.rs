//! Any generator's cases as a space for the engine.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::recipe::{Counts, mix};
use super::{Recipe, Script, Site, Tape, shrink};
use crate::engine::{Halt, Proposal, Space, Stopped, Walker, Wider};

/// A new case is given up after this many recipes that ran out of draws.
const RECIPES: u64 = 24;
/// The small cases from which a generator's habits are learned.
const SAMPLES: u64 = 12;
/// A longer tape is told from others by its values, which is quicker than by its input.
const SHORT_TAPE: usize = 1_000;

/// Makes an input from draws.
pub(crate) trait Generator: Sync {
    type Input: Send + Sync;

    const EFFORT: Effort;

    /// The same script must make the same input. A tape is kept only if `records`.
    fn generate(&self, script: &Script, records: bool) -> Result<Generated<Self::Input>, Stopped>;

    /// A text that differs between different inputs.
    fn identify(&self, input: &Self::Input) -> String;
}

/// What a minimization spends, which depends on what a case costs.
pub(crate) struct Effort {
    /// Guesses at a smaller case, for the shortest tape and for the longest.
    pub least_guesses: usize,
    pub most_guesses: usize,
    /// It ends after this many draws, which should take a few seconds.
    pub most_work: u64,
}

pub(crate) enum Generated<I> {
    Made(Made<I>),
    /// The generator gave the case up.
    Rejected,
    /// It asked for more draws than the script allows.
    Overran,
}

/// An input, and what orders it: its size, then its spelling, then its tape.
pub(crate) struct Made<I> {
    pub input: I,
    pub draws: usize,
    pub size: usize,
    pub spelling: Option<String>,
    pub tape: Option<Tape>,
}

impl<I> Made<I> {
    /// A count adds draws, or else adds to the size without any, as in `"a" * n`.
    fn weight(&self) -> usize {
        self.draws + if self.spelling.is_some() { self.draws } else { self.size }
    }
}

/// An input with the script that makes it again.
pub(crate) struct Case<I> {
    pub made: Made<I>,
    pub script: Script,
}

impl<I> Case<I> {
    /// Empty for a case of a search, until it has failed and been prepared.
    pub fn tape(&self) -> Tape {
        self.made.tape.clone().unwrap_or_default()
    }
}

/// What small cases have shown of a generator.
struct Habits {
    /// The draws of its smallest cases.
    least_draws: usize,
    counts: Counts,
}

pub(crate) struct TapeSpace<G> {
    pub generator: G,
    habits: OnceLock<Result<Habits, Stopped>>,
    /// The draws that the current minimization has made.
    pub(super) work: AtomicU64,
}

impl<G: Generator> TapeSpace<G> {
    pub fn new(generator: G) -> Self {
        Self { generator, habits: OnceLock::new(), work: AtomicU64::new(0) }
    }

    /// Case `number` of a search. The first are the smallest. After them, ever larger ones are ever
    /// rarer, so that the full limits are reached and the mean cost stays low.
    #[inline]
    pub fn numbered(&self, seed: u64, number: u64, most_reach: u64) -> Proposal<Case<G::Input>> {
        let (seed, rarity) = (mix(mix(0, seed), number), (number + 1).trailing_zeros());
        let usual = [2, 3, 4, 6, 9, 13, 20, 32][seed as usize % 8].min(2 + number / 4);
        let reach = match rarity {
            0..8 => usual << [0, 0, 0, 1, 3, 4, 6, 8][rarity as usize],
            _ => most_reach,
        };
        let reach = reach.min(most_reach);
        let is_calm = number < 16 || seed >> 60 == 0 && rarity < 8;
        self.fresh(Recipe { is_full: rarity > 8, is_calm, ..self.recipe(seed, reach)? }, false)
    }

    /// Case `number` as the generator would make it unsteered, if its counts are within the reach.
    #[cfg(all(feature = "cli", unix))]
    pub fn plain(&self, seed: u64, number: u64, reach: u64) -> Proposal<Case<G::Input>> {
        let recipe = self.recipe(mix(mix(0, seed), number), reach)?;
        self.fresh(Recipe { is_plain: true, ..recipe }, false)
    }

    /// A recipe that has draws enough for this reach.
    #[inline]
    pub fn recipe(&self, seed: u64, reach: u64) -> Result<Recipe, Stopped> {
        let habits = self.habits.get_or_init(|| self.learn_habits());
        let Habits { least_draws, counts } = habits.as_ref().map_err(Stopped::clone)?;
        let most_draws = (2 * least_draws + 64 + 32 * reach as usize).min(Script::MOST_DRAWS);
        let counts = Counts::from_slice(counts);
        Ok(Recipe {
            seed,
            reach,
            is_full: false,
            is_calm: false,
            is_plain: false,
            most_draws,
            counts,
        })
    }

    /// Whether this site was seen to be a count.
    pub(super) fn is_count(&self, site: Site) -> bool {
        matches!(self.habits.get(), Some(Ok(habits)) if habits.counts.contains(&site))
    }

    /// A new case by this recipe, or by a more modest one if that runs out of draws.
    #[inline]
    pub fn fresh(&self, recipe: Recipe, records: bool) -> Proposal<Case<G::Input>> {
        let mut script = Script::Fresh(recipe);
        for attempt in 1..=RECIPES {
            match (self.generator.generate(&script, records)?, &mut script) {
                (Generated::Made(made), _) => return Ok(Some(Case { made, script })),
                (Generated::Overran, Script::Fresh(recipe)) => {
                    recipe.seed = mix(recipe.seed, attempt);
                    recipe.is_calm |= attempt > RECIPES / 2;
                    if recipe.reach > 8 {
                        recipe.reach = (recipe.reach / 2).min(recipe.reach.isqrt() * 4);
                        recipe.most_draws =
                            self.recipe(0, 4 * recipe.reach)?.most_draws.min(recipe.most_draws);
                    }
                }
                _ => break,
            }
        }
        Ok(None)
    }

    /// The case that a script makes, with its tape.
    pub fn play(&self, script: Script) -> Proposal<Case<G::Input>> {
        let generated = self.generator.generate(&script, true)?;
        let Generated::Made(made) = generated else {
            self.work.fetch_add(script.most_draws() as u64 / 2, Relaxed);
            return Ok(None);
        };
        self.work.fetch_add(made.draws as u64, Relaxed);
        Ok(Some(Case { made, script }))
    }

    /// A count drawn as a plain integer looks like any other value. But raising it adds draws, and
    /// raising it further adds more.
    fn learn_habits(&self) -> Result<Habits, Stopped> {
        let (mut most_draws, mut least_draws) = (1 << 10, None::<usize>);
        let (mut counts, mut others): (Vec<Site>, Vec<Site>) = (Vec::new(), Vec::new());
        let mut seed = 0;
        while seed < SAMPLES && least_draws.is_none_or(|least| seed == 0 || least < SHORT_TAPE) {
            let script = Script::Fresh(Recipe::calm(seed, most_draws));
            seed += 1;
            let (weight, tape) = match self.generator.generate(&script, true)? {
                Generated::Made(made) => (made.weight(), made.tape.unwrap_or_default()),
                Generated::Overran if least_draws.is_none() && seed % 3 == 0 => {
                    most_draws = (32 * most_draws).min(Script::MOST_DRAWS);
                    continue;
                }
                _ => continue,
            };
            least_draws = Some(least_draws.map_or(tape.len(), |least| least.min(tape.len())));
            for (index, draw) in tape.iter().enumerate().take(SHORT_TAPE) {
                let has_room = draw.value.saturating_add(8) <= draw.high;
                if !has_room || counts.contains(&draw.site) || others.contains(&draw.site) {
                    continue;
                }
                let draws_when_raised = |by: i128| -> Result<usize, Stopped> {
                    let mut draws = tape.to_vec();
                    draws[index].value += by;
                    Ok(match self.generator.generate(&Script::BySite(draws.into()), false)? {
                        Generated::Made(made) => made.weight(),
                        Generated::Rejected => 0,
                        Generated::Overran => usize::MAX,
                    })
                };
                let (some, more) = (draws_when_raised(4)?, draws_when_raised(8)?);
                let is_count = some > weight && (more > some || more == usize::MAX);
                if is_count { &mut counts } else { &mut others }.push(draw.site);
            }
            // A count may have had no effect yet, because another one was 0.
            if seed % 4 == 0 {
                others.clear();
            }
        }
        Ok(Habits { least_draws: least_draws.unwrap_or(0), counts: counts.into() })
    }
}

impl<G: Generator> Space for TapeSpace<G> {
    type Case = Case<G::Input>;
    type Rank = (usize, Option<String>, Tape);

    fn rank(&self, case: &Self::Case) -> Self::Rank {
        (case.made.size, case.made.spelling.clone(), case.tape())
    }

    /// A hash will do, since tapes prove nothing and a collision only loses one step.
    fn key(&self, case: &Self::Case) -> Vec<u8> {
        let (mut hasher, tape) = (DefaultHasher::new(), case.tape());
        match tape.len() {
            ..=SHORT_TAPE => self.generator.identify(&case.made.input).hash(&mut hasher),
            _ => tape.iter().fold(0, |hash, draw| mix(hash, draw.value as u64)).hash(&mut hasher),
        }
        hasher.finish().to_le_bytes().to_vec()
    }

    /// A search keeps no tapes, so the failing case is made again with one, unless it was given.
    fn prepare(&self, case: Self::Case) -> Result<Self::Case, Stopped> {
        if case.made.draws == 0 && !matches!(case.script, Script::Fresh(_)) {
            return Ok(case);
        }
        let recorded = self.play(case.script.clone())?;
        self.work.store(0, Relaxed);
        let tape = recorded.as_ref().and_then(|case| case.made.tape.clone());
        let recorded = recorded.filter(|_| tape.is_some());
        let (size, spelling) =
            recorded.map_or((case.made.size, None), |it| (it.made.size, it.made.spelling));
        Ok(Case { made: Made { size, spelling, tape, ..case.made }, script: case.script })
    }

    fn step(&self, walker: &mut dyn Walker<Self::Case>) -> Result<(), Halt> {
        shrink::step(self, walker)
    }

    fn wider<'a>(&'a self, best: &Self::Case) -> Wider<'a, Self::Case> {
        let guesses = shrink::guesses(self, best);
        Wider { guesses, listing: Box::new(std::iter::empty()), is_complete: false }
    }
}
