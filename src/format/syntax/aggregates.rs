//! `sum`, `count`, `max` and `min`, and how far each of them reaches.

use super::Parsed;
use super::arithmetic::{Names, Operand, Scaled};
use super::indexes::{Reach, Written};
use super::lexer::{Grouping, Token};
use super::scope::{OpenAggregate, Scope};
use super::tokens::Tokens;
use crate::format::constraint::{Relation, Test};
use crate::format::expression::{Aggregate, Expression, Fold, Index, Mention, Operator, RepeatId};
use crate::format::layout::{Layout, Place, WHOLE_INPUT};

impl Scope<'_> {
    /// A name that stands in several repeats counts in all of them.
    pub(super) fn aggregate(
        &mut self,
        word: &str,
        place: Place,
        tokens: &mut Tokens,
    ) -> Parsed<Operand> {
        if self.aggregate.is_some() {
            return Err(
                place.error(tr!("`{word}` cannot stand inside another sum or the like", word))
            );
        }
        let is_grouped =
            |it: &Token| matches!(it, Token::Number(it) if it.grouping == Grouping::Commas);
        if ["max", "min"].contains(&word) && tokens.in_bracket().any(is_grouped) {
            return Err(place.error(tr!(
                "a comma between digits could group them or part them: leave it out for one number, or put a space after it for two"
            )));
        }
        let (start, seen, outer_homes) = (*tokens, self.survey.sightings.len(), self.homes.clone());
        let mut total = self.in_one_home(word, place, 0, tokens)?;
        let inside = self.survey.sightings[seen..].iter().filter(|it| it.aggregate.is_some());
        let names = inside.map(|it| &self.layout.variables[it.var].name);
        let homes = Vec::from_iter(names.map(|name| Vec::from_iter(self.layout.homes(name))));
        for home in 1..homes.iter().map(Vec::len).max().unwrap_or(0) {
            self.homes = homes.iter().filter_map(|vars| vars.get(home).copied()).collect();
            let more = self.in_one_home(word, place, home, &mut { start })?.expression;
            let operator = match word {
                "max" => Operator::Greatest,
                "min" => Operator::Least,
                _ => Operator::Add,
            };
            total.expression = total.expression.with(operator, more);
        }
        self.homes = outer_homes;
        Ok(Operand::Number(total))
    }

    fn in_one_home(
        &mut self,
        word: &str,
        place: Place,
        home: usize,
        tokens: &mut Tokens,
    ) -> Parsed<Scaled> {
        if tokens.is_at("[") {
            return Err(
                place.error(tr!("a sum is over all positions: write `sum(a)`, without its range"))
            );
        }
        let (is_call, outer_homes) = (tokens.skip("("), self.homes.clone());
        if home == 0 {
            self.homes.clear();
        }
        self.aggregate = Some(place.column);
        let term = if is_call { tokens.operand(self) } else { tokens.product(self) };
        (self.aggregate, self.homes) = (None, outer_homes);
        let (fold, term) = match word {
            "count" => {
                tokens.expect(",")?;
                let (term, target) = (self.letters_of(term?, place)?, tokens.operand(self)?);
                let [expression, target] =
                    self.comparable([term, target], Relation::Equal, place)?;
                (Fold::Count(target), Scaled { expression, denominator: 1 })
            }
            "max" => (Fold::Max, self.as_number(term?, place)?),
            "min" => (Fold::Min, self.as_number(term?, place)?),
            _ => (Fold::Sum, self.as_number(term?, place)?),
        };
        if is_call {
            tokens.expect(")")?;
        } else if (tokens.is_at("+") || tokens.is_at("-")) && *tokens.ahead(1) != Token::Sign("∑")
        {
            return Err(tokens.place().error(tr!(
                "what follows could be in the sum or after it: write `sum(a + b)` or `sum(a) + b`"
            )));
        }
        let id = self.next_id();
        let kept = self.kept_indexes(id, &term.expression, place)?;
        let aggregate = over_all_but(self.layout, id, fold, term.expression, &kept);
        if self.indexes.is_some() {
            self.refuse_unfit(&aggregate, word, place)?;
        }
        Ok(Scaled {
            expression: Expression::Aggregate(aggregate.into()),
            denominator: term.denominator,
        })
    }

    /// Each letter of a string. Anything else stays as it is.
    pub(super) fn letters_of(&mut self, operand: Operand, place: Place) -> Parsed<Operand> {
        let Operand::String(mut string) = operand else { return Ok(operand) };
        let letter = self.every_position(&string, string.subscripts.len(), place)?;
        string.subscripts.push(letter);
        Ok(Operand::Letter(Expression::Value(string)))
    }

    /// The indexes that an aggregate does not run over.
    fn kept_indexes(&mut self, id: usize, term: &Expression, place: Place) -> Parsed<Vec<Index>> {
        let (layout, Some(indexes)) = (self.layout, &self.indexes) else { return Ok(Vec::new()) };
        let mut kept = indexes.shared_with(place.column);
        let is_each =
            |it: &&Mention| it.subscripts.last().is_some_and(|it| !it.indexes().is_empty());
        let deepest = term.mentions().filter(is_each).max_by_key(|it| it.subscripts.len());
        let Some(Mention { var, subscripts }) = deepest else { return Ok(kept) };
        let variable = &layout.variables[*var];
        let outer = &subscripts[..subscripts.len() - variable.dimensions.max(1)];
        let is_summed = |it: &Expression| it.indexes().iter().any(|index| !kept.contains(index));
        let has_rows = outer.iter().any(is_summed);
        let row_letter =
            indexes.survey.sightings.iter().find_map(|it| match it.subscripts.last() {
                Some(Written::Letter(name))
                    if it.aggregate == Some(place.column) && it.var == *var =>
                {
                    (it.subscripts.len() < subscripts.len() && kept.is_empty())
                        .then(|| name.clone())
                }
                _ => None,
            });
        match (indexes.survey.reach.clone(), row_letter) {
            (Some(Reach::ForEach(name)), _)
                if self.find(&name).is_some() || self.is_counter(&name) || kept.is_empty() =>
            {
                let reach = self.reach_of(&name, &variable.axes, has_rows, place)?;
                kept.extend(layout.axes_of(reach));
            }
            (Some(_), _) => {}
            (None, Some(name)) => {
                self.findings.open_aggregates.push(OpenAggregate { id, place, name })
            }
            (None, None) if has_rows => {
                let row = layout.path_to(variable.repeat)[outer.len() - 1];
                let first = layout.variables.iter().find(|it| it.repeat == row && it.is_written());
                let name = first.map_or(&variable.name, |it| &it.name).clone();
                self.findings.open_aggregates.push(OpenAggregate { id, place, name });
            }
            (None, None) => {}
        }
        // A row lies in its outer rows, but a column does not lie in one row.
        let is_free =
            |axis: &Index| indexes_of_letters(self, place).contains(axis) && !kept.contains(axis);
        let around =
            kept.iter().filter(|&&it| it < layout.repeats.len()).flat_map(|&it| layout.axes_of(it));
        let around = Vec::from_iter(around.filter(|axis| !is_free(axis)));
        Ok([kept, around].concat())
    }

    /// The axis in each of whose turns `name` is read once. It must be one of `axes`, or the whole input.
    pub(super) fn reach_of(
        &self,
        name: &str,
        axes: &[RepeatId],
        has_rows: bool,
        place: Place,
    ) -> Parsed<RepeatId> {
        let layout = self.layout;
        let counted = layout
            .repeats
            .iter()
            .filter(|it| it.counter.as_deref() == Some(name))
            .map(|it| it.axis);
        let read_in = layout.homes(name).map(|var| {
            let variable = &layout.variables[var];
            variable.axes[..variable.axes.len() - variable.dimensions]
                .last()
                .copied()
                .unwrap_or(WHOLE_INPUT)
        });
        let reaches = Vec::from_iter(counted.chain(read_in));
        let counts_rows = |var| {
            axes.iter().any(|&it| layout.repeats[it].times.mentions().any(|it| it.var == var))
        };
        match reaches.iter().find(|&it| *it == WHOLE_INPUT || axes.contains(it)) {
            None if reaches.is_empty() => Err(self.unknown(name, place)),
            None => Err(place.error(tr!("`{name}` is not read in a repeat around these values", name))),
            Some(&WHOLE_INPUT) if has_rows && layout.homes(name).any(counts_rows) => Err(place.error(tr!(
                "`{name}` is read only once: write `in all` for that, or else `for each` with a name that is inside the repeat",
                name
            ))),
            Some(&reach) => Ok(reach),
        }
    }

    fn refuse_unfit(&self, aggregate: &Aggregate, word: &str, place: Place) -> Parsed<()> {
        let axes = Vec::from_iter(
            aggregate.over.iter().filter(|it| it.index == it.axis).map(|it| it.axis),
        );
        let is_nested = |pair: &[RepeatId]| self.layout.axes_of(pair[1]).contains(&pair[0]);
        let is_single_sum = word == "sum" && aggregate.term.mentions().next().is_some();
        if !axes.windows(2).all(is_nested) {
            Err(place.error(tr!(
                "the arrays in this `{word}` differ in length, so their values do not pair up",
                word
            )))
        } else if aggregate.over.is_empty() && !(is_single_sum && aggregate.within.is_empty()) {
            Err(place.error(tr!(
                "`{word}` needs several values: name an array alone, as in `{word}(a)`",
                word
            )))
        } else {
            Ok(())
        }
    }

    /// An upper bound on a sum is over the whole input, and some bounds on `max` and `min` mean the
    /// same either way. Anything else needs its reach.
    pub(super) fn refuse_open_reach(&self, test: &Test, is_conditional: bool) -> Parsed<()> {
        let operands = test.operands();
        let names_a_row =
            operands.iter().flat_map(Expression::mentions).any(|it| !it.subscripts.is_empty());
        for OpenAggregate { id, place, name } in &self.findings.open_aggregates {
            let Some(aggregate) =
                operands.iter().flat_map(Expression::aggregates).find(|it| it.id == *id)
            else {
                continue;
            };
            let is_clear = match (test, &aggregate.fold) {
                _ if names_a_row || is_conditional => false,
                (Test::Compare(less, Relation::Less | Relation::AtMost, more), Fold::Sum) => {
                    rises_with(less, *id, true) || rises_with(more, *id, false)
                }
                (Test::Compare(own, Relation::Less | Relation::AtMost, other), Fold::Max)
                | (Test::Compare(other, Relation::Less | Relation::AtMost, own), Fold::Min) => {
                    matches!(own, Expression::Aggregate(it) if it.id == *id)
                        && other.aggregates().next().is_none()
                }
                _ => false,
            };
            if !is_clear {
                return Err(place.error(tr!(
                    "this could hold each time, or over the whole input: end the line with `for each {name}` or with `in all`",
                    name
                )));
            }
        }
        Ok(())
    }
}

