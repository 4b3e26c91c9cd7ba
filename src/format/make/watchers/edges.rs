//! Watches the edges of a graph as they are made.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Watcher, if_allowed, rows_left};
use crate::draws::Script;
use crate::format::constraint::Graph;
use crate::format::expression::Var;
use crate::format::make::bounds::Facts;
use crate::format::make::known::Known;
use crate::format::make::plan::Order;
use crate::format::make::shapes::{self, Draw, Edge};
use crate::format::make::taken::Direction;

/// Any shape is legal as it is drawn. This keeps it so when other constraints move an end.
pub(super) struct Edges<'a> {
    graph: &'a Graph,
    /// The end that is made last.
    last: Var,
    so_far: EdgesSoFar,
}

#[derive(Default)]
struct EdgesSoFar {
    vertices: usize,
    pairs: HashSet<Edge>,
    /// For each vertex, one that is nearer to the root of its part.
    links: Vec<usize>,
    parts: usize,
    /// Each edge of an acyclic graph goes forward in this order. Later vertices are not in it.
    ranks: Vec<usize>,
    is_reversed: bool,
}

impl EdgesSoFar {
    fn root(&mut self, mut vertex: usize) -> usize {
        while self.links[vertex] != vertex {
            self.links[vertex] = self.links[self.links[vertex]];
            vertex = self.links[vertex];
        }
        vertex
    }

    fn goes_forward(&self, edge: Edge) -> bool {
        let [from, to] = edge.map(|vertex| self.ranks.get(vertex).copied().unwrap_or(vertex));
        from != to && (from < to) != self.is_reversed
    }
}

impl<'a> Edges<'a> {
    pub fn new(graph: &'a Graph, last: Var) -> Self {
        Self { graph, last, so_far: EdgesSoFar::default() }
    }

    /// Left as they are drawn, a `sorted` end would soon be held at its top.
    fn put_in_order(&self, edges: &mut [Edge], orders: &[Order]) {
        for Order { links, rises, .. } in orders {
            match self.graph.ends.iter().position(|&end| end == links[0].0) {
                Some(end) if *rises => edges.sort_by_key(|edge| edge[end]),
                Some(end) => edges.sort_by_key(|edge| Reverse(edge[end])),
                None => {}
            }
        }
    }

    fn edge(&self, known: &Known, value: i128) -> Edge {
        let of = |end: Var| if end == self.last { value } else { known.present(end).unwrap_or(0) };
        self.graph.ends.map(|end| (of(end) - self.graph.first) as usize)
    }
}

impl Watcher for Edges<'_> {
    fn finish(&mut self, _: &mut Known) {
        self.so_far = EdgesSoFar::default();
    }

    fn edges(&mut self, known: &Known, count: usize, draw: Draw) -> Option<Vec<(Var, Vec<i128>)>> {
        let (graph, layout) = (self.graph, known.layout);
        let vertices = i64::try_from(known.view().bounds(&graph.vertices)?.single()?).ok()?;
        let vertices =
            usize::try_from(vertices).ok().filter(|&it| !graph.is_connected || it <= count + 1)?;
        let mut edges = shapes::edges(graph, vertices, count, draw)?;
        let links = (0..if graph.is_connected { vertices } else { 0 }).collect();
        self.so_far = EdgesSoFar { vertices, links, parts: vertices, ..EdgesSoFar::default() };
        // With `u < v` or the like, the labels are the order.
        let first = layout.value(graph.ends[usize::from(graph.ends[0] == self.last)]);
        let own = &known.plan.variables[self.last];
        let is_above = own.floors.iter().any(|it| it.excess_over(&first) >= Some(0));
        let is_by_label =
            is_above || own.ceilings.iter().any(|it| first.excess_over(it) >= Some(0));
        if is_by_label {
            self.so_far.is_reversed = is_above != (graph.ends[1] == self.last);
        } else if graph.is_acyclic && vertices <= Script::MOST_DRAWS {
            self.so_far.ranks = shapes::vertex_ranks(graph, &edges, draw);
        }
        if is_by_label || graph.is_acyclic {
            let backward = edges.iter_mut().filter(|it| !self.so_far.goes_forward(**it));
            backward.for_each(|it| it.reverse());
        }
        self.put_in_order(&mut edges, &known.plan.orders);
        let labels =
            |end: usize| edges.iter().map(|edge| edge[end] as i128 + graph.first).collect();
        Some(vec![(graph.ends[0], labels(0)), (graph.ends[1], labels(1))])
    }

    fn next(&mut self, known: &Known, var: Var, value: i128, direction: Direction) -> i128 {
        let (graph, [from, to], so_far) = (self.graph, self.edge(known, value), &mut self.so_far);
        let is_allowed = from.max(to) < so_far.vertices
            && (!graph.is_simple
                || from != to && !so_far.pairs.contains(&[from.min(to), from.max(to)]))
            && (!graph.is_acyclic || so_far.goes_forward([from, to]))
            && (!graph.is_connected
                || so_far.parts <= rows_left(known, var) + 1
                || so_far.root(from) != so_far.root(to));
        if_allowed(is_allowed, value, direction)
    }

    fn add_row(&mut self, known: &Known) {
        let (edge @ [from, to], so_far) =
            (self.edge(known, known.present(self.last).unwrap_or(0)), &mut self.so_far);
        // A tree has no edge to spare for a pair that it has already.
        if self.graph.is_simple && !self.graph.is_tree {
            so_far.pairs.insert([from.min(to), from.max(to)]);
        }
        if self.graph.is_connected {
            let [first, second] = edge.map(|vertex| so_far.root(vertex));
            so_far.links[first.max(second)] = first.min(second);
            so_far.parts -= usize::from(first != second);
        }
    }
}
