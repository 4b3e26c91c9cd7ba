//! The search for the slowest input at the full limits, knowing only the generator's sites.
//!
//! Each `design` is timed by an `experiment` at a moderate size, and the slowest is then made at the
//! limits: with all counts at theirs together, and with each *focus* that a limit on a sum would
//! otherwise hide. Last comes an `assault` with each of the `attacks`.

mod assault;
mod attacks;
mod design;
mod experiment;

use std::time::Duration;

use design::{Design, LARGEST, SHAPES, Stage};
use experiment::{Experiment, Measured};

use super::{Examiner, OwnProblem, SearcherOf};
use crate::draws::steering::{Focus, Reached, Shape};
use crate::draws::{Site, TapeSpace};
use crate::engine::Stopped;
use crate::problem::generators::Generator;
use crate::report::coverage::WorstCase;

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
/// Times below this are too short to compare.
const QUICK: Duration = Duration::from_millis(25);
/// A shape must be this much slower to count as slower, since times vary.
const MARGIN: f64 = 1.3;
/// Only the sites with the most draws get shapes of their own, and the first counts a focus.
const MOST_SITES: usize = 8;
const MOST_FOCUSES: usize = 4;
/// The work for comparing shapes, and for all. The first case at the limits is made in any event.
const SHAPING_WORK: Duration = Duration::from_millis(2_500);
const ALL_WORK: Duration = Duration::from_secs(5);

pub(super) fn search(
    examiner: &Examiner<OwnProblem>,
    space: &TapeSpace<Generator>,
    searcher: &mut SearcherOf<OwnProblem>,
) -> Result<WorstCase, Stopped> {
    let log = &examiner.log;
    let mut experiment = Experiment::new(examiner, space, searcher);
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
            if self.work < SHAPING_WORK {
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
        if self.work < ALL_WORK {
            self.measure(
                &Vec::from_iter(plain.into_iter().filter(|it| *it != largest.design)),
                Stage::Full,
            )?;
        }
        for &focus in others {
            if self.work < ALL_WORK {
                self.go_alone(focus)?;
            }
        }
        Ok(Some(largest))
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
}

fn slower(best: Measured, other: Measured) -> Measured {
    if other.cost > best.cost.mul_f64(MARGIN) { other } else { best }
}
