//! Whether edges are the graph that they should be.

use std::collections::HashMap;

use super::values::Evaluator;
use super::{Flaw, Found};
use crate::format::case::Cell;
use crate::format::constraint::{Column, Graph};

type Edge = [u64; 2];

impl Evaluator<'_> {
    pub(super) fn check_graph(&mut self, graph: &Graph) -> Result<(), Found> {
        let Ok(vertices) = self.value(&graph.vertices) else { return Ok(()) };
        let reach = self.layout.repeats[self.layout.variables[graph.ends[0]].repeat].parent;
        let (mut edges, mut last) = (Vec::new(), None);
        for (cell, row) in
            self.rows(&graph.ends.map(Column::Values), self.layout.repeats[reach].axis)
        {
            let vertex = |end: usize| {
                let vertex = Some(row[end][0] - graph.first).filter(|&it| it < vertices);
                let stray = Found(Flaw::Value, Some(Cell { var: graph.ends[end], ..cell }));
                vertex.and_then(|it| u64::try_from(it).ok()).ok_or(stray)
            };
            edges.push([vertex(0)?, vertex(1)?]);
            last = Some(cell);
        }
        let flaw = match graph {
            Graph { is_tree: true, .. } if edges.len() as i128 != vertices - 1 => Flaw::NoTree,
            Graph { is_simple: true, .. } if !is_simple(&edges) => Flaw::NotSimple,
            Graph { is_connected: true, .. } if !is_connected(vertices, &edges) => {
                Flaw::NotConnected
            }
            Graph { is_acyclic: true, .. } if !is_acyclic(&edges) => Flaw::Cyclic,
            _ => return Ok(()),
        };
        Err(Found(flaw, last))
    }
}

fn is_simple(edges: &[Edge]) -> bool {
    let mut pairs = Vec::from_iter(edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
    pairs.sort_unstable();
    pairs.dedup();
    pairs.len() == edges.len() && pairs.iter().all(|[a, b]| a != b)
}

/// A walk from the first vertex reaches all.
fn is_connected(vertices: i128, edges: &[Edge]) -> bool {
    if !(1..=edges.len() as i128 + 1).contains(&vertices) {
        return false;
    }
    let mut steps = Vec::from_iter(edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
    steps.sort_unstable();
    let mut is_reached = vec![false; vertices as usize];
    let mut waiting = vec![0];
    while let Some(vertex) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[vertex as usize], true) {
            waiting.extend(successors(&steps, vertex));
        }
    }
    is_reached.into_iter().all(|it| it)
}

/// Every edge goes, if the edges from each vertex that none enters are taken away again and again.
fn is_acyclic(edges: &[Edge]) -> bool {
    let mut steps = edges.to_vec();
    steps.sort_unstable();
    let mut entering: HashMap<u64, usize> = edges.iter().map(|&[from, _]| (from, 0)).collect();
    edges.iter().for_each(|&[_, to]| *entering.entry(to).or_default() += 1);
    let mut free = Vec::from_iter(entering.iter().filter(|(_, it)| **it == 0).map(|(it, _)| *it));
    while let Some(vertex) = free.pop() {
        for next in successors(&steps, vertex) {
            let left = entering.entry(next).or_default();
            *left -= 1;
            free.extend((*left == 0).then_some(next));
        }
    }
    entering.into_values().all(|left| left == 0)
}

fn successors(sorted_steps: &[Edge], vertex: u64) -> impl Iterator<Item = u64> {
    let from = &sorted_steps[sorted_steps.partition_point(|step| step[0] < vertex)..];
    from.iter().take_while(move |step| step[0] == vertex).map(|step| step[1])
}
