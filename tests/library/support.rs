//! What the tests share: above all, a seeded quickcheck runner that minimizes its failures.

use std::sync::{Arc, Mutex};

use gridcheck::Counterexample;
use gridcheck::internal::*;
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

/// Makes three tests, one for each puzzle, of each function that is generic over the puzzle.
macro_rules! for_each_puzzle {
    ($($(#[$attribute:meta])? $test:ident),* $(,)?) => {
        $(mod $test {
            $crate::support::for_each_puzzle!(@ ($(#[$attribute])?) $test: lock coins clocks);
        })*
    };
    (@ $attribute:tt $test:ident: $($puzzle:ident)*) => {
        $($crate::support::for_each_puzzle!(@ $attribute $test for $puzzle);)*
    };
    (@ ($(#[$attribute:meta])?) $test:ident for $puzzle:ident) => {
        #[test]
        $(#[$attribute])?
        fn $puzzle() {
            super::$test::<gridcheck::$puzzle::Case>();
        }
    };
}

pub(crate) use for_each_puzzle;

pub fn parse<P: Puzzle>(text: &str) -> P {
    Reader::new(text.as_bytes(), &[P::SPEC], None).next().unwrap().unwrap().into_case()
}

pub fn sample<P: Puzzle>(count: u64, domain: Domain) -> impl Iterator<Item = P> {
    (0..count).map(move |index| generate(&mut Choices::seeded(1, index), domain, None))
}

pub fn shrink<P: Puzzle>(
    candidate: &dyn Candidate<P>,
    case: P,
    domain: Domain,
    budget: Budget,
) -> Counterexample<P> {
    let Ok(Outcome::Failed(failure)) = candidate.judge(&case) else {
        panic!("{case} does not fail")
    };
    minimize(candidate, (case, failure), domain, budget, &|_, _| {}).unwrap()
}

/// A closure that is its own judge.
#[derive(Clone, Copy)]
pub struct Judge<F>(pub F);

impl<P, F: Fn(&P) -> Outcome + Sync> Candidate<P> for Judge<F> {
    fn judge(&self, case: &P) -> Result<Outcome, Stopped> {
        Ok(self.0(case))
    }
}

/// `None` skips the case.
pub fn holds(claim: &str, is_true: Option<bool>) -> Outcome {
    match is_true {
        None => Outcome::Skipped,
        Some(true) => Outcome::Agreed { with_reference: false },
        Some(false) => Outcome::Failed(Failure::new(
            Verdict::WrongAnswer,
            format!("breaks the rule that {claim}"),
        )),
    }
}

/// Keeps the failing case for our minimizer, since quickcheck would keep only its text.
struct Property<P, C>(C, Arc<Mutex<Option<P>>>);

impl<P: Puzzle + Arbitrary, C: Candidate<P> + 'static> Testable for Property<P, C> {
    fn result(&self, source: &mut Gen) -> TestResult {
        let case = P::arbitrary(source);
        match self.0.judge(&case).unwrap() {
            Outcome::Agreed { .. } => TestResult::passed(),
            Outcome::Skipped | Outcome::Excused(_) => TestResult::discard(),
            Outcome::Failed(_) => {
                *self.1.lock().unwrap() = Some(case);
                TestResult::failed()
            }
        }
    }
}

/// The first case on which quickcheck sees the candidate fail, within `cases` compared ones.
pub fn quickcheck_failure<P: Puzzle + Arbitrary>(
    candidate: impl Candidate<P> + 'static,
    cases: u64,
    seed: u64,
) -> Option<P> {
    let failing = Arc::new(Mutex::new(None));
    let mut runner =
        QuickCheck::new().rng(Gen::from_size_and_seed(64, seed)).tests(cases).max_tests(4 * cases);
    if let Ok(passed) = runner.quicktest(Property(candidate, Arc::clone(&failing))) {
        assert!(
            passed > 0 && passed == cases,
            "only {passed} cases were compared, and the rest skipped"
        );
    }
    failing.lock().unwrap().take()
}

/// Runs a property, and fails with the smallest counterexample and the way to replay it.
/// `shrinker` is the same candidate, or a more thorough one.
pub fn assert_property<P: Puzzle + Arbitrary>(
    default_cases: u64,
    candidate: impl Candidate<P> + 'static,
    shrinker: &dyn Candidate<P>,
) {
    let cases = number_from_environment("GRIDCHECK_CASES").unwrap_or(default_cases);
    let seed = number_from_environment("GRIDCHECK_SEED").unwrap_or(0);
    let Some(case) = quickcheck_failure(candidate, cases, seed) else { return };
    eprintln!("minimizing the first failing case: {case}");
    let smallest = shrink(shrinker, case, Domain::Library, Budget::IN_PROCESS);
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    panic!(
        "{smallest}\nReplay the run with GRIDCHECK_SEED={seed} GRIDCHECK_CASES={cases} cargo test {test}"
    );
}
