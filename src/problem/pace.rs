//! Which cases a reference can afford.
//!
//! It is normal for a brute force to be too slow for large cases. Once it has been slow on a case,
//! any larger one is expected to be slow too. Such cases share a budget that the search grants,
//! and when that is spent they are skipped.

use std::time::Duration;

use super::content::Measure;

/// A case is slow if it takes this many times the quickest one,
const SLOW_FACTOR: u32 = 3;
/// and this much more,
const SLOW: Duration = Duration::from_millis(12);
/// and this for each of its numbers. So a reference that takes linear time is never slow.
const PER_ELEMENT: Duration = Duration::from_micros(2);
/// How long a case gets that is not expected to be slow.
const PATIENCE: Duration = Duration::from_millis(200);
/// A case may take this many times what was expected of it.
const LEEWAY: u32 = 4;

struct SlowCase {
    measure: Measure,
    cost: Duration,
}

#[derive(Default)]
pub struct Pace {
    quickest: Option<Duration>,
    slow_cases: Vec<SlowCase>,
    granted: Duration,
    spent_on_slow: Duration,
    /// What it took on the latest case that a solution failed.
    yardstick: Duration,
    pub total_cost: Duration,
    pub cost_of_large: Duration,
}

impl Pace {
    pub fn has_answered(&self) -> bool {
        self.quickest.is_some()
    }

    /// Lets slow cases take this much more.
    pub fn grant(&mut self, time: Duration) {
        self.granted += time;
    }

    pub fn note_failing(&mut self, cost: Duration) {
        self.yardstick = cost;
    }

    /// How long one case of a search may take, or `None` to skip it.
    pub fn for_searching(&self, measure: Measure, full: Duration) -> Option<Duration> {
        let Some(quickest) = self.quickest else {
            // Nothing is known yet. If it cannot do this either, a smaller case may come.
            let tries = 1 + LEEWAY * self.slow_cases.len() as u32;
            return self.forecast(measure).is_none().then_some(full / tries);
        };
        let left = (PATIENCE + self.granted).saturating_sub(self.spent_on_slow);
        match self.forecast(measure) {
            None => Some(LEEWAY * quickest + PATIENCE + 2 * reading_time(measure)),
            Some(forecast) => {
                (forecast < left).then_some(PATIENCE.max(left.min(LEEWAY * forecast)))
            }
        }
    }

    /// A step of shrinking gets about what the failing case took.
    pub fn for_shrinking(&self, measure: Measure) -> Option<Duration> {
        let is_worth_it =
            self.forecast(measure).is_none_or(|it| it < 2 * self.yardstick + PATIENCE);
        is_worth_it.then_some(LEEWAY * self.yardstick + PATIENCE + 2 * reading_time(measure))
    }

    pub fn learn_answer(&mut self, measure: Measure, cost: Duration) {
        let quickest = *self.quickest.insert(self.quickest.map_or(cost, |it| it.min(cost)));
        self.spend(measure, cost);
        if cost < SLOW_FACTOR * quickest + SLOW + reading_time(measure) {
            // Whatever was slow on less than this was slow by chance.
            self.slow_cases.retain(|slow| !is_within(slow.measure, measure));
        } else {
            self.spent_on_slow += cost;
            self.slow_cases.push(SlowCase { measure, cost });
        }
    }

    pub fn learn_no_answer(&mut self, measure: Measure, cost: Duration) {
        self.spend(measure, cost);
        self.spent_on_slow += cost;
        self.slow_cases.push(SlowCase { measure, cost: LEEWAY * cost.max(PATIENCE) });
    }

    fn spend(&mut self, measure: Measure, cost: Duration) {
        self.total_cost += cost;
        if measure.size >= super::content::LARGE {
            self.cost_of_large += cost;
        }
    }

    /// The least that a case will take, judging by slow ones that were no larger.
    fn forecast(&self, measure: Measure) -> Option<Duration> {
        let below = self.slow_cases.iter().filter(|slow| is_within(slow.measure, measure));
        let growth = |slow: Measure| measure.size.max(1) as f64 / slow.size.max(1) as f64;
        below.map(|slow| slow.cost.mul_f64(growth(slow.measure))).max()
    }
}

fn reading_time(measure: Measure) -> Duration {
    PER_ELEMENT * measure.size as u32
}

fn is_within(lesser: Measure, greater: Measure) -> bool {
    lesser.size <= greater.size && lesser.longest <= greater.longest
}
