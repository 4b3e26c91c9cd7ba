//! What each variable can be at all, whatever the others are.

use super::bounds::{Bounds, Demand, Facts, Limits, Terms, UNBOUNDED};
use crate::format::FormatError;
use crate::format::constraint::{Constraint, Rule, Test};
use crate::format::expression::{
    Aggregate, Expression, Fold, Index, LARGEST, Loop, Mention, RepeatId, Var,
};
use crate::format::layout::Layout;
use crate::format::predicates::Predicate;

/// Bounds are passed from name to name at most this often. Fewer only leaves them wider.
const ROUNDS: usize = 24;

/// What holds in every case, and perhaps where one value is supposed to lie.
#[derive(Clone, Copy)]
pub(super) struct Anywhere<'a> {
    layout: &'a Layout,
    bounds: &'a [Bounds],
    supposed: Option<(Var, Bounds)>,
    /// Whether a value that need not exist beside the supposed one counts as unknown.
    is_wary: bool,
}

impl<'a> Anywhere<'a> {
    pub fn new(layout: &'a Layout, bounds: &'a [Bounds]) -> Self {
        Self { layout, bounds, supposed: None, is_wary: false }
    }

    pub fn supposing(self, var: Var, own: Bounds) -> Self {
        Self { supposed: Some((var, own)), is_wary: true, ..self }
    }

    pub fn of(&self, expression: &Expression) -> Bounds {
        self.bounds(expression).unwrap_or(Bounds::ANY)
    }

    fn turns(&self, each: &Loop) -> Bounds {
        let repeat = &self.layout.repeats[each.axis];
        let Bounds { low, high } = self.of(&repeat.times).within(Bounds::NATURAL);
        match each.margin {
            None if repeat.only_in.is_none() && each.index == each.axis => Bounds { low, high },
            _ => Bounds::NATURAL,
        }
    }

    /// Whether a mention has a value wherever the supposed variable has one.
    fn is_sure(&self, mention: &Mention) -> bool {
        let own = self.supposed.and_then(|(var, _)| self.layout.variables[var].only_in.as_ref());
        let is_on_the_line =
            self.layout.variables[mention.var].only_in.as_ref().is_none_or(|theirs| {
                own.is_some_and(|own| {
                    own.selector == theirs.selector
                        && own.codes.iter().all(|it| theirs.codes.contains(it))
                })
            });
        is_on_the_line && self.is_here(mention)
    }

    fn is_here(&self, mention: &Mention) -> bool {
        let axes = &self.layout.variables[mention.var].axes;
        mention
            .subscripts
            .iter()
            .zip(axes)
            .all(|(it, &axis)| matches!(*it, Expression::Index(own) if own == axis))
    }
}

impl Facts for Anywhere<'_> {
    fn index(&self, index: Index) -> Bounds {
        let plain = Self::new(self.layout, self.bounds);
        self.layout.repeats.get(index).map_or(Bounds::ANY, |repeat| {
            let low = plain.of(&repeat.first).low;
            Bounds { low, high: plain.of(&repeat.last()).high.max(low) }
        })
    }

    fn value(&self, mention: &Mention) -> Option<Bounds> {
        match self.supposed {
            Some((var, own)) if var == mention.var && self.is_here(mention) => Some(own),
            _ => (!self.is_wary || self.is_sure(mention)).then(|| self.bounds[mention.var]),
        }
    }

    fn aggregate(&self, aggregate: &Aggregate) -> Option<Bounds> {
        let Aggregate { fold, term, over, .. } = aggregate;
        let own_axes = self.supposed.map_or(&[][..], |(var, _)| &self.layout.variables[var].axes);
        // If so, the supposed value is only one of those that the terms have.
        let is_inside = over.iter().any(|it| own_axes.contains(&it.axis));
        let others =
            Self { supposed: self.supposed.filter(|_| !is_inside), is_wary: false, ..*self };
        let count = over.iter().fold(Bounds::just(1), |all, each| all.times(others.turns(each)));
        let is_always_there =
            term.mentions().all(|it| Self::new(self.layout, self.bounds).is_sure(it));
        let mut rest = Terms {
            count: Bounds { low: if is_always_there { count.low } else { 0 }, ..count },
            each: others.of(term),
        };
        let target =
            if let Fold::Count(target) = fold { self.bounds(target)? } else { Bounds::ANY };
        let mut total = fold.start();
        let is_one_term = is_inside && over.iter().all(|it| own_axes.contains(&it.index));
        if let Some(each) =
            self.bounds(term).filter(|_| is_one_term && term.aggregates().next().is_none())
        {
            total = fold.with(total, Terms { count: Bounds::just(1), each }, target);
            rest.count = Bounds { low: (rest.count.low - 1).max(0), high: rest.count.high - 1 };
        }
        Some(fold.with(total, rest, target))
    }
}

