//! The order of a search: the given cases, new ones in rounds, and then the worst case.
//!
//! Unless the user sets a limit, it is measured in processor time. So a busy machine takes longer,
//! and finds no less.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::meter::Meter;
use super::{Case, Examiner, Log, OwnProblem, SearcherOf, worst};
use crate::draws::{Sizes, TapeSpace, mix};
use crate::engine::{Proposal, Stopped};
use crate::problem::generators::Generator;
use crate::problem::own::MOST_REACH;
use crate::report::coverage::WorstCase;

/// The default search ends after this many cases, or this much work.
const DEFAULT_CASES: u64 = 8_000;
const DEFAULT_WORK: Duration = Duration::from_secs(7);
/// The first round has this many new cases, and each has twice as many, up to the second figure.
const FIRST_ROUND: u64 = 64;
const FULL_ROUND: u64 = 256;
/// If one answer has this share, the cases that had another are varied for as long as a round takes.
const DOMINANT_SHARE: f64 = 0.6;
/// Cases are grown from legal ones if one new case in this many is rejected,
const GROWN_FROM_ONE_IN: u64 = 2;
/// and after each round this often, each time from those of the time before too.
const GENERATIONS: u64 = 6;
/// The meter is not read more often than this.
const LEAST_STRETCH: Duration = Duration::from_millis(50);
/// A search that had more illegal cases than this for each legal one has shown nothing.
const MOST_REJECTED_EACH: u64 = 100;
/// Slow cases of the reference get one part in this many of the work.
const SLOW_REFERENCE_SHARE: u32 = 4;

/// How a search went: the sizes of each round, and how many cases it tried in all.
#[derive(Clone, Default)]
pub struct Course {
    sizes: Vec<Sizes>,
    tried: u64,
    /// What the reference had worked by its end, which later searches are spared.
    spared: Duration,
}

/// The new cases of one search, round by round.
struct Rounds<'a, 'b> {
    problem: &'a OwnProblem,
    space: &'a TapeSpace<Generator>,
    searcher: &'a mut SearcherOf<'b, OwnProblem>,
    log: &'a Log<Case>,
    meter: Meter<'a>,
    compared_before: u64,
    course: Course,
    first_course: &'a OnceLock<Course>,
}

pub(super) fn all(
    examiner: &Examiner<OwnProblem>,
    searcher: &mut SearcherOf<OwnProblem>,
) -> Result<(), Stopped> {
    let Examiner { problem, log, first_course, .. } = examiner;
    let time = searcher.deadline.take().and(searcher.limits.time);
    searcher.try_numbers(0..problem.cases.given.len() as u64, 1, &|number| {
        Ok(Some(problem.cases.given[number as usize].clone()))
    })?;
    let is_wanted = searcher.failing.is_none() && searcher.limits.cases != Some(0);
    let Some(space) = problem.cases.generator.as_ref().filter(|_| is_wanted) else { return Ok(()) };
    space.habits()?;
    searcher.deadline = time.map(|time| Instant::now() + time);
    let compared_before = searcher.tally.compared;
    let meter = Meter::start(examiner);
    Rounds {
        problem,
        space,
        searcher,
        log,
        meter,
        compared_before,
        first_course,
        course: Course::default(),
    }
    .run()?;
    searcher.deadline = None;
    let refusal = problem
        .judges
        .reference
        .as_ref()
        .and_then(|it| it.first_refusal.get())
        .map(|it| tr!("nearly all of the format's cases count as illegal, since {}", it));
    if let (Some(objection), None) =
        (problem.cases.first_objection.get().cloned().or(refusal), &searcher.failing)
        && searcher.tally.rejected
            > MOST_REJECTED_EACH * (searcher.tally.compared - compared_before)
    {
        return Err(Stopped(objection));
    }
    let worst_case = match searcher.limits {
        _ if searcher.failing.is_some() => return Ok(()),
        _ if !crate::draws::Generator::is_steered(&space.generator) => WorstCase::Impossible,
        limits if limits.cases.is_some() && limits.time.is_none() => WorstCase::NotAsked,
        _ => worst::search(examiner, space, searcher)?,
    };
    log.entries().worst_case = Some(worst_case);
    Ok(())
}

impl Rounds<'_, '_> {
    fn run(mut self) -> Result<(), Stopped> {
        let (space, seed) = (self.space, self.searcher.limits.seed);
        let (mut first, mut granted_for) = (0, Duration::ZERO);
        while self.wanted() > 0 {
            let sizes = self.next_sizes();
            let count = first.clamp(FIRST_ROUND, FULL_ROUND);
            let rejected_before = self.searcher.tally.rejected;
            self.try_some(count, &|number| space.numbered(seed, first + number, sizes))?;
            first += count;
            self.grow(self.searcher.tally.rejected - rejected_before, count, mix(!seed, first))?;
            let rare = self.cases_with_rare_answers();
            let varied = |number: u64| {
                space.varied(&rare[number as usize % rare.len()], mix(seed ^ first, number))
            };
            self.try_some(if rare.is_empty() { 0 } else { count }, &varied)?;
            let work = self.meter.work();
            if let Some(reference) = &self.problem.judges.reference {
                reference.pace().grant(work.saturating_sub(granted_for) / SLOW_REFERENCE_SHARE);
            }
            granted_for = work;
        }
        if self.searcher.failing.is_none() {
            let spared = self.problem.judges.reference.iter().map(|it| it.pace().total_cost).sum();
            let _ = self.first_course.set(Course { spared, ..self.course });
        }
        Ok(())
    }

