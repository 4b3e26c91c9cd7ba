//! The search for the slowest input at the full limits, knowing only the generator's sites.
//!
//! Counts are as large as a *reach* lets them be, and each other site gives values of one *shape*.
//! Shapes are timed at a moderate size, and the slowest is then made at the limits: with all counts
//! at theirs together, and with each *focus* that a limit on a sum would otherwise hide.

mod assault;
mod attacks;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Case, Examiner, OwnProblem, SearcherOf};
use crate::check::log::FirstRun;
use crate::draws::steering::{Counts, Focus, Reached, Recipe, Shape, Shapes, Values};
use crate::draws::{Generated, Generator as _, Script, Site, TapeSpace};
use crate::engine::{Proposal, Stopped, lock};
use crate::problem::Content;
use crate::problem::generators::{Generator, Origin, Worth};
use crate::report::coverage::WorstCase;
use crate::runner::work_of_thread;

const SHAPES: [Shape; 8] = [
    Shape::Random,
    Shape::High,
    Shape::Low,
    Shape::Rising,
    Shape::Falling,
    Shape::Counting,
    Shape::Level,
    Shape::Alternating,
];
/// A site that runs against the others can be slow, or give a huge answer, though no single change
/// leads to it.
const OPPOSED: [[Shape; 2]; 4] = {
    use Shape::*;
    [[Low, High], [Rising, Falling], [Falling, Rising], [High, Low]]
};
/// Two small reaches show how the size grows with the reach, and what large values cost the reference.
const PROBES: [u64; 2] = [8, 24];
/// Shapes are compared at this size,
const MODERATE: f64 = 1_000.0;
/// and again at this one if all were quick.
const AMPLE: f64 = 12_000.0;
/// If even the least case is this large, comparing shapes would take all of the time.
const TOO_LARGE_TO_COMPARE: f64 = 4.0 * AMPLE;
/// With fewer counts in focus, shapes are compared at this reach.
const FOCUSED_REACH: u64 = 8_000;
/// A shape that makes a generator's loop go on is given up after this many draws.
const MODERATE_DRAWS: usize = 200_000;
/// Times below this are too short to compare.
const QUICK: Duration = Duration::from_millis(25);
/// No case is grown past this size, which takes a generator in Python several seconds.
const LARGEST: usize = 3_000_000;
/// A shape must be this much slower to count as slower, since times vary.
const MARGIN: f64 = 1.3;
/// Only the sites with the most draws get shapes of their own, and the first counts a focus.
const MOST_SITES: usize = 8;
const MOST_FOCUSES: usize = 4;
/// The work for comparing shapes, and for all. The first case at the limits is made in any event.
const SHAPING_WORK: Duration = Duration::from_millis(2_500);
const ALL_WORK: Duration = Duration::from_secs(5);
/// A time that differs by less says nothing.
const NOISE: Duration = Duration::from_millis(3);
/// The reference gets this long for a case at the limits.
const REFERENCE_TIME: Duration = Duration::from_millis(2_500);

/// What a case is made for.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Its time at a moderate size.
    Timing,
    /// That, and its answer.
    Comparing,
    /// Both, with all the time and draws that a case can get.
    Full,
}

/// What decides one large case.
#[derive(Clone, PartialEq)]
struct Design {
    reach: u64,
    focus: Focus,
    usual: Shape,
    by_site: Vec<(Site, Shape)>,
}

#[derive(Clone)]
struct Measured {
    design: Design,
    bulk: usize,
    cost: Duration,
    answer_size: f64,
}

/// What the reference takes for each value of a case. It is infinite once it has been too slow.
#[derive(Clone, Copy)]
struct Pace {
    seconds: f64,
}

impl Pace {
    fn worth(self, bulk: usize) -> Worth {
        let expected = Duration::try_from_secs_f64(self.seconds * bulk as f64).ok();
        expected
            .filter(|it| *it < REFERENCE_TIME)
            .map_or(Worth::Timing, |it| Worth::Comparing(2 * it))
    }
}

