//! Checking a Rust solver with one call.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::AnyCase;
use crate::puzzle::{Answer, Domain};
use crate::verify::{
    Budget, Counterexample, Function, Limits, minimize, search_at_random, search_small_to_large,
};

const DEFAULT_CASES: u64 = 2_000;
const DEFAULT_TIME: Duration = Duration::from_secs(20);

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
    /// If `GRIDCHECK_CASES` or `GRIDCHECK_SEED` is set to something other than a number.
    pub fn new() -> Self {
        let seed = number_from_environment("GRIDCHECK_SEED").unwrap_or(0);
        let limits = Limits { cases: Some(DEFAULT_CASES), time: Some(DEFAULT_TIME), seed, jobs: 1 };
        let check = Self { limits, domain: Domain::Legal, strict: false };
        match number_from_environment("GRIDCHECK_CASES") {
            Some(cases) => check.cases(cases),
            None => check,
        }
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
        let solve =
            |case: &C| Some(solver.lock().unwrap_or_else(PoisonError::into_inner)(case).into());
        let candidate = Function { solve, strict: self.strict };
        let search = match self.domain {
            Domain::Legal => search_small_to_large(&candidate, self.limits, &|_| {}),
            Domain::Library => search_at_random(&candidate, self.limits, &|_| {}),
        };
        let search = search.unwrap_or_else(|stopped| panic!("{stopped}"));
        let Some(failing) = search.failure else {
            if let Some((_, why)) = search.tally.excused {
                eprintln!("gridcheck: note: {why}");
            }
            return Ok(search.tally.compared);
        };
        eprintln!(
            "gridcheck: minimizing the first failing case (seed {}): {}",
            self.limits.seed, failing.0
        );
        let smallest = minimize(&candidate, failing, self.domain, Budget::IN_PROCESS, &|_, _| {});
        Err(Box::new(smallest.expect("a Rust function can always be called")))
    }
}

/// The value of a variable such as `GRIDCHECK_SEED`. A typo must not pass as the default.
pub fn number_from_environment(name: &str) -> Option<u64> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    let number = value.to_str().and_then(|text| text.parse().ok());
    Some(number.unwrap_or_else(|| panic!("{name} must be a whole number, not {value:?}")))
}
