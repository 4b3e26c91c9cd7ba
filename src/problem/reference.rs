//! A user's reference. A brute force that is too slow for large cases is normal, so it is watched:
//! cases like those that it was slow on get only a share of the time, and the rest are skipped.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Content;
use super::helper::{Role, ample, blame};
use crate::engine::Stopped;
use crate::program::{Allowance, End, Program, Purpose, Source, beside_others, lock};
use crate::solution::is_stack_overflow;

/// A case is slow if it takes this much more than a few times the quickest one.
const SLOW: Duration = Duration::from_millis(12);
/// How long a case gets that is not expected to be slow.
const PATIENCE: Duration = Duration::from_millis(200);
/// Slow cases get one part in this many of the time.
const SHARE: u32 = 4;
/// Above this size, running out of memory or stack is a limit of the reference and no fault.
const LARGE: usize = 200;

/// A case's size and the digits of its longest number.
type Measure = [usize; 2];

pub struct Reference {
    pub program: Program,
    habits: Mutex<Habits>,
}

struct Habits {
    start: Instant,
    quickest: Option<Duration>,
    slow_cases: Vec<(Measure, Duration)>,
    granted: Duration,
    spent_on_slow: Duration,
    largest_answered: usize,
    /// What it took on the latest case that the solution failed.
    yardstick: Option<Duration>,
}

impl Habits {
    /// The least that a case will take, judging by slow ones that were no larger.
    fn expected(&self, [size, digits]: Measure) -> Option<Duration> {
        let below =
            self.slow_cases.iter().filter(|([less, fewer], _)| *less <= size && *fewer <= digits);
        below
            .map(|([less, _], time)| time.mul_f64(size.max(1) as f64 / (*less).max(1) as f64))
            .max()
    }

    /// How long this case may take, or `None` to skip it.
    fn limit(&self, measure: Measure, matters: bool, full: Duration) -> Option<Duration> {
        if matters {
            // A given case gets all the time. A step of shrinking gets about what the last one took.
            let Some(yardstick) = self.yardstick else { return Some(full) };
            let is_worth_it =
                self.expected(measure).is_none_or(|expected| expected < 2 * (yardstick + SLOW));
            return is_worth_it.then_some(4 * yardstick + PATIENCE);
        }
        let Some(quickest) = self.quickest else {
            // Nothing is known yet. If it cannot do this either, a smaller case may come.
            return self
                .expected(measure)
                .is_none()
                .then_some(full / (1 + 4 * self.slow_cases.len() as u32));
        };
        let left = (self.granted + self.start.elapsed() / SHARE).saturating_sub(self.spent_on_slow);
        match self.expected(measure) {
            None if !left.is_zero() => Some((4 * quickest + PATIENCE).max(left.min(self.granted))),
            None => Some(4 * (quickest + SLOW)),
            Some(expected) => (expected < left).then_some(left.min(4 * expected)),
        }
    }

    fn learn(&mut self, measure: Measure, time: Duration, has_answered: bool) {
        if has_answered {
            self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
            self.largest_answered = self.largest_answered.max(measure[0]);
        }
        if has_answered && self.quickest.is_some_and(|quickest| time < 3 * quickest + SLOW) {
            // Whatever was slow on less than this was slow by chance.
            self.slow_cases
                .retain(|([size, digits], _)| *size > measure[0] || *digits > measure[1]);
        } else {
            self.spent_on_slow += time;
            self.slow_cases.push((measure, if has_answered { time } else { 4 * time }));
        }
    }
}

impl Reference {
    pub fn start(
        source: &Source,
        sample: &Content,
        allowance: Allowance,
        jobs: usize,
    ) -> Result<Self> {
        let program = Program::build(source, sample.call(), ample(allowance), Purpose::Trusted)?;
        program.warm_up(jobs)?;
        let (granted, spent_on_slow) = (PATIENCE, Duration::ZERO);
        let habits = Habits {
            start: Instant::now(),
            quickest: None,
            slow_cases: Vec::new(),
            granted,
            spent_on_slow,
            largest_answered: 0,
            yardstick: None,
        };
        Ok(Self { program, habits: habits.into() })
    }

    /// Starts the account of slow cases afresh, with this much in it.
    pub fn grant(&self, time: Duration) {
        let habits = &mut *lock(&self.habits);
        (habits.start, habits.granted, habits.spent_on_slow) =
            (Instant::now(), time, Duration::ZERO);
    }

    /// Tells it how long it took on a case that the solution has failed.
    pub fn note_failing(&self, time: Duration) {
        lock(&self.habits).yardstick = Some(time);
    }

    pub fn largest_answered(&self) -> usize {
        lock(&self.habits).largest_answered
    }

    /// `None` if it cannot afford the case.
    pub fn answer(
        &self,
        case: &Content,
        size: usize,
        matters: bool,
    ) -> Result<Option<String>, Stopped> {
        let (measure, full) = ([size, case.digits()], self.program.allowance.time);
        let Some(limit) = lock(&self.habits).limit(measure, matters, full) else { return Ok(None) };
        let reply = beside_others(|| self.program.run(case.request(), limit)).0?;
        let is_a_limit = match &reply.end {
            End::Answer(_) => false,
            End::OutOfTime => limit < full || size > LARGE || lock(&self.habits).quickest.is_some(),
            End::OutOfMemory => true,
            End::Crash(cause) => size > LARGE && is_stack_overflow(cause),
            End::TooMuchOutput | End::Unusable(_) => false,
        };
        let time = if matches!(reply.end, End::Crash(_)) { full } else { reply.time };
        match reply.end {
            End::Answer(answer) => {
                lock(&self.habits).learn(measure, time, true);
                Ok(Some(answer))
            }
            _ if is_a_limit => {
                lock(&self.habits).learn(measure, time.min(limit), false);
                Ok(None)
            }
            _ => Err(blame(Role::Reference, &self.program, &reply, Some(case))),
        }
    }
}