/// Designs are tried on the solution, and timed.
struct Experiment<'a, 'b> {
    space: &'a TapeSpace<Generator>,
    searcher: &'a mut SearcherOf<'b, OwnProblem>,
    examiner: &'a Examiner<'a, OwnProblem>,
    work: Mutex<Duration>,
    pace: Pace,
    /// Of the designs that were timed, the one whose answer had the greatest number.
    greatest: Option<Measured>,
    /// What was seen with all counts in focus, by rising reach.
    growth: Vec<Growth>,
    /// Whether a large case was made, and then found illegal.
    has_been_rejected: bool,
}

/// The least bulk that a reach has given.
#[derive(Clone, Copy)]
struct Growth {
    reach: u64,
    bulk: usize,
}

/// The case that was made of the design with this number.
struct Specimen {
    number: usize,
    content: Content,
    bulk: usize,
    worth: Worth,
}

pub(super) fn search(
    examiner: &Examiner<OwnProblem>,
    space: &TapeSpace<Generator>,
    searcher: &mut SearcherOf<OwnProblem>,
) -> Result<WorstCase, Stopped> {
    let log = &examiner.log;
    let mut experiment = Experiment {
        space,
        searcher,
        examiner,
        work: Mutex::default(),
        pace: Pace { seconds: 0.0 },
        greatest: None,
        growth: Vec::new(),
        has_been_rejected: false,
    };
    let slowest = experiment.slowest_design()?;
    let largest = experiment.go_to_the_limits(&slowest)?;
    largest.iter().try_for_each(|it| experiment.attack(it))?;
    let is_short = |count: &Reached| space.is_true_count(count.site) && count.value < count.limit;
    Ok(match largest.is_some() && !log.entries().counts_run.values().any(is_short) {
        true => WorstCase::AtLimits,
        false if experiment.has_been_rejected => WorstCase::Rejected,
        false => WorstCase::BelowLimits,
    })
}

impl Design {
    fn plain(reach: u64, usual: Shape) -> Self {
        Self { reach, focus: Focus::All, usual, by_site: Vec::new() }
    }

    fn script(
        &self,
        space: &TapeSpace<Generator>,
        seed: u64,
        stage: Stage,
    ) -> Result<Script, Stopped> {
        let Self { reach, focus, usual, by_site } = self.clone();
        let habits = space.habits()?;
        let shapes = Shapes { usual, by_site, least_run: habits.least_draws as u64 };
        let recipe =
            habits.recipe(seed, Counts::Full { reach, focus }, Values::Shaped(Arc::new(shapes)));
        let most_draws = match stage {
            Stage::Timing | Stage::Comparing => recipe.most_draws.max(MODERATE_DRAWS),
            Stage::Full => 2 * LARGEST,
        };
        Ok(Script::Fresh(Recipe { most_draws, ..recipe }))
    }

    fn case(&self, space: &TapeSpace<Generator>, seed: u64, stage: Stage) -> Proposal<Case> {
        let script = self.script(space, seed, stage)?;
        let Generated::Made(mut made) = space.generator.generate(&script, false)? else {
            return Ok(None);
        };
        made.input.origin = Origin::Shaped { attack: None };
        Ok(Some(Case { made, script }))
    }
}

impl Experiment<'_, '_> {
    fn slowest_design(&mut self) -> Result<Design, Stopped> {
        if self.space.habits()?.least_draws as f64 > TOO_LARGE_TO_COMPARE {
            return Ok(Design::plain(1, Shape::High));
        }
        for reach in PROBES {
            self.measure(&[Design::plain(reach, Shape::Random)], Stage::Full)?;
        }
        match self.slowest_shape()? {
            Some(best) => Ok(self.with_shapes_by_site(best)?.design),
            None => Ok(Design::plain(1, Shape::Random)),
        }
    }

    /// The slowest of the designs that give all sites one shape.
    fn slowest_shape(&mut self) -> Result<Option<Measured>, Stopped> {
        let mut best: Option<Measured> = None;
        for size in [MODERATE, AMPLE] {
            let reach = self.reach_for(size);
            let could_tell_more = |best: &Measured| {
                // A case that stays far smaller than was asked has met its limits.
                let grows = reach > best.design.reach && best.bulk as f64 > MODERATE / 4.0;
                best.cost < QUICK && grows
            };
            if best.as_ref().is_none_or(could_tell_more) {
                let designs = SHAPES.map(|shape| Design::plain(reach, shape));
                best =
                    self.measure(&designs, Stage::Comparing)?.into_iter().reduce(slower).or(best);
            }
        }
        Ok(best)
    }

