//! What the tests share.

use gridcheck::internal::*;
use gridcheck::{Answer, Verdict};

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

/// The message of the panic that `work` must end in.
#[track_caller]
pub fn panic_of<T>(work: impl FnOnce() -> T) -> String {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    *result.err().expect("it must panic").downcast().unwrap()
}

/// One run that starts from a failing case.
pub fn shrink<P: Puzzle>(
    judge: &PuzzleJudge<P>,
    case: P,
    domain: Domain,
    breadth: Breadth,
) -> Finding<P, Answer> {
    let plan = Plan { saved: vec![case], ..Plan::new("", Limits::NONE) };
    let ending = run(&GridSpace::new(domain, breadth), judge, plan, |_| Ok(()));
    ending.unwrap().finding.expect("the case fails")
}

/// One run that searches at random.
pub fn verify<P: Puzzle>(
    judge: &PuzzleJudge<P>,
    limits: Limits,
    breadth: Breadth,
) -> Result<Ending<P, Answer>, Stopped> {
    let space = GridSpace::new(Domain::Library, breadth);
    run(&space, judge, Plan::new(P::SPEC.name, limits), search_at_random)
}

/// What a search finds, with no time spent on minimizing it.
pub fn search_only<P: Puzzle>(
    judge: &PuzzleJudge<P>,
    limits: Limits,
    search: impl FnOnce(&mut Searcher<P>) -> Result<(), Stopped>,
) -> Ending<P, Answer> {
    let plan =
        Plan { budget: &|_, _| Budget::of(std::time::Duration::ZERO), ..Plan::new("", limits) };
    run(&GridSpace::new(Domain::Library, Breadth::OUTSIDE), judge, plan, search).unwrap()
}

pub fn limits(cases: u64, seed: u64) -> Limits {
    Limits { cases: Some(cases), seed, ..Limits::NONE }
}

/// A closure that is its own judge.
pub struct By<F>(pub F);

impl<P, F: Fn(&P) -> Outcome + Sync> Judge<P> for By<F> {
    type Answer = Answer;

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
