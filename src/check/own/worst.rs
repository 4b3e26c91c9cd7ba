//! The search for the slowest input at the full limits, knowing only the generator's sites.
//!
//! Counts are as large as a *reach* lets them be, and each other site gives values of one *shape*.
//! Shapes are timed at a moderate size, and the slowest is then made at the limits: with all counts
//! at theirs together, and with each *focus* that a limit on a sum would otherwise hide.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::meter::Meter;
use super::{Case, Examiner, Log, OwnProblem, SearcherOf};
use crate::draws::steering::{Counts, Focus, Reached, Recipe, Shape, Shapes, Values};
use crate::draws::{Generated, Generator as _, Script, Site, TapeSpace};
use crate::engine::{Proposal, Stopped};
use crate::problem::generators::{Generator, Origin};
use crate::report::coverage::WorstCase;
use crate::runner::lock;

const SHAPES: [Shape; 7] = [
    Shape::Random,
    Shape::High,
    Shape::Low,
    Shape::Rising,
    Shape::Falling,
    Shape::Level,
    Shape::Alternating,
];
/// A site that runs against the others can be slow though no single change leads to it.
const OPPOSED: [[Shape; 2]; 2] = [[Shape::Rising, Shape::Falling], [Shape::Falling, Shape::Rising]];
/// Two small reaches show how the size grows with the reach.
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
const MOST_SITES: usize = 6;
const MOST_FOCUSES: usize = 4;
/// The work for comparing shapes, and for all. The first case at the limits is made in any event.
const SHAPING_WORK: Duration = Duration::from_millis(2_500);
const ALL_WORK: Duration = Duration::from_secs(5);

/// What a case is made for.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Its time at a moderate size.
    Timing,
    /// That, and its answer.
    Comparing,
    /// Its time and its answer at the limits.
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
}

/// Designs are tried on the solution, and timed.
struct Experiment<'a, 'b> {
    space: &'a TapeSpace<Generator>,
    searcher: &'a mut SearcherOf<'b, OwnProblem>,
    log: &'a Log<Case>,
    meter: Meter<'a>,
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
    fingerprint: u64,
    bulk: usize,
}

pub(super) fn search(
    examiner: &Examiner<OwnProblem>,
    space: &TapeSpace<Generator>,
    searcher: &mut SearcherOf<OwnProblem>,
) -> Result<WorstCase, Stopped> {
    let (reference, log) = (&examiner.problem.judges.reference, &examiner.log);
    reference.iter().for_each(|reference| reference.pace().grant(SHAPING_WORK / 2));
    let mut experiment = Experiment {
        space,
        searcher,
        log,
        meter: Meter::start(examiner),
        growth: Vec::new(),
        has_been_rejected: false,
    };
    let slowest = experiment.slowest_design()?;
    let is_made = experiment.go_to_the_limits(&slowest)?;
    let is_short = |count: &Reached| space.is_true_count(count.site) && count.value < count.limit;
    Ok(match is_made && !log.entries().counts_run.values().any(is_short) {
        true => WorstCase::AtLimits,
        false if experiment.has_been_rejected => WorstCase::Rejected,
        false => WorstCase::BelowLimits,
    })
}

impl Design {
    fn plain(reach: u64, usual: Shape) -> Self {
        Self { reach, focus: Focus::All, usual, by_site: Vec::new() }
    }

    fn case(&self, space: &TapeSpace<Generator>, seed: u64, stage: Stage) -> Proposal<Case> {
        let Self { reach, focus, usual, by_site } = self.clone();
        let habits = space.habits()?;
        let shapes = Shapes { usual, by_site, least_run: habits.least_draws as u64 };
        let recipe =
            habits.recipe(seed, Counts::Full { reach, focus }, Values::Shaped(Arc::new(shapes)));
        let most_draws = match stage {
            Stage::Timing | Stage::Comparing => recipe.most_draws.max(MODERATE_DRAWS),
            Stage::Full => 2 * LARGEST,
        };
        let script = Script::Fresh(Recipe { most_draws, ..recipe });
        let Generated::Made(mut made) = space.generator.generate(&script, false)? else {
            return Ok(None);
        };
        made.input.origin = Origin::Shaped { is_compared: stage != Stage::Timing };
        Ok(Some(Case { made, script }))
    }
}