    /// Gives each site a shape of its own, where that is slower still.
    fn with_shapes_by_site(&mut self, mut best: Measured) -> Result<Measured, Stopped> {
        let repeated = &self.space.habits()?.repeated;
        let sites =
            &repeated[..if repeated.len() > 1 { repeated.len().min(MOST_SITES) } else { 0 }];
        let against = |site: Site, [usual, own]: [Shape; 2]| Design {
            usual,
            by_site: vec![(site, own)],
            ..best.design.clone()
        };
        let opposed = Vec::from_iter(
            OPPOSED
                .iter()
                .flat_map(|&shapes| sites.iter().map(move |&site| (site, shapes)))
                .map(|(site, shapes)| against(site, shapes)),
        );
        best = self.slowest_of(best, &opposed)?;
        for &site in sites {
            let with = |shape: Shape| Design {
                by_site: [&best.design.by_site[..], &[(site, shape)]].concat(),
                ..best.design.clone()
            };
            let others = Vec::from_iter(
                SHAPES.into_iter().filter(|&shape| shape != best.design.usual).map(with),
            );
            best = self.slowest_of(best, &others)?;
        }
        Ok(best)
    }

    fn slowest_of(&mut self, mut best: Measured, designs: &[Design]) -> Result<Measured, Stopped> {
        for some in designs.chunks(SHAPES.len()) {
            if self.work() < SHAPING_WORK {
                best = self.measure(some, Stage::Comparing)?.into_iter().fold(best, slower);
            }
        }
        Ok(best)
    }

    /// Returns the first case of the largest size, if one could be made at all.
    fn go_to_the_limits(&mut self, slowest: &Design) -> Result<Option<Measured>, Stopped> {
        let foreseen = self.reach_for(LARGEST as f64);
        // Once one count has stopped at its limit, the size grows more slowly than it has so far.
        let may_fit = self
            .examiner
            .log
            .entries()
            .counts_run
            .values()
            .any(|count| count.limit <= foreseen.into());
        let mut reaches = Vec::from_iter(
            may_fit.then_some(LARGEST as u64).into_iter().chain([foreseen, foreseen / 2]),
        );
        reaches.dedup();
        let mut largest = None;
        for reach in reaches {
            largest = self.measure(&[Design { reach, ..slowest.clone() }], Stage::Full)?.pop();
            if largest.is_some() || self.searcher.failing.is_some() {
                break;
            }
        }
        let Some(largest) = largest else { return Ok(None) };
        let focuses = self.focuses()?;
        let (first, others) = focuses.split_at(focuses.len().min(1));
        first.iter().try_for_each(|&focus| self.go_alone(focus))?;
        // Values at their greatest overflow sums and make paths, even where they are not slow.
        // So does whatever gave the greatest answer.
        let reach = largest.design.reach;
        let mut plain =
            Vec::from([Shape::High, Shape::Random].map(|shape| Design::plain(reach, shape)));
        let greatest = self.greatest.clone().map(|it| Design { reach, ..it.design });
        plain.extend(greatest.filter(|it| !plain.contains(it)));
        if self.work() < ALL_WORK {
            self.measure(
                &Vec::from_iter(plain.into_iter().filter(|it| *it != largest.design)),
                Stage::Full,
            )?;
        }
        for &focus in others {
            if self.work() < ALL_WORK {
                self.go_alone(focus)?;
            }
        }
        Ok(Some(largest))
    }

    fn work(&self) -> Duration {
        *lock(&self.work)
    }

    /// By the case that was quickest for its bulk, since times vary.
    fn learn_of_reference(&mut self, asked: &[&Specimen]) {
        let Some(reference) = &self.examiner.problem.judges.reference else { return };
        let seconds = |specimen: &&Specimen| {
            let excess =
                reference.cost_of(&specimen.content)?.saturating_sub(reference.quickest()? + NOISE);
            Some(excess.as_secs_f64() / specimen.bulk.max(1) as f64)
        };
        if !asked.is_empty() {
            self.pace =
                Pace { seconds: asked.iter().filter_map(seconds).fold(f64::INFINITY, f64::min) };
        }
    }

