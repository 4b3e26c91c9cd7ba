//! All that is worked out once for a format, so that each case is quick to make.

use super::bounds::{Bounds, Demand, Limits};
use super::lemmas::{Chain, Lemmas};
use super::menus::{automata, menu};
use super::passes::{PassId, Passes};
use super::pattern::Automaton;
use super::ranges::{counts_of_aggregates, is_beyond_all_cases, lack_of_bounds, settle};
use crate::draws::Role;
use crate::format::FormatError;
use crate::format::constraint::{Column, Constraint, Graph, Relation, Rule, Test};
use crate::format::expression::{Aggregate, Expression, Loop, Mention, Var};
use crate::format::layout::{Kind, Layout};

#[derive(Debug)]
pub struct Plan {
    pub(super) passes: Passes,
    pub(super) variables: Vec<VariablePlan>,
    /// What each variable can be, whatever the others are.
    pub(super) bounds: Vec<Bounds>,
    pub(super) demands: Vec<(Vec<Loop>, Demand)>,
    pub(super) totals: Vec<Total>,
    /// For each string, the patterns that it always matches.
    pub(super) automata: Vec<(Var, Automaton)>,
    pub(super) orders: Vec<Order>,
    /// The graphs whose shapes are drawn. One that shares an end with an earlier one is left to luck.
    pub(super) graphs: Vec<Graph>,
    /// The counts that are stated to begin at 0.
    pub(super) may_be_none: Vec<Var>,
}

