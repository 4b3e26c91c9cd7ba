//! A whole run: replay, search, confirm, minimize, and confirm and repeat the result.

use std::time::{Duration, Instant};

use super::minimize::{Minimized, minimize};
use super::{
    Budget, Failure, Finding, Judge, Limits, Minimality, Outcome, Searcher, Space, Stopped, Tally,
    Verdict,
};

/// A failure that comes half of the time survives this many repeats once in 16 runs.
const REPEATS: usize = 4;

/// Everything about a run but its cases and its judge.
pub struct Plan<'a, C> {
    /// What messages call the problem. May be empty.
    pub problem: &'a str,
    /// Cases that failed before. They run first.
    pub saved: Vec<C>,
    /// When the search ends.
    pub limits: Limits,
    /// What minimizing this failure may spend.
    pub budget: &'a dyn Fn(&C, Verdict) -> Budget,
    /// Told how the run is going.
    pub watch: &'a (dyn Fn(Event<C>) + Sync),
}

impl<'a, C> Plan<'a, C> {
    /// A silent run with the default budget and nothing saved.
    pub fn new(problem: &'a str, limits: Limits) -> Self {
        Self { problem, saved: Vec::new(), limits, budget: &|_, _| Budget::DEFAULT, watch: &|_| {} }
    }
}

