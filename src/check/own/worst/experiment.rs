//! Tries designs on the solution, and keeps what they show: times, sizes and the reference's pace.

use std::sync::Mutex;
use std::time::Duration;

use super::design::{Design, LARGEST, Stage};
use crate::check::examiner::Examiner;
use crate::check::log::FirstRun;
use crate::check::problem::SearcherOf;
use crate::draws::TapeSpace;
use crate::draws::steering::Focus;
use crate::engine::{Proposal, Stopped, lock};
use crate::problem::generators::Generator;
use crate::problem::input::{Input, Worth};
use crate::problem::own::{Case, OwnProblem};
use crate::runner::work_of_thread;

/// A time that differs by less says nothing.
const NOISE: Duration = Duration::from_millis(3);
/// The reference gets this long for a case at the limits.
const REFERENCE_TIME: Duration = Duration::from_millis(2_500);

pub(super) struct Experiment<'a, 'b> {
    pub space: &'a TapeSpace<Generator>,
    pub searcher: &'a mut SearcherOf<'b, OwnProblem>,
    pub examiner: &'a Examiner<'a, OwnProblem>,
    /// Of the designs that were timed, the one whose answer had the greatest number.
    pub greatest: Option<Measured>,
    /// Whether a large case was made, and then found illegal.
    pub has_been_rejected: bool,
    pub work: Duration,
    pub pace: Pace,
    /// The first design of each further reach, with all counts in focus.
    growth: Vec<Measured>,
}

#[derive(Clone)]
pub(super) struct Measured {
    pub design: Design,
    pub bulk: usize,
    pub cost: Duration,
    answer_size: f64,
}

/// The seconds that the reference takes for each value. It is infinite once it has been too slow.
#[derive(Clone, Copy)]
pub(super) struct Pace(f64);

/// A case that was run, and the number that it was made for.
pub(super) struct Specimen {
    number: usize,
    input: Input,
    bulk: usize,
}

impl Pace {
    pub fn worth(self, bulk: usize) -> Worth {
        let expected = Duration::try_from_secs_f64(self.0 * bulk as f64).ok();
        expected
            .filter(|it| *it < REFERENCE_TIME)
            .map_or(Worth::Timing, |it| Worth::Comparing(2 * it))
    }
}

impl<'a, 'b> Experiment<'a, 'b> {
    pub fn new(
        examiner: &'a Examiner<'a, OwnProblem>,
        space: &'a TapeSpace<Generator>,
        searcher: &'a mut SearcherOf<'b, OwnProblem>,
    ) -> Self {
        let (work, pace, growth) = (Duration::ZERO, Pace(0.0), Vec::new());
        Self {
            space,
            searcher,
            examiner,
            greatest: None,
            has_been_rejected: false,
            work,
            pace,
            growth,
        }
    }

    /// Tries each design, and returns those on which the solution gave an answer.
    pub fn measure(&mut self, designs: &[Design], stage: Stage) -> Result<Vec<Measured>, Stopped> {
        let (space, seed, pace) = (self.space, self.searcher.limits.seed, self.pace);
        let rejected_before = self.searcher.tally.rejected;
        let specimens = self.try_each(designs.len(), Duration::MAX, |number| {
            let Some(mut case) = designs[number].case(space, seed, stage)? else { return Ok(None) };
            case.made.input.worth = match (stage, pace.worth(case.made.bulk())) {
                (Stage::Timing, _) | (_, Worth::Timing) => Worth::Timing,
                (Stage::Comparing, worth) => worth,
                (Stage::Full, _) => Worth::Comparing(REFERENCE_TIME),
            };
            Ok(Some(case))
        })?;
        self.has_been_rejected |= self.searcher.tally.rejected > rejected_before;
        self.learn_of_reference(&specimens);
        let timed = |Specimen { number, input, bulk }| {
            let FirstRun { cost, answer_size, .. } =
                *self.examiner.log.entries().runs.get(&input.content.fingerprint())?;
            Some(Measured { design: designs[number].clone(), bulk, cost, answer_size })
        };
        let measured = Vec::from_iter(specimens.into_iter().filter_map(timed));
        for new in &measured {
            if stage == Stage::Comparing
                && self.greatest.as_ref().is_none_or(|it| new.answer_size > it.answer_size)
            {
                self.greatest = Some(new.clone());
            }
            let is_further =
                self.growth.last().is_none_or(|last| last.design.reach < new.design.reach);
            if new.design.focus == Focus::All && is_further {
                self.growth.push(new.clone());
            }
        }
        Ok(measured)
    }

    /// Tries the case that `make` has for each number. None begins after `most_work` on them.
    pub fn try_each(
        &mut self,
        count: usize,
        most_work: Duration,
        make: impl Fn(usize) -> Proposal<Case> + Sync,
    ) -> Result<Vec<Specimen>, Stopped> {
        let (specimens, work) = (Mutex::new(Vec::new()), Mutex::new(Duration::ZERO));
        self.searcher.take_turns(0..count as u64, 1, &|number, attempt| {
            let (number, start) = (number as usize, work_of_thread());
            if *lock(&work) < most_work
                && let Some(case) = make(number)?
            {
                let specimen =
                    Specimen { number, input: case.made.input.clone(), bulk: case.made.bulk() };
                if attempt(Some(case))? {
                    lock(&specimens).push(specimen);
                }
            }
            *lock(&work) += work_of_thread() - start;
            Ok(())
        })?;
        self.work += *lock(&work);
        let mut specimens = std::mem::take(&mut *lock(&specimens));
        specimens.sort_by_key(|specimen| specimen.number);
        Ok(specimens)
    }

    /// By the case that was quickest for its bulk, since times vary.
    fn learn_of_reference(&mut self, specimens: &[Specimen]) {
        let Some(reference) = &self.examiner.problem.judges.reference else { return };
        let seconds = |specimen: &Specimen| {
            let excess = reference
                .cost_of(&specimen.input.content)?
                .saturating_sub(reference.quickest()? + NOISE);
            Some(excess.as_secs_f64() / specimen.bulk.max(1) as f64)
        };
        let asked = specimens.iter().filter(|it| it.input.worth != Worth::Timing);
        let quickest = asked.map(|it| seconds(it).unwrap_or(f64::INFINITY)).reduce(f64::min);
        self.pace = quickest.map_or(self.pace, Pace);
    }

    /// The size grows as some power of the reach: the first for a list, the second for a grid.
    pub fn reach_for(&self, size: f64) -> u64 {
        let [.., earlier, latest] = &self.growth[..] else { return size as u64 };
        let (less, before) = (earlier.design.reach as f64, earlier.bulk.max(1) as f64);
        let (reach, now) = (latest.design.reach as f64, latest.bulk.max(1) as f64);
        let power = ((now / before).ln() / (reach / less).ln()).max(1.0);
        (reach * (size / now).powf(1.0 / power)).clamp(1.0, LARGEST as f64) as u64
    }
}
