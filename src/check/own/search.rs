//! The order of a search: the given cases, new ones in rounds, and then the worst case.
//!
//! Unless the user sets a limit, it is measured in processor time. So a busy machine takes longer,
//! and finds no less.

use std::time::{Duration, Instant};

use super::supplies::{Supplies, Turn};
use super::{Case, Examiner, OwnProblem, SearcherOf, worst};
use crate::draws::{Account, Sizes, mix};
use crate::engine::{Proposals, Stopped};
use crate::problem::content::LARGE;
use crate::problem::input::Worth;
use crate::report::coverage::WorstCase;
use crate::runner::work_of_thread;

/// The default search ends after this much work. A generator leaves more for its largest cases.
const WORK_BY_FORMAT: Duration = Duration::from_secs(10);
const WORK_BY_GENERATOR: Duration = Duration::from_secs(6);
/// A slow search goes on to this many turns, or this much work.
const LEAST_TURNS: u64 = 1_000;
const MOST_WORK: Duration = Duration::from_secs(40);
/// The first round has this many turns, and each has twice as many, up to the second figure.
const FIRST_ROUND: u64 = 64;
const FULL_ROUND: u64 = 256;
/// If one answer has this share, the cases that had another are varied for as long as a round takes.
const DOMINANT_SHARE: f64 = 0.6;
/// No more than so many of the rarest answers are meant, each with so many cases.
const RARE_ANSWERS: usize = 32;
const RARE_EXAMPLES: usize = 40;
/// So many of the smallest cases so far are made twins of, or get words from the sources.
const MOST_HOSTS: usize = 100;
/// Cases are grown from legal ones if one new case in this many is rejected,
const GROWN_FROM_ONE_IN: u64 = 2;
/// and after each round this often, each time from those of the time before too.
const GENERATIONS: u64 = 6;
/// A search that had more illegal cases than this for each legal one has shown nothing.
const MOST_REJECTED_EACH: u64 = 100;

type Work = Account<fn() -> Duration>;

/// Where the cases of a round come from. One that has none leaves its turn to the schedule.
#[derive(Clone, Copy)]
enum Supply {
    Schedule,
    Listing,
    Samples,
    Twins,
    Sources,
}

const ROUND: [Supply; 8] = {
    use Supply::*;
    [Schedule, Listing, Schedule, Samples, Schedule, Twins, Sources, Schedule]
};

/// The new cases of one search, round by round.
struct Rounds<'a, 'b> {
    examiner: &'a Examiner<'a, OwnProblem>,
    supplies: &'a Supplies<'a>,
    searcher: &'a mut SearcherOf<'b, OwnProblem>,
    account: &'a Work,
    listing: Proposals<'a, Case>,
    compared_before: u64,
    /// The turns so far, and those of them that were the schedule's.
    turns: u64,
    scheduled: u64,
}

