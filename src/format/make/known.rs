//! The case so far, and what it leaves open for the values that are still to come.

use std::cmp::Ordering;
use std::collections::HashMap;

use smallvec::SmallVec;

use super::bounds::{Bounds, Facts, Terms, Truth};
use super::passes::PassId;
use super::plan::{Plan, Total};
use super::ranges::Anywhere;
use crate::format::case::{Case, Cell, Positions, Turn};
use crate::format::constraint::{Relation, Text};
use crate::format::expression::{Aggregate, Expression, Fold, Index, Mention, RepeatId, Var};
use crate::format::layout::Layout;

/// The limits of a value that is still to come are followed through this many others.
const LIMIT_DEPTH: u8 = 3;

pub(super) struct Known<'a> {
    pub layout: &'a Layout,
    pub plan: &'a Plan,
    pub case: Case,
    /// For each axis, where the maker is.
    pub positions: Positions,
    pub turns: Vec<Turn>,
    /// For each pass.
    pub progress: Vec<Progress>,
    /// For each total of the plan, its rows that are complete.
    pub sums: Vec<Bounds>,
    pub tallies: Vec<HashMap<i128, i128>>,
}

/// How far a pass is, within the present turn of the one around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Ahead,
    /// In a turn, with so many after it.
    At {
        left: usize,
    },
    Done,
}

/// What is known, as seen from some positions and under a supposition.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub known: &'a Known<'a>,
    pub at: &'a Positions,
    pub supposed: Option<(Supposed, Bounds)>,
    /// Values with more axes than this are taken from any turn, and not from the present one.
    pub horizon: usize,
    depth: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Supposed {
    Value(Cell),
    /// By its aggregate's id.
    Total(usize),
}

impl<'a> Known<'a> {
    pub fn new(layout: &'a Layout, plan: &'a Plan) -> Self {
        Self {
            layout,
            plan,
            case: Case::new(layout),
            positions: smallvec::smallvec![0; layout.index_count()],
            turns: vec![0; layout.repeats.len()],
            progress: vec![Progress::Ahead; layout.repeats.len()],
            sums: vec![Bounds::just(0); plan.totals.len()],
            tallies: vec![HashMap::new(); plan.totals.len()],
        }
    }

    pub fn view(&self) -> View<'_> {
        View { known: self, at: &self.positions, supposed: None, horizon: usize::MAX, depth: 0 }
    }

    /// A variable's cell in the present row.
    #[inline]
    pub fn cell(&self, var: Var) -> Cell {
        Cell { var, turn: self.turns[self.layout.variables[var].axis()] }
    }

    pub fn present(&self, var: Var) -> Option<i128> {
        self.case.value(self.cell(var))
    }

    /// The turns of a pass after the present one.
    pub fn left(&self, pass: PassId) -> usize {
        if let Progress::At { left } = self.progress[pass] { left } else { 0 }
    }

    pub fn reset_totals(&mut self, pass: PassId) {
        for (index, total) in
            self.plan.totals.iter().enumerate().filter(|(_, it)| it.path[0] == pass)
        {
            self.sums[index] = total.aggregate.fold.start();
            self.tallies[index].clear();
        }
    }

    /// Adds the row that a pass has just made to the totals.
    pub fn add_row(&mut self, pass: PassId) {
        for (index, Total { aggregate, .. }) in
            self.plan.totals.iter().enumerate().filter(|(_, it)| it.path.last() == Some(&pass))
        {
            let Some(each) = self.view().bounds(&aggregate.term) else { continue };
            if let Fold::Count(_) = aggregate.fold {
                *self.tallies[index].entry(each.low).or_default() += 1;
            }
            self.sums[index] = aggregate.fold.with(
                self.sums[index],
                Terms { count: Bounds::just(1), each },
                Bounds::ANY,
            );
        }
    }
}

impl<'a> View<'a> {
    pub fn supposing(self, supposed: Supposed, bounds: Bounds) -> Self {
        Self { supposed: Some((supposed, bounds)), ..self }
    }

    /// As seen from the start of a turn of `pass`, for any of the rows inside it.
    pub fn from(self, pass: PassId) -> Self {
        let repeats = &self.known.layout.repeats;
        let outwards = std::iter::successors(Some(pass), |&it| Some(repeats[it].parent));
        Self {
            horizon: outwards.take_while(|&it| it > 0).count(),
            at: &self.known.positions,
            ..self
        }
    }

