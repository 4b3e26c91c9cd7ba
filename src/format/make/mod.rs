//! Makes cases from draws. It is the fast solver to the reference in `legal`: it may be clever, and
//! it may be wrong, since each case is read back and judged before anyone gets it.
//!
//! Values are made one by one. Each is drawn from what the earlier ones leave open, and moves to the
//! nearest that they allow. So a legal value is its own draw, every legal case can be made, and a
//! case turns back into draws that the shrinker can work on.
//!
//! A replay does no more than that. A new case has two further means, which need no place on its
//! tape: `wishes` for whole arrays, and making a turn again when it has got stuck.

mod bounds;
mod choose;
mod instances;
mod known;
mod lemmas;
mod menus;
mod passes;
mod pattern;
mod plan;
mod ranges;
mod shapes;
mod sites;
mod source;
mod taken;
mod tape;
mod watchers;
mod wishes;

use std::cell::Cell as Counter;

use bounds::{Bounds, Facts};
use known::{Known, Progress};
use passes::{PassId, Step};
pub(super) use plan::Plan;
pub(super) use sites::{line_at, var_at};
use source::Source;
pub(super) use tape::{reached, tape_of};
use watchers::Watch;
use wishes::Wishes;

use super::FormatError;
use super::case::{Case, Cell, Run};
use super::constraint::Constraint;
use super::expression::Var;
use super::layout::{Branches, Kind, Layout, WHOLE_INPUT};
use crate::draws::{Draws, Role};

/// A turn of a new case is tried at most this often, and the whole case so often.
const MOST_TRIES: usize = 1_000;
const MOST_WHOLE_TRIES: usize = 64;
/// Luck strays no further from the draws than after this many tries.
const MOST_DESPERATION: usize = 32;
/// The turns inside one that has failed this often are desperate from their first try.
const INHERITED_FROM: usize = 2;
/// Work is counted in values, and in demands that are worked out. Failed tries may take this much,
/// and this much more for each value that was made.
const LEAST_WASTE: usize = 40_000;
const WASTE_PER_VALUE: usize = 40;
/// No case takes more work, which is a few seconds.
const MOST_WORK: usize = 60_000_000;
/// A new one is given up sooner if its work grows faster than it does, as with a demand on all pairs.
const FREE_WORK: usize = 1_000_000;
const WORK_PER_VALUE: usize = 150;

enum Stuck {
    /// The values so far leave no legal one.
    NoValue,
    /// The format is at fault.
    Faulty(FormatError),
}

struct Maker<'a> {
    known: Known<'a>,
    source: Source<'a>,
    watches: Vec<Watch<'a>>,
    wishes: Vec<Wishes>,
    /// The ends of graphs on which other constraints bear, in the order of their making.
    turnable: Vec<[Var; 2]>,
    /// How often the present turn has failed, and the same with a share of those around it.
    own_try: usize,
    desperation: usize,
    work: Counter<usize>,
    wasted: usize,
    values: usize,
}

/// Makes cases until `judge` takes one, and returns what that made of it. If none is taken in time,
/// the draws are given up.
pub(super) fn legal_case<T>(
    layout: &Layout,
    constraints: &[Constraint],
    plan: &Plan,
    draws: &mut Draws,
    judge: impl Fn(Case) -> Option<T>,
) -> Result<T, FormatError> {
    let watches = watchers::watches(layout, plan, constraints);
    let mut maker = Maker {
        known: Known::new(layout, plan),
        source: Source::new(draws, layout),
        turnable: turnable(plan, &watches),
        watches,
        wishes: layout.variables.iter().map(|_| Wishes::default()).collect(),
        own_try: 0,
        desperation: 0,
        work: Counter::new(0),
        wasted: 0,
        values: 0,
    };
    for attempt in 0..MOST_WHOLE_TRIES {
        (maker.own_try, maker.desperation, maker.values) = (attempt, attempt, 0);
        let made = maker.try_turn(WHOLE_INPUT, 0);
        let case = std::mem::replace(&mut maker.known.case, Case::new(layout));
        maker.wishes.fill_with(Wishes::default);
        match made.map(|()| judge(case)) {
            Ok(Some(taken)) => return Ok(taken),
            Err(Stuck::Faulty(error)) => return Err(error),
            // A smaller case has the better chance.
            _ if attempt == 0 && maker.values > LEAST_WASTE => maker.source.draws.overrun(),
            _ if maker.source.luck.is_none() || maker.work.get() > 2 * LEAST_WASTE => break,
            Ok(None) | Err(Stuck::NoValue) => {}
        }
    }
    maker.source.draws.reject()
}

