//! Tries cases until one fails or a limit is reached.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Event, Failure, Judge, Outcome, Proposal, Stopped, in_order, last_if};

/// A search may give up after this many cases that told it nothing,
const MOST_FRUITLESS: u64 = 10_000;
/// if it has more than this many of them for each that was compared.
const MOST_FRUITLESS_EACH: u64 = 100;

/// When a search ends, and how it runs. Without `cases` and `time` it ends only on a failure.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// End after comparing this many cases.
    pub cases: Option<u64>,
    /// Begin no case after this long.
    pub time: Option<Duration>,
    /// Decides the cases.
    pub seed: u64,
    /// The number of threads. It changes no result.
    pub jobs: usize,
}

impl Limits {
    /// For cases that are given and not searched for.
    pub const NONE: Self = Self { cases: None, time: None, seed: 0, jobs: 1 };
}

/// What a search has tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Cases on which something was compared, the failing one included.
    pub compared: u64,
    /// Those of them that agreed with the reference.
    pub with_reference: u64,
    /// Cases on which nothing could be compared.
    pub skipped: u64,
    /// Attempts that made no valid case.
    pub rejected: u64,
    /// The faults that were let through.
    pub excused: Option<Excused>,
}

/// Cases that pass only by a leniency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excused {
    /// How many.
    pub count: u64,
    /// What the first of them did.
    pub why: &'static str,
}

impl Tally {
    /// Counts the other's cases too.
    pub fn add(&mut self, other: Self) {
        self.compared += other.compared;
        self.with_reference += other.with_reference;
        self.skipped += other.skipped;
        self.rejected += other.rejected;
        if let Some(Excused { count, why }) = other.excused {
            self.excused.get_or_insert(Excused { count: 0, why }).count += count;
        }
    }

    /// All that were begun, whatever came of them.
    pub fn attempted(&self) -> u64 {
        self.compared + self.skipped + self.rejected
    }

    /// Counts one case, and returns its failure if it has one.
    #[inline]
    pub(super) fn count<A>(&mut self, outcome: Outcome<A>) -> Option<Failure<A>> {
        self.compared += u64::from(!matches!(outcome, Outcome::Skipped | Outcome::Rejected));
        match outcome {
            Outcome::Rejected => self.rejected += 1,
            Outcome::Skipped => self.skipped += 1,
            Outcome::Agreed { with_reference } => self.with_reference += u64::from(with_reference),
            Outcome::Excused(why) => {
                self.excused.get_or_insert(Excused { count: 0, why }).count += 1
            }
            Outcome::Failed(failure) => return Some(failure),
        }
        None
    }

    /// Whether so little was compared that going on is useless, and a pass would mislead.
    fn is_fruitless(&self) -> bool {
        let fruitless = self.skipped + self.rejected;
        fruitless >= MOST_FRUITLESS && fruitless > MOST_FRUITLESS_EACH * self.compared
    }

    /// Refuses a pass that rests on nothing, or on nearly nothing.
    pub(super) fn justify_pass(&self, problem: &str) -> Result<(), Stopped> {
        let Self { compared, skipped, rejected, .. } = *self;
        let mut causes = tr!("{skipped} skipped as too large", skipped);
        if rejected > 0 {
            causes += &tr!(", {rejected} rejected", rejected);
        }
        let of = if problem.is_empty() { String::new() } else { format!("{problem} ") };
        let is_choosy = rejected > MOST_FRUITLESS_EACH * compared;
        match compared {
            0 => Err(tr!("no {of}case was compared ({causes}), so nothing is known", of, causes)),
            _ if is_choosy || self.is_fruitless() => Err(tr!(
                "only {compared} {of}cases were compared ({causes}), which is no pass",
                compared,
                of,
                causes
            )),
            _ => Ok(()),
        }
        .map_err(Stopped)
    }
}