impl Experiment<'_, '_> {
    fn slowest_design(&mut self) -> Result<Design, Stopped> {
        if self.space.habits()?.least_draws as f64 > TOO_LARGE_TO_COMPARE {
            return Ok(Design::plain(1, Shape::High));
        }
        self.measure(&PROBES.map(|reach| Design::plain(reach, Shape::Random)), Stage::Timing)?;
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
                let stage = if best.is_none() { Stage::Comparing } else { Stage::Timing };
                let designs = SHAPES.map(|shape| Design::plain(reach, shape));
                best = self.measure(&designs, stage)?.into_iter().reduce(slower).or(best);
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
            sites.iter().flat_map(|&site| OPPOSED.map(|shapes| against(site, shapes))),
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
            if self.meter.work() < SHAPING_WORK {
                best = self.measure(some, Stage::Timing)?.into_iter().fold(best, slower);
            }
        }
        Ok(best)
    }

    /// Says whether a case of the largest size could be made at all.
    fn go_to_the_limits(&mut self, slowest: &Design) -> Result<bool, Stopped> {
        let foreseen = self.reach_for(LARGEST as f64);
        // Once one count has stopped at its limit, the size grows more slowly than it has so far.
        let may_fit =
            self.log.entries().counts_run.values().any(|count| count.limit <= foreseen.into());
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
        let Some(Measured { design: largest, .. }) = largest else { return Ok(false) };
        let focuses = self.focuses()?;
        let (first, others) = focuses.split_at(focuses.len().min(1));
        first.iter().try_for_each(|&focus| self.go_alone(focus))?;
        // Values at their greatest overflow sums and make paths, even where they are not slow.
        let plain = [Shape::High, Shape::Random].map(|shape| Design::plain(largest.reach, shape));
        if self.meter.work() < ALL_WORK {
            self.measure(
                &Vec::from_iter(plain.into_iter().filter(|it| *it != largest)),
                Stage::Full,
            )?;
        }
        for &focus in others {
            if self.meter.work() < ALL_WORK {
                self.go_alone(focus)?;
            }
        }
        Ok(true)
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
        let space = self.space;
        let seed = self.searcher.limits.seed;
        let (specimens, rejected_before) = (Mutex::new(Vec::new()), self.searcher.tally.rejected);
        self.searcher.try_numbers(0..designs.len() as u64, 1, &|number| {
            let number = number as usize;
            let Some(case) = designs[number].case(space, seed, stage)? else { return Ok(None) };
            let fingerprint = case.made.input.content.fingerprint();
            lock(&specimens).push(Specimen { number, fingerprint, bulk: case.made.bulk() });
            Ok(Some(case))
        })?;
        let mut specimens = std::mem::take(&mut *lock(&specimens));
        let unmade = (designs.len() - specimens.len()) as u64;
        self.has_been_rejected |= self.searcher.tally.rejected > rejected_before + unmade;
        // A design that was too large to be made says nothing of how many cases are legal.
        self.searcher.tally.rejected =
            self.searcher.tally.rejected.saturating_sub(unmade).max(rejected_before);
        specimens.sort_by_key(|specimen| specimen.number);
        let timed = |Specimen { number, fingerprint, bulk }| {
            let cost = *self.log.entries().costs.get(&fingerprint)?;
            Some(Measured { design: designs[number].clone(), bulk, cost })
        };
        let measured = Vec::from_iter(specimens.into_iter().filter_map(timed));
        for Measured { design, bulk, .. } in &measured {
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