fn turnable(plan: &Plan, watches: &[Watch]) -> Vec<[Var; 2]> {
    let in_order = |mut ends: [Var; 2]| {
        ends.sort_by_key(|&end| plan.passes.rank(end));
        ends
    };
    let is_lopsided = |&[first, second]: &[Var; 2]| {
        let watching =
            watches.iter().filter(|it| it.vars.contains(&first) || it.vars.contains(&second));
        let [ours, theirs] = [first, second].map(|end| &plan.variables[end]);
        watching.count() > 1
            || plan.bounds[first] != plan.bounds[second]
            || !ours.uses.is_empty()
            || !theirs.uses.is_empty()
            || (&ours.floors, &ours.ceilings) != (&theirs.floors, &theirs.ceilings)
    };
    plan.graphs.iter().map(|graph| in_order(graph.ends)).filter(is_lopsided).collect()
}

impl Maker<'_> {
    fn pass(&mut self, pass: PassId) -> Result<(), Stuck> {
        let run = self.begin_run(pass)?;
        if self.source.luck.is_some() && !run.turns.is_empty() {
            self.wish(pass, &run);
        }
        self.draw_shapes(pass, &run)?;
        let (axis, outer) =
            (self.known.layout.repeats[pass].axis, (self.own_try, self.desperation));
        match self.known.plan.passes.steps[pass][..] {
            [Step::Value(var)] if self.is_plain(pass, var) && !run.turns.is_empty() => {
                self.plain_array(var, &run)?
            }
            _ => {
                for turn in run.turns.clone() {
                    (self.known.turns[axis], self.known.positions[axis]) =
                        (turn, run.position_of(turn));
                    self.turn(
                        pass,
                        run.turns.end - turn - 1,
                        outer.1.saturating_sub(INHERITED_FROM),
                    )?;
                }
            }
        }
        (self.own_try, self.desperation) = outer;
        self.known.progress[pass] = Progress::Done;
        Ok(())
    }

    fn begin_run(&mut self, pass: PassId) -> Result<Run, Stuck> {
        let repeats = &self.known.layout.repeats;
        let (repeat, view) = (&repeats[pass], self.known.view());
        let outer = self.known.turns[repeats[repeat.parent].axis];
        if let Some(run) = self.known.case.run(repeat.axis, outer) {
            return Ok(run.clone());
        }
        let [first, times] =
            [&repeat.first, &repeat.times].map(|it| view.bounds(it).and_then(Bounds::single));
        let first = first.and_then(|it| i32::try_from(it).ok()).ok_or(Stuck::NoValue)?;
        let length = self.affordable(times.filter(|&it| it >= 0).ok_or(Stuck::NoValue)?);
        Ok(self.known.case.set_run(repeat.axis, outer, first.into(), length))
    }

    fn draw_shapes(&mut self, pass: PassId, run: &Run) -> Result<(), Stuck> {
        let Self { known, source, desperation, .. } = self;
        let mut draw = |site, most| source.part_of_shape(site, most, *desperation);
        for watch in self.watches.iter_mut().filter(|it| it.home == pass) {
            for (var, values) in
                watch.watcher.edges(known, run.turns.len(), &mut draw).ok_or(Stuck::NoValue)?
            {
                self.wishes[var] = Wishes { first: run.turns.start, values, reach: watch.reach };
            }
        }
        for step in &known.plan.passes.steps[pass] {
            if let Step::Value(var) = *step
                && let Kind::TreeNode { children, .. } = known.layout.variables[var].kind
            {
                let shape =
                    shapes::binary_tree(run.turns.len(), sites::Part::Parent.of(var), &mut draw)
                        .shape();
                run.turns
                    .clone()
                    .zip(shape)
                    .for_each(|(turn, bits)| known.case.set(Cell { var: children, turn }, bits));
            }
        }
        Ok(())
    }

    /// One turn, which a new case makes again if it gets stuck.
    fn turn(&mut self, pass: PassId, left: usize, inherited: usize) -> Result<(), Stuck> {
        let before =
            self.source.luck.is_some().then(|| (self.known.case.mark(), self.known.sums.clone()));
        for attempt in 0..MOST_TRIES {
            let (work, values, wasted) = (self.work.get(), self.values, self.wasted);
            (self.own_try, self.desperation) =
                (attempt, attempt.clamp(inherited, inherited.max(MOST_DESPERATION)));
            let (mark, sums) = match (self.try_turn(pass, left), &before) {
                (Err(Stuck::NoValue), Some(before)) => before,
                (result, _) => return result,
            };
            self.known.case.return_to(mark);
            self.known.sums.clone_from(sums);
            (self.wasted, self.values) = (wasted + self.work.get() - work, values);
            if self.wasted > LEAST_WASTE + WASTE_PER_VALUE * self.values {
                break;
            }
        }
        Err(Stuck::NoValue)
    }

    fn try_turn(&mut self, pass: PassId, left: usize) -> Result<(), Stuck> {
        let (layout, steps) = (self.known.layout, &self.known.plan.passes.steps[pass]);
        self.known.progress[pass] = Progress::At { left };
        if steps.iter().any(|step| matches!(step, Step::Pass(_))) {
            self.forget_inside(pass);
            self.known.reset_totals(pass);
            self.watches.iter_mut().filter(|it| it.reach == pass).for_each(|it| it.watcher.reset());
            self.wishes.iter_mut().filter(|it| it.reach == pass).for_each(|it| it.values.clear());
        }
        for &step in steps {
            self.spend(1);
            match step {
                Step::Value(var) if self.is_taken(&layout.variables[var].only_in) => {
                    self.make_value(var)?
                }
                Step::Pass(inner) if self.is_taken(&layout.repeats[inner].only_in) => {
                    self.pass(inner)?
                }
                Step::Pass(inner) => self.known.progress[inner] = Progress::Done,
                Step::Value(_) => {}
            }
        }
        self.watches
            .iter_mut()
            .filter(|it| it.reach == pass)
            .for_each(|it| it.watcher.finish(&mut self.known));
        if !self
            .watches
            .iter()
            .filter(|it| it.home == pass)
            .all(|it| it.watcher.accepts_row(&self.known))
        {
            return Err(Stuck::NoValue);
        }
        self.watches
            .iter_mut()
            .filter(|it| it.home == pass)
            .for_each(|it| it.watcher.add_row(&self.known));
        self.known.add_row(pass);
        Ok(())
    }

    fn forget_inside(&mut self, pass: PassId) {
        for step in &self.known.plan.passes.steps[pass] {
            if let Step::Pass(inner) = *step {
                self.known.progress[inner] = Progress::Ahead;
                self.forget_inside(inner);
            }
        }
    }

    fn is_taken(&self, only_in: &Option<Branches>) -> bool {
        only_in.as_ref().is_none_or(|it| {
            self.known.present(it.selector).is_some_and(|code| it.codes.contains(&code))
        })
    }

    fn is_count(&self, var: Var) -> bool {
        self.known.plan.variables[var].role == Role::Count
    }

    /// Whether any value in one range will do, all along the array.
    fn is_plain(&self, pass: PassId, var: Var) -> bool {
        let (layout, plan) = (self.known.layout, self.known.plan);
        let (own, axis) = (&plan.variables[var], layout.repeats[pass].axis);
        let mut limits = own.floors.iter().chain(&own.ceilings);
        own.uses.is_empty()
            && self.watches.iter().all(|it| it.home != pass && !it.vars.contains(&var))
            && limits.all(|it| own.menu.is_none() && !it.indexes().contains(&axis))
            && own.menu.iter().flatten().all(|&it| plan.bounds[var].contains(it))
            && !plan.bounds[var].is_open()
    }

    /// Most of a large case is made here.
    fn plain_array(&mut self, var: Var, run: &Run) -> Result<(), Stuck> {
        let range = Some(self.known.view().limited(var))
            .filter(|it| !it.is_empty())
            .ok_or(Stuck::NoValue)?;
        let desperation = self.desperation.saturating_sub(INHERITED_FROM);
        let own = &self.known.plan.variables[var];
        let values = run.turns.clone().map(|_| self.source.drawn(own, var, range, desperation));
        self.known.case.extend(Cell { var, turn: run.turns.start }, values);
        self.spend(run.turns.len());
        Ok(())
    }

    /// Gives the case up if it would be too long.
    fn affordable(&self, count: i128) -> usize {
        if count > self.source.draws.most_draws() as i128 {
            self.source.draws.overrun();
        }
        count as usize
    }

    fn spend(&mut self, values: usize) {
        self.values += values;
        self.work.set(self.work.get() + values);
        let most_draws = self.source.draws.most_draws();
        let most = if self.source.luck.is_some() {
            FREE_WORK + WORK_PER_VALUE * self.values
        } else {
            MOST_WORK
        };
        if self.work.get() > most.min(MOST_WORK) || self.values > 2 * most_draws {
            self.source.draws.overrun();
        }
    }
}
