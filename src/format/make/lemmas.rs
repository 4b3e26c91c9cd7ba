//! What follows from a format, as comparisons that the maker can keep from the first value on. That
//! n distinct values need room is one. No legal case breaks any of them.

use super::bounds::{Bounds, Limits};
use crate::format::case::code_of;
use crate::format::constraint::{BRACKETS, Column, Constraint, Graph, Relation, Rule, Test, Text};
use crate::format::expression::{Expression, Mention, Operator, RepeatId, Var};
use crate::format::layout::{Layout, Place};

use Expression::Number;

/// More values than any input has. Counts stop here, so that their sums do not overflow.
const PLENTY: i128 = 1 << 64;
/// Strings are counted for this many lengths. Two letters give [`PLENTY`] well before that.
const LONGEST_COUNTED: i128 = 128;

pub(super) struct Lemmas<'a> {
    pub layout: &'a Layout,
    /// The values that each variable chooses from, if it does.
    pub menus: &'a [Option<Vec<i128>>],
    pub found: Vec<Constraint>,
}

impl Lemmas<'_> {
    pub fn at_most(&mut self, place: Place, least: Expression, most: Expression) {
        self.found.push(Constraint::at_most(self.layout, place, least, most));
    }

    fn holds(&mut self, place: Place, test: Test) {
        self.found.push(Constraint::holds(self.layout, place, test, None));
    }

    pub fn add_for_layout(&mut self) {
        let layout = self.layout;
        for repeat in &layout.repeats[1..] {
            let is_taken = repeat.only_in.as_ref().map(|it| {
                Test::Among(layout.value(it.selector), it.codes.iter().copied().collect())
            });
            let is_own = |it: &Mention| layout.variables[it.var].only_in == repeat.only_in;
            let only_if = is_taken.filter(|_| !repeat.times.mentions().any(is_own));
            let test = Test::Compare(Number(0), Relation::AtMost, repeat.times.clone());
            // A repeat inside one that never turns may have any count.
            let outer = layout.axes_of(repeat.parent).into_iter().map(|it| {
                Test::Compare(Number(0), Relation::Less, layout.repeats[it].times.clone())
            });
            let conditions = Vec::from_iter(
                outer.filter(|_| layout.plain(&repeat.times).is_none()).chain(only_if),
            );
            self.found.push(Constraint::holds(
                layout,
                repeat.place,
                test,
                (!conditions.is_empty()).then_some(Test::All(conditions)),
            ));
        }
        for (var, variable) in layout.variables.iter().enumerate() {
            if let Some(menu) = &self.menus[var] {
                let [low, high] =
                    [menu.iter().min(), menu.iter().max()].map(|it| it.copied().unwrap_or(0));
                self.found.push(Constraint {
                    place: variable.place,
                    over: Vec::new(),
                    rule: Rule::Between { var, low, high },
                });
            }
            if variable.spelling().is_some_and(|it| it.has_spaces) && !layout.is_function() {
                let letters = &layout.repeats[variable.repeat];
                for end in [letters.first.clone(), letters.last()] {
                    let letter = layout
                        .value(var)
                        .substituted(&|it| (it == letters.axis).then(|| end.clone()));
                    self.holds(
                        variable.place,
                        Test::Compare(letter, Relation::Unequal, Number(code_of(' '))),
                    );
                }
            }
        }
    }

    pub fn add_for(&mut self, Constraint { place, rule, .. }: &Constraint) {
        let (layout, place) = (self.layout, *place);
        let length_of = |string: &Mention| {
            let length = layout.length_var(string.var);
            Expression::Value(Mention { var: length, ..string.clone() })
        };
        match rule {
            &Rule::Permutation { var, first, reach } => {
                self.at_most(place, Number(first), layout.value(var));
                let most = self
                    .rows(var, reach)
                    .map_or(Number(crate::draws::Script::MOST_DRAWS as i128), |it| it.most);
                self.at_most(place, layout.value(var), most.plus(first - 1));
            }
            Rule::Graph(graph) => self.add_for_graph(graph, place),
            Rule::Holds { test: Test::Balanced(string), only_if: None } => {
                let is_bracket = |&letter: &i128| {
                    BRACKETS.as_flattened().iter().any(|&it| code_of(it) == letter)
                };
                if self.menus[string.var].iter().flatten().all(is_bracket) {
                    self.holds(
                        place,
                        Test::Compare(
                            length_of(string).with(Operator::Remainder, Number(2)),
                            Relation::Equal,
                            Number(0),
                        ),
                    );
                }
            }
            Rule::Holds { test: Test::CompareStrings(left, Relation::Equal, right), only_if } => {
                let [left, right] = [left, right].map(|text| match text {
                    Text::Named(string) => length_of(string),
                    Text::Quoted(letters) => Number(letters.len() as i128),
                });
                self.found.push(Constraint::holds(
                    layout,
                    place,
                    Test::Compare(left, Relation::Equal, right),
                    only_if.clone(),
                ));
            }
            Rule::Holds { .. }
            | Rule::Between { .. }
            | Rule::Distinct { .. }
            | Rule::Sorted { .. }
            | Rule::Length(_) => {}
        }
    }

    fn add_for_graph(&mut self, graph: &Graph, place: Place) {
        let (layout, vertices) = (self.layout, || graph.vertices.clone());
        let edges = || layout.repeats[layout.variables[graph.ends[0]].axis()].times.clone();
        let is_tree_by_layout = vertices().excess_over(&edges()) == Some(1);
        if graph.is_tree && !is_tree_by_layout {
            self.holds(place, Test::Compare(edges(), Relation::Equal, vertices().plus(-1)));
        } else if graph.is_connected && !is_tree_by_layout {
            self.at_most(place, vertices().plus(-1), edges());
        }
        if graph.is_simple && !graph.is_tree {
            let pairs = vertices().with(Operator::Multiply, vertices().plus(-1));
            self.at_most(place, edges(), pairs.with(Operator::Divide, Number(2)));
        } else if graph.is_acyclic {
            // Any number of edges will do, once there are two vertices.
            self.at_most(
                place,
                edges(),
                vertices().plus(-1).with(Operator::Multiply, Number(PLENTY)),
            );
        }
        self.at_most(place, Number(1), vertices());
        for end in graph.ends {
            self.at_most(place, Number(graph.first), layout.value(end));
            self.at_most(place, layout.value(end), vertices().plus(graph.first - 1));
        }
    }

    /// A repeat has no more turns than there are different rows. That rests on the bounds.
    pub fn add_capacities(&mut self, constraints: &[Constraint], bounds: &[Bounds]) {
        for Constraint { place, rule, .. } in constraints {
            let (columns, reach) = match rule {
                Rule::Distinct { columns, reach } => (columns.clone(), *reach),
                Rule::Holds { test, only_if: None } => {
                    let Some(Chain { lesser, greater, gap: 1.., .. }) =
                        Chain::of(self.layout, test)
                    else {
                        continue;
                    };
                    let variable = &self.layout.variables[lesser];
                    let Some(reach) =
                        (lesser == greater).then(|| self.layout.repeats[variable.repeat].parent)
                    else {
                        continue;
                    };
                    (vec![Column::Values(lesser)], self.layout.repeats[reach].axis)
                }
                _ => continue,
            };
            let Some(Rows { most, is_exact: true }) =
                self.rows(columns[0].row_var(self.layout), reach)
            else {
                continue;
            };
            let choices =
                columns.iter().map(|&column| self.choices(column, reach, constraints, bounds));
            let capacity = choices.fold(Number(1), |all, more| more.with(Operator::Multiply, all));
            // A table inside a repeat that never turns may have any size.
            if self.layout.axes_of(reach).iter().all(|axis| most.indexes().contains(axis)) {
                self.at_most(*place, most, capacity);
            }
        }
    }

    /// How many values a variable has in one turn of `reach`, if that is known at its start.
    fn rows(&self, var: Var, reach: RepeatId) -> Option<Rows> {
        let (layout, variable) = (self.layout, &self.layout.variables[var]);
        let outer = layout.axes_of(reach);
        let inner = layout.path_to(variable.repeat).split_off(outer.len());
        let times = inner.iter().map(|&it| layout.repeats[it].times.clone());
        let most = times.fold(Number(1), |all, more| more.with(Operator::Multiply, all));
        let is_exact = variable.only_in.is_none()
            && inner.iter().all(|&it| layout.repeats[it].only_in.is_none());
        most.indexes().iter().all(|it| outer.contains(it)).then_some(Rows { most, is_exact })
    }

    /// At most how many different items a column can have within one turn of `reach`.
    fn choices(
        &self,
        column: Column,
        reach: RepeatId,
        constraints: &[Constraint],
        bounds: &[Bounds],
    ) -> Expression {
        let (layout, var) = (self.layout, column.var());
        let listed = self.menus[var].as_ref().map(|menu| menu.len() as i128);
        if let (Column::Strings(_), Some(letters)) = (column, listed) {
            let Bounds { low, high } = bounds[column.row_var(layout)];
            let of_length = |length: i128| {
                letters.saturating_pow(length.clamp(0, LONGEST_COUNTED) as u32).min(PLENTY)
            };
            let counted: i128 = (low..=high.min(low + LONGEST_COUNTED)).map(of_length).sum();
            // Each further length has at least one string.
            return Number(counted + (high - low - LONGEST_COUNTED).max(0));
        }
        let (mut low, mut high) = (Number(bounds[var].low), Number(bounds[var].high));
        let (own, outer) = (layout.here(var), layout.axes_of(reach));
        for constraint in constraints {
            let Rule::Holds { test, only_if: None } = &constraint.rule else { continue };
            let is_steady = |it: &Limits| {
                it.other.indexes().iter().all(|it| outer.contains(it))
                    && it.other.aggregates().next().is_none()
                    && it.other.mentions().all(|it| {
                        *it == layout.here(it.var) && layout.variables[it.var].only_in.is_none()
                    })
            };
            let Some(Limits { other, above, below }) = Limits::of(&own, test).filter(is_steady)
            else {
                continue;
            };
            low = above
                .into_iter()
                .fold(low, |low, gap| low.with(Operator::Greatest, other.clone().plus(gap)));
            high = below
                .into_iter()
                .fold(high, |high, gap| high.with(Operator::Least, other.clone().plus(-gap)));
        }
        let span = high.with(Operator::Subtract, low).plus(1).with(Operator::Greatest, Number(0));
        span.with(Operator::Least, Number(listed.unwrap_or(PLENTY)))
    }
}