/// The state of a search. Whoever drives it chooses the cases and their order.
pub struct Searcher<'a, C, A> {
    /// When it should end.
    pub limits: Limits,
    /// No case begins after this.
    pub deadline: Option<Instant>,
    /// What has been tried.
    pub tally: Tally,
    /// The failing case that came first.
    pub failing: Failing<C, A>,
    pub(super) judge: &'a dyn Judge<C, Answer = A>,
    pub(super) watch: &'a (dyn Fn(Event<C>) + Sync),
}

#[inline]
pub(super) fn confirmed<C, A: PartialEq + Send>(
    judge: &dyn Judge<C, Answer = A>,
    case: &C,
    outcome: Outcome<A>,
) -> Result<Outcome<A>, Stopped> {
    match outcome {
        Outcome::Failed(failure) => judge.confirm(case, failure),
        other => Ok(other),
    }
}

/// Judges a case, or counts that none could be made. Says whether the candidate was run.
pub type Attempt<'a, C> = &'a mut dyn FnMut(Option<C>) -> Result<bool, Stopped>;

/// A case, and how it failed.
pub(super) type Failing<C, A> = Option<(C, Failure<A>)>;

impl<C: Send, A: PartialEq + Send> Searcher<'_, C, A> {
    /// Whether a case has failed or time is up.
    pub fn is_over(&self) -> bool {
        self.failing.is_some() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Tries one case whatever the time, unless another has failed.
    pub fn try_case(&mut self, case: C) -> Result<(), Stopped> {
        let judge = self.judge;
        self.try_by(case, |case| judge.judge(case))
    }

    /// The same for a case that is worth more time.
    pub fn try_closely(&mut self, case: C) -> Result<(), Stopped> {
        let judge = self.judge;
        self.try_by(case, |case| judge.judge_closely(case))
    }

    fn try_by(
        &mut self,
        case: C,
        judge: impl FnOnce(&C) -> Result<Outcome<A>, Stopped>,
    ) -> Result<(), Stopped> {
        if self.failing.is_none() {
            let outcome = confirmed(self.judge, &case, judge(&case)?)?;
            self.failing = self.tally.count(outcome).map(|failure| (case, failure));
        }
        Ok(())
    }

    /// Tries numbered cases on all threads, which are handed `batch` of them at a time.
    pub fn try_numbers(
        &mut self,
        numbers: Range<u64>,
        batch: u64,
        propose: &(impl Fn(u64) -> Proposal<C> + Sync),
    ) -> Result<(), Stopped> {
        self.take_turns(numbers, batch, &|number, attempt| attempt(propose(number)?).map(drop))
    }

    /// The same, but each turn makes its own attempt. So it can time that, or make none.
    pub fn take_turns(
        &mut self,
        numbers: Range<u64>,
        batch: u64,
        turn: &(impl Fn(u64, Attempt<C>) -> Result<(), Stopped> + Sync),
    ) -> Result<(), Stopped> {
        if self.failing.is_some() {
            return Ok(());
        }
        let Self { judge, deadline, limits, .. } = *self;
        let try_piece = |piece: u64| -> Result<(Tally, Failing<C, A>), Stopped> {
            let first = numbers.start + piece * batch;
            let (mut tally, mut failing) = (Tally::default(), None);
            for number in first..numbers.end.min(first + batch) {
                turn(number, &mut |case| {
                    let outcome = match &case {
                        Some(case) => confirmed(judge, case, judge.judge(case)?)?,
                        None => Outcome::Rejected,
                    };
                    let was_run = !matches!(outcome, Outcome::Rejected);
                    failing = case.zip(tally.count(outcome));
                    Ok(was_run)
                })?;
                if failing.is_some() {
                    break;
                }
            }
            Ok((tally, failing))
        };
        let work = |piece: u64| {
            let tried = try_piece(piece);
            last_if(!matches!(tried, Ok((_, None))), tried)
        };
        let pieces = (numbers.end - numbers.start).div_ceil(batch);
        let mut result = Ok(());
        in_order(limits.jobs, pieces, deadline, work, |tried| {
            result = tried.map(|(tally, failing)| self.absorb(tally, failing));
        });
        result
    }

    /// Takes turns from number 0 on, until the limits are reached or it is plainly useless.
    pub fn try_enough(
        &mut self,
        batch: u64,
        turn: &(impl Fn(u64, Attempt<C>) -> Result<(), Stopped> + Sync),
    ) -> Result<(), Stopped> {
        let (mut next, before) = (0, self.tally.compared);
        while let count @ 1.. = self.still_wanted(before) {
            self.take_turns(next..next + count, batch, turn)?;
            next += count;
        }
        Ok(())
    }

    /// How many more cases to try for now, in a search that began when this many had been compared.
    pub fn still_wanted(&self, compared_before: u64) -> u64 {
        let compared = self.tally.compared - compared_before;
        let missing = self.limits.cases.map_or(u64::MAX, |wanted| wanted.saturating_sub(compared));
        match self.is_over() || self.tally.is_fruitless() {
            true => 0,
            false => missing.min(MOST_FRUITLESS.max(MOST_FRUITLESS_EACH * compared)),
        }
    }

    /// Takes over a case that the judge has just failed.
    pub fn failed(&mut self, case: C, failure: Failure<A>) {
        self.absorb(Tally { compared: 1, ..Tally::default() }, Some((case, failure)));
    }

    /// Takes over the result of cases that were compared in bulk, and not by the judge.
    pub fn absorb(&mut self, tally: Tally, failing: Failing<C, A>) {
        self.tally.add(tally);
        self.failing = failing;
        (self.watch)(Event::Searching(&self.tally));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Passes even numbers, and rejects the others.
    struct Even;

    impl Judge<u64> for Even {
        type Answer = ();

        fn judge(&self, case: &u64) -> Result<Outcome<()>, Stopped> {
            let agreed = Outcome::Agreed { with_reference: true };
            Ok(if case.is_multiple_of(2) { agreed } else { Outcome::Rejected })
        }
    }

    fn searcher<'a>(watch: &'a (dyn Fn(Event<u64>) + Sync)) -> Searcher<'a, u64, ()> {
        let (limits, tally) = (Limits::NONE, Tally::default());
        Searcher { limits, deadline: None, tally, failing: None, judge: &Even, watch }
    }

    #[test]
    fn a_turn_learns_whether_its_case_ran_and_each_batch_is_told_once() {
        let told = Mutex::new(Vec::new());
        let watch = |event: Event<u64>| {
            if let Event::Searching(tally) = event {
                told.lock().unwrap().push(tally.attempted());
            }
        };
        let turn = |number: u64, attempt: Attempt<u64>| {
            attempt(Some(number)).map(|has_run| assert_eq!(has_run, number.is_multiple_of(2)))
        };
        searcher(&watch).take_turns(10..16, 3, &turn).unwrap();
        assert_eq!(*told.lock().unwrap(), [3, 6]);
    }

    #[test]
    fn a_search_looks_up_in_time_to_see_that_it_is_fruitless() {
        let mut searcher = searcher(&|_| {});
        assert_eq!(searcher.still_wanted(0), 10_000);
        searcher.tally.compared = 500;
        assert_eq!(searcher.still_wanted(200), 30_000);
    }

    #[test]
    fn a_pass_needs_one_compared_case_in_a_hundred() {
        let passes = |compared, skipped, rejected| {
            let tally = Tally { compared, skipped, rejected, ..Tally::default() };
            assert_eq!(tally.attempted(), compared + skipped + rejected);
            tally.justify_pass("").is_ok()
        };
        assert!(passes(1, 0, 0) && !passes(0, 0, 0));
        assert!(passes(3, 0, 300) && !passes(3, 0, 301));
        // A reference may decline nearly all of a few cases.
        assert!(passes(1, 9_998, 1) && !passes(1, 9_999, 1));
        assert!(passes(200, 15_000, 5_000) && !passes(200, 15_000, 5_001));
    }
}
