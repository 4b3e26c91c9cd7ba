//! Constraints that are written as calls, such as `distinct(a)` and `tree(n, u, v)`.

use super::ConstraintParser;
use crate::format::expression::{Expression, Operator, Relation};
use crate::format::model::{Graph, Place, ValueKind, Var};
use crate::format::tokens::{Parsed, Tokens};

impl ConstraintParser<'_> {
    /// `distinct(a)` and the like.
    pub(super) fn property(&mut self, word: &str, place: Place, tokens: &mut Tokens) -> Parsed<()> {
        tokens.take();
        tokens.take();
        let mut vars = self.mentions(tokens)?;
        tokens.expect(")")?;
        vars.sort_unstable();
        vars.dedup();
        if let Some(problem) = vars.iter().find_map(|&var| self.why_unfit(word, var, &vars)) {
            return Err(place.error(problem));
        }
        if let ("distinct", Some((&last, earlier))) = (word, vars.split_last()) {
            let known = &mut self.format.variables[last].distinct_with;
            *known = known.take().filter(Vec::is_empty).or(Some(earlier.to_vec()));
        }
        for var in vars {
            let variable = &mut self.format.variables[var];
            variable.is_sorted |= word == "sorted";
            variable.is_binary_tree |= word == "binary_tree";
            if word == "permutation" {
                variable.distinct_with = Some(Vec::new());
                let length = self.format.length_of_scope(var);
                self.require(Expression::Number(1), Relation::AtMost, Expression::of(var), place);
                self.require(Expression::of(var), Relation::AtMost, length, place);
            }
        }
        Ok(())
    }

    /// Why `var`, which is one of `vars`, cannot have the property that `word` names.
    fn why_unfit(&self, word: &str, var: Var, vars: &[Var]) -> Option<String> {
        let variable = &self.format.variables[var];
        let is_in_step = variable.block == self.format.variables[vars[0]].block;
        let is_array_argument = self.format.arguments.is_some() && !variable.dimensions.is_empty();
        Some(match (word, &variable.kind) {
            _ if variable.scope(self.format).is_none() => tr!(
                "`{}` is one value: {word} needs an array, or a name under `repeat`",
                variable.name,
                word
            ),
            ("distinct", _) if !is_in_step => tr!(
                "`{}` is not in the same rows as the others: give each array a distinct(…) of its own",
                variable.name
            ),
            ("binary_tree", _) if !is_array_argument => {
                tr!("a binary tree is an array that a function takes, as in `solution(root[n])`")
            }
            (_, ValueKind::Number) | ("sorted", ValueKind::Text { .. }) => return None,
            ("distinct", ValueKind::Text { .. }) if vars.len() == 1 => return None,
            _ => tr!("`{}` must be a number for {word}", variable.name, word),
        })
    }

    /// The number of edges, if these ends stand side by side in a repeat, after all that the number
    /// of vertices depends on.
    fn edges_between(&self, ends: &[Var], vertices: &Expression) -> Option<Expression> {
        let variables = &self.format.variables;
        let is_end = |&var: &Var| {
            let it = &variables[var];
            it.block == variables[ends[0]].block
                && it.graph.is_none()
                && matches!(it.kind, ValueKind::Number)
                && it.dimensions.is_empty()
        };
        let block = &self.format.blocks[variables[ends[0]].block];
        let is_known = |&var: &Var| {
            var < ends[0] && !block.own.contains(&var) && self.format.accompanies(var, ends[0])
        };
        let fits = ends.first() != ends.last()
            && ends.iter().all(is_end)
            && vertices.variables().iter().all(is_known);
        block.times.clone().filter(|_| fits)
    }

    /// `tree(n, u, v)` or `graph(n, u, v): simple, connected`
    pub(super) fn graph(&mut self, is_tree: bool, place: Place, tokens: &mut Tokens) -> Parsed<()> {
        tokens.take();
        tokens.take();
        let vertices = tokens.expression(self)?;
        tokens.expect(",")?;
        let ends = self.mentions(tokens)?;
        tokens.expect(")")?;
        let (Some(edges), &[from, to]) = (self.edges_between(&ends, &vertices), &ends[..]) else {
            return Err(place.error(tr!(
                "this takes the number of vertices, and then two names that stand directly under one `repeat`"
            )));
        };
        let mut graph = Graph {
            place,
            vertices,
            ends: [from, to],
            first: 1,
            is_simple: is_tree,
            is_connected: is_tree,
            is_acyclic: false,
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
        if is_tree
            && edges != graph.vertices.clone().with(Operator::Subtract, Expression::Number(1))
        {
            self.require(edges, Relation::Equal, graph.vertices.clone().plus(-1), place);
        }
        for end in graph.ends {
            self.format.variables[end].graph = Some(self.format.graphs.len());
        }
        self.format.graphs.push(graph);
        Ok(())
    }
}
