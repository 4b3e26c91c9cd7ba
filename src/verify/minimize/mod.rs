//! Makes a failing case as small as possible, knowing the candidate only through its outcomes.
//!
//! First come cheap steps from the best case so far, repeated until none helps. Then come wider
//! searches, which do not depend on where it started: fresh cases of each smaller size, and the
//! enumeration of smaller cases. Whatever they find is shrunk by steps again. If the enumeration
//! covers every smaller case, the result is proved.

mod enumerate;
mod passes;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use enumerate::Plan;
use passes::{Pass, fresh_cases, rearrangements, steps};

use super::candidate::{Candidate, Failure, Outcome, Stopped, Verdict};
use super::counterexample::{Counterexample, Minimality};
use super::parallel::{in_order, last_if};
use crate::puzzle::{Cases, Domain, Puzzle, Rank, rank};

/// What a minimization may spend. The counts of cases decide the result, so that it is the same on
/// every machine. The times only cut a slow candidate short.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// For everything.
    pub time: Duration,
    /// For the wider searches together.
    pub search_time: Duration,
    /// Fresh cases, shared among the smaller sizes.
    pub fresh_cases: usize,
    /// Enumerate every smaller case if there are at most this many.
    pub proof_cases: u64,
    /// Otherwise enumerate this many of the simplest.
    pub probe_cases: u64,
    /// The number of threads.
    pub jobs: usize,
}

impl Budget {
    /// For a Rust function, which usually takes microseconds.
    pub const IN_PROCESS: Self = Self {
        time: Duration::from_secs(60),
        search_time: Duration::from_secs(15),
        fresh_cases: 4_000,
        proof_cases: 400_000,
        probe_cases: 20_000,
        jobs: 1,
    };

    /// For another program, which usually takes a millisecond.
    pub const OUTSIDE: Self =
        Self { fresh_cases: 400, proof_cases: 35_000, probe_cases: 3_000, ..Self::IN_PROCESS };
}

/// Shrinks a case that is known to fail. Every case tried is in the domain, and the result fails
/// with the same verdict.
pub fn minimize<P: Puzzle>(
    candidate: &dyn Candidate<P>,
    (case, failure): (P, Failure),
    domain: Domain,
    budget: Budget,
    progress: &dyn Fn(&P, u64),
) -> Result<Counterexample<P>, Stopped> {
    let mut minimizer = Minimizer {
        candidate,
        domain,
        budget,
        progress,
        rank: rank(&case),
        best: case,
        failure,
        tried: HashSet::new(),
        remembers: true,
        calls: 0,
    };
    let minimality = minimizer.run()?;
    Ok(Counterexample::new(minimizer.best, minimizer.failure, minimality, minimizer.calls))
}

/// The minimizer's candidates in its order, for quickcheck to shrink with. Each is smaller than
/// `case`, so shrinking cannot cycle.
pub(crate) fn smaller_cases<P: Puzzle>(case: &P, domain: Domain) -> Cases<P> {
    let searches: [Pass<P>; 3] = [
        |case, domain| fresh_cases(case, domain, Budget::IN_PROCESS.fresh_cases),
        rearrangements,
        |case, domain| Plan::within(&rank(case), domain, &Budget::OUTSIDE).cases(),
    ];
    let (case, limit) = (case.clone(), rank(case));
    let cases = steps().into_iter().chain(searches).flat_map(move |pass| pass(&case, domain));
    Box::new(cases.filter(move |case| rank(case) < limit && case.is_in(domain)))
}

/// How a walk through some cases ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Walk {
    /// The case at this position is the new best.
    Improved(usize),
    Exhausted,
    OutOfTime,
}

struct Minimizer<'a, P> {
    candidate: &'a dyn Candidate<P>,
    domain: Domain,
    budget: Budget,
    progress: &'a dyn Fn(&P, u64),
    best: P,
    rank: Rank,
    failure: Failure,
    /// The cases that did not fail in the same way, packed.
    tried: HashSet<Vec<u8>>,
    /// False in a complete enumeration, after which no case comes again.
    remembers: bool,
    calls: u64,
}