#[derive(Debug)]
pub(super) struct VariablePlan {
    pub role: Role,
    /// If it has one, a draw is a position in it.
    pub menu: Option<Vec<i128>>,
    /// What it is at least and at most, by values that are made before it.
    pub floors: Vec<Expression>,
    pub ceilings: Vec<Expression>,
    /// The other demands that it has a part in.
    pub uses: Vec<Use>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Use {
    pub demand: usize,
    pub part: UsePart,
}

#[derive(Debug, PartialEq)]
pub(super) enum UsePart {
    /// The demand is about the present row, and nothing else.
    Here,
    /// It is this mention, at whatever positions make it so.
    As(Mention),
    /// It is in a term of this total.
    InTotal(usize),
}

/// An aggregate that is kept up to date as its terms are made.
#[derive(Debug)]
pub(super) struct Total {
    pub aggregate: Aggregate,
    /// From the pass in each of whose turns it starts anew, to the one that makes its terms.
    pub path: Vec<PassId>,
}

/// Values that rise or fall from row to row.
#[derive(Debug)]
pub(super) struct Order {
    /// Those of one row from the least on, each with its least distance from the one before.
    pub links: Vec<(Var, i128)>,
    pub rises: bool,
    pub path: Vec<PassId>,
}

impl Plan {
    /// `is_excused` tells the variables whose lack of bounds is not worth a word.
    pub fn new(
        layout: &Layout,
        stated: &[Constraint],
        is_excused: &dyn Fn(Var) -> bool,
    ) -> Result<Self, Vec<FormatError>> {
        let mut errors = Vec::new();
        let mut automata = automata(layout, stated, &mut errors);
        let menus =
            Vec::from_iter((0..layout.variables.len()).map(|var| menu(layout, stated, var)));
        let mut lemmas = Lemmas { layout, menus: &menus, found: stated.to_vec() };
        lemmas.add_for_layout();
        stated.iter().for_each(|constraint| lemmas.add_for(constraint));
        for (var, automaton) in &mut automata {
            automaton.restrict_to(menus[*var].as_deref().unwrap_or_default());
            let (place, var) =
                (layout.variables[*var].place, Column::Strings(*var).row_var(layout));
            let low = automaton.shortest().unwrap_or(0) as i128;
            let high = automaton.longest().map_or(i128::MAX, |it| it as i128);
            lemmas.found.push(Constraint {
                place,
                over: Vec::new(),
                rule: Rule::Between { var, low, high },
            });
        }
        let mut bounds = vec![Bounds::ANY; layout.variables.len()];
        settle(layout, &lemmas.found, &mut bounds, &mut errors);
        if errors.is_empty() {
            lemmas.add_capacities(&lemmas.found.clone(), &bounds);
            settle(layout, &lemmas.found, &mut bounds, &mut errors);
        }
        let idle = stated.iter().filter(|it| is_beyond_all_cases(layout, &bounds, it));
        errors.extend(
            idle.map(|it| it.place.error(tr!("no case is long enough to have this position"))),
        );
        let contradicted = Vec::from_iter(
            stated
                .iter()
                .filter(|it| errors.iter().any(|error| error.line == it.place.line))
                .flat_map(Constraint::vars)
                .map(|var| Column::Strings(var).row_var(layout)),
        );
        for (var, variable) in
            layout.variables.iter().enumerate().filter(|(var, _)| !contradicted.contains(var))
        {
            let lack =
                lack_of_bounds(layout, stated, var, bounds[var]).filter(|_| !is_excused(var));
            errors.extend(lack.map(|message| variable.place.error(message)));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let constraints = lemmas.found;
        let is_count = counts(layout, &constraints);
        let plan_of = |(menu, is_count): (Option<Vec<i128>>, &bool)| VariablePlan {
            role: if *is_count { Role::Count } else { Role::Value },
            menu: menu.filter(|_| !is_count),
            floors: Vec::new(),
            ceilings: Vec::new(),
            uses: Vec::new(),
        };
        let mut plan = Self {
            passes: Passes::new(layout, &constraints, &is_count),
            variables: menus.into_iter().zip(&is_count).map(plan_of).collect(),
            bounds,
            demands: Vec::new(),
            totals: Vec::new(),
            automata,
            orders: Vec::new(),
            graphs: graphs(stated),
            may_be_none: stated.iter().filter_map(Constraint::starts_at_zero).collect(),
        };
        constraints.iter().for_each(|constraint| plan.add_demand(layout, constraint));
        plan.orders =
            constraints.iter().filter_map(|it| plan.order(layout, it, &constraints)).collect();
        Ok(plan)
    }

    pub fn may_be_zero(&self, var: Var) -> bool {
        self.bounds[var].contains(0)
    }

    pub fn most(&self, var: Var) -> i128 {
        self.bounds[var].high
    }

    fn add_demand(&mut self, layout: &Layout, constraint: &Constraint) {
        let Rule::Holds { test, only_if } = constraint.rule.clone() else { return };
        let operands = constraint.operands();
        let mut parts = Vec::new();
        for aggregate in operands.iter().flat_map(Expression::aggregates) {
            let Some(total) = self.add_total(layout, aggregate) else { continue };
            parts.extend(aggregate.term.mentions().map(|it| (it.var, UsePart::InTotal(total))));
        }
        let counts =
            counts_of_aggregates(layout, constraint).into_iter().map(|var| layout.here(var));
        for mention in operands.iter().flat_map(Expression::mentions).cloned().chain(counts) {
            let variable = &layout.variables[mention.var];
            // A whole string is its length and each of its letters.
            if let Some(spelling) =
                variable.spelling().filter(|_| mention.subscripts.len() < variable.axes.len())
            {
                parts.push((
                    spelling.length,
                    UsePart::As(Mention { var: spelling.length, ..mention.clone() }),
                ));
            }
            let is_here = mention == layout.here(mention.var)
                && constraint.over.iter().all(|it| variable.axes.contains(&it.index));
            parts.push((mention.var, if is_here { UsePart::Here } else { UsePart::As(mention) }));
        }
        let demand = Demand { test, only_if };
        for (var, part) in parts {
            let own = Use { demand: self.demands.len(), part };
            let is_settled = own.part == UsePart::Here
                && demand.only_if.is_none()
                && self.add_limit(layout, var, &demand.test);
            if !is_settled && !self.variables[var].uses.contains(&own) {
                self.variables[var].uses.push(own);
            }
        }
        self.demands.push((constraint.over.clone(), demand));
    }

    /// Says whether the test needs no further look when the variable is made.
    fn add_limit(&mut self, layout: &Layout, var: Var, test: &Test) -> bool {
        let is_earlier = |it: &Mention| {
            *it == layout.here(it.var) && self.passes.rank(it.var) < self.passes.rank(var)
        };
        // A value on another line of an `either` limits only the rows that have it.
        let is_beside = |it: &Mention| {
            let line = &layout.variables[it.var].only_in;
            line.is_none() || *line == layout.variables[var].only_in
        };
        let is_plain = |it: &Limits| {
            it.other.aggregates().next().is_none()
                && it.other.mentions().all(|it| is_earlier(it) && is_beside(it))
        };
        let limits = Limits::of(&layout.here(var), test).filter(is_plain);
        let own = &mut self.variables[var];
        match (test, limits) {
            (Test::Matches(..) | Test::Balanced(_), _) => true,
            (Test::Among(value, set), _) => {
                layout.plain(value) == Some(var)
                    && own.menu.as_ref().is_some_and(|it| it.iter().all(|&it| set.contains(it)))
            }
            (_, Some(Limits { other, above, below })) => {
                own.floors.extend(above.map(|gap| other.clone().plus(gap)));
                own.ceilings.extend(below.map(|gap| other.clone().plus(-gap)));
                true
            }
            (_, None) => false,
        }
    }

    /// `None` unless each term is complete when the row of its last variable is.
    fn add_total(&mut self, layout: &Layout, aggregate: &Aggregate) -> Option<usize> {
        if let Some(known) = self.totals.iter().position(|it| it.aggregate.id == aggregate.id) {
            return Some(known);
        }
        let is_summed = |it: &&Mention| it.subscripts.iter().any(|it| !it.indexes().is_empty());
        let mentions = Vec::from_iter(aggregate.term.mentions().filter(is_summed));
        let deepest = mentions.iter().max_by_key(|it| it.subscripts.len())?;
        let axes = &layout.variables[deepest.var].axes;
        let (outer, inner) = axes.split_at(axes.len().checked_sub(aggregate.over.len())?);
        let is_plain = mentions.iter().all(|it| **it == layout.here(it.var))
            && aggregate.over.iter().map(|it| it.index).eq(inner.iter().copied())
            && aggregate.within == outer
            && !inner.is_empty();
        is_plain.then(|| {
            let path = self.passes.path_to(layout, deepest.var).split_off(outer.len());
            self.totals.push(Total { aggregate: aggregate.clone(), path });
            self.totals.len() - 1
        })
    }

    fn order(&self, layout: &Layout, constraint: &Constraint, all: &[Constraint]) -> Option<Order> {
        let is_distinct = |own: Var| {
            all.iter().any(|it| match &it.rule {
                Rule::Distinct { columns, .. } => *columns == [Column::Values(own)],
                Rule::Permutation { var, .. } => *var == own,
                _ => false,
            })
        };
        match constraint.rule {
            Rule::Sorted { column: Column::Values(var), reach } => Some(Order {
                links: vec![(var, is_distinct(var).into())],
                rises: true,
                path: self.passes.path_within(layout, var, reach),
            }),
            Rule::Holds { ref test, only_if: None } => {
                let Chain { lesser, greater, gap, rises } = Chain::of(layout, test)?;
                let mut links =
                    vec![(greater, gap.max((lesser == greater && is_distinct(lesser)).into()))];
                if lesser != greater {
                    let floors = self.variables[lesser]
                        .floors
                        .iter()
                        .filter_map(|it| it.excess_over(&layout.value(greater)));
                    let ceilings = self.variables[greater]
                        .ceilings
                        .iter()
                        .filter_map(|it| layout.value(lesser).excess_over(it));
                    links.push((lesser, floors.chain(ceilings).max().filter(|&gap| gap >= 0)?));
                }
                let mut path = self.passes.path_to(layout, lesser);
                Some(Order { links, rises, path: path.split_off(path.len() - 2) })
            }
            _ => None,
        }
    }
}

fn graphs(constraints: &[Constraint]) -> Vec<Graph> {
    let mut graphs: Vec<Graph> = Vec::new();
    for constraint in constraints {
        if let Rule::Graph(graph) = &constraint.rule
            && graphs.iter().flat_map(|it| it.ends).all(|end| !graph.ends.contains(&end))
        {
            graphs.push(graph.clone());
        }
    }
    graphs
}

/// The variables that say how many others there are.
fn counts(layout: &Layout, constraints: &[Constraint]) -> Vec<bool> {
    let mut is_count = Vec::from_iter((0..layout.variables.len()).map(|var| layout.is_count(var)));
    let direct = is_count.clone();
    for constraint in constraints {
        let tied = match &constraint.rule {
            Rule::Graph(graph) => vec![&graph.vertices],
            // As `m` is in `len(row) = m`.
            Rule::Holds { test: Test::Compare(left, Relation::Equal, right), only_if: None }
                if [left, right]
                    .iter()
                    .any(|it| layout.plain(it).is_some_and(|var| direct[var])) =>
            {
                vec![left, right]
            }
            _ => Vec::new(),
        };
        let vars = tied.into_iter().flat_map(Expression::mentions).map(|it| it.var);
        vars.filter(|&it| layout.variables[it].kind == Kind::Number)
            .for_each(|var| is_count[var] = true);
    }
    is_count
}
