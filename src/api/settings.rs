//! How long a test runs and from which seed, and what the environment says about that.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use quickcheck::{Gen, QuickCheck, Testable};

use crate::engine::{Budget, Limits};

pub(super) const DEFAULT_CASES: u64 = 2_000;
const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// quickcheck's own default.
const SIZE: usize = 100;

const SEED_VARIABLE: &str = "GRIDCHECK_SEED";
/// What `GRIDCHECK_SEED=random` has drawn. There is one for the process, so one number repeats it all.
static FRESH_SEED: OnceLock<u64> = OnceLock::new();

/// A fuzzer's user is waiting, and `cargo fuzz tmin` pays this for every input that it tries.
pub(super) const FUZZING_BUDGET: Budget = Budget::of(Duration::from_secs(1));

pub(super) fn default_limits() -> Limits {
    let cases = number_from_environment("GRIDCHECK_CASES");
    Limits {
        cases: cases.or(Some(DEFAULT_CASES)),
        time: cases.is_none().then_some(DEFAULT_TIME),
        seed: seed_from_environment(),
        jobs: 1,
    }
}

/// Runs any quickcheck property from a fixed seed, which quickcheck alone does not, and fails it if
/// it discards most cases. `GRIDCHECK_CASES` and `GRIDCHECK_SEED` change the count and the seed.
///
/// ```
/// fn reverses(list: Vec<u8>) -> bool {
///     list.iter().rev().rev().eq(&list)
/// }
///
/// gridcheck::assert_property(500, reverses as fn(_) -> bool);
/// ```
///
/// # Panics
///
/// If the property fails, or either variable is not a number. The seed may be `random`.
#[track_caller]
pub fn assert_property(cases: u64, property: impl Testable) {
    let cases = number_from_environment("GRIDCHECK_CASES").unwrap_or(cases);
    let seed = seed_from_environment();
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

fn seed_from_environment() -> u64 {
    if std::env::var_os(SEED_VARIABLE).is_none_or(|value| value != "random") {
        return number_from_environment(SEED_VARIABLE).unwrap_or(0);
    }
    *FRESH_SEED.get_or_init(|| {
        let seed = RandomState::new().hash_one(()) >> u32::BITS;
        // Past the test harness, which shows nothing that a passing test has printed.
        let _ = writeln!(std::io::stderr(), "gridcheck: {SEED_VARIABLE}={seed} repeats this run");
        seed
    })
}

/// What another process needs in its environment to get the same seed.
pub(super) fn fresh_seed_as_variable() -> Option<(&'static str, String)> {
    FRESH_SEED.get().map(|seed| (SEED_VARIABLE, seed.to_string()))
}

/// A typo must not pass as the default.
fn number_from_environment(name: &str) -> Option<u64> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    let number = value.to_str().and_then(|text| text.parse().ok());
    Some(number.unwrap_or_else(|| panic!("{name} must be a whole number, not {value:?}")))
}