struct Rows {
    most: Expression,
    /// False if some of them may be left out.
    is_exact: bool,
}

/// A comparison between neighbouring rows, as `a_i < a_{i+1}` or `r_i + 1 < l_{i+1}`.
pub(super) struct Chain {
    pub lesser: Var,
    pub greater: Var,
    pub gap: i128,
    /// Whether the greater value is in the later row.
    pub rises: bool,
}

impl Chain {
    pub fn of(layout: &Layout, test: &Test) -> Option<Self> {
        let Test::Compare(left, relation @ (Relation::Less | Relation::AtMost), right) = test
        else {
            return None;
        };
        let mentions = Vec::from_iter(left.mentions().chain(right.mentions()));
        let &[first, second] = &mentions[..] else { return None };
        // The test is `0 <= slack`, and that must be `greater - lesser - gap`.
        let slack = right
            .clone()
            .with(Operator::Subtract, left.clone())
            .plus(-i128::from(*relation == Relation::Less));
        [[first, second], [second, first]].into_iter().find_map(|[lesser, greater]| {
            let difference = Expression::Value(greater.clone())
                .with(Operator::Subtract, Expression::Value(lesser.clone()));
            let gap = difference.excess_over(&slack).filter(|&gap| gap >= 0)?;
            let ((own, outer), (other, others)) =
                (lesser.subscripts.split_last()?, greater.subscripts.split_last()?);
            let step = other.excess_over(own).filter(|step| step.abs() == 1)?;
            let here = layout.here(lesser.var);
            let is_everywhere = outer == others
                && here.subscripts.starts_with(outer)
                && [own, other].contains(&here.subscripts.last()?);
            let are_in_step =
                layout.variables[lesser.var].axes == layout.variables[greater.var].axes;
            (is_everywhere && are_in_step).then_some(Self {
                lesser: lesser.var,
                greater: greater.var,
                gap,
                rises: step == 1,
            })
        })
    }
}
