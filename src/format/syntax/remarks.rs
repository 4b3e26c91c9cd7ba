//! A statement follows a constraint with the range of its subscripts, as in `(1 ≤ i ≤ n)`.

use super::scope::Scope;
use super::{FormatError, Parsed};
use crate::format::constraint::{Relation, Test};
use crate::format::expression::{Expression, Index, Mention, RepeatId};
use crate::format::layout::Place;

/// One end of an index's range.
struct Limit {
    axis: RepeatId,
    index: Index,
    is_lower: bool,
    /// The first or the last position that it lets through.
    value: Expression,
}

impl Scope<'_> {
    /// The parts of a remark that leave some position out. `mentions` are those of the constraint.
    pub(super) fn narrowing(
        &mut self,
        remark: Test,
        mentions: &[&Mention],
        place: Place,
    ) -> Parsed<Vec<Test>> {
        let (layout, Some(indexes)) = (self.layout, &self.indexes) else { return Ok(Vec::new()) };
        let parts = remark.into_conjuncts();
        let is_about_positions = |part: &Test| {
            let operands = part.operands();
            let mut values = operands.iter().flat_map(Expression::mentions);
            values.all(|it| it.subscripts.is_empty() || layout.is_count(it.var))
                && operands.iter().any(has_own_index)
        };
        if !parts.iter().all(is_about_positions) {
            return Err(place.error(tr!(
                "this bracket could be a further constraint, or say when the first one holds: put it on a line of its own, or write `if` before it"
            )));
        }
        let limits = Vec::from_iter(parts.iter().map(|part| self.limit(part, mentions)));
        let mut narrowing = Vec::new();
        for (part, limit) in parts.into_iter().zip(&limits) {
            let Some(limit) = limit else {
                narrowing.push(part);
                continue;
            };
            let repeat = &layout.repeats[limit.axis];
            let slack = |it: &Limit| match it.is_lower {
                true => repeat.first.excess_over(&it.value),
                false => it.value.excess_over(&repeat.last()),
            };
            // The remark has as many positions as the array, but numbers them otherwise.
            let is_shifted = limits.iter().flatten().any(|other| {
                (other.axis, other.is_lower) == (limit.axis, !limit.is_lower)
                    && slack(limit)
                        .zip(slack(other))
                        .is_some_and(|(own, other)| own != 0 && own == -other)
            });
            let is_number =
                indexes.survey.numbers.iter().any(|it| indexes.of(it) == Some(limit.index));
            if is_number && (is_shifted || limit.is_lower && slack(limit) > Some(0)) {
                return Err(begins_elsewhere(place));
            }
            let axes = mentions.iter().flat_map(|it| &layout.variables[it.var].axes);
            let is_of_other_axis =
                { axes }.any(|&it| limit.value.excess_over(&layout.repeats[it].last()) == Some(0));
            match slack(limit) {
                _ if is_shifted => self.findings.shifted.push(limit.axis),
                Some(..0) => narrowing.push(part),
                Some(_) => {}
                None if is_of_other_axis && !limit.is_lower => {}
                None => return Err(place.error(tr!(
                    "this range is not that of the array: mend it if it is meant to be, or else write `if` before it"
                ))),
            }
        }
        Ok(narrowing)
    }

    fn limit(&self, part: &Test, mentions: &[&Mention]) -> Option<Limit> {
        let Test::Compare(less, relation @ (Relation::Less | Relation::AtMost), more) = part else {
            return None;
        };
        let gap = i128::from(*relation == Relation::Less);
        let (index, is_lower, value) = match (less, more) {
            (other, &Expression::Index(index)) if !has_own_index(other) => {
                (index, true, other.clone().plus(gap))
            }
            (&Expression::Index(index), other) if !has_own_index(other) => {
                (index, false, other.clone().plus(-gap))
            }
            _ => return None,
        };
        let own = self.layout.loop_of(index, mentions).filter(|it| it.margin.is_none())?;
        Some(Limit { axis: own.axis, index, is_lower, value })
    }
}

pub(super) fn begins_elsewhere(place: Place) -> FormatError {
    place.error(tr!(
        "these positions begin elsewhere than the array's: say in the layout where it begins, as in `a[0..n-1]` or `p[2..n]`"
    ))
}

/// Whether it has an index outside any subscript.
pub(super) fn has_own_index(expression: &Expression) -> bool {
    match expression {
        Expression::Index(_) => true,
        Expression::Absolute(inner) => has_own_index(inner),
        Expression::Binary(left, _, right) => has_own_index(left) || has_own_index(right),
        Expression::Number(_) | Expression::Value(_) | Expression::Aggregate(_) => false,
    }
}
