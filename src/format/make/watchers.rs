//! The rules that are about many rows at once. Each watches the rows so far, and turns down a value
//! that would break it.

mod edges;

use std::collections::{HashMap, HashSet};

use self::edges::Edges;
use super::bounds::{Bounds, Facts, UNBOUNDED};
use super::known::{Known, Supposed};
use super::passes::PassId;
use super::pattern::{Automaton, States};
use super::plan::{Plan, Total, UsePart};
use super::shapes::Draw;
use super::taken::{Direction, Taken};
use crate::format::case::{Cell, code_of};
use crate::format::constraint::{BRACKETS, Column, Constraint, Rule, Test};
use crate::format::expression::{Expression, Fold, Loop, RepeatId, Var};
use crate::format::layout::Layout;

pub(super) struct Watch<'a> {
    /// The variables whose values it has a say in.
    pub vars: Vec<Var>,
    /// It starts anew in each turn of this pass, and sees each row of the second.
    pub reach: PassId,
    pub home: PassId,
    pub watcher: Box<dyn Watcher + 'a>,
}

pub(super) trait Watcher {
    fn reset(&mut self) {}

    /// The value itself if it is allowed. Otherwise one further on, with none between that is.
    fn next(&mut self, _: &Known, _: Var, value: i128, _: Direction) -> i128 {
        value
    }

    /// What can be told only of a whole row.
    fn accepts_row(&self, _: &Known) -> bool {
        true
    }

    fn add_row(&mut self, _: &Known) {}

    /// The edges that it would like, when its repeat begins with so many turns. `None` gives that up.
    fn edges(&mut self, _: &Known, _: usize, _: Draw) -> Option<Vec<(Var, Vec<i128>)>> {
        Some(Vec::new())
    }

    /// At the end of its reach, it may put the rows in order, or let its memory go.
    fn finish(&mut self, _: &mut Known) {}
}

pub(super) fn watches<'a>(
    layout: &'a Layout,
    plan: &'a Plan,
    constraints: &'a [Constraint],
) -> Vec<Watch<'a>> {
    let watch = |vars: Vec<Var>, row: Var, reach: RepeatId, watcher: Box<dyn Watcher + 'a>| {
        let path = plan.passes.path_within(layout, row, reach);
        Watch { vars, reach: path[0], home: path[path.len() - 1], watcher }
    };
    let around =
        |var: Var| layout.repeats[layout.repeats[layout.variables[var].repeat].parent].axis;
    let distinct = |columns: &[Column], reach: RepeatId| {
        let mut columns = columns.to_vec();
        columns.sort_by_key(|it| plan.passes.rank(it.var()));
        match columns[columns.len() - 1] {
            Column::Values(var) => {
                columns.pop();
                watch(
                    vec![var],
                    var,
                    reach,
                    Box::new(DistinctValues {
                        var,
                        earlier: columns,
                        groups: HashMap::new(),
                        taken: Taken::default(),
                    }),
                )
            }
            last => watch(
                Vec::new(),
                last.row_var(layout),
                reach,
                Box::new(DistinctRows { columns, seen: HashSet::new() }),
            ),
        }
    };
    let of_constraint = |constraint: &'a Constraint| {
        Some(match constraint.rule {
            Rule::Distinct { ref columns, reach } => distinct(columns, reach),
            Rule::Permutation { var, reach, .. } => distinct(&[Column::Values(var)], reach),
            Rule::Sorted { column: Column::Values(var), reach } => {
                watch(vec![var], var, reach, Box::new(SortedValues { var, last: -UNBOUNDED }))
            }
            Rule::Sorted { column, reach } => watch(
                Vec::new(),
                column.row_var(layout),
                reach,
                Box::new(SortedStrings { column, reach }),
            ),
            Rule::Graph(ref graph) if plan.graphs.contains(graph) => {
                let last = graph.ends.into_iter().max_by_key(|&end| plan.passes.rank(end))?;
                watch(vec![last], last, around(last), Box::new(Edges::new(graph, last)))
            }
            Rule::Holds { test: Test::Balanced(ref string), only_if: None }
                if layout.here(string.var).subscripts.starts_with(&string.subscripts) =>
            {
                watch(
                    vec![string.var],
                    string.var,
                    around(string.var),
                    Box::new(Brackets { var: string.var, awaited: Vec::new() }),
                )
            }
            // The plan sees to these, or else the evaluator does.
            Rule::Between { .. } | Rule::Holds { .. } | Rule::Graph(_) | Rule::Length(_) => {
                return None;
            }
        })
    };
    let of_total = |total: usize| {
        let Total { aggregate, path } = &plan.totals[total];
        let var = layout.plain(&aggregate.term)?;
        let is_of_each = matches!(&aggregate.fold, Fold::Count(it) if *it == aggregate.term || matches!(it, Expression::Index(_)));
        is_of_each.then(|| {
            watch(
                vec![var],
                var,
                layout.repeats[path[0]].axis,
                Box::new(Crowded { var, total, full: Taken::default() }),
            )
        })
    };
    let of_automaton = |&(var, ref automaton): &'a (Var, Automaton)| {
        let length = layout.length_var(var);
        watch(
            vec![var, length],
            var,
            around(var),
            Box::new(Spelling { var, automaton, states: Vec::new() }),
        )
    };
    constraints
        .iter()
        .filter_map(of_constraint)
        .chain(plan.automata.iter().map(of_automaton))
        .chain((0..plan.totals.len()).filter_map(of_total))
        .collect()
}

