//! The search for the slowest input at the full limits, knowing only the generator's sites.
//!
//! Counts are as large as a *reach* lets them be, and each other site gives values of one *shape*.
//! Shapes are tried at a moderate size, steered by the time that they take, and the slowest is then
//! grown to the limits. A tree drawn by its parents becomes a path when they are high, and a star
//! when they are low.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde_json::json;

use super::input::Origin;
use super::{Case, Searcher, Space};
use crate::draws::{Generated, Generator, Script, Site};
use crate::engine::Stopped;
use crate::program::lock;

const SHAPES: [&str; 7] = ["random", "high", "low", "rising", "falling", "level", "alternating"];
const OPPOSED: [(&str, &str); 2] = [("rising", "falling"), ("falling", "rising")];
/// The sizes at which shapes are compared: the second only if all were quick at the first.
const MODERATE: [f64; 2] = [1_000.0, 12_000.0];
/// No case is grown past this size, which takes a generator several seconds.
const LARGEST: f64 = 3_000_000.0;
const QUICK: Duration = Duration::from_millis(25);
/// A shape must be this much slower to count as slower.
const MARGIN: f64 = 1.3;
/// Only the sites with the most draws get shapes of their own.
const MOST_SITES: usize = 6;

#[derive(Clone, PartialEq)]
struct Plan {
    reach: u64,
    shape: &'static str,
    /// The sites that have another shape.
    shapes: BTreeMap<Site, &'static str>,
}

#[derive(Clone)]
struct Measured {
    plan: Plan,
    /// Its size or its draws, whichever is more.
    size: f64,
    making: Duration,
    time: Duration,
    sites: Vec<(Site, usize)>,
}

struct Search<'a, 'b> {
    space: &'a Space,
    searcher: &'a mut Searcher<'b>,
    /// Each reach that has been tried, with its size.
    sizes: BTreeMap<u64, f64>,
}

/// It takes about `budget`, and longer only while the time grows towards `limit`.
pub(super) fn search(
    space: &Space,
    searcher: &mut Searcher,
    budget: Duration,
    limit: Duration,
) -> Result<(), Stopped> {
    if !space.generator.is_steered() {
        return Ok(());
    }
    let (start, mut search) = (Instant::now(), Search { space, searcher, sizes: BTreeMap::new() });
    let plain = |reach: u64, shape| Plan { reach, shape, shapes: BTreeMap::new() };
    search.searcher.deadline = Some(start + budget * 2 / 5);
    search.measure(vec![plain(8, "random"), plain(24, "random")], false)?;
    let mut best = None;
    for size in MODERATE {
        let reach = search.reach_for(size);
        if best.as_ref().is_none_or(|best: &Measured| best.time < QUICK && reach > best.plan.reach)
        {
            let is_first = best.is_none();
            best =
                slowest(search.measure(SHAPES.map(|shape| plain(reach, shape)).into(), is_first)?)
                    .or(best);
        }
    }
    let Some(mut best) = best else { return Ok(()) };
    let mut sites = best.sites.clone();
    sites.sort_by_key(|&(_, draws)| std::cmp::Reverse(draws));
    sites.truncate(if sites.len() > 1 { MOST_SITES } else { 0 });
    // A site that runs against the others can be slow though no single change leads to it.
    let against = |site, (shape, own)| Plan { shape, shapes: [(site, own)].into(), ..best.plan };
    let opposed = sites.iter().flat_map(|&(site, _)| OPPOSED.map(|shapes| against(site, shapes)));
    best = slower(best.clone(), search.measure(opposed.collect(), false)?);
    for (site, _) in sites {
        let other = |shape| Plan {
            shapes: best.plan.shapes.clone().into_iter().chain([(site, shape)]).collect(),
            ..best.plan
        };
        let others =
            SHAPES.into_iter().filter(|&shape| shape != best.plan.shape).map(other).collect();
        best = slower(best, search.measure(others, false)?);
    }
    search.searcher.deadline = None;
    search.grow(best, start + budget, limit)
}

fn slowest(measured: Vec<Measured>) -> Option<Measured> {
    measured.into_iter().max_by_key(|measured| measured.time)
}

fn slower(best: Measured, others: Vec<Measured>) -> Measured {
    slowest(others).filter(|other| other.time > best.time.mul_f64(MARGIN)).unwrap_or(best)
}