    /// If many of a round's new cases were rejected, further ones are grown from legal ones.
    fn grow(&mut self, rejected: u64, round: u64, seed: u64) -> Result<(), Stopped> {
        let space = self.space;
        let Some(format) =
            space.generator.format().filter(|_| rejected * GROWN_FROM_ONE_IN >= round)
        else {
            return Ok(());
        };
        for generation in 0..GENERATIONS {
            let entries = self.log.entries();
            let parents =
                Vec::from_iter(entries.parents.values().flat_map(|it| it.values().cloned()));
            let (known, repeated) =
                (HashSet::<u64>::from_iter(entries.costs.keys().copied()), AtomicU64::new(0));
            drop(entries);
            let grown = |number: u64| {
                let seed = mix(mix(seed, generation), number);
                let parent = &parents[seed as usize % parents.len()].made.input.content;
                let draws = format.draws_of(parent.as_str());
                let case = draws.map_or(Ok(None), |draws| space.grown(&draws, mix(seed, 0)))?;
                let is_known = |case: &Case| known.contains(&case.made.input.content.fingerprint());
                repeated.fetch_add(case.as_ref().is_some_and(is_known).into(), Relaxed);
                Ok(case.filter(|case| !is_known(case)))
            };
            let rejected_before = self.searcher.tally.rejected;
            self.try_some(if parents.is_empty() { 0 } else { rejected / 2 }, &grown)?;
            // A case that has been run already is neither compared nor rejected.
            let tally = &mut self.searcher.tally;
            tally.rejected =
                tally.rejected.saturating_sub(repeated.into_inner()).max(rejected_before);
        }
        Ok(())
    }

    /// Once large cases have taken half of the work, they wait for the small ones to catch up.
    fn next_sizes(&mut self) -> Sizes {
        let earlier = self.first_course.get().and_then(|it| it.sizes.get(self.course.sizes.len()));
        let has_had_its_share =
            2 * self.meter.work_on_large() > self.meter.work().max(DEFAULT_WORK);
        let sizes = earlier.copied().unwrap_or(if has_had_its_share {
            Sizes::Small
        } else {
            Sizes::UpTo(MOST_REACH)
        });
        self.course.sizes.push(sizes);
        sizes
    }

    fn is_default(&self) -> bool {
        self.searcher.limits.cases.is_none() && self.searcher.limits.time.is_none()
    }

    /// Past the cases that it shares, a search goes only as far as it would have gone alone.
    fn work_left(&self) -> Duration {
        let passed = self.first_course.get().filter(|it| self.course.tried >= it.tried);
        DEFAULT_WORK
            .saturating_sub(self.meter.work() + passed.map_or(Duration::ZERO, |it| it.spared))
    }

    /// How many more cases may be tried for now.
    fn wanted(&self) -> u64 {
        let most = match self.first_course.get() {
            _ if self.searcher.limits.cases.is_some() => u64::MAX,
            _ if self.is_default() && self.work_left().is_zero() => 0,
            Some(earlier) if self.course.tried < earlier.tried => earlier.tried,
            _ if self.is_default() => DEFAULT_CASES,
            _ => u64::MAX,
        };
        most.saturating_sub(self.course.tried).min(self.searcher.still_wanted(self.compared_before))
    }

    fn try_some(
        &mut self,
        count: u64,
        propose: &(impl Fn(u64) -> Proposal<Case> + Sync),
    ) -> Result<(), Stopped> {
        let (mut next, is_default) = (0, self.is_default());
        while let wanted @ 1.. = self.wanted().min(count - next) {
            if is_default {
                // The soonest that the work can be used up. Then the meter is read again.
                let left = self.work_left() / self.searcher.limits.jobs as u32;
                self.searcher.deadline = Some(Instant::now() + left.max(LEAST_STRETCH));
            }
            let before = self.searcher.tally.attempted();
            self.searcher.try_numbers(next..next + wanted, 1, propose)?;
            self.searcher.deadline.take_if(|_| is_default);
            let tried = self.searcher.tally.attempted() - before;
            next += tried;
            self.course.tried += tried;
        }
        Ok(())
    }

    /// Empty unless most cases have one and the same answer.
    fn cases_with_rare_answers(&self) -> Vec<Case> {
        let entries = self.log.entries();
        match &entries.answers_by_count()[..] {
            [commonest, others @ ..]
                if entries.share_of(commonest) >= DOMINANT_SHARE
                    && self.space.generator.is_shrinkable() =>
            {
                others.iter().rev().filter_map(|answer| Some(answer.example.clone()?.1)).collect()
            }
            _ => Vec::new(),
        }
    }
}