    /// What a variable's limits leave of its bounds.
    pub fn limited(&self, var: Var) -> Bounds {
        let (plan, inner) =
            (self.known.plan, Self { at: &self.known.positions, depth: self.depth + 1, ..*self });
        let mut range = plan.bounds[var];
        if self.depth < LIMIT_DEPTH {
            let own = &plan.variables[var];
            own.floors
                .iter()
                .filter_map(|it| inner.bounds(it))
                .for_each(|it| range.low = range.low.max(it.low));
            own.ceilings
                .iter()
                .filter_map(|it| inner.bounds(it))
                .for_each(|it| range.high = range.high.min(it.high));
        }
        range
    }

    pub fn turn_at(&self, axes: &[RepeatId], subscripts: &[Expression]) -> Option<Turn> {
        axes.iter().zip(subscripts).try_fold(0, |outer, (&axis, subscript)| {
            let position = match subscript {
                Expression::Index(index) => self.at[*index].into(),
                _ => self.bounds(subscript)?.single()?,
            };
            self.known.case.run(axis, outer)?.turn_at(position)
        })
    }

    pub fn of_cell(&self, cell: Cell) -> Option<Bounds> {
        let known = self.known;
        match (self.supposed, known.case.value(cell)) {
            (Some((Supposed::Value(own), bounds)), _) if own == cell => return Some(bounds),
            (_, Some(value)) => return Some(Bounds::just(value)),
            _ => {}
        }
        if let Some(branches) = &known.layout.variables[cell.var].only_in {
            let code = self.of_cell(Cell { var: branches.selector, ..cell })?.single()?;
            branches.codes.contains(&code).then_some(())?;
        }
        let is_present = cell == known.cell(cell.var) && self.is_in_row(cell.var);
        Some(if is_present { self.limited(cell.var) } else { known.plan.bounds[cell.var] })
    }

    fn is_in_row(&self, var: Var) -> bool {
        matches!(
            self.known.progress[self.known.plan.passes.of(self.known.layout, var)],
            Progress::At { .. }
        )
    }

    /// How many rows are still to come along a path of passes, without the present one. They come in
    /// groups, each with the view that holds for all of its rows.
    pub fn later_rows(self, path: &[PassId]) -> SmallVec<[(Bounds, Self); 3]> {
        let mut groups = SmallVec::new();
        for depth in 1..path.len() {
            let view = self.from(path[depth - 1]);
            let rows = |passes: &[PassId]| {
                passes.iter().fold(Bounds::just(1), |all, &it| all.times(view.turns_of(it)))
            };
            match self.known.progress[path[depth]] {
                Progress::At { left: 0 } => continue,
                Progress::At { left } => {
                    groups.push((Bounds::just(left as i128).times(rows(&path[depth + 1..])), view));
                    continue;
                }
                Progress::Ahead => groups.push((rows(&path[depth..]), view)),
                Progress::Done => {}
            }
            break;
        }
        groups
    }

    fn turns_of(&self, pass: PassId) -> Bounds {
        let repeat = &self.known.layout.repeats[pass];
        let Bounds { low, high } =
            self.bounds(&repeat.times).unwrap_or(Bounds::ANY).within(Bounds::NATURAL);
        Bounds { low: if repeat.only_in.is_some() { 0 } else { low }, high: high.max(0) }
    }

    /// The letters of a string that are known, with the supposed one, and its length.
    fn letters(&self, text: &'a Text) -> Option<Letters<'a>> {
        let known = self.known;
        let string = match text {
            Text::Quoted(made) => {
                return Some(Letters {
                    made,
                    next: None,
                    length: Bounds::just(made.len() as i128),
                });
            }
            Text::Named(string) => string,
        };
        let variable = &known.layout.variables[string.var];
        let turn = self.turn_at(&variable.axes, &string.subscripts)?;
        let length = self.of_cell(Cell { var: variable.spelling()?.length, turn })?;
        let turns = known.case.run(variable.axis(), turn).map_or(0..0, |run| run.turns.clone());
        let next = match self.supposed {
            Some((Supposed::Value(cell), letter))
                if cell.var == string.var && turns.contains(&cell.turn) =>
            {
                letter.single()
            }
            _ => None,
        };
        Some(Letters { made: known.case.slice(string.var, turns), next, length })
    }
}

struct Letters<'a> {
    made: &'a [i128],
    next: Option<i128>,
    length: Bounds,
}

