//! The one authority on whether a case is legal.
//!
//! It is the reference that the maker is held to, so it is plain on purpose: each constraint is
//! worked out as it is written, at every position, on values that are all known.

mod graphs;
mod values;

use std::collections::HashSet;

use super::case::{Case, Cell, Positions};
use super::constraint::{Column, Constraint, Rule, Test};
use super::expression::{Expression, Loop, RepeatId};
use super::layout::{Layout, Place};
use values::{Evaluator, Lack};

/// A constraint over pairs or triples of positions is followed this far, which takes some seconds.
const MOST_STEPS: u64 = 200_000_000;

/// The first constraint that a case does not meet.
#[derive(Debug)]
pub(super) struct Breach {
    pub place: Place,
    pub flaw: Flaw,
    /// The value at which it shows, if there is one.
    pub cell: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flaw {
    Value,
    /// A sum, a count or the like, with what it came to.
    Total(i128),
    String,
    Repeated,
    Unsorted,
    NoPermutation,
    NotSimple,
    NotConnected,
    Cyclic,
    NoTree,
    Length {
        found: usize,
        expected: i128,
    },
    /// Nothing is known, since there are too many positions, or the numbers grow too large.
    TooLarge,
}

/// A flaw, and the value at which it shows.
struct Found(Flaw, Option<Cell>);

pub(super) fn check(
    layout: &Layout,
    constraints: &[Constraint],
    case: &Case,
) -> Result<(), Breach> {
    let mut evaluator = Evaluator::new(layout, case, None);
    for Constraint { place, over, rule } in constraints {
        evaluator
            .everywhere(over, &mut |evaluator| evaluator.check(rule))
            .map_err(|Found(flaw, cell)| Breach { place: *place, flaw, cell })?;
    }
    Ok(())
}

/// Whether the values at the present positions pass the tests that are about them alone. The case
/// need not be whole.
pub(super) fn is_row_legal(
    layout: &Layout,
    constraints: &[Constraint],
    case: &Case,
    row: RepeatId,
    positions: &Positions,
) -> bool {
    let mut evaluator = Evaluator::new(layout, case, Some(positions));
    let axes = layout.axes_of(row);
    let has_total = |test: &Test| test.operands().iter().any(|it| it.aggregates().next().is_some());
    constraints.iter().all(|Constraint { over, rule, .. }| match rule {
        &Rule::Between { var, low, high } if layout.variables[var].axes == axes => {
            evaluator.value(&layout.value(var)).map_or(true, |value| (low..=high).contains(&value))
        }
        Rule::Holds { test, only_if } if ![test].into_iter().chain(only_if).any(has_total) => {
            let inner = Vec::from_iter(over.iter().filter(|it| !axes.contains(&it.index)).cloned());
            evaluator.everywhere(&inner, &mut |evaluator| evaluator.check(rule)).is_ok()
        }
        _ => true,
    })
}

/// What a count in the layout comes to.
pub(super) fn value_of(
    layout: &Layout,
    case: &Case,
    positions: &Positions,
    count: &Expression,
) -> Option<i128> {
    Evaluator::new(layout, case, Some(positions)).value(count).ok()
}

impl Evaluator<'_> {
    /// Calls `visit` with the indexes at each of their positions.
    fn everywhere(
        &mut self,
        loops: &[Loop],
        visit: &mut dyn FnMut(&mut Self) -> Result<(), Found>,
    ) -> Result<(), Found> {
        let Some((outermost, inner)) = loops.split_first() else { return visit(self) };
        let before = self.positions[outermost.index];
        for position in self.positions_of(outermost) {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return Err(Found(Flaw::TooLarge, None));
            }
            self.positions[outermost.index] = position;
            self.everywhere(inner, visit)?;
        }
        self.positions[outermost.index] = before;
        Ok(())
    }

    fn check(&mut self, rule: &Rule) -> Result<(), Found> {
        match *rule {
            Rule::Between { var, low, high } => {
                let outside = self.case.column(var).find(|(_, it)| !(low..=high).contains(it));
                outside
                    .map_or(Ok(()), |(turn, _)| Err(Found(Flaw::Value, Some(Cell { var, turn }))))
            }
            Rule::Holds { ref test, ref only_if } => self.holds(test, only_if.as_ref()),
            Rule::Distinct { ref columns, reach } => {
                let mut seen = HashSet::new();
                let again = self.rows(columns, reach).find(|(_, row)| !seen.insert(row.clone()));
                again.map_or(Ok(()), |(cell, _)| Err(Found(Flaw::Repeated, Some(cell))))
            }
            Rule::Sorted { column, reach } => {
                let columns = [column];
                let rows = || self.rows(&columns, reach);
                let fall = rows().zip(rows().skip(1)).find(|((_, before), (_, row))| before > row);
                fall.map_or(Ok(()), |(_, (cell, _))| Err(Found(Flaw::Unsorted, Some(cell))))
            }
            Rule::Permutation { var, first, reach } => {
                let columns = [Column::Values(var)];
                let rows = || self.rows(&columns, reach).map(|(cell, row)| (cell, row[0][0]));
                let mut unused = HashSet::<i128>::from_iter((first..).take(rows().count()));
                let stray = rows().find(|(_, value)| !unused.remove(value));
                stray.map_or(Ok(()), |(cell, _)| Err(Found(Flaw::NoPermutation, Some(cell))))
            }
            Rule::Graph(ref graph) => self.check_graph(graph),
            Rule::Length(repeat) => {
                let repeat = &self.layout.repeats[repeat];
                let run = self.turn_of(repeat.parent).and_then(|it| self.case.run(repeat.axis, it));
                let is_in_this_call = repeat.only_in.as_ref().is_none_or(|lines| {
                    let taken = self.value(&self.layout.value(lines.selector));
                    taken.is_ok_and(|code| lines.codes.contains(&code))
                });
                let run = run.filter(|_| is_in_this_call);
                match (run.map(|run| run.turns.len()), self.value(&repeat.times)) {
                    (Some(found), Ok(expected)) if found as i128 != expected => {
                        Err(Found(Flaw::Length { found, expected }, None))
                    }
                    _ => Ok(()),
                }
            }
        }
    }

    fn holds(&mut self, test: &Test, only_if: Option<&Test>) -> Result<(), Found> {
        let applies = only_if.map_or(Ok(true), |condition| self.passes(condition));
        self.last_seen = Found(Flaw::Value, None);
        match applies.and_then(|applies| Ok(!applies || self.passes(test)?)) {
            Ok(true) | Err(Lack::NoSuchPosition) => Ok(()),
            Err(Lack::TooLarge) => Err(Found(Flaw::TooLarge, None)),
            Ok(false) | Err(Lack::NoResult) => Err(Found(self.last_seen.0, self.last_seen.1)),
        }
    }
}
