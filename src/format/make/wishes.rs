//! New values for a whole array at once, arranged so that they suit its constraints.
//!
//! Made one by one, a rising array would reach its top at once, a sum would be used up by its first
//! terms, and the one `S` of a maze would be in the first row. These are only wishes: each value is
//! still held to everything, and moved if need be.

use super::bounds::{Bounds, Facts};
use super::known::Supposed;
use super::passes::PassId;
use super::plan::{Order, Total, UsePart};
use super::{INHERITED_FROM, Maker};
use crate::draws::{Words, between};
use crate::format::case::{Run, Turn};
use crate::format::expression::{Fold, Var};

/// A value that is no count's target is looked for this often.
const REPLACEMENT_TRIES: usize = 16;

/// The values that a variable would like, from one turn on.
#[derive(Default)]
pub(super) struct Wishes {
    pub first: Turn,
    pub values: Vec<i128>,
    /// They are dropped when a turn of this pass begins.
    pub reach: PassId,
}

impl Wishes {
    pub fn at(&mut self, turn: Turn) -> Option<&mut i128> {
        self.values.get_mut(turn.checked_sub(self.first)?)
    }
}

impl<'a> Maker<'a> {
    /// For the variables of a pass that is about to begin, unless they have wishes left.
    pub(super) fn wish(&mut self, pass: PassId, run: &Run) {
        let (layout, plan) = (self.known.layout, self.known.plan);
        for Order { links, rises, path } in
            plan.orders.iter().filter(|it| it.path.last() == Some(&pass))
        {
            if links.iter().all(|&(var, _)| self.draw_wishes(var, path, run)) {
                self.put_in_order(links, *rises, path[0]);
            }
        }
        let own = || plan.totals.iter().enumerate().filter(|(_, it)| it.path.last() == Some(&pass));
        let var_of =
            |total: &Total| layout.plain(&total.aggregate.term).filter(|&var| !self.is_count(var));
        let own =
            Vec::from_iter(own().filter_map(|(index, total)| Some((index, total, var_of(total)?))));
        for &(_, total, var) in &own {
            if matches!(total.aggregate.fold, Fold::Max | Fold::Min)
                || !self.draw_wishes(var, &total.path, run)
            {
                continue;
            }
            let alike =
                own.iter().filter(|(_, other, its)| *its == var && other.path == total.path);
            self.meet_totals(var, &Vec::from_iter(alike.map(|&(index, total, _)| (index, total))));
        }
    }

    /// Says whether they are new.
    fn draw_wishes(&mut self, var: Var, path: &[PassId], run: &Run) -> bool {
        let view = self.known.view();
        let rows: i128 = view.later_rows(path).iter().map(|(rows, _)| rows.low).sum();
        let range = view.from(path[0]).limited(var);
        if self.wishes[var].at(run.turns.start).is_some() || range.is_empty() || range.is_open() {
            return false;
        }
        let rows = self.affordable(rows.max(run.turns.len() as i128));
        let values = (0..rows)
            .map(|_| {
                self.source.drawn(
                    &self.known.plan.variables[var],
                    var,
                    range,
                    self.desperation.saturating_sub(INHERITED_FROM),
                )
            })
            .collect();
        self.wishes[var] = Wishes { first: run.turns.start, values, reach: path[0] };
        true
    }

    fn put_in_order(&mut self, links: &[(Var, i128)], rises: bool, reach: PassId) {
        let mut values = Vec::from_iter(
            links
                .iter()
                .flat_map(|&(var, _)| self.wishes[var].values.drain(..).collect::<Vec<_>>()),
        );
        values.sort_unstable();
        let gap = |index: usize| links[index % links.len()].1;
        let view = self.known.view().from(reach);
        let (low, high) =
            (view.limited(links[0].0).low, view.limited(links[links.len() - 1].0).high);
        let mut least = low;
        for (index, value) in values.iter_mut().enumerate() {
            *value = least.max(*value).min(high);
            least = *value + gap(index + 1);
        }
        let mut most = high;
        for (index, value) in values.iter_mut().enumerate().rev() {
            *value = most.min(*value).max(low);
            most = *value - gap(index);
        }
        for (offset, &(var, _)) in links.iter().enumerate() {
            let own = &mut self.wishes[var].values;
            own.extend(values.iter().skip(offset).step_by(links.len()));
            if !rises {
                own.reverse();
            }
        }
    }

