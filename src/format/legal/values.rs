//! Expressions and tests, at one position.

use std::collections::HashMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::{Flaw, Found};
use crate::format::case::{Case, Cell, Positions, Turn, spelled};
use crate::format::constraint::{BRACKETS, Column, Relation, Test, Text};
use crate::format::expression::{
    Aggregate, Expression, Fold, LARGEST, Loop, Mention, Operator, RepeatId, is_huge,
};
use crate::format::layout::Layout;

/// The least of no values is above any number, and the greatest is below.
const BEYOND_ALL: i128 = 1_000 * LARGEST;

pub(super) struct Evaluator<'a> {
    pub layout: &'a Layout,
    pub case: &'a Case,
    pub positions: Positions,
    pub steps: u64,
    /// What to blame if the present test fails.
    pub last_seen: Found,
    /// Each aggregate's terms as they were last gone through, by its id.
    summaries: HashMap<usize, Summary>,
}

/// Why something has no value.
#[derive(Clone, Copy)]
pub(super) enum Lack {
    NoSuchPosition,
    /// As for a division by 0.
    NoResult,
    TooLarge,
}

struct Summary {
    /// The positions of the indexes that it does not run over.
    within: Positions,
    result: i128,
    counts: HashMap<i128, i128>,
    /// The value that last changed it.
    last: Option<Cell>,
}

/// One item of each column.
pub(super) type Row<'a> = SmallVec<[&'a [i128]; 2]>;

impl<'a> Evaluator<'a> {
    pub fn new(layout: &'a Layout, case: &'a Case, positions: Option<&Positions>) -> Self {
        Self {
            layout,
            case,
            positions: positions.cloned().unwrap_or_else(|| vec![0; layout.index_count()].into()),
            steps: 0,
            last_seen: Found(Flaw::Value, None),
            summaries: HashMap::new(),
        }
    }

    pub fn passes(&mut self, test: &Test) -> Result<bool, Lack> {
        let result = match test {
            Test::Compare(left, relation, right) => match (self.value(left), self.value(right)) {
                (Ok(left), Ok(right)) if is_huge(left) && is_huge(right) => Err(Lack::TooLarge),
                (Ok(left), Ok(right)) => Ok(is_related(left, *relation, right)),
                (Err(lack @ Lack::NoSuchPosition), _) | (_, Err(lack)) | (Err(lack), _) => {
                    Err(lack)
                }
            },
            Test::Among(value, set) => self.value(value).map(|value| set.contains(value)),
            Test::Meets(predicate, arguments) => {
                let values =
                    arguments.iter().map(|it| self.value(it)).collect::<Result<Vec<_>, _>>();
                values.map(|values| predicate.holds(&values))
            }
            Test::CompareStrings(left, relation, right) => {
                Ok(is_related(self.text(left)?, *relation, self.text(right)?))
            }
            Test::Matches(string, pattern) => {
                Ok(pattern.regex.is_match(&spelled(self.string(string)?)))
            }
            Test::Balanced(string) => Ok(is_balanced(&spelled(self.string(string)?))),
            Test::All(tests) => self.first_that(false, tests),
            Test::Any(tests) => self.first_that(true, tests),
        };
        if let Err(Lack::NoResult) = result { Ok(false) } else { result }
    }

    /// `decisive` if one of the tests comes to that, even if another has no such position.
    fn first_that(&mut self, decisive: bool, tests: &[Test]) -> Result<bool, Lack> {
        let mut otherwise = Ok(!decisive);
        for test in tests {
            match self.passes(test) {
                Ok(result) if result == decisive => return Ok(decisive),
                Ok(_) => {}
                Err(lack) => otherwise = Err(lack),
            }
        }
        otherwise
    }

    pub fn value(&mut self, expression: &Expression) -> Result<i128, Lack> {
        match expression {
            Expression::Number(value) => Ok(*value),
            Expression::Index(index) => Ok(self.positions[*index].into()),
            Expression::Value(mention) => {
                let cell = self.cell(mention)?;
                self.blame(Flaw::Value, cell);
                self.case.value(cell).ok_or(Lack::NoSuchPosition)
            }
            Expression::Absolute(inner) => self.value(inner).map(i128::abs),
            Expression::Binary(left, operator, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                let lack = if is_huge(left) { Lack::TooLarge } else { Lack::NoResult };
                operator.apply(left, right).ok_or(lack)
            }
            Expression::Aggregate(aggregate) => self.aggregate(aggregate),
        }
    }

    fn aggregate(&mut self, aggregate: &Aggregate) -> Result<i128, Lack> {
        let within = Positions::from_iter(aggregate.within.iter().map(|&it| self.positions[it]));
        if self.summaries.get(&aggregate.id).is_none_or(|known| known.within != within) {
            let summary = self.summarize(aggregate, within)?;
            self.summaries.insert(aggregate.id, summary);
        }
        let target =
            if let Fold::Count(it) = &aggregate.fold { Some(self.value(it)?) } else { None };
        let Summary { result, counts, last, .. } = &self.summaries[&aggregate.id];
        let result = target.map_or(*result, |target| counts.get(&target).copied().unwrap_or(0));
        let is_extreme = matches!(aggregate.fold, Fold::Max | Fold::Min);
        self.last_seen = Found(if is_extreme { Flaw::Value } else { Flaw::Total(result) }, *last);
        Ok(result)
    }

