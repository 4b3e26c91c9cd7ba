//! How much work a search has done.

use std::time::Duration;

use super::{Case, Examiner, Log, OwnProblem};
use crate::runner::WorkClock;

/// The work of one search. Code that sleeps uses no processor, so its own time counts too.
pub(super) struct Meter<'a> {
    clock: WorkClock,
    problem: &'a OwnProblem,
    log: &'a Log<Case>,
    cost_before: Duration,
    large_before: Duration,
}

impl<'a> Meter<'a> {
    pub fn start(Examiner { problem, solution, log, .. }: &'a Examiner<OwnProblem>) -> Self {
        let clock = WorkClock::start(solution.rules.jobs);
        let zero = Duration::ZERO;
        let meter = Self { clock, problem, log, cost_before: zero, large_before: zero };
        Self { cost_before: meter.cost(), large_before: meter.work_on_large(), ..meter }
    }

    pub fn work(&self) -> Duration {
        self.clock.elapsed().max(self.cost())
    }

    fn cost(&self) -> Duration {
        let reference =
            self.problem.judges.reference.iter().map(|it| it.pace().total_cost).sum::<Duration>();
        (self.log.entries().total_cost + reference).saturating_sub(self.cost_before)
    }

    pub fn work_on_large(&self) -> Duration {
        let reference = self.problem.judges.reference.iter().map(|it| it.pace().cost_of_large);
        let making = self.problem.cases.generator.iter().map(|it| it.generator.time_on_large());
        (self.log.entries().cost_of_large + reference.chain(making).sum::<Duration>())
            .saturating_sub(self.large_before)
    }
}
