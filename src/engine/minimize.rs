//! Makes a failing case as small as possible, knowing the candidate only through its outcomes.
//!
//! First come the space's steps from the best case so far, repeated until none helps. Then come its
//! wider searches, and whatever they find is shrunk by steps again. If one of them lists every
//! smaller case, and each of those was really compared, the result is proved.

use std::collections::HashMap;
use std::fmt;
use std::mem::replace;
use std::time::{Duration, Instant};

use super::search::Failing;
use super::{Event, Failure, Judge, Outcome, Proposal, Space, Stopped, Wider, in_order, last_if};

/// The most cases for each thread in a batch. Those after a success were made in vain.
const BATCH: usize = 32;
/// A minimization ends after this many cases that could not be judged.
const MOST_TROUBLES: usize = 50;

/// The time that a minimization may spend. Counts of cases decide the result, so that it is the same
/// on every machine. These only cut a slow candidate short.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// For everything.
    pub time: Duration,
    /// For the wider searches together.
    pub search_time: Duration,
}

impl Budget {
    /// Enough for nearly any candidate.
    pub const DEFAULT: Self =
        Self { time: Duration::from_secs(60), search_time: Duration::from_secs(15) };

    /// This much, however it is spent.
    pub const fn of(time: Duration) -> Self {
        Self { time, search_time: time }
    }
}

/// How sure the minimizer is that no smaller case fails in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Minimality {
    /// Every smaller case was tried.
    Proved,
    /// No shrinking step helps, but there are too many smaller cases to try them all.
    Local,
    /// The time ran out while steps were still untried, or the case is too long to be edited.
    Budget,
}

/// As in JSON: `proved`, `local` or `budget`.
impl fmt::Display for Minimality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "proved",
            Self::Local => "local",
            Self::Budget => "budget",
        })
    }
}

/// A minimized failure.
#[derive(Debug)]
pub struct Finding<C, A> {
    /// The smallest failing case that was found.
    pub case: C,
    /// How it fails.
    pub failure: Failure<A>,
    /// Whether it is known to be the smallest.
    pub minimality: Minimality,
    /// The cases that were judged to find it.
    pub calls: u64,
    /// Whether it failed otherwise, or not at all, when it was run again.
    pub is_flaky: bool,
    /// What first kept a smaller case from being tried, such as a reference that failed on it.
    pub trouble: Option<Stopped>,
}

/// Why a walk was cut off.
pub enum Halt {
    /// The budget is spent.
    Spent,
    /// The run cannot go on.
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// The minimizer as a space's steps see it.
pub trait Walker<C> {
    /// The smallest failing case so far.
    fn best(&self) -> &C;

    /// Takes the first proposal that is smaller and fails in the same way, and returns its position.
    ///
    /// Threads may try later ones meanwhile, but only the order decides. So a bisection lists the
    /// points that it would try if none helped, and starts a new list after each one that does.
    fn walk(
        &mut self,
        proposals: &mut dyn Iterator<Item = Proposal<C>>,
    ) -> Result<Option<usize>, Halt>;
}

/// The smallest failure, and the first one if that is another.
pub(super) struct Minimized<C, A> {
    pub finding: Finding<C, A>,
    pub first: Failing<C, A>,
}

/// Nothing that goes wrong here loses the failure.
pub(super) fn minimize<S: Space, A: PartialEq + Send>(
    space: &S,
    judge: &dyn Judge<S::Case, Answer = A>,
    (case, failure): (S::Case, Failure<A>),
    budget: Budget,
    jobs: usize,
    watch: &dyn Fn(Event<S::Case>),
) -> Minimized<S::Case, A> {
    let mut minimizer = Minimizer {
        space,
        judge,
        jobs,
        watch,
        deadline: Instant::now(),
        rank: space.rank(&case),
        best: case,
        failure,
        tried: HashMap::new(),
        remembers: true,
        has_gap: false,
        calls: 0,
        improvements: 0,
        first: None,
        troubles: Vec::new(),
    };
    let ended = minimizer.run(budget);
    let Minimizer { best: case, failure, calls, first, troubles, .. } = minimizer;
    let minimality = *ended.as_ref().unwrap_or(&Minimality::Budget);
    let trouble = troubles.into_iter().next().or(ended.err());
    Minimized {
        finding: Finding { case, failure, minimality, calls, is_flaky: false, trouble },
        first,
    }
}

struct Minimizer<'a, S: Space, A> {
    space: &'a S,
    judge: &'a dyn Judge<S::Case, Answer = A>,
    jobs: usize,
    watch: &'a dyn Fn(Event<S::Case>),
    deadline: Instant,
    best: S::Case,
    rank: S::Rank,
    failure: Failure<A>,
    /// The keys of the cases that did not fail in the same way, and whether each was skipped.
    tried: HashMap<Vec<u8>, bool>,
    /// False in a complete listing, after which no case comes again.
    remembers: bool,
    /// Whether the last walk passed over a case that was skipped.
    has_gap: bool,
    calls: u64,
    improvements: u64,
    first: Failing<S::Case, A>,
    troubles: Vec<Stopped>,
}