/// The items of the present row, each with its length. `None` if one is not there.
fn row(known: &Known, columns: &[Column]) -> Option<Vec<i128>> {
    columns.iter().try_fold(Vec::new(), |mut row, &column| {
        let item =
            known.case.item(known.layout, column, known.cell(column.row_var(known.layout)).turn)?;
        row.extend(item.iter().chain([&(item.len() as i128)]));
        Some(row)
    })
}

fn if_allowed(is_allowed: bool, value: i128, direction: Direction) -> i128 {
    if is_allowed { value } else { value + direction.step() }
}

/// The turns after the present one, of the pass that makes a variable.
fn rows_left(known: &Known, var: Var) -> usize {
    known.left(known.plan.passes.of(known.layout, var))
}

/// The last value of a row differs from that of each row that began alike.
struct DistinctValues {
    var: Var,
    earlier: Vec<Column>,
    groups: HashMap<Vec<i128>, usize>,
    taken: Taken,
}

impl Watcher for DistinctValues {
    fn reset(&mut self) {
        (self.groups, self.taken) = Default::default();
    }

    fn next(&mut self, known: &Known, _: Var, value: i128, direction: Direction) -> i128 {
        let group = row(known, &self.earlier).and_then(|row| self.groups.get(&row).copied());
        group.map_or(value, |group| self.taken.next_free(group, value, direction))
    }

    fn add_row(&mut self, known: &Known) {
        if let Some((row, value)) = row(known, &self.earlier).zip(known.present(self.var)) {
            let unused = self.groups.len();
            self.taken.insert(*self.groups.entry(row).or_insert(unused), value);
        }
    }
}

struct DistinctRows {
    columns: Vec<Column>,
    seen: HashSet<Vec<i128>>,
}

impl Watcher for DistinctRows {
    fn reset(&mut self) {
        self.seen = HashSet::new();
    }

    fn accepts_row(&self, known: &Known) -> bool {
        row(known, &self.columns).is_none_or(|row| !self.seen.contains(&row))
    }

    fn add_row(&mut self, known: &Known) {
        self.seen.extend(row(known, &self.columns));
    }
}

/// For `count(a, a_i) <= 2`: the values that have come as often as they may. Each would be turned
/// down anyway, but a long run of them is passed over at once.
struct Crowded {
    var: Var,
    total: usize,
    full: Taken,
}

impl Watcher for Crowded {
    fn reset(&mut self) {
        self.full = Taken::default();
    }

    fn next(&mut self, _: &Known, _: Var, value: i128, direction: Direction) -> i128 {
        self.full.next_free(0, value, direction)
    }

