//! Gives the graphs and the binary trees of a pass their shapes, before their values are made.

use super::bounds::Facts;
use super::known::Known;
use super::passes::{PassId, Step};
use super::shapes::{self, Draw, Edge};
use super::sites::Part;
use super::wishes::Wishes;
use super::{Maker, Stuck};
use crate::draws::Script;
use crate::format::case::{Cell, Run};
use crate::format::constraint::Graph;
use crate::format::expression::Var;
use crate::format::layout::Kind;

impl Maker<'_> {
    pub(super) fn draw_shapes(&mut self, pass: PassId, run: &Run) -> Result<(), Stuck> {
        let Self { known, source, desperation, .. } = self;
        let (layout, plan) = (known.layout, known.plan);
        let mut draw = |site, most| source.part_of_shape(site, most, *desperation);
        for graph in plan.graphs.iter().filter(|it| plan.passes.of(layout, it.ends[0]) == pass) {
            let edges = known.edges(graph, run.turns.len(), &mut draw).ok_or(Stuck::NoValue)?;
            for (end, var) in graph.ends.into_iter().enumerate() {
                let values = edges.iter().map(|edge| edge[end] as i128 + graph.first).collect();
                self.wishes[var] = Wishes { first: run.turns.start, values, ..Wishes::default() };
            }
        }
        for step in &plan.passes.steps[pass] {
            if let Step::Value(var) = *step
                && let Kind::TreeNode { children, .. } = layout.variables[var].kind
            {
                let tree = shapes::binary_tree(run.turns.len(), Part::Parent.of(var), &mut draw);
                known.case.extend(
                    Cell { var: children, turn: run.turns.start },
                    tree.shape().into_iter(),
                );
            }
        }
        Ok(())
    }
}

impl Known<'_> {
    /// `None` if there is no such graph.
    fn edges(&self, graph: &Graph, count: usize, draw: Draw) -> Option<Vec<Edge>> {
        let vertices = i64::try_from(self.view().bounds(&graph.vertices)?.single()?).ok()?;
        let vertices =
            usize::try_from(vertices).ok().filter(|&it| !graph.is_connected || it <= count + 1)?;
        let mut edges = shapes::edges(graph, vertices, count, draw)?;
        let [from, to] = graph.ends;
        if self.is_never_above(to, from) {
            edges.iter_mut().for_each(|edge| edge.sort_by(|first, second| second.cmp(first)));
        } else if self.is_never_above(from, to) || graph.is_acyclic && vertices > Script::MOST_DRAWS
        {
            edges.iter_mut().for_each(|edge| edge.sort());
        } else if graph.is_acyclic {
            let ranks = shapes::vertex_ranks(graph, &edges, draw);
            edges.iter_mut().for_each(|edge| edge.sort_by_key(|&vertex| ranks[vertex]));
        }
        Some(edges)
    }

    /// As by `u < v`.
    fn is_never_above(&self, lesser: Var, greater: Var) -> bool {
        let [less, more] = [lesser, greater].map(|var| self.layout.value(var));
        self.plan.variables[greater].floors.iter().any(|it| it.excess_over(&less) >= Some(0))
            || self.plan.variables[lesser].ceilings.iter().any(|it| more.excess_over(it) >= Some(0))
    }
}