impl Letters<'_> {
    fn all(&self) -> impl Iterator<Item = i128> {
        self.made.iter().copied().chain(self.next)
    }

    fn count(&self) -> i128 {
        self.made.len() as i128 + i128::from(self.next.is_some())
    }

    fn is_whole(&self) -> bool {
        self.length.single() == Some(self.count())
    }
}

impl Facts for View<'_> {
    fn index(&self, index: Index) -> Bounds {
        let Known { layout, plan, .. } = self.known;
        match self.horizon < usize::MAX
            && layout.axes_of(index.min(layout.repeats.len() - 1)).len() > self.horizon
        {
            true => Anywhere::new(layout, &plan.bounds).index(index),
            false => Bounds::just(self.at[index].into()),
        }
    }

    fn value(&self, Mention { var, subscripts }: &Mention) -> Option<Bounds> {
        let variable = &self.known.layout.variables[*var];
        if variable.axes.len() > self.horizon {
            return Some(self.limited(*var));
        }
        self.of_cell(Cell { var: *var, turn: self.turn_at(&variable.axes, subscripts)? })
    }

    fn aggregate(&self, aggregate: &Aggregate) -> Option<Bounds> {
        let (known, Aggregate { id, fold, term, over, within }) = (self.known, aggregate);
        if let Some((Supposed::Total(own), bounds)) = self.supposed
            && own == *id
        {
            return Some(bounds);
        } else if over.is_empty() {
            return self.bounds(term);
        }
        let index = known.plan.totals.iter().position(|it| it.aggregate.id == *id)?;
        let path = &known.plan.totals[index].path;
        let is_present = within.iter().all(|&it| self.at[it] == known.positions[it]);
        (is_present && matches!(known.progress[path[0]], Progress::At { .. })).then_some(())?;
        let (mut total, mut target) = (known.sums[index], Bounds::ANY);
        if let Fold::Count(wanted) = fold {
            target = self.bounds(wanted)?;
            let hits =
                target.single().map(|it| known.tallies[index].get(&it).copied().unwrap_or(0));
            total = hits.map_or(Bounds { low: 0, high: total.high }, Bounds::just);
        }
        let is_optional = || {
            known.layout.variables.iter().any(|it| it.only_in.is_some())
                && term.mentions().any(|it| known.layout.variables[it.var].only_in.is_some())
        };
        let perhaps = |count: Bounds| Bounds { low: 0, ..count };
        if path.iter().all(|&it| matches!(known.progress[it], Progress::At { .. })) {
            let terms = match (Self { at: &known.positions, ..*self }).bounds(term) {
                Some(each) => Terms { count: Bounds::just(1), each },
                None => Terms {
                    count: perhaps(Bounds::just(1)),
                    each: self.from(path[0]).bounds(term)?,
                },
            };
            total = fold.with(total, terms, target);
        }
        for (count, view) in self.later_rows(path) {
            let count = if is_optional() { perhaps(count) } else { count };
            total = fold.with(total, Terms { count, each: view.bounds(term)? }, target);
        }
        Some(total)
    }

    fn compare_strings(&self, left: &Text, relation: Relation, right: &Text) -> Option<Truth> {
        let [left, right] = [self.letters(left)?, self.letters(right)?];
        let of = |is_true: bool| Some(if is_true { Truth::Always } else { Truth::Never });
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        if is_equality && left.length.within(right.length).is_empty() {
            return of(relation == Relation::Unequal);
        } else if relation == Relation::Unequal && !(left.is_whole() && right.is_whole()) {
            return Some(Truth::Maybe);
        }
        let difference = left.all().zip(right.all()).map(|(a, b)| a.cmp(&b)).find(|it| it.is_ne());
        let order = match difference {
            Some(order) => order,
            None if left.is_whole() && right.is_whole() => left.count().cmp(&right.count()),
            None if left.is_whole()
                && right.count() >= left.count()
                && right.length.low > left.count() =>
            {
                Ordering::Less
            }
            None if right.is_whole()
                && left.count() >= right.count()
                && left.length.low > right.count() =>
            {
                Ordering::Greater
            }
            None => return Some(Truth::Maybe),
        };
        of(match relation {
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Equal => order.is_eq(),
            Relation::Unequal => order.is_ne(),
        })
    }
}