    fn add_row(&mut self, known: &Known) {
        let (plan, Some(value)) = (known.plan, known.present(self.var)) else { return };
        let (aggregate, mut at) = (&plan.totals[self.total].aggregate, known.positions.clone());
        if let Fold::Count(Expression::Index(index)) = aggregate.fold {
            at[index] = value as i64;
        }
        // This row is not in the tally yet.
        let more = Bounds {
            low: known.tallies[self.total].get(&value).unwrap_or(&0) + 2,
            high: UNBOUNDED,
        };
        let mut view = known.view().supposing(Supposed::Total(aggregate.id), more);
        view.at = &at;
        let uses = plan.variables[self.var]
            .uses
            .iter()
            .filter(|it| it.part == UsePart::InTotal(self.total));
        let is_there = |over: &[Loop]| {
            over.iter().all(|it| {
                it.index == it.axis
                    && view
                        .turn_at(
                            &known.layout.axes_of(it.axis),
                            &[&it.path[..], &[Expression::Index(it.index)]].concat(),
                        )
                        .is_some()
            })
        };
        if uses
            .map(|it| &plan.demands[it.demand])
            .any(|(over, it)| is_there(over) && !view.may_hold(it))
        {
            self.full.insert(0, value);
        }
    }
}

struct SortedValues {
    var: Var,
    last: i128,
}

impl Watcher for SortedValues {
    fn reset(&mut self) {
        self.last = -UNBOUNDED;
    }

    fn next(&mut self, _: &Known, _: Var, value: i128, direction: Direction) -> i128 {
        match direction {
            Direction::Down if value < self.last => -UNBOUNDED,
            _ => value.max(self.last),
        }
    }

    fn add_row(&mut self, known: &Known) {
        self.last = known.present(self.var).unwrap_or(self.last);
    }
}

struct SortedStrings {
    column: Column,
    reach: RepeatId,
}

impl Watcher for SortedStrings {
    fn finish(&mut self, Known { layout, case, turns, .. }: &mut Known) {
        let (var, length) = (self.column.var(), self.column.row_var(layout));
        let rows = case.turns_within(layout, length, self.reach, turns[self.reach]);
        let with_string = |turn| Some((turn, case.item(layout, self.column, turn)?.to_vec()));
        let (rows, mut strings): (Vec<_>, Vec<_>) = rows.filter_map(with_string).unzip();
        strings.sort_unstable();
        for (turn, string) in rows.into_iter().zip(strings) {
            case.set(Cell { var: length, turn }, string.len() as i128);
            let run = case.set_run(
                layout.variables[var].axis(),
                turn,
                (!layout.is_function()).into(),
                string.len(),
            );
            run.turns.zip(string).for_each(|(turn, letter)| case.set(Cell { var, turn }, letter));
        }
    }
}

struct Spelling<'a> {
    var: Var,
    automaton: &'a Automaton,
    states: States,
}

impl Watcher for Spelling<'_> {
    fn reset(&mut self) {
        self.states.clone_from(&self.automaton.start);
    }

    fn next(&mut self, known: &Known, var: Var, value: i128, direction: Direction) -> i128 {
        let is_allowed = match var == self.var {
            true => self
                .automaton
                .can_end(&self.automaton.after(&self.states, value), rows_left(known, var)),
            false => self.automaton.can_end(&self.automaton.start, value as usize),
        };
        if_allowed(is_allowed, value, direction)
    }

    fn add_row(&mut self, known: &Known) {
        self.states = self.automaton.after(&self.states, known.present(self.var).unwrap_or(0));
    }
}

struct Brackets {
    var: Var,
    awaited: Vec<i128>,
}

impl Brackets {
    fn pairs() -> impl Iterator<Item = [i128; 2]> {
        BRACKETS.into_iter().map(|pair| pair.map(code_of))
    }
}

impl Watcher for Brackets {
    fn reset(&mut self) {
        self.awaited.clear();
    }

    fn next(&mut self, known: &Known, var: Var, value: i128, direction: Direction) -> i128 {
        let menu = known.plan.variables[var].menu.as_deref().unwrap_or_default();
        let (open, left) = (self.awaited.len(), rows_left(known, var));
        let is_allowed = match Self::pairs().find(|pair| pair.contains(&value)) {
            Some([opening, closing]) if value == opening => open < left && menu.contains(&closing),
            Some(_) => self.awaited.last() == Some(&value),
            None => open <= left,
        };
        if_allowed(is_allowed, value, direction)
    }

    fn add_row(&mut self, known: &Known) {
        let letter = known.present(self.var).unwrap_or(0);
        match Self::pairs().find(|pair| pair.contains(&letter)) {
            Some([opening, closing]) if letter == opening => self.awaited.push(closing),
            Some(_) => _ = self.awaited.pop(),
            None => {}
        }
    }
}
