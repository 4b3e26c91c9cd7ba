//! Tries numbered cases until one fails or a limit is reached.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::candidate::{Candidate, Failure, Outcome, Stopped};
use super::parallel::{in_order, last_if};
use crate::puzzle::{Choices, Domain, Puzzle, Size, generate};

/// A run that has skipped this many cases and compared none gives up.
const MOST_FRUITLESS: u64 = 10_000;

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

/// What a search has tried.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Cases on which something was compared, the failing one included.
    pub compared: u64,
    /// Those of them that agreed with the exhaustive reference.
    pub with_reference: u64,
    /// Cases on which nothing could be compared.
    pub skipped: u64,
    /// How many wrong answers were excused, and why.
    pub excused: Option<(u64, &'static str)>,
    /// The sizes of the compared cases.
    pub sizes: BTreeSet<Size>,
    /// The longest that one case took, and its size.
    pub slowest: Option<(Duration, Size)>,
}

/// The result of a search.
#[derive(Debug)]
pub struct Search<P> {
    /// What was tried.
    pub tally: Tally,
    /// The failing case with the lowest number.
    pub failure: Option<(P, Failure)>,
}

/// Told the tally now and then.
pub(super) type Progress<'a> = &'a (dyn Fn(&Tally) + Sync);

/// Tries cases of all sizes and families. A search that compared nothing is an error.
pub fn search_at_random<P: Puzzle>(
    candidate: &dyn Candidate<P>,
    limits: Limits,
    progress: Progress,
) -> Result<Search<P>, Stopped> {
    let case =
        |number: u64| generate(&mut Choices::seeded(limits.seed, number), Domain::Library, None);
    // These candidates take microseconds, so threads are handed many cases at a time.
    let mut searcher = Searcher::new(candidate, limits, 64, progress);
    let mut next = 0;
    loop {
        let Tally { compared, skipped, .. } = searcher.search.tally;
        let missing = limits.cases.map_or(u64::MAX, |wanted| wanted - compared);
        if missing == 0 || searcher.is_over() || (compared == 0 && skipped >= MOST_FRUITLESS) {
            return searcher.search.finish();
        }
        let count = missing.min(if compared == 0 { MOST_FRUITLESS } else { 1 << 32 });
        searcher.try_numbers(next..next + count, &case)?;
        next += count;
    }
}

/// One case's size, duration and outcome, with the case itself if it ends the search.
type Trial<P> = (Size, Duration, Result<Outcome, Stopped>, Option<P>);

pub(super) struct Searcher<'a, P> {
    pub search: Search<P>,
    pub deadline: Option<Instant>,
    candidate: &'a dyn Candidate<P>,
    jobs: usize,
    batch: u64,
    progress: Progress<'a>,
}

impl<'a, P: Puzzle> Searcher<'a, P> {
    pub fn new(
        candidate: &'a dyn Candidate<P>,
        limits: Limits,
        batch: u64,
        progress: Progress<'a>,
    ) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        let search = Search::default();
        Self { search, deadline, candidate, jobs: limits.jobs, batch, progress }
    }

    pub fn is_over(&self) -> bool {
        self.search.failure.is_some()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn try_numbers(
        &mut self,
        numbers: Range<u64>,
        case: &(dyn Fn(u64) -> P + Sync),
    ) -> Result<(), Stopped> {
        let Self { candidate, batch, progress, .. } = *self;
        let work = |piece: u64| {
            let first = numbers.start + piece * batch;
            let mut trials: Vec<Trial<P>> = Vec::with_capacity(batch as usize);
            let is_last = (first..numbers.end.min(first + batch)).map(case).any(|case| {
                let trial = attempt(candidate, case);
                let is_last = trial.3.is_some();
                trials.push(trial);
                is_last
            });
            last_if(is_last, trials)
        };
        let (search, mut result) = (&mut self.search, Ok(()));
        in_order(
            self.jobs,
            (numbers.end - numbers.start).div_ceil(batch),
            self.deadline,
            work,
            |trials| {
                result = trials.into_iter().try_for_each(|trial| search.record(trial));
                progress(&search.tally);
            },
        );
        result
    }
}

fn attempt<P: Puzzle>(candidate: &dyn Candidate<P>, case: P) -> Trial<P> {
    let start = Instant::now();
    let outcome = candidate.judge(&case);
    let is_last = matches!(outcome, Err(_) | Ok(Outcome::Failed(_)));
    (case.size(), start.elapsed(), outcome, is_last.then_some(case))
}

impl<P> Default for Search<P> {
    fn default() -> Self {
        Self { tally: Tally::default(), failure: None }
    }
}

impl<P: Puzzle> Search<P> {
    /// Tries one more case.
    pub fn try_case(&mut self, candidate: &dyn Candidate<P>, case: P) -> Result<(), Stopped> {
        self.record(attempt(candidate, case))
    }

    /// A search that compared nothing must not pass.
    pub fn finish(self) -> Result<Self, Stopped> {
        let (name, Tally { compared, skipped, .. }) = (P::SPEC.name, &self.tally);
        match compared {
            0 => Err(Stopped(format!(
                "no {name} case was compared ({skipped} skipped as too large), so nothing is known"
            ))),
            _ => Ok(self),
        }
    }

    fn record(&mut self, (size, duration, outcome, case): Trial<P>) -> Result<(), Stopped> {
        let tally = &mut self.tally;
        match outcome? {
            Outcome::Skipped => {
                tally.skipped += 1;
                return Ok(());
            }
            Outcome::Agreed { with_reference } => tally.with_reference += u64::from(with_reference),
            Outcome::Excused(why) => tally.excused.get_or_insert((0, why)).0 += 1,
            Outcome::Failed(failure) => self.failure = case.map(|case| (case, failure)),
        }
        tally.compared += 1;
        tally.sizes.insert(size);
        tally.slowest = tally.slowest.max(Some((duration, size)));
        Ok(())
    }
}