impl<P: Puzzle> Minimizer<'_, P> {
    fn run(&mut self) -> Result<Minimality, Stopped> {
        let deadline = Instant::now() + self.budget.time;
        let mut search_time = self.budget.search_time;
        if matches!(self.failure.verdict, Verdict::Timeout | Verdict::OutOfMemory) {
            // Here failing is slow and passing is fast, so come from below and fail only once.
            let smallest = Plan::smallest(&self.rank, self.domain, 1_000);
            if let Walk::Improved(_) =
                self.walk(smallest.cases(), Instant::now() + self.budget.time / 4)?
            {
                return Ok(Minimality::Proved);
            }
        }
        loop {
            if !self.descend(deadline)? {
                return Ok(Minimality::Budget);
            }
            let start = Instant::now();
            if let Some(minimality) = self.search_wider(deadline.min(start + search_time))? {
                return Ok(minimality);
            }
            search_time = search_time.saturating_sub(start.elapsed());
        }
    }

    /// Repeats the steps until none helps. False if time ran out first.
    fn descend(&mut self, deadline: Instant) -> Result<bool, Stopped> {
        loop {
            let before = self.rank.clone();
            for pass in steps() {
                // Going on from the step that helped spares a slow candidate the bolder ones again.
                let mut position = 0;
                loop {
                    match self.walk(pass(&self.best, self.domain).skip(position), deadline)? {
                        Walk::Improved(further) => position += further,
                        Walk::Exhausted => break,
                        Walk::OutOfTime => return Ok(false),
                    }
                }
            }
            if self.rank == before {
                return Ok(true);
            }
        }
    }

    /// `None` if it found a smaller case that needs shrinking in turn.
    fn search_wider(&mut self, deadline: Instant) -> Result<Option<Minimality>, Stopped> {
        let plan = Plan::within(&self.rank, self.domain, &self.budget);
        // A short proof needs no help, but a long one may be cut off before it finds anything.
        let is_short = plan.is_complete && plan.count <= self.budget.fresh_cases as u64;
        let fresh =
            (!is_short).then(|| fresh_cases(&self.best, self.domain, self.budget.fresh_cases));
        let rearranged = (!plan.is_complete).then(|| rearrangements(&self.best, self.domain));
        if let Walk::Improved(_) =
            self.walk(fresh.into_iter().chain(rearranged).flatten(), deadline)?
        {
            return Ok(None);
        }
        let is_complete = plan.is_complete;
        self.remembers = !is_complete;
        Ok(match self.walk(plan.cases(), deadline)? {
            // The enumeration ascends, so the first case that fails is the smallest.
            Walk::Improved(_) | Walk::Exhausted if is_complete => Some(Minimality::Proved),
            Walk::Improved(_) => None,
            Walk::Exhausted | Walk::OutOfTime => Some(Minimality::Local),
        })
    }

    /// Takes the first of the cases that is smaller, is in the domain and fails in the same way.
    fn walk(&mut self, cases: impl Iterator<Item = P>, deadline: Instant) -> Result<Walk, Stopped> {
        let batch_size = if self.budget.jobs == 1 { 16 } else { 32 * self.budget.jobs };
        let mut cases = cases.enumerate().fuse();
        loop {
            let mut batch: Vec<(usize, P, Vec<u8>)> = Vec::with_capacity(batch_size);
            while batch.len() < batch_size
                && let Some((position, case)) = cases.next()
            {
                if rank(&case) < self.rank && case.is_in(self.domain) {
                    let key = packed(&case);
                    if !self.tried.contains(&key) && batch.iter().all(|(_, _, other)| *other != key)
                    {
                        batch.push((position, case, key));
                    }
                }
            }
            if batch.is_empty() {
                return Ok(Walk::Exhausted);
            }
            let mut outcomes = self.judge(&batch, deadline).into_iter();
            for (position, case, key) in batch {
                let Some(outcome) = outcomes.next() else { return Ok(Walk::OutOfTime) };
                self.calls += 1;
                if let Some(failure) = outcome? {
                    (self.rank, self.best, self.failure) = (rank(&case), case, failure);
                    (self.progress)(&self.best, self.calls);
                    return Ok(Walk::Improved(position));
                }
                if self.remembers {
                    self.tried.insert(key);
                }
            }
            (self.progress)(&self.best, self.calls);
        }
    }

    /// The outcomes in order, up to the first failure of the same kind or the deadline.
    fn judge(
        &self,
        batch: &[(usize, P, Vec<u8>)],
        deadline: Instant,
    ) -> Vec<Result<Option<Failure>, Stopped>> {
        let (candidate, verdict) = (self.candidate, self.failure.verdict);
        let work = |index: u64| {
            let outcome = candidate.judge(&batch[index as usize].1).map(|outcome| match outcome {
                Outcome::Failed(failure) if failure.verdict == verdict => Some(failure),
                _ => None,
            });
            last_if(!matches!(outcome, Ok(None)), outcome)
        };
        let mut outcomes = Vec::with_capacity(batch.len());
        in_order(self.budget.jobs, batch.len() as u64, Some(deadline), work, |outcome| {
            outcomes.push(outcome)
        });
        outcomes
    }
}

/// The whole case in few bytes. A mere hash could collide and make "proved" untrue.
fn packed<P: Puzzle>(case: &P) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32);
    bytes.extend([case.size().0 as u8, case.size().1 as u8]);
    for grid in case.grids() {
        let planes = grid.words().iter().flat_map(|row| [row.low, row.high]);
        bytes
            .extend(planes.flat_map(|plane| {
                plane.to_le_bytes().into_iter().take(grid.columns().div_ceil(8))
            }));
    }
    bytes
}
