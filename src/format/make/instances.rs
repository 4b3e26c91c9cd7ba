//! The demands on one value, each at the positions at which it is about that value.

use std::cell::Cell as Counter;
use std::ops::Range;

use smallvec::SmallVec;

use super::bounds::{Bounds, Demand, Facts, Limits};
use super::known::{Known, Supposed, View};
use super::plan::{Use, UsePart};
use crate::format::case::{Cell, Positions};
use crate::format::expression::{Expression, Index, Loop, Mention, Var};

/// A value is held to no more than these. The evaluator sees to the rest.
const MOST_INSTANCES: usize = 1 << 20;

/// One demand, at one of its positions.
struct Instance<'a> {
    demand: &'a Demand,
    /// `None` for the present ones.
    at: Option<Box<Positions>>,
    /// How the demand names the value.
    part: &'a UsePart,
}

pub(super) struct Instances<'a> {
    view: View<'a>,
    cell: Cell,
    all: Vec<Instance<'a>>,
    /// How many have been worked out.
    work: &'a Counter<usize>,
}

impl<'a> Instances<'a> {
    pub fn new(view: View<'a>, var: Var, work: &'a Counter<usize>) -> Self {
        let known = view.known;
        let mut instances = Self { view, cell: known.cell(var), all: Vec::new(), work };
        for Use { demand, part } in &known.plan.variables[var].uses {
            let (over, demand) = &known.plan.demands[*demand];
            let mut at = known.positions.clone();
            let fixed = match part {
                UsePart::Here => {
                    instances.all.push(Instance { demand, at: None, part });
                    continue;
                }
                UsePart::As(mention) => solve(view, mention, &mut at),
                UsePart::InTotal(total) => {
                    let total = &known.plan.totals[*total];
                    let within = SmallVec::from_slice(&total.aggregate.within);
                    // Going through another array for each term would take too long.
                    let is_cheap =
                        over.len() == within.len() || view.later_rows(&total.path).is_empty();
                    is_cheap.then_some(within)
                }
            };
            let Some(fixed) = fixed else { continue };
            let free = SmallVec::<[&Loop; 4]>::from_iter(
                over.iter().filter(|it| !fixed.contains(&it.index)),
            );
            everywhere(known, &free, &mut at, &mut |at| {
                let at = (*at != known.positions).then(|| at.clone().into());
                instances.all.push(Instance { demand, at, part });
                instances.all.len() < MOST_INSTANCES
            });
        }
        work.set(work.get() + instances.all.len());
        instances
    }

    fn view_of(&'a self, instance: &'a Instance, own: Bounds) -> View<'a> {
        self.work.set(self.work.get() + 1);
        let mut view = self.view.supposing(Supposed::Value(self.cell), own);
        view.at = instance.at.as_deref().unwrap_or(view.at);
        view
    }

    /// False only if no value in this range meets them all.
    pub fn may_hold(&self, own: Bounds) -> bool {
        self.all.iter().all(|it| self.view_of(it, own).may_hold(it.demand))
    }

    /// Cuts off the ends of a range that cannot meet them.
    pub fn narrow(&self, mut range: Bounds) -> Bounds {
        let here = (!self.all.is_empty()).then(|| self.view.known.layout.here(self.cell.var));
        let mut has_others = false;
        for instance in &self.all {
            let view = self.view_of(instance, range);
            let mention = match instance.part {
                UsePart::Here => here.as_ref(),
                UsePart::As(mention) => Some(mention).filter(|it| is_cell(view, it, self.cell)),
                UsePart::InTotal(_) => None,
            };
            match mention.and_then(|it| Limits::of(it, &instance.demand.test)) {
                Some(limits) if view.surely_applies(instance.demand) => {
                    range = view
                        .bounds(limits.other)
                        .map_or(range, |other| limits.applied(range, other));
                }
                _ => has_others = true,
            }
        }
        if has_others { range.narrowed(|own| self.may_hold(own)) } else { range }
    }
}

fn is_cell(view: View, mention: &Mention, cell: Cell) -> bool {
    view.turn_at(&view.known.layout.variables[cell.var].axes, &mention.subscripts)
        == Some(cell.turn)
}

/// Sets the indexes that make a mention the present value, and returns them. `None` if none can.
fn solve(view: View, mention: &Mention, at: &mut Positions) -> Option<SmallVec<[Index; 4]>> {
    let known = view.known;
    let mut fixed = SmallVec::new();
    for (subscript, &axis) in
        mention.subscripts.iter().zip(&known.layout.variables[mention.var].axes)
    {
        let wanted = known.positions[axis];
        if let Expression::Index(index) = *subscript
            && !fixed.contains(&index)
        {
            at[index] = wanted;
            fixed.push(index);
            continue;
        }
        let position = |at: &Positions| {
            let mut there = view;
            there.at = at;
            i64::try_from(there.bounds(subscript)?.single()?).ok()
        };
        let mut open = subscript.indexes();
        open.retain(|index| !fixed.contains(index));
        match open[..] {
            [] if position(at).is_some_and(|it| it != wanted) => return None,
            // As `i + 1` or `2i`, which two points tell.
            [index]
                if subscript
                    .mentions()
                    .all(|it| !Expression::Value(it.clone()).indexes().contains(&index)) =>
            {
                let [zero, one] = [0, 1].map(|it| {
                    at[index] = it;
                    position(at)
                });
                if let Some((zero, slope)) =
                    zero.zip(one).map(|(zero, one)| (zero, one - zero)).filter(|it| it.1 != 0)
                {
                    at[index] = (wanted - zero) / slope;
                    position(at).filter(|&it| it == wanted)?;
                    fixed.push(index);
                }
            }
            _ => {}
        }
    }
    Some(fixed)
}

/// Visits the positions of the runs that have begun, until `visit` says no more.
fn everywhere(
    known: &Known,
    loops: &[&Loop],
    at: &mut Positions,
    visit: &mut dyn FnMut(&Positions) -> bool,
) -> bool {
    let Some((Loop { index, axis, path, margin }, inner)) = loops.split_first() else {
        return visit(at);
    };
    let mut view = known.view();
    view.at = at;
    let run = view
        .turn_at(&known.layout.axes_of(*axis), path)
        .and_then(|outer| known.case.run(*axis, outer));
    let Some(Range { start, end }) = run.map(|run| run.positions()) else { return true };
    margin.map_or(start..end, |margin| start.min(0) - margin..end + margin).all(|position| {
        at[*index] = position;
        everywhere(known, inner, at, visit)
    })
}