/// A proposal that is worth a call.
struct Nominee<C> {
    position: usize,
    case: C,
    key: Vec<u8>,
    /// Whether a case that is known to be skipped came before it.
    follows_gap: bool,
}

impl<S: Space, A: PartialEq + Send> Minimizer<'_, S, A> {
    fn run(&mut self, Budget { time, mut search_time }: Budget) -> Result<Minimality, Stopped> {
        let (space, end) = (self.space, Instant::now() + time);
        if time.is_zero() {
            return Ok(Minimality::Budget);
        } else if self.failure.verdict.is_slow() {
            // Failing is slow and passing is fast, so come from below and fail only once.
            self.deadline = Instant::now() + time / 4;
            let walked = self.walk(&mut space.lowest(&self.best));
            if unless_spent(walked)?.flatten().is_some() && !self.has_gap {
                return Ok(Minimality::Proved);
            }
        }
        loop {
            self.deadline = end;
            if unless_spent(self.descend())?.is_none() {
                return Ok(Minimality::Budget);
            }
            let start = Instant::now();
            self.deadline = end.min(start + search_time);
            match unless_spent(self.search_wider())? {
                None => return Ok(Minimality::Local),
                Some(Some(minimality)) => return Ok(minimality),
                Some(None) => search_time = search_time.saturating_sub(start.elapsed()),
            }
        }
    }

    fn descend(&mut self) -> Result<(), Halt> {
        loop {
            let before = self.improvements;
            self.space.step(self)?;
            if self.improvements == before {
                return Ok(());
            }
        }
    }

    /// `None` if it found a smaller case that needs shrinking in turn.
    fn search_wider(&mut self) -> Result<Option<Minimality>, Halt> {
        let Wider { mut guesses, mut listing, is_complete } = self.space.wider(&self.best);
        if self.walk(&mut guesses)?.is_some() {
            return Ok(None);
        }
        self.remembers = !is_complete;
        Ok(match self.walk(&mut listing)? {
            // The listing ascends, so the first case that fails is the smallest.
            _ if is_complete && !self.has_gap => Some(Minimality::Proved),
            Some(_) if !is_complete => None,
            _ => Some(Minimality::Local),
        })
    }

    /// The next `count` proposals that are smaller and new, or all that are left.
    fn gather(
        &self,
        proposals: &mut impl Iterator<Item = (usize, Proposal<S::Case>)>,
        count: usize,
        has_gap: &mut bool,
    ) -> Result<Vec<Nominee<S::Case>>, Halt> {
        let mut batch: Vec<Nominee<S::Case>> = Vec::with_capacity(count);
        while batch.len() < count
            && let Some((position, proposal)) = proposals.next()
        {
            let Some(case) = proposal?.filter(|case| self.space.rank(case) < self.rank) else {
                match S::PROPOSES_CHEAPLY || Instant::now() < self.deadline {
                    true => continue,
                    false => return Err(Halt::Spent),
                }
            };
            let key = self.space.key(&case);
            match self.tried.get(&key) {
                Some(was_skipped) => *has_gap |= was_skipped,
                None if batch.iter().any(|other| other.key == key) => {}
                None => batch.push(Nominee { position, case, key, follows_gap: *has_gap }),
            }
        }
        Ok(batch)
    }

    fn largest_batch(&self) -> usize {
        let is_batched = S::PROPOSES_CHEAPLY || self.jobs > 1;
        if is_batched && !self.space.is_bulky(&self.best) { BATCH * self.jobs } else { self.jobs }
    }

    /// A case that could not be judged counts as skipped, unless there have been too many.
    fn bear(&mut self, judged: Result<Outcome<A>, Stopped>) -> Result<Outcome<A>, Stopped> {
        match judged {
            Err(stopped) if self.troubles.len() < MOST_TROUBLES => {
                self.troubles.push(stopped);
                Ok(Outcome::Skipped)
            }
            judged => judged,
        }
    }

    /// Makes this case the best.
    fn take(&mut self, case: S::Case, failure: Failure<A>) {
        self.rank = self.space.rank(&case);
        let beaten = (replace(&mut self.best, case), replace(&mut self.failure, failure));
        self.first.get_or_insert(beaten);
        self.improvements += 1;
        (self.watch)(Event::Minimizing(&self.best, self.calls));
    }

    /// The outcomes in order, up to the first failure of the same kind or the deadline.
    fn judge_all(&self, batch: &[Nominee<S::Case>]) -> Vec<Result<Outcome<A>, Stopped>> {
        let judge = self.judge;
        let verdict = self.failure.verdict;
        let origin = &self.failure.origin;
        let work = |index: u64| {
            let outcome = judge.judge_closely(&batch[index as usize].case);
            let is_last = match &outcome {
                Ok(Outcome::Failed(failure)) => failure.is_like(verdict, origin),
                _ => false,
            };
            last_if(is_last, outcome)
        };
        let mut outcomes = Vec::with_capacity(batch.len());
        in_order(self.jobs, batch.len() as u64, Some(self.deadline), work, |outcome| {
            outcomes.push(outcome)
        });
        outcomes
    }
}