    fn summarize(&mut self, aggregate: &Aggregate, within: Positions) -> Result<Summary, Lack> {
        let (operator, of_nothing) = match aggregate.fold {
            Fold::Sum | Fold::Count(_) => (Operator::Add, 0),
            Fold::Max => (Operator::Greatest, -BEYOND_ALL),
            Fold::Min => (Operator::Least, BEYOND_ALL),
        };
        let (mut result, mut counts, mut last, mut lack) = (None, HashMap::new(), None, None);
        let walk = self.everywhere(&aggregate.over, &mut |evaluator| {
            evaluator.last_seen = Found(Flaw::Value, None);
            match evaluator.value(&aggregate.term) {
                Ok(term) => {
                    let before = result;
                    result = before.map_or(Some(term), |it| operator.apply(it, term));
                    lack = lack.or(result.is_none().then_some(Lack::TooLarge));
                    if let Fold::Count(_) = aggregate.fold {
                        *counts.entry(term).or_default() += 1;
                    }
                    last = if result == before && operator != Operator::Add {
                        last
                    } else {
                        evaluator.last_seen.1
                    };
                }
                Err(Lack::NoSuchPosition) => {}
                Err(other) => lack = Some(other),
            }
            Ok(())
        });
        walk.or(Err(Lack::TooLarge))?;
        lack.map_or(Ok(Summary { within, result: result.unwrap_or(of_nothing), counts, last }), Err)
    }

    /// A total is blamed before any value, and an inner value before an outer one.
    fn blame(&mut self, flaw: Flaw, cell: Cell) {
        let depth = |cell: Cell| self.layout.variables[cell.var].axes.len();
        let Found(known_flaw, known) = self.last_seen;
        if !matches!(known_flaw, Flaw::Total(_)) && known.is_none_or(|it| depth(it) <= depth(cell))
        {
            self.last_seen = Found(flaw, Some(cell));
        }
    }

    fn cell(&mut self, Mention { var, subscripts }: &Mention) -> Result<Cell, Lack> {
        Ok(Cell { var: *var, turn: self.turn_at(&self.layout.variables[*var].axes, subscripts)? })
    }

    fn turn_at(&mut self, axes: &[RepeatId], subscripts: &[Expression]) -> Result<Turn, Lack> {
        axes.iter().zip(subscripts).try_fold(0, |outer, (&axis, subscript)| {
            let position = self.value(subscript)?;
            let turn = self.case.run(axis, outer).and_then(|run| run.turn_at(position));
            turn.ok_or(Lack::NoSuchPosition)
        })
    }

    /// The present turn of a repeat.
    pub fn turn_of(&self, repeat: RepeatId) -> Option<Turn> {
        self.layout.axes_of(repeat).into_iter().try_fold(0, |outer, axis| {
            self.case.run(axis, outer)?.turn_at(self.positions[axis].into())
        })
    }

    pub fn positions_of(&mut self, Loop { axis, path, margin, .. }: &Loop) -> Range<i64> {
        let outer = self.turn_at(&self.layout.axes_of(*axis), path).ok();
        let Some(run) = outer.and_then(|outer| self.case.run(*axis, outer)) else { return 0..0 };
        let Range { start, end } = run.positions();
        margin.map_or(start..end, |margin| start.min(0) - margin..end + margin)
    }

    fn string(&mut self, string: &Mention) -> Result<&'a [i128], Lack> {
        let column = Column::Strings(string.var);
        let turn = self.cell(string)?.turn;
        self.blame(Flaw::String, Cell { var: column.row_var(self.layout), turn });
        self.case.item(self.layout, column, turn).ok_or(Lack::NoSuchPosition)
    }

    fn text<'b>(&mut self, text: &'b Text) -> Result<&'b [i128], Lack>
    where
        'a: 'b,
    {
        match text {
            Text::Named(string) => self.string(string),
            Text::Quoted(letters) => Ok(letters),
        }
    }

    /// The rows within the present turn of `reach`, each with its last cell.
    pub fn rows(
        &self,
        columns: &[Column],
        reach: RepeatId,
    ) -> impl Iterator<Item = (Cell, Row<'a>)> {
        let (layout, case) = (self.layout, self.case);
        let var = columns[columns.len() - 1].row_var(layout);
        let turns = self.turn_of(reach).map(|turn| case.turns_within(layout, var, reach, turn));
        turns.into_iter().flatten().filter_map(move |turn| {
            let row = columns.iter().map(|&column| case.item(layout, column, turn));
            Some((Cell { var, turn }, row.collect::<Option<_>>()?))
        })
    }
}

fn is_related<T: Ord>(left: T, relation: Relation, right: T) -> bool {
    match relation {
        Relation::Less => left < right,
        Relation::AtMost => left <= right,
        Relation::Equal => left == right,
        Relation::Unequal => left != right,
    }
}

/// Letters that are no brackets are passed over.
fn is_balanced(string: &str) -> bool {
    let mut awaited = Vec::new();
    for letter in string.chars() {
        for [opening, closing] in BRACKETS {
            if letter == opening {
                awaited.push(closing);
            } else if letter == closing && awaited.pop() != Some(closing) {
                return false;
            }
        }
    }
    awaited.is_empty()
}
