//! How long a solution is waited for. Waiting out the whole limit is dear, so a quick run gets a part
//! of it, and only one that needs more is run again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::examiner::Examiner;
use crate::engine::{Budget, Stopped, Verdict};
use crate::problem::{Oracle, Standing, Trial};
use crate::runner::{End, Run, Way, alone};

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

#[derive(Default)]
pub(super) struct Patience {
    /// Whether a case that is merely slow has been taken for one that never ends.
    was_too_short: AtomicBool,
    has_waited_in_vain: AtomicBool,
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

impl Patience {
    pub fn suspect_no_more(&self) {
        self.was_too_short.store(true, Relaxed);
    }
}

impl<P: Oracle> Examiner<'_, P> {
    /// `None` if the run is slow, and that is beside the point.
    pub(super) fn run_patiently(&self, trial: &Trial) -> Result<Option<Run>, Stopped> {
        let (quarry, limit) = (self.quarry(trial.size), self.time_limit());
        let patience = limit.min(match quarry {
            Quarry::EndlessLoop => LEAST,
            _ => (limit / SHARE).max(LEAST).max(2 * self.log.entries().slowest_end),
        });
        let way = if trial.standing == Standing::Sample { Way::Plain } else { Way::Quick };
        let run = self.solution.run_in_company(self.request(trial), way, patience)?;
        let is_stuck = run.dialogue.as_ref().is_some_and(|dialogue| dialogue.is_standstill);
        let had_every_chance = patience == limit && run.is_as_a_judge_runs_it();
        if run.end != End::OutOfTime || is_stuck || had_every_chance {
            return Ok(Some(run));
        } else if quarry == Quarry::EndlessLoop {
            return Ok(Some(Run { was_alone: false, ..run }));
        } else if quarry == Quarry::QuickFailure || self.time_limit_on(trial)?.is_none() {
            return Ok(None);
        }
        alone(|| {
            // Another thread has just found a timeout, and one is enough.
            if quarry == Quarry::AnyFailure && self.patience.has_waited_in_vain.load(Relaxed) {
                return Ok(None);
            }
            let plain = self.solution.program.run(self.request(trial), Way::Plain, limit)?;
            self.patience.has_waited_in_vain.fetch_or(plain.end == End::OutOfTime, Relaxed);
            // Far quicker alone, so it was the driver that hung.
            if run.way == Way::Quick && plain.time < patience / SHARE {
                self.solution.drop_driver();
            }
            Ok(Some(Run { was_alone: true, ..plain }))
        })
    }

    pub(super) fn default_budget(&self, case: &P::Case, verdict: Verdict) -> Budget {
        let size = self.problem.trial(case).size;
        if verdict != Verdict::Timeout {
            Budget::DEFAULT
        } else if size > MOST_SHRUNK_TIMEOUT && !self.suspects_endless_loop(size) {
            Budget::of(Duration::ZERO)
        } else {
            Budget { time: (2 * self.time_limit()).max(LEAST_TIMEOUT_BUDGET), ..Budget::DEFAULT }
        }
    }

    fn quarry(&self, size: usize) -> Quarry {
        match self.hunted.get() {
            None => Quarry::AnyFailure,
            Some(Verdict::Timeout) if self.suspects_endless_loop(size) => Quarry::EndlessLoop,
            Some(verdict) if verdict.is_slow() => Quarry::Slowness,
            Some(_) => Quarry::QuickFailure,
        }
    }

    /// Whether every answer so far came at once, on cases as large as this too.
    fn suspects_endless_loop(&self, size: usize) -> bool {
        let entries = self.log.entries();
        let largest = entries.times.keys().next_back().copied().unwrap_or(0);
        entries.slowest_time < INSTANT
            && size <= largest.max(MOST_SHRUNK_TIMEOUT)
            && !self.patience.was_too_short.load(Relaxed)
    }
}