pub(super) fn all(
    examiner: &Examiner<OwnProblem>,
    searcher: &mut SearcherOf<OwnProblem>,
) -> Result<(), Stopped> {
    let Examiner { problem, log, .. } = examiner;
    let time = searcher.deadline.take().and(searcher.limits.time);
    searcher.try_numbers(0..problem.cases.given.len() as u64, 1, &|number| {
        Ok(Some(problem.cases.given[number as usize].clone()))
    })?;
    let is_wanted = searcher.failing.is_none() && searcher.limits.cases != Some(0);
    let Some(space) = problem.cases.generator.as_ref().filter(|_| is_wanted) else { return Ok(()) };
    let account = &Work::new(space.habits()?.least_draws, searcher.limits, work_of_thread);
    searcher.deadline = time.map(|time| Instant::now() + time);
    let compared_before = searcher.tally.compared;
    let listed = if space.generator.is_shrinkable() { usize::MAX } else { 0 };
    let listing = Box::new(space.listing().take(listed));
    let supplies = &Supplies::new(examiner, space, searcher.limits.seed);
    Rounds {
        examiner,
        supplies,
        searcher,
        account,
        listing,
        compared_before,
        turns: 0,
        scheduled: 0,
    }
    .run()?;
    searcher.deadline = None;
    let refusal = problem.judges.reference.as_ref().and_then(|it| it.first_refusal.get());
    let refusal =
        refusal.map(|it| tr!("nearly all of the format's cases count as illegal, since {}", it));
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
        let has_format = self.supplies.space.generator.format().is_some();
        let given = self.examiner.problem.cases.given.iter();
        let samples = Vec::from_iter(given.filter(|it| has_format && it.made.size < LARGE));
        while self.wanted() > 0 {
            let (count, scheduled_before) =
                (self.turns.clamp(FIRST_ROUND, FULL_ROUND), self.scheduled);
            let (known, rejected_before) = (self.legal_cases(), self.searcher.tally.rejected);
            let hosts =
                Vec::from_iter(samples.iter().copied().chain(known.iter().take(MOST_HOSTS)));
            let turns = (0..count as usize).map(|place| self.turn_at(place, &samples, &hosts));
            let turns = turns.collect::<Result<Vec<_>, _>>()?;
            self.take(&turns)?;
            let rejected = self.searcher.tally.rejected - rejected_before;
            if has_format && rejected * GROWN_FROM_ONE_IN >= self.scheduled - scheduled_before {
                for _ in 0..GENERATIONS {
                    self.take_from(&self.legal_cases(), rejected / 2, Turn::Changed)?;
                }
            }
            self.take_from(&self.cases_with_rare_answers(), count, Turn::Varied)?;
        }
        Ok(())
    }

    fn turn_at<'c>(
        &mut self,
        place: usize,
        samples: &[&'c Case],
        hosts: &[&'c Case],
    ) -> Result<Turn<'c>, Stopped> {
        let choice = mix(self.searcher.limits.seed, self.turns + place as u64) as usize;
        let one_of = |cases: &[&'c Case]| cases.get(choice % cases.len().max(1)).copied();
        let turn = match ROUND[place % ROUND.len()] {
            Supply::Schedule => None,
            Supply::Listing if self.searcher.is_over() => None,
            Supply::Listing => {
                self.listing.next().transpose()?.map(|it| Turn::Listed(it.map(Box::new)))
            }
            Supply::Samples => one_of(samples).map(Turn::Changed),
            Supply::Twins => one_of(hosts).map(Turn::Twinned),
            Supply::Sources => one_of(hosts).map(Turn::Quoting),
        };
        Ok(turn.unwrap_or_else(|| {
            self.scheduled += 1;
            Turn::Scheduled(self.scheduled - 1)
        }))
    }

    /// So many turns, each on one of the parents.
    fn take_from<'c>(
        &mut self,
        parents: &'c [Case],
        count: u64,
        turn: fn(&'c Case) -> Turn<'c>,
    ) -> Result<(), Stopped> {
        let start = mix(self.searcher.limits.seed, self.turns) as usize % parents.len().max(1);
        self.take(&Vec::from_iter(
            parents.iter().cycle().skip(start).take(count as usize).map(turn),
        ))
    }

    fn take(&mut self, turns: &[Turn]) -> Result<(), Stopped> {
        self.examiner.log.entries().generation += u64::from(!turns.is_empty());
        let mut rest = turns;
        while let count @ 1.. = self.wanted().min(rest.len() as u64) {
            let Self { supplies, account, turns: first, .. } = *self;
            let (is_default, tally) = (self.is_default(), self.searcher.tally);
            // Without them a count might never be reached, and few cases would seem legal.
            let may_skip_repeats =
                self.searcher.limits.cases.is_none() && tally.rejected <= tally.compared;
            self.searcher.take_turns(first..first + count, 1, &|number, attempt| {
                if is_default && is_enough(supplies, account, number) {
                    return Ok(());
                }
                let make = |sizes: Sizes| {
                    let mut proposal = supplies.case(
                        &rest[(number - first) as usize],
                        number,
                        sizes,
                        may_skip_repeats,
                    )?;
                    if let Ok(Some(case)) = &mut proposal {
                        case.made.input.worth = Worth::Comparing(2 * account.forecast(case));
                    }
                    Some(proposal)
                };
                account.turn(make, attempt)
            })?;
            self.turns += count;
            rest = &rest[count as usize..];
        }
        Ok(())
    }

    fn is_default(&self) -> bool {
        self.searcher.limits.cases.is_none() && self.searcher.limits.time.is_none()
    }

    /// How many more turns may be taken for now.
    fn wanted(&self) -> u64 {
        match self.is_default() && is_enough(self.supplies, self.account, self.turns) {
            true => 0,
            false => self.searcher.still_wanted(self.compared_before),
        }
    }

    /// A few of each small size, if their draws are known.
    fn legal_cases(&self) -> Vec<Case> {
        if !self.supplies.space.generator.is_shrinkable() {
            return Vec::new();
        }
        self.examiner.log.entries().legal.smallest_first().cloned().collect()
    }

    /// Empty unless most cases have one and the same answer.
    fn cases_with_rare_answers(&self) -> Vec<Case> {
        let entries = self.examiner.log.entries();
        match &entries.answers_by_count()[..] {
            [commonest, others @ ..]
                if entries.share_of(commonest) >= DOMINANT_SHARE
                    && self.supplies.space.generator.is_shrinkable() =>
            {
                let rarest = others.iter().rev().take(RARE_ANSWERS);
                rarest
                    .flat_map(|answer| {
                        answer.examples.smallest_first().take(RARE_EXAMPLES).cloned()
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Whether a default search is over.
fn is_enough(supplies: &Supplies, account: &Work, turns: u64) -> bool {
    let usual = supplies.space.generator.format().map_or(WORK_BY_GENERATOR, |_| WORK_BY_FORMAT);
    account.work() >= if turns < LEAST_TURNS { MOST_WORK } else { usual }
}