    /// Scales the wishes to their sum, and scatters or thins out the values that are counted.
    fn meet_totals(&mut self, var: Var, totals: &[(usize, &'a Total)]) {
        let mut values = std::mem::take(&mut self.wishes[var].values);
        let Some(luck) = &mut self.source.luck else { return };
        let view = self.known.view();
        let range = view.from(totals[0].1.path[0]).limited(var);
        let mut quotas = Vec::new();
        for &(index, Total { aggregate, .. }) in totals {
            let uses = self.known.plan.variables[var]
                .uses
                .iter()
                .filter(|it| it.part == UsePart::InTotal(index));
            let demands = Vec::from_iter(
                uses.map(|it| &self.known.plan.demands[it.demand])
                    .filter(|(over, _)| over.len() == aggregate.within.len()),
            );
            let may_be = |total: Bounds| {
                demands.iter().all(|(_, it)| {
                    view.supposing(Supposed::Total(aggregate.id), total).may_hold(it)
                })
            };
            let allowed = view.aggregate(aggregate).unwrap_or(Bounds::EMPTY).narrowed(may_be);
            match &aggregate.fold {
                _ if allowed.is_empty() || demands.is_empty() => {}
                Fold::Sum => scale(&mut values, range, allowed, luck),
                Fold::Count(target) => quotas
                    .extend(view.bounds(target).and_then(Bounds::single).map(|it| (it, allowed))),
                Fold::Max | Fold::Min => {}
            }
        }
        let menu = self.known.plan.variables[var].menu.as_deref();
        scatter(&mut values, &quotas, luck, |luck| {
            menu.map_or(between(luck.next(), range.low, range.high), |it| luck.pick(it))
        });
        self.wishes[var].values = values;
    }
}

/// Draws all values nearer to one end of their range, until their sum is allowed.
fn scale(values: &mut [i128], range: Bounds, allowed: Bounds, luck: &mut Words) {
    let sum: i128 = values.iter().sum();
    let (end, wanted) = if sum > allowed.high {
        (range.low, allowed.high)
    } else {
        (range.high, allowed.low.max(sum))
    };
    let at_the_end = end * values.len() as i128;
    if wanted != sum && at_the_end != sum {
        let factor = ((wanted - at_the_end) as f64 / (sum - at_the_end) as f64).clamp(0.0, 1.0);
        // Rounding by luck leaves no rest for the last values to make up.
        let mut fraction = || luck.next() as f64 / u64::MAX as f64;
        values
            .iter_mut()
            .for_each(|it| *it = end + ((*it - end) as f64 * factor + fraction()).floor() as i128);
    }
}

/// Makes each target come as often as it may, at random places.
fn scatter(
    values: &mut [i128],
    quotas: &[(i128, Bounds)],
    luck: &mut Words,
    any: impl Fn(&mut Words) -> i128,
) {
    let mut places = Vec::from_iter(0..if quotas.is_empty() { 0 } else { values.len() });
    (1..places.len()).for_each(|last| places.swap(last, luck.below(last + 1)));
    let is_other = |value: &i128| quotas.iter().all(|(target, _)| target != value);
    let count =
        |values: &[i128], target: i128| values.iter().filter(|&&it| it == target).count() as i128;
    for &(target, allowed) in quotas {
        let excess = (count(values, target) - allowed.high).max(0) as usize;
        for place in
            Vec::from_iter(places.iter().copied().filter(|&it| values[it] == target).take(excess))
        {
            // Another of the wishes keeps their style.
            let mut others = (0..REPLACEMENT_TRIES)
                .map(|it| if 2 * it < REPLACEMENT_TRIES { luck.pick(values) } else { any(luck) });
            values[place] = others
                .find(is_other)
                .or(quotas.iter().map(|it| it.0).find(|&it| it != target))
                .unwrap_or(target);
        }
    }
    for &(target, allowed) in quotas {
        let lacking = (allowed.low - count(values, target)).max(0) as usize;
        let mut free = Vec::from_iter(places.iter().copied().filter(|&it| values[it] != target));
        free.sort_by_key(|&it| !is_other(&values[it]));
        free.into_iter().take(lacking).for_each(|place| values[place] = target);
    }
}
