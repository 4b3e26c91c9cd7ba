//! Constraints that are written as calls, such as `distinct(a)` and `tree(n, u, v)`.

use super::indexes::Reach;
use super::scope::Scope;
use super::subscripts::Reference;
use super::tokens::Tokens;
use super::{Parsed, kinds};
use crate::format::constraint::{Column, Constraint, Graph, Relation, Rule};
use crate::format::expression::{RepeatId, Var};
use crate::format::layout::{Kind, Place, WHOLE_INPUT};

pub(super) const PROPERTIES: [&str; 7] =
    ["distinct", "sorted", "permutation", "tree", "graph", "binary_tree", "decimals"];

impl Scope<'_> {
    pub(super) fn property(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Constraint>> {
        let (word, place) = tokens.name()?;
        tokens.expect("(")?;
        if word == "tree" || word == "graph" {
            return self.graph(word == "tree", place, tokens).map(|graph| vec![graph]);
        }
        let vars = self.whole_variables(tokens)?;
        let layout = self.layout;
        match (word, &vars[..]) {
            ("decimals", [_]) => kinds::decimals(tokens).map(|_| Vec::new()),
            ("binary_tree", [_]) => Ok(Vec::new()),
            ("decimals" | "binary_tree", _) => Err(place.error(tr!("{word} takes one name", word))),
            ("distinct", [_, _, ..])
                if vars.iter().all(|&it| layout.variables[it].axes.is_empty()) =>
            {
                self.all_unequal(&vars, place)
            }
            ("distinct", _) => self.distinct(&vars, place).map(|rows| vec![rows]),
            _ => vars.iter().map(|&var| self.of_one(word, var, place)).collect(),
        }
    }

    /// Names up to the closing bracket, each of which stands for all of its values.
    fn whole_variables(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Var>> {
        let mut vars = Vec::new();
        while vars.is_empty() || tokens.skip(",") {
            let (place, Reference { mention, written, .. }) =
                (tokens.place(), self.reference(tokens)?);
            let variable = &self.layout.variables[mention.var];
            let is_row = written > 0
                && written + usize::from(variable.spelling().is_some()) < variable.dimensions;
            if is_row && self.indexes.as_ref().is_some_and(|it| it.survey.reach.is_none()) {
                return Err(place.error(tr!(
                    "this could hold in each row, or over the whole table: end the line with `for each i`, or write `{}` alone",
                    variable.name
                )));
            }
            if self.indexes.is_some() && mention != self.layout.here(mention.var) {
                return Err(
                    place.error(tr!("this takes a whole array: name it without a position"))
                );
            }
            vars.extend((!vars.contains(&mention.var)).then_some(mention.var));
        }
        tokens.expect(")").map(|()| vars)
    }

    fn all_unequal(&self, vars: &[Var], place: Place) -> Parsed<Vec<Constraint>> {
        let layout = self.layout;
        let pairs =
            (0..vars.len()).flat_map(|last| vars[..last].iter().map(move |&it| [it, vars[last]]));
        let unequal = |pair: [Var; 2]| {
            let sides = pair.map(|var| self.operand_of(layout.here(var), false));
            Ok(Constraint::holds(
                layout,
                place,
                self.compare(sides, Relation::Unequal, place)?,
                None,
            ))
        };
        pairs.map(unequal).collect()
    }

    fn distinct(&self, vars: &[Var], place: Place) -> Parsed<Constraint> {
        let layout = self.layout;
        let columns = Vec::from_iter(vars.iter().map(|&var| self.column(var)));
        let row = |column: &Column| &layout.variables[column.row_var(layout)];
        if let Some(other) = columns.iter().find(|it| row(it).repeat != row(&columns[0]).repeat) {
            return Err(place.error(tr!(
                "`{a}` and `{b}` are not in the same rows: write `({a}_i, {b}_i) != ({a}_j, {b}_j) if i != j` for different pairs, or `{a}_i != {b}_j` and a distinct(…) for each",
                a = layout.variables[vars[0]].name,
                b = layout.variables[other.var()].name
            )));
        }
        let reach = self.reach("distinct", columns[0], place)?;
        Ok(Constraint::in_each_turn(layout, place, reach, Rule::Distinct { columns, reach }))
    }

    /// `sorted` or `permutation`.
    fn of_one(&self, word: &str, var: Var, place: Place) -> Parsed<Constraint> {
        let (column, variable) = (self.column(var), &self.layout.variables[var]);
        let reach = self.reach(word, column, place)?;
        let rule = match (word, &variable.kind) {
            (
                "sorted",
                Kind::Number | Kind::Decimal { .. } | Kind::Letter(_) | Kind::TreeNode { .. },
            ) => Rule::Sorted { column, reach },
            ("permutation", Kind::Number | Kind::TreeNode { .. }) => {
                Rule::Permutation { var, first: 1, reach }
            }
            _ => {
                return Err(place.error(tr!(
                    "`{}` must be a number for {word}",
                    variable.name,
                    word
                )));
            }
        };
        Ok(Constraint::in_each_turn(self.layout, place, reach, rule))
    }

    /// A string that comes only once stands for its letters.
    fn column(&self, var: Var) -> Column {
        let variable = &self.layout.variables[var];
        if variable.spelling().is_some() && variable.axes.len() > 1 {
            Column::Strings(var)
        } else {
            Column::Values(var)
        }
    }

    /// Without words that say otherwise, it is one array, or one run of the repeat around a name.
    fn reach(&self, word: &str, column: Column, place: Place) -> Parsed<RepeatId> {
        let row = &self.layout.variables[column.row_var(self.layout)];
        let Some(outer) =
            row.axes.len().checked_sub(row.dimensions.max(1)).map(|it| &row.axes[..it])
        else {
            return Err(place.error(tr!(
                "`{}` is one value: {word} needs an array, or a name under `repeat`",
                self.layout.variables[column.var()].name,
                word
            )));
        };
        match self.indexes.as_ref().and_then(|it| it.survey.reach.as_ref()) {
            None => Ok(outer.last().copied().unwrap_or(WHOLE_INPUT)),
            Some(Reach::InAll) => Ok(WHOLE_INPUT),
            Some(Reach::ForEach(name)) => {
                let lettered = self
                    .indexes
                    .as_ref()
                    .filter(|_| self.find(name).is_none())
                    .and_then(|it| it.outside(name));
                let around = &row.axes[..row.axes.len() - 1];
                lettered
                    .filter(|it| around.contains(it))
                    .map_or_else(|| self.reach_of(name, around, !outer.is_empty(), place), Ok)
            }
        }
    }

    /// `tree(n, u, v)` or `graph(n, u, v): simple, connected`
    fn graph(&mut self, is_tree: bool, place: Place, tokens: &mut Tokens) -> Parsed<Constraint> {
        let layout = self.layout;
        let vertices = tokens.whole_number(self)?;
        tokens.expect(",")?;
        let ends = self.whole_variables(tokens)?;
        let first = &layout.variables[ends[0]];
        let outer = &first.axes[..first.axes.len().saturating_sub(1)];
        let is_end = |&var: &Var| {
            let it = &layout.variables[var];
            it.axes == first.axes
                && !it.axes.is_empty()
                && it.kind == Kind::Number
                && it.only_in.is_none()
        };
        let is_outer = vertices.indexes().iter().all(|it| outer.contains(it))
            && vertices.aggregates().next().is_none();
        let (&[from, to], true) = (&ends[..], ends.iter().all(is_end) && is_outer) else {
            return Err(place.error(tr!(
                "this takes the number of vertices, and then two names that stand directly under one `repeat`"
            )));
        };
        if let Some(name) = ends
            .iter()
            .map(|&it| &layout.variables[it].name)
            .find(|it| layout.homes(it).count() > 1)
        {
            return Err(place.error(tr!(
                "`{name}` stands in several repeats, so any of them could be the edges: give the others another name, or give each its own line",
                name
            )));
        }
        let mut graph = Graph {
            vertices,
            ends: [from, to],
            first: 1,
            is_simple: is_tree,
            is_connected: is_tree,
            is_acyclic: false,
            is_tree,
        };
        let mut has_more = tokens.skip(":");
        while has_more {
            *match () {
                () if tokens.skip("simple") => &mut graph.is_simple,
                () if tokens.skip("connected") => &mut graph.is_connected,
                () if tokens.skip("acyclic") => &mut graph.is_acyclic,
                () => return Err(tokens.expected("`simple`, `connected`, `acyclic`")),
            } = true;
            has_more = tokens.skip(",");
        }
        let reach = outer.last().copied().unwrap_or(WHOLE_INPUT);
        Ok(Constraint::in_each_turn(layout, place, reach, Rule::Graph(graph)))
    }
}

/// A permutation or a graph counts from 0 if that is the least value that is stated for it.
pub(super) fn count_from_zero(constraints: &mut [Constraint]) {
    let from_zero = Vec::from_iter(constraints.iter().filter_map(Constraint::starts_at_zero));
    for constraint in constraints {
        match &mut constraint.rule {
            Rule::Permutation { var, first, .. } if from_zero.contains(var) => *first = 0,
            Rule::Graph(graph) if graph.ends.iter().any(|end| from_zero.contains(end)) => {
                graph.first = 0
            }
            _ => {}
        }
    }
}

/// Several lines about the same edges become one graph, which the maker can then shape as a whole.
pub(super) fn join_graphs(constraints: &mut Vec<Constraint>) {
    for later in (0..constraints.len()).rev() {
        let Rule::Graph(more) = constraints[later].rule.clone() else { continue };
        let is_same = |it: &Graph| (it.ends, &it.vertices) == (more.ends, &more.vertices);
        let mut rules = constraints[..later].iter_mut().map(|it| &mut it.rule);
        if let Some(Rule::Graph(graph)) =
            rules.find(|it| matches!(it, Rule::Graph(it) if is_same(it)))
        {
            graph.is_simple |= more.is_simple;
            graph.is_connected |= more.is_connected;
            graph.is_acyclic |= more.is_acyclic;
            graph.is_tree |= more.is_tree;
            constraints.remove(later);
        }
    }
}
