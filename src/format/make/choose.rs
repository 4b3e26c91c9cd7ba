//! Chooses one value: the nearest to its draw that the values so far allow.

use super::bounds::{Bounds, next_possible};
use super::instances::Instances;
use super::known::Known;
use super::ranges::no_bounds;
use super::source::FIRST_LUCKY_TRY;
use super::taken::Direction;
use super::watchers::Watch;
use super::{Maker, Stuck};
use crate::draws::Script;
use crate::format::expression::Var;

/// No more values than this are turned down one by one, to either side of a draw. The widest gap
/// between primes below 2^64 is 1,550.
const MOST_MOVES: usize = 2_000;
/// A new case repeats at most this often where the statement sets no limit.
const UNSTATED_TURNS: i128 = 100;

impl Maker<'_> {
    pub(super) fn make_value(&mut self, var: Var) -> Result<(), Stuck> {
        let cell = self.known.cell(var);
        if let Some(counted) = &self.known.layout.variables[var].tally_of {
            let run = self.begin_run(self.known.layout.variables[var].repeat)?;
            self.known.case.set(cell, self.known.case.tally(cell, counted, &run));
            return Ok(());
        }
        self.turn_edge(var);
        let wish =
            self.wishes[var].at(cell.turn).copied().filter(|_| self.own_try < FIRST_LUCKY_TRY);
        let (known, work) = (&self.known, &self.work);
        let view = known.view();
        let instances = Instances::new(view, var, work);
        let mut range = view.limited(var);
        let menu = known.plan.variables[var].menu.as_deref();
        if wish.is_none() && menu.is_none() || range.is_open() {
            range = instances.narrow(range);
        }
        range = stated_or_usual(known, var, range, self.source.luck.is_some());
        if range.is_empty() {
            return Err(Stuck::NoValue);
        } else if range.is_open() && !known.layout.variables[var].is_unnamed() {
            let variable = &known.layout.variables[var];
            return Err(Stuck::Faulty(variable.place.error(no_bounds(&variable.name, range))));
        }
        let wanted = wish.unwrap_or_else(|| {
            self.source.drawn(&known.plan.variables[var], var, range, self.desperation)
        });
        let mut search =
            Search { known, var, range, instances: &instances, watches: &mut self.watches };
        let value = match menu {
            Some(menu) => {
                let start = menu.iter().position(|&it| it == wanted).unwrap_or(0);
                menu[start..].iter().chain(&menu[..start]).copied().find(|&it| search.allows(it))
            }
            None => Direction::BOTH
                .into_iter()
                .find_map(|it| search.first_from(wanted.clamp(range.low, range.high), it)),
        };
        self.known.case.set(cell, value.ok_or(Stuck::NoValue)?);
        Ok(())
    }

    /// An edge is turned round if a constraint such as `u < v` wants that.
    fn turn_edge(&mut self, var: Var) {
        let Some(&ends @ [_, other]) = self.turnable.iter().find(|ends| ends[0] == var) else {
            return;
        };
        let turn = self.known.cell(var).turn;
        let [Some(first), Some(second)] = ends.map(|end| self.wishes[end].at(turn).copied()) else {
            return;
        };
        if !self.allows_pair(ends, [first, second]) && self.allows_pair(ends, [second, first]) {
            self.wishes[var].at(turn).into_iter().for_each(|it| *it = second);
            self.wishes[other].at(turn).into_iter().for_each(|it| *it = first);
        }
    }

    fn allows_pair(&mut self, [first, second]: [Var; 2], [its_value, value]: [i128; 2]) -> bool {
        let cell = self.known.cell(first);
        let is_allowed = self.allows(first, its_value) && {
            self.known.case.set(cell, its_value);
            self.allows(second, value)
        };
        self.known.case.unset(cell);
        is_allowed
    }

    fn allows(&mut self, var: Var, value: i128) -> bool {
        let (known, view) = (&self.known, self.known.view());
        let instances = Instances::new(view, var, &self.work);
        Search {
            known,
            var,
            range: view.limited(var),
            instances: &instances,
            watches: &mut self.watches,
        }
        .allows(value)
    }
}

/// The count of `repeat:` is at least 1 unless 0 is stated, and in a new case not too large.
fn stated_or_usual(known: &Known, var: Var, range: Bounds, is_new: bool) -> Bounds {
    if !known.layout.is_open_count(var) {
        return range;
    }
    let low = range.low.max((!known.plan.may_be_none.contains(&var)).into());
    let is_open = range.high > Script::MOST_DRAWS as i128;
    Bounds { low, high: if is_open && is_new { low.max(UNSTATED_TURNS) } else { range.high } }
}

struct Search<'a, 'w> {
    known: &'a Known<'a>,
    var: Var,
    range: Bounds,
    instances: &'a Instances<'a>,
    watches: &'a mut [Watch<'w>],
}

impl Search<'_, '_> {
    fn allows(&mut self, value: i128) -> bool {
        self.range.contains(value)
            && self.past_watchers(value, Direction::Up) == value
            && self.instances.may_hold(Bounds::just(value))
    }

    fn first_from(&mut self, mut value: i128, direction: Direction) -> Option<i128> {
        let end = if direction == Direction::Up { self.range.high } else { self.range.low };
        for _ in 0..MOST_MOVES {
            let free = self.past_watchers(value, direction);
            if !self.range.contains(free) {
                return None;
            } else if free != value {
                value = free;
            } else if self.instances.may_hold(Bounds::just(value)) {
                return Some(value);
            } else {
                value = next_possible(value, end, |own| self.instances.may_hold(own))?;
            }
        }
        None
    }

    fn past_watchers(&mut self, value: i128, direction: Direction) -> i128 {
        let own = self.watches.iter_mut().filter(|it| it.vars.contains(&self.var));
        own.map(|it| it.watcher.next(self.known, self.var, value, direction))
            .find(|&it| it != value)
            .unwrap_or(value)
    }
}