/// Narrows the bounds until they stand still. A constraint that would leave none is an error.
pub(super) fn settle(
    layout: &Layout,
    constraints: &[Constraint],
    bounds: &mut [Bounds],
    errors: &mut Vec<FormatError>,
) {
    let about = |constraint: &Constraint| {
        let Rule::Holds { test, only_if } = constraint.rule.clone() else {
            return (constraint.vars(), None);
        };
        let mut vars = [constraint.vars(), counts_of_aggregates(layout, constraint)].concat();
        vars.sort_unstable();
        vars.dedup();
        (vars, Some(Demand { test, only_if }))
    };
    let about = Vec::from_iter(constraints.iter().map(about));
    for _ in 0..ROUNDS {
        let before = bounds.to_vec();
        for (constraint, (vars, demand)) in constraints.iter().zip(&about) {
            let mut fail = |message: String| {
                errors.extend(
                    errors
                        .iter()
                        .all(|it| it.line != constraint.place.line)
                        .then(|| constraint.place.error(message)),
                );
            };
            if vars.is_empty()
                && constraint.over.is_empty()
                && demand.as_ref().is_some_and(|it| !Anywhere::new(layout, bounds).may_hold(it))
            {
                fail(tr!("this can never hold"));
            }
            for &var in vars {
                let narrowed = match (&constraint.rule, demand) {
                    (&Rule::Between { low, high, .. }, _) => {
                        bounds[var].within(Bounds { low, high })
                    }
                    (_, Some(demand)) => narrowed(layout, bounds, var, &constraint.over, demand),
                    _ => continue,
                };
                if narrowed.is_empty() {
                    fail(tr!(
                        "no value of `{}` satisfies both this and the other constraints",
                        layout.variables[var].name
                    ));
                    continue;
                }
                // What only creeps away from no bound is still none.
                bounds[var].low = if narrowed.low < -LARGEST { -UNBOUNDED } else { narrowed.low };
                bounds[var].high = if narrowed.high > LARGEST { UNBOUNDED } else { narrowed.high };
            }
        }
        if *bounds == before || !errors.is_empty() {
            break;
        }
    }
}

/// The variables that say how many terms its aggregates have.
pub(super) fn counts_of_aggregates(layout: &Layout, constraint: &Constraint) -> Vec<Var> {
    let operands = constraint.operands();
    let loops = operands.iter().flat_map(Expression::aggregates).flat_map(|it| &it.over);
    loops.flat_map(|it| layout.repeats[it.axis].times.mentions()).map(|it| it.var).collect()
}

