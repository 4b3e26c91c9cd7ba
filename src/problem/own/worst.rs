//! The search for the slowest input at the full limits, knowing only the generator's sites.
//!
//! Counts are as large as a *reach* lets them be, and each other site gives values of one *shape*.
//! Shapes are timed at a moderate size, and the slowest is then made at the limits: with all counts
//! at theirs together, and with each *focus* that a limit on a sum would otherwise hide.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::meter::Meter;
use super::{Case, OwnProblem};
use crate::draws::steering::{Counts, Focus, Reached, Recipe, Shape, Shapes, Values};
use crate::draws::{Generated, Generator as _, Script, Site, TapeSpace};
use crate::engine::Stopped;
use crate::problem::generators::{Generator, Origin};
use crate::problem::{Log, SearcherOf};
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
/// The sizes at which shapes are compared: the second only if all were quick at the first.
const MODERATE: [f64; 2] = [1_000.0, 12_000.0];
/// With fewer counts in focus, shapes are compared at this reach.
const FOCUSED_REACH: u64 = 8_000;
const MODERATE_DRAWS: usize = 200_000;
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

struct Search<'a, 'b> {
    problem: &'a OwnProblem,
    space: &'a TapeSpace<Generator>,
    searcher: &'a mut SearcherOf<'b, OwnProblem>,
    log: &'a Log<Case>,
    meter: Meter<'a>,
    /// Each reach that was tried with all counts in focus, and its least bulk, in rising order.
    growth: Vec<(u64, usize)>,
}

pub(super) fn search(
    problem: &OwnProblem,
    space: &TapeSpace<Generator>,
    searcher: &mut SearcherOf<OwnProblem>,
    log: &Log<Case>,
) -> Result<WorstCase, Stopped> {
    problem.reference.iter().for_each(|reference| reference.pace().grant(SHAPING_WORK / 2));
    let mut search = Search {
        problem,
        space,
        searcher,
        log,
        meter: Meter::start(problem, log),
        growth: Vec::new(),
    };
    let slowest = search.slowest_design()?;
    let is_made = search.go_to_the_limits(&slowest)?;
    // A count that levels off is a value beyond that point.
    let learned = space.habits()?.learned.clone().unwrap_or_default();
    let counts = &mut *lock(&problem.learned.counts);
    counts.retain(|site, _| !learned.iter().any(|count| count.site == *site && count.levels_off));
    let are_at_limits = counts.values().all(|count| count.value >= count.limit);
    Ok(if is_made && are_at_limits { WorstCase::AtLimits } else { WorstCase::BelowLimits })
}

impl Design {
    fn plain(reach: u64, usual: Shape) -> Self {
        Self { reach, focus: Focus::All, usual, by_site: Vec::new() }
    }
}

impl Search<'_, '_> {
    fn slowest_design(&mut self) -> Result<Design, Stopped> {
        // If even the least case is large, comparing shapes would take all of the time.
        if self.space.habits()?.least_draws as f64 > 4.0 * MODERATE[1] {
            return Ok(Design::plain(1, Shape::High));
        }
        self.measure(&PROBES.map(|reach| Design::plain(reach, Shape::Random)), Stage::Timing)?;
        let mut best: Option<Measured> = None;
        for size in MODERATE {
            let reach = self.reach_for(size);
            if best.as_ref().is_none_or(|best| {
                best.cost < QUICK
                    && reach > best.design.reach
                    && best.bulk as f64 > MODERATE[0] / 4.0
            }) {
                let measured = self.measure(
                    &SHAPES.map(|shape| Design::plain(reach, shape)),
                    if best.is_none() { Stage::Comparing } else { Stage::Timing },
                )?;
                best = measured.into_iter().reduce(slower).or(best);
            }
        }
        let Some(mut best) = best else { return Ok(Design::plain(1, Shape::Random)) };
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
        Ok(best.design)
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
            lock(&self.problem.learned.counts).values().any(|count| count.limit <= foreseen.into());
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
        let [.., (less, before), (reach, now)] = self.growth[..] else { return size as u64 };
        let [less, before, reach, now] =
            [less as f64, before.max(1) as f64, reach as f64, now.max(1) as f64];
        let power = ((now / before).ln() / (reach / less).ln()).max(1.0);
        (reach * (size / now).powf(1.0 / power)).clamp(1.0, LARGEST as f64) as u64
    }

    /// Tries each design, and returns those on which the solution gave an answer.
    fn measure(&mut self, designs: &[Design], stage: Stage) -> Result<Vec<Measured>, Stopped> {
        let (space, seed) = (self.space, self.searcher.limits.seed);
        let made: Mutex<Vec<(usize, u64, usize)>> = Mutex::default();
        self.searcher.try_numbers(0..designs.len() as u64, 1, &|number| {
            let Design { reach, focus, usual, by_site } = designs[number as usize].clone();
            let shapes = Shapes { usual, by_site, least_run: space.habits()?.least_draws as u64 };
            let recipe = space.habits()?.recipe(
                seed,
                Counts::Full { reach, focus },
                Values::Shaped(Arc::new(shapes)),
            );
            // A shape that makes a loop go on is given up early.
            let most_draws = match stage {
                Stage::Timing | Stage::Comparing => recipe.most_draws.max(MODERATE_DRAWS),
                Stage::Full => 2 * LARGEST,
            };
            let script = Script::Fresh(Recipe { most_draws, ..recipe });
            let Generated::Made(mut case) = space.generator.generate(&script, false)? else {
                return Ok(None);
            };
            case.input.origin = Origin::Shaped { is_compared: stage != Stage::Timing };
            lock(&made).push((number as usize, case.input.content.fingerprint(), case.bulk()));
            case.reached.iter().for_each(|count| note_count(self.problem, *count));
            Ok(Some(Case { made: case, script }))
        })?;
        let mut made = std::mem::take(&mut *lock(&made));
        made.sort_unstable();
        let timed = |(number, fingerprint, bulk): (usize, u64, usize)| {
            Some(Measured {
                design: designs[number].clone(),
                bulk,
                cost: *self.log.entries().costs.get(&fingerprint)?,
            })
        };
        let measured = Vec::from_iter(made.into_iter().filter_map(timed));
        for Measured { design, bulk, .. } in
            measured.iter().filter(|it| it.design.focus == Focus::All)
        {
            if self.growth.last().is_none_or(|(reach, _)| *reach < design.reach) {
                self.growth.push((design.reach, *bulk));
            }
        }
        Ok(measured)
    }
}

fn note_count(problem: &OwnProblem, count: Reached) {
    let counts = &mut *lock(&problem.learned.counts);
    let known = counts.entry(count.site).or_insert(count);
    (known.value, known.limit) = (known.value.max(count.value), known.limit.max(count.limit));
}

fn slower(best: Measured, other: Measured) -> Measured {
    if other.cost > best.cost.mul_f64(MARGIN) { other } else { best }
}
