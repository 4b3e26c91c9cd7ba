//! How long a test runs and from which seed, and what the environment says about that.

use std::time::Duration;

use quickcheck::{Gen, QuickCheck, Testable};

use crate::engine::{Budget, Limits};

pub(super) const DEFAULT_CASES: u64 = 2_000;
const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// quickcheck's own default.
const SIZE: usize = 100;

/// A fuzzer's user is waiting, and `cargo fuzz tmin` pays this for every input that it tries.
pub(super) const FUZZING_BUDGET: Budget = Budget::of(Duration::from_secs(1));

pub(super) fn default_limits() -> Limits {
    let cases = number_from_environment("GRIDCHECK_CASES");
    Limits {
        cases: cases.or(Some(DEFAULT_CASES)),
        time: cases.is_none().then_some(DEFAULT_TIME),
        seed: number_from_environment("GRIDCHECK_SEED").unwrap_or(0),
        jobs: 1,
    }
}

/// Runs any quickcheck property from a fixed seed, which quickcheck alone does not, and fails it if
/// it discards most cases. `GRIDCHECK_CASES` and `GRIDCHECK_SEED` change the count and the seed.
///
/// ```
/// use gridcheck::{Suite, assert_property, coins};
///
/// assert_property(500, Suite::<coins::Case>::solvers_agree());
/// ```
///
/// # Panics
///
/// If the property fails, or either variable is not a number.
#[track_caller]
pub fn assert_property(cases: u64, property: impl Testable) {
    let cases = number_from_environment("GRIDCHECK_CASES").unwrap_or(cases);
    let seed = number_from_environment("GRIDCHECK_SEED").unwrap_or(0);
    assert!(cases > 0, "no case would be compared");
    // The test harness shows this only beside a failure.
    eprintln!("gridcheck: this run is GRIDCHECK_SEED={seed} GRIDCHECK_CASES={cases}");
    let runner = QuickCheck::new().rng(Gen::from_size_and_seed(SIZE, seed));
    runner
        .tests(cases)
        .min_tests_passed(cases)
        .max_tests(cases.saturating_mul(4))
        .quickcheck(property);
}

/// A typo must not pass as the default.
fn number_from_environment(name: &str) -> Option<u64> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    let number = value.to_str().and_then(|text| text.parse().ok());
    Some(number.unwrap_or_else(|| panic!("{name} must be a whole number, not {value:?}")))
}
