//! Any generator's cases as a space for the engine.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use super::habits::Habits;
use super::random::mix;
use super::steering::{Counts, Recipe, Values};
use super::{Case, Generated, Generator, Made, Script, Sizes, Tape, shrink};
use crate::engine::{Halt, Proposal, Space, Stopped, Walker, Wider, lock};

/// A new case is given up after this many recipes that ran out of draws.
const RECIPES: u64 = 24;
/// A recipe with no more reach than this runs out of draws by bad luck, and not by its size.
const MODEST_REACH: u64 = 8;
/// A longer tape is told from others by its values, which is quicker than by its input.
const SHORT_TAPE: usize = 1_000;
/// Shrinking ends when the generator has failed on this many edited tapes.
const MOST_FAILURES: usize = 200;

/// What is learned of a generator. It can outlive a space.
pub(crate) type Memory = Arc<OnceLock<Result<Habits, Stopped>>>;

pub(crate) struct TapeSpace<G> {
    pub generator: G,
    habits: Memory,
    /// How the generator has failed on the edited tapes of the current minimization.
    failures: Mutex<Vec<Stopped>>,
}

impl<G: Generator> TapeSpace<G> {
    pub fn new(generator: G) -> Self {
        Self::remembering(generator, Memory::default())
    }

    pub fn remembering(generator: G, habits: Memory) -> Self {
        Self { generator, habits, failures: Mutex::default() }
    }

    /// They are learned when they are first needed.
    #[inline]
    pub fn habits(&self) -> Result<&Habits, Stopped> {
        self.habits.get_or_init(|| Habits::learn(&self.generator)).as_ref().map_err(Stopped::clone)
    }

    /// False for one that levels off, since that is a value beyond that point.
    pub fn is_true_count(&self, site: super::Site) -> bool {
        let learned = self.habits().ok().and_then(|habits| habits.learned.as_deref());
        !learned.unwrap_or_default().iter().any(|count| count.site == site && count.levels_off)
    }

    /// Case `number` of a search.
    #[inline]
    pub fn numbered(&self, seed: u64, number: u64, sizes: Sizes) -> Proposal<Case<G::Input>> {
        self.fresh(self.habits()?.scheduled(seed, number, sizes), false)
    }

    /// A new case by this recipe, or by a more modest one if that runs out of draws.
    #[inline]
    pub fn fresh(&self, recipe: Recipe, records: bool) -> Proposal<Case<G::Input>> {
        let mut script = Script::Fresh(recipe);
        for attempt in 1..=RECIPES {
            match (self.generator.generate(&script, records)?, &mut script) {
                (Generated::Made(made), _) => return Ok(Some(Case { made, script })),
                (Generated::Overran, Script::Fresh(recipe)) if !recipe.is_untouched() => {
                    *recipe = self.more_modest(recipe, attempt)?;
                }
                _ => break,
            }
        }
        Ok(None)
    }

    #[cold]
    fn more_modest(&self, recipe: &Recipe, attempt: u64) -> Result<Recipe, Stopped> {
        let seed = mix(recipe.seed, attempt);
        let values = match recipe.values {
            _ if attempt > RECIPES / 2 => Values::Calm,
            Values::Boundary { .. } | Values::Edges { .. } if attempt > 1 => Values::Styled,
            ref same => same.clone(),
        };
        // The counts may multiply, as a grid's do.
        let less = |reach: u64| {
            if reach > MODEST_REACH { (reach / 2).min(2 * reach.isqrt()) } else { reach }
        };
        let counts = match recipe.counts {
            Counts::Full { reach, focus } => Counts::Full { reach: less(reach), focus },
            Counts::Within(reach) | Counts::Boundary { reach, .. } => Counts::Within(less(reach)),
            Counts::Untouched => Counts::Untouched,
        };
        let modest = self.habits()?.recipe(seed, counts, values);
        let most_draws = match counts {
            Counts::Full { .. } => recipe.most_draws,
            _ => recipe.most_draws.min(4 * modest.most_draws),
        };
        // A generator may be waiting for a large value.
        let value_reach = recipe.value_reach.filter(|_| attempt < RECIPES / 4);
        Ok(Recipe { most_draws, value_reach, is_patched: recipe.is_patched, ..modest })
    }

    /// The case that a script makes, with its tape.
    pub fn play(&self, script: Script) -> Proposal<Case<G::Input>> {
        self.make(script, true)
    }

    fn make(&self, script: Script, records: bool) -> Proposal<Case<G::Input>> {
        let Generated::Made(made) = self.generator.generate(&script, records)? else {
            return Ok(None);
        };
        Ok(Some(Case { made, script }))
    }

    /// The same for a script of the shrinker's. A generator need not cope with every one of those.
    pub(super) fn attempt(&self, script: Script, records: bool) -> Proposal<Case<G::Input>> {
        self.make(script, records).or_else(|stopped| {
            let mut failures = lock(&self.failures);
            failures.push(stopped.clone());
            if failures.len() < MOST_FAILURES { Ok(None) } else { Err(stopped) }
        })
    }

    /// How the generator first failed while the latest failure was shrunk, if it did.
    pub fn failure_while_shrinking(&self) -> Option<Stopped> {
        lock(&self.failures).first().cloned()
    }

    /// A search keeps no tapes, so a case is made again with one, unless it is too long for that.
    pub(super) fn with_tape(&self, case: Case<G::Input>) -> Result<Case<G::Input>, Stopped> {
        let is_given = case.made.draws == 0 && !matches!(case.script, Script::Fresh(_));
        let is_too_long = case.made.draws > self.generator.costs().most_recorded;
        if is_given || is_too_long || case.made.tape.is_some() || !self.generator.is_steered() {
            return Ok(case);
        }
        Ok(match self.attempt(case.script.clone(), true)? {
            Some(Case { made: Made { size, spelling, tape: tape @ Some(_), .. }, .. }) => {
                Case { made: Made { size, spelling, tape, ..case.made }, ..case }
            }
            _ => case,
        })
    }
}

/// What makes one case simpler than another, from most to least important.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Simplicity {
    size: usize,
    spelling: Option<String>,
    tape: Tape,
}

impl Simplicity {
    pub fn of<I>(case: &Case<I>) -> Self {
        Self { size: case.made.size, spelling: case.made.spelling.clone(), tape: case.tape() }
    }
}

impl<G: Generator> Space for TapeSpace<G> {
    type Case = Case<G::Input>;
    type Rank = Simplicity;

    fn rank(&self, case: &Self::Case) -> Self::Rank {
        Simplicity::of(case)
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

    fn prepare(&self, case: Self::Case) -> Result<Self::Case, Stopped> {
        lock(&self.failures).clear();
        self.with_tape(case)
    }

    fn is_bulky(&self, case: &Self::Case) -> bool {
        case.made.bulk() > 10 * SHORT_TAPE
    }

    fn step(&self, walker: &mut dyn Walker<Self::Case>) -> Result<(), Halt> {
        shrink::step(self, walker)
    }

    fn wider<'a>(&'a self, best: &Self::Case) -> Wider<'a, Self::Case> {
        let listed = if best.made.tape.is_some() { self.generator.costs().most_listed } else { 0 };
        let listing = Box::new(self.listing().take(listed));
        Wider { guesses: self.guesses(best), listing, is_complete: false }
    }
}
