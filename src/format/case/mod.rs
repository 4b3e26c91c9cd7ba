//! An input as plain data: values by name and position. Nothing here is checked.
//!
//! The turns of an axis are numbered from 0 through the whole input, and a variable has one value
//! for each. So a case is a few long lists, however deeply its layout nests.

pub(super) mod tree;

use std::ops::Range;

use smallvec::SmallVec;

use super::constraint::Column;
use super::expression::{RepeatId, Var};
use super::layout::{Branches, Layout, WHOLE_INPUT};

/// In place of a value whose line of an `either` was not taken.
const ABSENT: i128 = i128::MIN;

pub(super) type Turn = usize;
/// The value of each index.
pub(super) type Positions = SmallVec<[i64; 12]>;

pub(super) struct Case {
    /// For each variable, by turn.
    values: Vec<Vec<i128>>,
    /// For each axis, by the turn of the axis around it.
    runs: Vec<Vec<Run>>,
}

/// The turns that an axis takes within one turn of the axis around it.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub turns: Range<Turn>,
    /// The position of the first.
    pub first: i64,
}

/// One value of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    pub var: Var,
    pub turn: Turn,
}

/// How much a case held at some time.
pub(super) struct Mark(SmallVec<[usize; 24]>);

impl Run {
    #[inline]
    pub fn turn_at(&self, position: i128) -> Option<Turn> {
        let offset = usize::try_from(position - i128::from(self.first)).ok()?;
        (offset < self.turns.len()).then(|| self.turns.start + offset)
    }

    pub fn position_of(&self, turn: Turn) -> i64 {
        self.first + (turn - self.turns.start) as i64
    }

    pub fn positions(&self) -> Range<i64> {
        self.first..self.position_of(self.turns.end)
    }
}

impl Case {
    pub fn new(layout: &Layout) -> Self {
        let values = vec![Vec::new(); layout.variables.len()];
        Self { values, runs: vec![Vec::new(); layout.repeats.len()] }
    }

    #[inline]
    pub fn value(&self, Cell { var, turn }: Cell) -> Option<i128> {
        self.values[var].get(turn).copied().filter(|&value| value != ABSENT)
    }

    /// All values of a variable, each with its turn.
    pub fn column(&self, var: Var) -> impl Iterator<Item = (Turn, i128)> {
        self.values[var].iter().copied().enumerate().filter(|&(_, value)| value != ABSENT)
    }

    /// The values that a variable has so far in these turns, if it is never absent.
    pub fn slice(&self, var: Var, turns: Range<Turn>) -> &[i128] {
        let values = &self.values[var];
        &values[turns.start.min(values.len())..turns.end.min(values.len())]
    }

    /// The letters of a string, or a value alone.
    pub fn item(&self, layout: &Layout, column: Column, turn: Turn) -> Option<&[i128]> {
        self.value(Cell { var: column.row_var(layout), turn })?;
        Some(match column {
            Column::Values(var) => self.slice(var, turn..turn + 1),
            Column::Strings(var) => {
                self.slice(var, self.run(layout.variables[var].axis(), turn)?.turns.clone())
            }
        })
    }

    #[inline]
    pub fn run(&self, axis: RepeatId, outer: Turn) -> Option<&Run> {
        self.runs[axis].get(outer)
    }

    pub fn runs(&self, axis: RepeatId) -> &[Run] {
        &self.runs[axis]
    }

    /// The turns of a variable that lie within one turn of an axis around it.
    pub fn turns_within(
        &self,
        layout: &Layout,
        var: Var,
        reach: RepeatId,
        turn: Turn,
    ) -> Range<Turn> {
        let axes = &layout.variables[var].axes;
        let inner = axes.iter().rev().take_while(|&&axis| axis != reach).count();
        debug_assert!(reach == WHOLE_INPUT || inner < axes.len());
        axes[axes.len() - inner..].iter().fold(turn..turn + 1, |outer, &axis| {
            self.start_of(axis, outer.start)..self.start_of(axis, outer.end)
        })
    }

    fn start_of(&self, axis: RepeatId, outer: Turn) -> Turn {
        let end = || self.runs[axis].last().map_or(0, |run| run.turns.end);
        self.run(axis, outer).map_or_else(end, |run| run.turns.start)
    }

    /// Gives a cell its value, and drops those of its variable that come after it.
    #[inline]
    pub fn set(&mut self, Cell { var, turn }: Cell, value: i128) {
        let values = &mut self.values[var];
        if values.len() != turn {
            values.resize(turn, ABSENT);
        }
        values.push(value);
    }

    /// The same for the cells from this one on. Returns how many values there were.
    #[inline]
    pub fn extend(
        &mut self,
        Cell { var, turn }: Cell,
        values: impl Iterator<Item = i128>,
    ) -> usize {
        self.values[var].resize(turn, ABSENT);
        self.values[var].extend(values);
        self.values[var].len() - turn
    }

    /// Makes room for so many more values, which spares copying a long list as it grows.
    pub fn reserve(&mut self, var: Var, values: usize) {
        self.values[var].reserve(values);
    }

    pub fn unset(&mut self, Cell { var, turn }: Cell) {
        self.values[var].truncate(turn);
    }

    /// Makes or replaces the last run of an axis.
    pub fn set_run(&mut self, axis: RepeatId, outer: Turn, first: i64, length: usize) -> Run {
        let start = self.start_of(axis, outer);
        self.runs[axis].resize(outer, Run { turns: start..start, first });
        self.runs[axis].push(Run { turns: start..start + length, first });
        self.runs[axis][outer].clone()
    }

    /// The value of a variable that counts the earlier rows of its run which took a line.
    pub fn tally(&self, Cell { var, turn }: Cell, counted: &Branches, run: &Run) -> i128 {
        let Some(turn) = turn.checked_sub(1).filter(|it| run.turns.contains(it)) else { return 0 };
        let taken = self.value(Cell { var: counted.selector, turn });
        let is_counted = taken.is_some_and(|code| counted.codes.contains(&code));
        self.value(Cell { var, turn }).unwrap_or(0) + i128::from(is_counted)
    }

    pub fn mark(&self) -> Mark {
        Mark(self.values.iter().map(Vec::len).chain(self.runs.iter().map(Vec::len)).collect())
    }

    /// Drops all that was added since.
    pub fn return_to(&mut self, Mark(lengths): &Mark) {
        let (values, runs) = lengths.split_at(self.values.len());
        self.values.iter_mut().zip(values).for_each(|(list, &length)| list.truncate(length));
        self.runs.iter_mut().zip(runs).for_each(|(list, &length)| list.truncate(length));
    }
}

/// The string that these code points spell.
pub(super) fn spelled(letters: &[i128]) -> String {
    letters.iter().filter_map(|&letter| char::from_u32(letter as u32)).collect()
}

pub(super) fn code_of(letter: char) -> i128 {
    u32::from(letter).into()
}