fn narrowed(
    layout: &Layout,
    bounds: &[Bounds],
    var: Var,
    over: &[Loop],
    demand: &Demand,
) -> Bounds {
    let supposing = |own: Bounds| Anywhere::new(layout, bounds).supposing(var, own);
    let whole = supposing(bounds[var]);
    // An array that may be empty limits nothing outside it.
    let is_met = |it: &Loop| {
        layout.variables[var].axes.contains(&it.index)
            || Anywhere::new(layout, bounds).turns(it).low > 0
    };
    match Limits::of(&layout.here(var), &demand.test) {
        _ if !over.iter().all(is_met) => bounds[var],
        Some(limits) if whole.surely_applies(demand) => whole
            .bounds(limits.other)
            .map_or(bounds[var], |other| limits.applied(bounds[var], other)),
        _ => bounds[var].narrowed(|own| supposing(own).may_hold(demand)),
    }
}

/// Whether a constraint names a position that no case has, and so would be dropped in silence.
pub(super) fn is_beyond_all_cases(
    layout: &Layout,
    bounds: &[Bounds],
    constraint: &Constraint,
) -> bool {
    let facts = Anywhere::new(layout, bounds);
    let is_beyond = |(subscript, &axis): (&Expression, &RepeatId)| {
        subscript.indexes().is_empty() && facts.of(subscript).within(facts.index(axis)).is_empty()
    };
    let is_nowhere =
        |it: &Mention| it.subscripts.iter().zip(&layout.variables[it.var].axes).any(is_beyond);
    constraint.operands().iter().flat_map(Expression::mentions).any(is_nowhere)
}

/// Why a variable cannot be made, if its bounds are open. One that has bounds only at some positions
/// or under some conditions is given the chance to have them everywhere.
pub(super) fn lack_of_bounds(
    layout: &Layout,
    constraints: &[Constraint],
    var: Var,
    bounds: Bounds,
) -> Option<String> {
    let name = &layout.variables[var].name;
    let about = || constraints.iter().filter(|it| it.vars().contains(&var));
    let untestable = about().flat_map(Constraint::tests).find_map(|test| {
        let Test::Meets(predicate, arguments) = test else { return None };
        let is_argument = arguments.iter().any(|it| layout.plain(it) == Some(var));
        (is_argument && !bounds.is_open() && bounds.high > *predicate.range.end())
            .then_some(predicate)
    });
    if let Some(Predicate { name: test, range, .. }) = untestable {
        return Some(tr!("`{name}` must be at most {} for `{test}`", range.end(), name, test));
    } else if !bounds.is_open() || layout.variables[var].is_unnamed() {
        return None;
    }
    let operands = Vec::from_iter(about().flat_map(Constraint::operands));
    let own =
        Vec::from_iter(operands.iter().flat_map(Expression::mentions).filter(|it| it.var == var));
    let subscripts = Vec::from_iter(own.iter().flat_map(|it| &it.subscripts));
    if let Some(count) = subscripts
        .iter()
        .find_map(|it| layout.plain(it))
        .filter(|&it| layout.variables[it].axes.len() < layout.variables[var].axes.len())
    {
        return Some(tr!(
            "`{name}` is bounded only through `{name}_{n}`, which is one element: write `{name}_i` for each of them, and keep `{name}_{n}` for that one",
            name,
            n = layout.variables[count].name
        ));
    }
    let is_partial = about().any(|it| matches!(it.rule, Rule::Holds { only_if: Some(_), .. }))
        || own.iter().any(|it| {
            **it != layout.here(var) && it.subscripts.iter().any(|it| !it.indexes().is_empty())
        });
    (!is_partial || layout.is_count(var)).then(|| no_bounds(name, bounds))
}

pub(super) fn no_bounds(name: &str, bounds: Bounds) -> String {
    match (bounds.low < -LARGEST, bounds.high > LARGEST) {
        (true, true) => tr!(
            "`{name}` has no bounds: add a line such as `1 <= {name} <= 100`, or `{name} in \"a-z\"` for a string",
            name
        ),
        (_, true) => tr!("`{name}` has no upper bound: add a line such as `{name} <= 100`", name),
        _ => tr!("`{name}` has no lower bound: add a line such as `1 <= {name}`", name),
    }
}
