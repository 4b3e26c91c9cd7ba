//! How long a solution is waited for. Waiting out the whole limit is dear, so a quick run gets a part
//! of it, and only one that needs more is run again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::Solution;
use crate::engine::{Budget, Stopped, Verdict};
use crate::problem::{Standing, Trial};
use crate::runner::{End, Request, Run, Way, alone};

/// A quick run gets one part in this many of the time limit,
const SHARE: u32 = 4;
/// and at least this.
const LEAST: Duration = Duration::from_millis(300);
/// A solution that has always answered this soon is not slow: if it is silent, it is stuck.
const INSTANT: Duration = Duration::from_millis(30);
/// A timeout that is larger than this is left as it is, since each step would take the whole limit.
const MOST_SHRUNK_TIMEOUT: usize = 500;
/// Each failing step of a smaller one does too, so it gets twice the limit, or at least this.
const LEAST_TIMEOUT_BUDGET: Duration = Duration::from_secs(4);

pub(super) struct Patience<'a> {
    solution: &'a Solution,
    /// Whether a case that is merely slow has been taken for one that never ends.
    was_too_short: AtomicBool,
    has_waited_in_vain: AtomicBool,
}

/// What the check has seen so far.
#[derive(Clone, Copy)]
pub(super) struct Experience {
    /// The kind of failure that is being minimized.
    pub hunted: Option<Verdict>,
    pub largest_answered: usize,
    pub slowest_answer: Duration,
    /// Of any run that was not stopped, such as one that crashed.
    pub slowest_end: Duration,
}

/// What the cases are run for just now.
#[derive(Clone, Copy, PartialEq)]
enum Quarry {
    AnyFailure,
    /// A wrong answer or a crash is being minimized, so a slow case is beside the point.
    QuickFailure,
    /// Any silence counts, until the least case is confirmed.
    EndlessLoop,
    Slowness,
}

impl<'a> Patience<'a> {
    pub fn with(solution: &'a Solution) -> Self {
        Self { solution, was_too_short: false.into(), has_waited_in_vain: false.into() }
    }

    pub fn suspect_no_more(&self) {
        self.was_too_short.store(true, Relaxed);
    }

    /// `None` if the run is slow, and that is beside the point. So it is unless the case `has_limit`.
    pub fn run(
        &self,
        trial: &Trial,
        request: Request,
        seen: Experience,
        has_limit: impl FnOnce() -> Result<bool, Stopped>,
    ) -> Result<Option<Run>, Stopped> {
        let (quarry, limit) = (self.quarry(trial.size, seen), self.solution.allowance().time);
        let patience = limit.min(match quarry {
            Quarry::EndlessLoop => LEAST,
            _ => (limit / SHARE).max(LEAST).max(2 * seen.slowest_end),
        });
        let way = if trial.standing == Standing::Sample { Way::Plain } else { Way::Quick };
        let run = self.solution.run_in_company(request, way, patience)?;
        let is_stuck = run.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_standstill);
        let had_every_chance = patience == limit && run.is_as_a_judge_runs_it();
        if run.end != End::OutOfTime || is_stuck || had_every_chance {
            return Ok(Some(run));
        } else if quarry == Quarry::EndlessLoop {
            return Ok(Some(Run { was_alone: false, ..run }));
        } else if quarry == Quarry::QuickFailure || !has_limit()? {
            return Ok(None);
        }
        alone(|| {
            // Another thread has just found a timeout, and one is enough.
            if quarry == Quarry::AnyFailure && self.has_waited_in_vain.load(Relaxed) {
                return Ok(None);
            }
            let plain = self.solution.program.run(request, Way::Plain, limit)?;
            self.has_waited_in_vain.fetch_or(plain.end == End::OutOfTime, Relaxed);
            // Far quicker alone, so it was the driver that hung.
            if run.way == Way::Quick && plain.time < patience / SHARE {
                self.solution.drop_driver();
            }
            Ok(Some(Run { was_alone: true, ..plain }))
        })
    }

    /// For minimizing a failure of this size.
    pub fn budget(&self, size: usize, verdict: Verdict, seen: Experience) -> Budget {
        if verdict != Verdict::Timeout {
            Budget::DEFAULT
        } else if size > MOST_SHRUNK_TIMEOUT && !self.suspects_endless_loop(size, seen) {
            Budget::of(Duration::ZERO)
        } else {
            let limit = self.solution.allowance().time;
            Budget { time: (2 * limit).max(LEAST_TIMEOUT_BUDGET), ..Budget::DEFAULT }
        }
    }

    fn quarry(&self, size: usize, seen: Experience) -> Quarry {
        match seen.hunted {
            None => Quarry::AnyFailure,
            Some(Verdict::Timeout) if self.suspects_endless_loop(size, seen) => Quarry::EndlessLoop,
            Some(verdict) if verdict.is_slow() => Quarry::Slowness,
            Some(_) => Quarry::QuickFailure,
        }
    }

    /// Whether every answer so far came at once, on cases as large as this too.
    fn suspects_endless_loop(&self, size: usize, seen: Experience) -> bool {
        seen.slowest_answer < INSTANT
            && size <= seen.largest_answered.max(MOST_SHRUNK_TIMEOUT)
            && !self.was_too_short.load(Relaxed)
    }
}