/// News of a run.
pub enum Event<'a, C> {
    /// More cases have been tried.
    Searching(&'a Tally),
    /// The first failing case, before any time goes into minimizing it.
    Found(&'a C, Verdict),
    /// The best case so far, and the calls that it has taken.
    Minimizing(&'a C, u64),
    /// No more steps are tried, and the best case is about to be confirmed.
    Minimized,
}

/// What a run has found out.
#[derive(Debug)]
pub struct Ending<C, A> {
    /// What the search tried.
    pub tally: Tally,
    /// How long it took, without minimizing.
    pub seconds: f64,
    /// The seed of the search.
    pub seed: u64,
    /// The smallest failure. `None` is a pass.
    pub finding: Option<Finding<C, A>>,
}

/// Replays the saved cases, lets `search` try more, and minimizes the first failure.
/// A run that compared nothing, or next to nothing, is an error.
pub fn run<S: Space, A: PartialEq + Send>(
    space: &S,
    judge: &dyn Judge<S::Case, Answer = A>,
    Plan { problem, saved, limits, budget, watch }: Plan<S::Case>,
    search: impl FnOnce(&mut Searcher<S::Case, A>) -> Result<(), Stopped>,
) -> Result<Ending<S::Case, A>, Stopped> {
    let start = Instant::now();
    let deadline = limits.time.and_then(|time| start.checked_add(time));
    let mut searcher =
        Searcher { limits, deadline, tally: Tally::default(), failing: None, judge, watch };
    saved.into_iter().try_for_each(|case| searcher.try_closely(case))?;
    if searcher.failing.is_none() {
        search(&mut searcher)?;
    }
    let (tally, seconds) = (searcher.tally, start.elapsed().as_secs_f64());
    let finding = match searcher.failing {
        None => tally.justify_pass(problem).map(|()| None)?,
        Some((case, failure)) => {
            watch(Event::Found(&case, failure.verdict));
            let case = space.prepare(case)?;
            let budget = budget(&case, failure.verdict);
            Some(pursue(space, judge, (case, failure), budget, limits.jobs, watch)?)
        }
    };
    Ok(Ending { tally, seconds, seed: limits.seed, finding })
}

/// Minimizes a failure that has been confirmed, to one that has been too.
fn pursue<S: Space, A: PartialEq + Send>(
    space: &S,
    judge: &dyn Judge<S::Case, Answer = A>,
    mut failing: (S::Case, Failure<A>),
    mut budget: Budget,
    jobs: usize,
    watch: &dyn Fn(Event<S::Case>),
) -> Result<Finding<S::Case, A>, Stopped> {
    // A slow failure counts only if it had the machine to itself.
    let jobs = if failing.1.verdict.is_slow() { 1 } else { jobs };
    let mut was_misled = false;
    let mut finding = loop {
        let Minimized { finding, first } = minimize(space, judge, failing, budget, jobs, watch);
        watch(Event::Minimized);
        let Some(first) = first else { break finding };
        match judge.confirm(&finding.case, finding.failure)? {
            Outcome::Failed(failure) => break Finding { failure, ..finding },
            // The judge now knows better. If that does not help, the first failure stands as it is.
            _ if was_misled || finding.trouble.is_some() => budget = Budget::of(Duration::ZERO),
            _ => was_misled = true,
        }
        failing = first;
    };
    finding.is_flaky = !repeats(judge, &finding);
    if finding.is_flaky && finding.minimality == Minimality::Proved {
        finding.minimality = Minimality::Local;
    }
    Ok(finding)
}

/// Whether the case fails again, and with the same answer. A judge confirms slow failures itself.
fn repeats<C, A: PartialEq + Send>(
    judge: &dyn Judge<C, Answer = A>,
    Finding { case, failure, .. }: &Finding<C, A>,
) -> bool {
    // An answer such as NaN does not even equal itself.
    let is_comparable = failure.actual.eq(&failure.actual);
    for _ in (0..REPEATS).filter(|_| !failure.verdict.is_slow()) {
        match judge.judge_closely(case).unwrap_or(Outcome::Skipped) {
            Outcome::Failed(again)
                if again.is_like(failure.verdict, &failure.origin)
                    && (again.actual == failure.actual || !is_comparable) => {}
            Outcome::Skipped => {}
            _ => return false,
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

    use super::*;
    use crate::engine::{Halt, Proposals, Walker, Wider};

    /// Numbers that step down by one. The listing has the smaller multiples of `stride`.
    struct Numbers {
        stride: usize,
    }

    impl Space for Numbers {
        type Case = u8;
        type Rank = u8;

        fn rank(&self, case: &u8) -> u8 {
            *case
        }

        fn key(&self, case: &u8) -> Vec<u8> {
            vec![*case]
        }

        fn step(&self, walker: &mut dyn Walker<u8>) -> Result<(), Halt> {
            let lower = walker.best().checked_sub(1);
            walker.walk(&mut std::iter::once(Ok(lower))).map(drop)
        }

        fn wider<'a>(&'a self, best: &u8) -> Wider<'a, u8> {
            Wider {
                guesses: Box::new(std::iter::empty()),
                listing: Box::new((0..*best).step_by(self.stride).map(|case| Ok(Some(case)))),
                is_complete: self.stride == 1,
            }
        }

        fn lowest<'a>(&'a self, best: &u8) -> Proposals<'a, u8> {
            Box::new((0..*best).map(|case| Ok(Some(case))))
        }
    }

    struct Failing<F>(F);

    impl<F: Fn(u8) -> bool + Sync> Judge<u8> for Failing<F> {
        type Answer = ();

        fn judge(&self, case: &u8) -> Result<Outcome<()>, Stopped> {
            Ok(match self.0(*case) {
                true => Outcome::Failed(Failure::new(Verdict::WrongAnswer, "")),
                false => Outcome::Agreed { with_reference: true },
            })
        }
    }

    fn from_99(stride: usize, fails: impl Fn(u8) -> bool + Sync) -> (u8, Minimality, bool) {
        let plan = Plan { saved: vec![99], ..Plan::new("", Limits::NONE) };
        let ending = run(&Numbers { stride }, &Failing(fails), plan, |_| Ok(()));
        let finding = ending.unwrap().finding.unwrap();
        (finding.case, finding.minimality, finding.is_flaky)
    }

    #[test]
    fn what_a_partial_listing_finds_is_shrunk_in_turn() {
        let fails = |case| [18, 19, 20, 99].contains(&case);
        assert_eq!(from_99(10, fails), (18, Minimality::Local, false));
        assert_eq!(from_99(1, fails), (18, Minimality::Proved, false));
    }

    /// Judges by a function.
    struct Scripted<F>(F);

    impl<F: Fn(u8) -> Result<Outcome<f64>, Stopped> + Sync> Judge<u8> for Scripted<F> {
        type Answer = f64;

        fn judge(&self, case: &u8) -> Result<Outcome<f64>, Stopped> {
            self.0(*case)
        }
    }

    fn finding_from_99(
        judge: impl Fn(u8) -> Result<Outcome<f64>, Stopped> + Sync,
    ) -> Finding<u8, f64> {
        let plan = Plan { saved: vec![99], ..Plan::new("", Limits::NONE) };
        run(&Numbers { stride: 1 }, &Scripted(judge), plan, |_| Ok(())).unwrap().finding.unwrap()
    }

    #[test]
    fn an_answer_that_equals_nothing_is_not_flaky() {
        assert!(!finding_from_99(|_| Ok(Outcome::Failed(Failure::wrong(f64::NAN, "")))).is_flaky);
    }

    #[test]
    fn cases_that_cannot_be_judged_spoil_a_proof_and_too_many_end_the_shrinking() {
        let with_troubles = |count: u8| {
            let Finding { case, minimality, trouble, .. } = finding_from_99(|case| match case {
                _ if case < count => Err(Stopped(case.to_string())),
                99 | 80 => Ok(Outcome::Failed(Failure::wrong(0.0, ""))),
                _ => Ok(Outcome::Agreed { with_reference: true }),
            });
            (case, minimality, trouble.map(|it| it.0))
        };
        assert_eq!(with_troubles(0), (80, Minimality::Proved, None));
        assert_eq!(with_troubles(50), (80, Minimality::Local, Some("0".to_owned())));
        assert_eq!(with_troubles(51), (99, Minimality::Budget, Some("0".to_owned())));
    }

    #[test]
    fn a_slow_failure_is_approached_from_below() {
        let failures = AtomicU8::new(0);
        let finding = finding_from_99(|case| match case {
            ..20 => Ok(Outcome::Agreed { with_reference: true }),
            _ => {
                failures.fetch_add(1, Relaxed);
                Ok(Outcome::Failed(Failure::new(Verdict::Timeout, "")))
            }
        });
        assert_eq!((finding.case, finding.minimality), (20, Minimality::Proved));
        assert_eq!(failures.into_inner(), 2);
    }

    #[test]
    fn no_case_that_passed_is_tried_again() {
        let zeros = AtomicU8::new(0);
        from_99(10, |case| {
            (zeros.fetch_add(u8::from(case == 0), Relaxed), case >= 95 || case == 20).1
        });
        assert_eq!(zeros.into_inner(), 1);
    }

    /// Proposes every smaller number from the top down, and counts how many it was asked for.
    struct Counted {
        is_bulky: bool,
        proposed: AtomicU8,
    }

    impl Space for Counted {
        type Case = u8;
        type Rank = u8;
        const PROPOSES_CHEAPLY: bool = true;

        fn rank(&self, case: &u8) -> u8 {
            *case
        }

        fn key(&self, case: &u8) -> Vec<u8> {
            vec![*case]
        }

        fn is_bulky(&self, _: &u8) -> bool {
            self.is_bulky
        }

        fn step(&self, walker: &mut dyn Walker<u8>) -> Result<(), Halt> {
            let smaller = (0..*walker.best()).rev().filter(|&case| case >= 100);
            let counted = smaller.inspect(|_| _ = self.proposed.fetch_add(1, Relaxed));
            walker.walk(&mut counted.map(|case| Ok(Some(case)))).map(drop)
        }

        fn wider<'a>(&'a self, _: &u8) -> Wider<'a, u8> {
            let none = || Box::new(std::iter::empty());
            Wider { guesses: none(), listing: none(), is_complete: false }
        }
    }

    #[test]
    fn batches_double_up_to_a_limit_unless_cases_are_bulky() {
        let proposed = |is_bulky| {
            let space = Counted { is_bulky, proposed: AtomicU8::new(0) };
            let plan = Plan { saved: vec![255], ..Plan::new("", Limits::NONE) };
            run(&space, &Failing(|case| case == 255 || case == 185), plan, |_| Ok(())).unwrap();
            // All 85 below the second failure are proposed in any case.
            space.proposed.into_inner() - 85
        };
        assert_eq!([proposed(true), proposed(false)], [70, 1 + 2 + 4 + 8 + 16 + 32 + 32]);
    }

    #[test]
    fn a_flaky_failure_is_never_proved() {
        let is_first = AtomicBool::new(true);
        assert_eq!(from_99(1, |_| is_first.swap(false, Relaxed)), (99, Minimality::Local, true));
    }
}