impl<S: Space, A: PartialEq + Send> Walker<S::Case> for Minimizer<'_, S, A> {
    fn best(&self) -> &S::Case {
        &self.best
    }

    fn walk(
        &mut self,
        proposals: &mut dyn Iterator<Item = Proposal<S::Case>>,
    ) -> Result<Option<usize>, Halt> {
        let mut proposals = proposals.enumerate().fuse();
        let mut count = self.jobs;
        let mut has_known_gap = false;
        self.has_gap = false;
        loop {
            let batch = self.gather(&mut proposals, count, &mut has_known_gap)?;
            if batch.is_empty() {
                self.has_gap |= has_known_gap;
                return Ok(None);
            }
            let mut outcomes = self.judge_all(&batch).into_iter();
            for Nominee { position, case, key, follows_gap } in batch {
                let outcome = self.bear(outcomes.next().ok_or(Halt::Spent)?)?;
                let is_skipped = matches!(outcome, Outcome::Skipped);
                self.calls += 1;
                self.has_gap |= follows_gap || is_skipped;
                if let Outcome::Failed(failure) = outcome
                    && failure.is_like(self.failure.verdict, &self.failure.origin)
                {
                    self.take(case, failure);
                    return Ok(Some(position));
                }
                if self.remembers {
                    self.tried.insert(key, is_skipped);
                }
            }
            (self.watch)(Event::Minimizing(&self.best, self.calls));
            count = self.largest_batch().min(2 * count);
        }
    }
}

fn unless_spent<T>(result: Result<T, Halt>) -> Result<Option<T>, Stopped> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Spent) => Ok(None),
        Err(Halt::Stopped(stopped)) => Err(stopped),
    }
}