impl Search<'_, '_> {
    /// A quick solution goes to the limits at once. A slow one goes in steps, which the report charts.
    fn grow(
        &mut self,
        mut last: Measured,
        deadline: Instant,
        limit: Duration,
    ) -> Result<(), Stopped> {
        let mut is_steep = last.time >= QUICK;
        while self.searcher.failing.is_none() {
            // A case is made, and then run by the solution and perhaps the reference.
            let cost = (2 * last.making + last.time).as_secs_f64();
            let affordable =
                deadline.saturating_duration_since(Instant::now()).as_secs_f64() / cost;
            let factor =
                if is_steep { if last.time < limit / 64 { 4.0 } else { 2.0 } } else { affordable };
            let reach = self.reach_for(LARGEST.min(last.size * factor));
            if 4 * reach < 5 * last.plan.reach {
                break;
            }
            // Values at their greatest overflow sums and make paths, even where they are not slow.
            let high = Plan { reach, shape: "high", shapes: BTreeMap::new() };
            let mut plans = vec![Plan { reach, ..last.plan.clone() }];
            plans.extend((!is_steep && plans[0] != high).then_some(high));
            let Some(next) =
                slowest(self.measure(plans, true)?).filter(|next| next.size > last.size)
            else {
                break;
            };
            let power = next.time.div_duration_f64(last.time).ln() / (next.size / last.size).ln();
            is_steep = next.time >= QUICK && (power > 1.35 || next.time > limit / 4);
            // If it has grown less than it was let, it is at its limits.
            if next.size < 0.6 * LARGEST.min(last.size * factor)
                && next.size < 0.6 * self.size_at(reach, &last)
            {
                break;
            }
            last = next;
        }
        Ok(())
    }

    /// The least that a reach gives while some count is still growing with it.
    fn size_at(&self, reach: u64, from: &Measured) -> f64 {
        (from.size * reach as f64 / from.plan.reach as f64).min(reach as f64)
    }

    /// The size grows as some power of the reach: the first for a list, the second for a grid.
    fn reach_for(&self, size: f64) -> u64 {
        let mut known =
            self.sizes.iter().rev().map(|(&reach, &size)| (reach as f64, size.max(1.0)));
        let (Some((reach, now)), Some((less, before))) = (known.next(), known.next()) else {
            return 32;
        };
        let power = ((now / before).ln() / (reach / less).ln()).max(1.0);
        (reach * (size / now).powf(1.0 / power)).clamp(1.0, LARGEST) as u64
    }

    /// Those that there was time for, up to the first failure.
    fn measure(&mut self, plans: Vec<Plan>, is_compared: bool) -> Result<Vec<Measured>, Stopped> {
        let (space, seed) = (self.space, self.searcher.limits.seed);
        let counts = space.recipe(seed, 0)?.counts;
        let made: Mutex<Vec<(Measured, Arc<OnceLock<Duration>>)>> = Mutex::default();
        self.searcher.try_numbers(0..plans.len() as u64, 1, &|number| {
            let (plan, start) = (plans[number as usize].clone(), Instant::now());
            let request = json!({
                "seed": seed, "is_full": true, "counts": counts[..], "reaches": [plan.reach],
                "shape": plan.shape, "shapes": plan.shapes,
            });
            // A shape that makes a loop go on is given up early.
            let most_draws = self
                .sizes
                .get(&plan.reach)
                .map_or(Script::MOST_DRAWS, |&size| 8 * size as usize + 1_000);
            let script = Script::Own(request.to_string().into(), most_draws);
            let Generated::Made(mut case) = space.generator.generate(&script, false)? else {
                return Ok(None);
            };
            case.input.origin = Origin::Shaped { is_compared };
            let (size, sites) = (case.size.max(case.draws) as f64, case.input.sites.clone());
            let measured =
                Measured { plan, size, making: start.elapsed(), time: Duration::ZERO, sites };
            lock(&made).push((measured, Arc::clone(&case.input.time)));
            Ok(Some(Case { made: case, script }))
        })?;
        let timed = |(measured, time): (Measured, Arc<OnceLock<Duration>>)| {
            Some(Measured { time: *time.get()?, ..measured })
        };
        let measured =
            Vec::from_iter(std::mem::take(&mut *lock(&made)).into_iter().filter_map(timed));
        for Measured { plan, size, .. } in &measured {
            let least = self.sizes.entry(plan.reach).or_insert(*size);
            *least = least.min(*size);
        }
        Ok(measured)
    }
}