/// The axes that have a letter of their own inside the aggregate at this place.
fn indexes_of_letters(scope: &Scope, place: Place) -> Vec<Index> {
    let Some(indexes) = &scope.indexes else { return Vec::new() };
    let inside = indexes.survey.subscripts.iter().filter(|it| it.aggregate == Some(place.column));
    inside.filter_map(|letter| indexes.of(letter)).collect()
}

pub(super) fn over_all_but(
    layout: &Layout,
    id: usize,
    fold: Fold,
    term: Expression,
    kept: &[Index],
) -> Aggregate {
    let loops = layout.loops(&term.indexes(), &Vec::from_iter(term.mentions()));
    let (within, over): (Vec<_>, Vec<_>) =
        loops.into_iter().partition(|it| kept.contains(&it.index));
    Aggregate { id, fold, term, over, within: within.into_iter().map(|it| it.index).collect() }
}

/// Whether an expression has the aggregate, and rises when that does, or else falls.
fn rises_with(expression: &Expression, id: usize, rises: bool) -> bool {
    let is_negative = |it: &Expression| matches!(it, Expression::Number(..0));
    match expression {
        Expression::Aggregate(aggregate) => aggregate.id == id && rises,
        Expression::Binary(left, Operator::Add | Operator::Multiply, right) => {
            let is_product = matches!(expression, Expression::Binary(_, Operator::Multiply, _));
            let rises = rises != (is_product && (is_negative(left) || is_negative(right)));
            rises_with(left, id, rises) || rises_with(right, id, rises)
        }
        Expression::Binary(left, Operator::Subtract | Operator::Divide, right) => {
            rises_with(left, id, rises) || rises_with(right, id, !rises)
        }
        _ => false,
    }
}
