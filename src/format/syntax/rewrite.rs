//! Says a parsed test in a way that is the same in meaning, and quicker to judge and to meet.

use super::aggregates::over_all_but;
use super::scope::Scope;
use crate::format::constraint::{Column, Constraint, Relation, Rule, Test, Text};
use crate::format::expression::{Expression, Fold, Index, Mention};
use crate::format::layout::{Layout, Place};

impl Scope<'_> {
    pub(super) fn constraint(
        &self,
        test: &Test,
        only_if: Option<&Test>,
        place: Place,
    ) -> Constraint {
        let layout = self.layout;
        let operands = Vec::from_iter([test].into_iter().chain(only_if).flat_map(Test::operands));
        let renamed = own_indexes(layout, &operands, &[]);
        let (test, only_if) =
            (test.substituted(&renamed), only_if.map(|it| it.substituted(&renamed)));
        match only_if {
            None => Constraint::holds(layout, place, self.by_extremes(&test).unwrap_or(test), None),
            Some(only_if) => as_distinct(layout, &test, &only_if, place)
                .unwrap_or_else(|| Constraint::holds(layout, place, test, Some(only_if))),
        }
    }

    /// Each of one array is below each of another if the greatest is below the least. That spares
    /// going through all pairs.
    fn by_extremes(&self, test: &Test) -> Option<Test> {
        let Test::Compare(less, relation @ (Relation::Less | Relation::AtMost), more) = test else {
            return None;
        };
        let indexes = |side: &Expression| {
            let loops = self.layout.loops(&side.indexes(), &Vec::from_iter(side.mentions()));
            let indexes = Vec::from_iter(loops.into_iter().map(|it| it.index));
            let stands_alone = side.indexes().iter().all(|it| indexes.contains(it));
            (stands_alone && side.aggregates().next().is_none()).then_some(indexes)
        };
        let (ours, theirs) = (indexes(less)?, indexes(more)?);
        let shared = Vec::from_iter(ours.iter().copied().filter(|it| theirs.contains(it)));
        let extreme = |side: &Expression, fold: Fold| {
            let term =
                side.substituted(&own_indexes(self.layout, std::slice::from_ref(side), &shared));
            Expression::Aggregate(
                over_all_but(self.layout, self.next_id(), fold, term, &shared).into(),
            )
        };
        (ours.len().min(theirs.len()) > shared.len())
            .then(|| Test::Compare(extreme(less, Fold::Max), *relation, extreme(more, Fold::Min)))
    }
}

/// Letters get their indexes for a whole line, but `1 <= a_i, b_i <= 9` is several tests. In each,
/// a letter runs over the arrays that this one has, and takes that axis's index if it can.
fn own_indexes(
    layout: &Layout,
    operands: &[Expression],
    kept: &[Index],
) -> impl Fn(Index) -> Option<Expression> + use<> {
    let mentions = Vec::from_iter(operands.iter().flat_map(Expression::mentions));
    let subscripts = |mention: &&Mention| {
        let axes = layout.variables[mention.var].axes.clone();
        Vec::from_iter(mention.subscripts.iter().cloned().zip(axes))
    };
    let rows = Vec::from_iter(mentions.iter().map(subscripts));
    let mut used = Vec::from_iter(operands.iter().flat_map(Expression::indexes));
    let mut settled = Vec::from_iter(
        operands.iter().flat_map(Expression::aggregates).flat_map(|it| it.within.clone()),
    );
    let at_home = rows.iter().flatten().filter(|(it, axis)| it.indexes().contains(axis));
    settled.extend(at_home.map(|(_, axis)| *axis).chain(kept.iter().copied()));
    let mut renamed: Vec<(Index, Index)> = Vec::new();
    for row in &rows {
        let mut is_own = true;
        for (subscript, axis) in row {
            for index in subscript.indexes() {
                let is_plain =
                    is_own && *subscript == Expression::Index(index) && !used.contains(axis);
                let free =
                    (layout.repeats.len()..layout.index_count()).find(|it| !used.contains(it));
                let new = if is_plain {
                    Some(*axis)
                } else {
                    free.filter(|_| index < layout.repeats.len())
                };
                if let Some(new) = new.filter(|_| !settled.contains(&index)) {
                    renamed.push((index, new));
                    settled.push(index);
                    used.push(new);
                }
            }
            is_own &= matches!(*subscript, Expression::Index(it) if it == *axis || renamed.contains(&(it, *axis)));
        }
    }
    move |index| {
        renamed.iter().find(|(old, _)| *old == index).map(|&(_, new)| Expression::Index(new))
    }
}

/// `a_i != a_j if i != j` is `distinct(a)`, which need not go through all pairs.
fn as_distinct(layout: &Layout, test: &Test, only_if: &Test, place: Place) -> Option<Constraint> {
    use Expression::{Index, Value};
    let &Test::Compare(Index(first), Relation::Less | Relation::Unequal, Index(second)) = only_if
    else {
        return None;
    };
    let (axis, letter) = (first.min(second), first.max(second));
    let column = |test: &Test| {
        let (column, mut sides) = match test {
            Test::Compare(Value(left), Relation::Unequal, Value(right)) => {
                (Column::Values(left.var), [left, right])
            }
            Test::CompareStrings(Text::Named(left), Relation::Unequal, Text::Named(right)) => {
                (Column::Strings(left.var), [left, right])
            }
            _ => return None,
        };
        let own = layout.here(column.row_var(layout)).subscripts;
        sides.sort_by_key(|it| it.subscripts != own);
        let (last, outer) = own.split_last()?;
        let is_pair = sides[0].var == sides[1].var
            && sides[0].subscripts == own
            && sides[1].subscripts == [outer, &[Index(letter)]].concat();
        (is_pair && *last == Index(axis)).then_some(column)
    };
    let options =
        if let Test::Any(options) = test { &options[..] } else { std::slice::from_ref(test) };
    let columns = options.iter().map(|it| match &it.clone().into_conjuncts()[..] {
        [single] => column(single),
        _ => None,
    });
    let (columns, reach) =
        (columns.collect::<Option<_>>()?, layout.repeats[layout.repeats.get(axis)?.parent].axis);
    Some(Constraint::in_each_turn(layout, place, reach, Rule::Distinct { columns, reach }))
}