    /// The first count is usually that of the tests, so one largest test comes first.
    fn focuses(&self) -> Result<Vec<Focus>, Stopped> {
        let only = |counts: &[Site]| {
            Vec::from_iter(counts.iter().take(MOST_FOCUSES).map(|&it| Focus::Only(it)))
        };
        Ok(match self.space.habits()?.counts[..] {
            [] | [_] => Vec::new(),
            [first, second] => only(&[second, first]),
            [first, ..] => {
                [vec![Focus::AllBut(first)], only(&self.space.habits()?.counts)].concat()
            }
        })
    }

    /// One long list can be slow in a shape that many short ones are not, so shapes are timed anew.
    fn go_alone(&mut self, focus: Focus) -> Result<(), Stopped> {
        let designs = SHAPES.map(|shape| Design { focus, ..Design::plain(FOCUSED_REACH, shape) });
        if let Some(best) = self.measure(&designs, Stage::Timing)?.into_iter().reduce(slower) {
            self.measure(&[Design { reach: LARGEST as u64, ..best.design }], Stage::Full)?;
        }
        Ok(())
    }

    /// The size grows as some power of the reach: the first for a list, the second for a grid.
    fn reach_for(&self, size: f64) -> u64 {
        let [.., earlier, latest] = self.growth[..] else { return size as u64 };
        let (less, before) = (earlier.reach as f64, earlier.bulk.max(1) as f64);
        let (reach, now) = (latest.reach as f64, latest.bulk.max(1) as f64);
        let power = ((now / before).ln() / (reach / less).ln()).max(1.0);
        (reach * (size / now).powf(1.0 / power)).clamp(1.0, LARGEST as f64) as u64
    }

    /// Tries each design, and returns those on which the solution gave an answer.
    fn measure(&mut self, designs: &[Design], stage: Stage) -> Result<Vec<Measured>, Stopped> {
        let (space, work, seed) = (self.space, &self.work, self.searcher.limits.seed);
        let (specimens, rejected_before) = (Mutex::new(Vec::new()), self.searcher.tally.rejected);
        let pace = self.pace;
        self.searcher.take_turns(0..designs.len() as u64, 1, &|number, attempt| {
            let (number, start) = (number as usize, work_of_thread());
            if let Some(mut case) = designs[number].case(space, seed, stage)? {
                let (content, bulk) = (case.made.input.content.clone(), case.made.bulk());
                let worth = match stage {
                    Stage::Timing => Worth::Timing,
                    Stage::Comparing => pace.worth(bulk),
                    Stage::Full if pace.worth(bulk) == Worth::Timing => Worth::Timing,
                    Stage::Full => Worth::Comparing(REFERENCE_TIME),
                };
                case.made.input.worth = worth;
                if attempt(Some(case))? {
                    lock(&specimens).push(Specimen { number, content, bulk, worth });
                }
            }
            *lock(work) += work_of_thread() - start;
            Ok(())
        })?;
        self.has_been_rejected |= self.searcher.tally.rejected > rejected_before;
        let mut specimens = std::mem::take(&mut *lock(&specimens));
        specimens.sort_by_key(|specimen| specimen.number);
        self.learn_of_reference(&Vec::from_iter(
            specimens.iter().filter(|it| it.worth != Worth::Timing),
        ));
        let timed = |Specimen { number, content, bulk, .. }| {
            let FirstRun { cost, answer_size, .. } =
                *self.examiner.log.entries().runs.get(&content.fingerprint())?;
            Some(Measured { design: designs[number].clone(), bulk, cost, answer_size })
        };
        let measured = Vec::from_iter(specimens.into_iter().filter_map(timed));
        for candidate @ Measured { design, bulk, answer_size, .. } in &measured {
            if self.greatest.as_ref().is_none_or(|it| *answer_size > it.answer_size)
                && stage == Stage::Comparing
            {
                self.greatest = Some(candidate.clone());
            }
            let is_further = self.growth.last().is_none_or(|last| last.reach < design.reach);
            if design.focus == Focus::All && is_further {
                self.growth.push(Growth { reach: design.reach, bulk: *bulk });
            }
        }
        Ok(measured)
    }
}

fn slower(best: Measured, other: Measured) -> Measured {
    if other.cost > best.cost.mul_f64(MARGIN) { other } else { best }
}
