//! Checking a Rust solver of one of the puzzles with one call.

use std::sync::Mutex;

use super::counterexample::{Counterexample, judged};
use super::or_panic;
use super::settings::default_limits;
use crate::engine::{Event, Excused, Limits, Plan, run};
use crate::puzzles::kit::interop::AnyCase;
use crate::puzzles::kit::{
    Answer, Breadth, Domain, Function, GridSpace, search_at_random, search_small_to_large,
};

/// Checks a solver on legal cases, and panics with the smallest counterexample if it is wrong or
/// panics. This is [`Check::run`] with the defaults, for use in a `#[test]`.
///
/// ```should_panic
/// use gridcheck::lock;
///
/// // Fails with a blank 3×3 key and a 3×3 lock that has one groove.
/// gridcheck::assert_correct(|_: &lock::Case| true);
/// ```
#[track_caller]
pub fn assert_correct<C: AnyCase, A: Into<Answer>>(solver: impl FnMut(&C) -> A + Send) {
    if let Err(counterexample) = Check::new().run(solver) {
        panic!("{counterexample}");
    }
}

/// Settings for checking a solver.
///
/// By default it tries 2,000 legal cases from seed 0: the judge's examples, then small to large.
/// A slow solver gets fewer, since no new small case begins after 20 seconds.
/// `GRIDCHECK_CASES` and `GRIDCHECK_SEED` in the environment change the defaults.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    limits: Limits,
    domain: Domain,
    strict: bool,
}

impl Default for Check {
    fn default() -> Self {
        Self::new()
    }
}

impl Check {
    /// The default settings.
    ///
    /// # Panics
    ///
    /// If `GRIDCHECK_CASES` or `GRIDCHECK_SEED` is set to something other than a number. The
    /// seed may be `random`.
    pub fn new() -> Self {
        Self { limits: default_limits(), domain: Domain::Legal, strict: false }
    }

    /// Tries this many cases, however long they take.
    pub fn cases(mut self, cases: u64) -> Self {
        (self.limits.cases, self.limits.time) = (Some(cases), None);
        self
    }

    /// Tries other cases.
    pub fn seed(mut self, seed: u64) -> Self {
        self.limits.seed = seed;
        self
    }

    /// Goes beyond the judge's limits: sides from 1 to 64, keys larger than their locks, and
    /// unsolvable clock boards.
    pub fn all_sizes(mut self) -> Self {
        self.domain = Domain::Library;
        self
    }

    /// Fails a solver that answers false on a [disputed](crate::lock::Case::is_disputed) lock.
    pub fn strict(mut self) -> Self {
        self.strict = true;
        self
    }

    /// Returns the number of cases that passed, or the smallest one that fails.
    ///
    /// The first failing case goes to standard error before it is minimized.
    ///
    /// # Panics
    ///
    /// If no case was compared, as with `cases(0)`.
    pub fn run<C: AnyCase, A: Into<Answer>>(
        &self,
        solver: impl FnMut(&C) -> A + Send,
    ) -> Result<u64, Box<Counterexample<C>>> {
        let solver = Mutex::new(solver);
        let solve = |case: &C| Some(crate::engine::lock(&solver)(case).into());
        let watch = |event: Event<C>| {
            if let Event::Found(case, _) = event {
                let seed = self.limits.seed;
                eprintln!("gridcheck: minimizing the first failing case (seed {seed}): {case}");
            }
        };
        let search = match self.domain {
            Domain::Legal => search_small_to_large,
            Domain::Library => search_at_random,
        };
        let space = GridSpace::new(self.domain, Breadth::IN_PROCESS);
        let plan = Plan { watch: &watch, ..Plan::new(C::SPEC.name, self.limits) };
        let ending = or_panic(run(&space, &Function { solve, strict: self.strict }, plan, search));
        if let (Some(Excused { why, .. }), None) = (ending.tally.excused, &ending.finding) {
            eprintln!("gridcheck: note: {why}");
        }
        judged(ending, |_, _| {})
    }
}
