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
            // Such edges connect all vertices only if they are simple.
            Graph { is_simple: true, is_tree: false, .. } if !is_simple(&edges) => Flaw::NotSimple,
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

/// Each vertex begins as a part of its own, and the edges join all parts into one.
fn is_connected(vertices: i128, edges: &[Edge]) -> bool {
    if !(1..=edges.len() as i128 + 1).contains(&vertices) {
        return false;
    }
    // Each vertex points to a lesser one of its part, or to itself if it is the least.
    let mut lesser = Vec::from_iter(0..vertices as u32);
    let mut parts = vertices;
    for edge in edges {
        let [a, b] = edge.map(|vertex| {
            let mut least = vertex as usize;
            while lesser[least] as usize != least {
                lesser[least] = lesser[lesser[least] as usize];
                least = lesser[least] as usize;
            }
            least
        });
        lesser[a.max(b)] = a.min(b) as u32;
        parts -= i128::from(a != b);
    }
    parts == 1
}

/// Every edge goes, if the edges from each vertex that none enters are taken away again and again.
fn is_acyclic(edges: &[Edge]) -> bool {
    let mut successors: HashMap<u64, Vec<u64>> = HashMap::new();
    let mut entering: HashMap<u64, usize> = HashMap::new();
    for &[from, to] in edges {
        successors.entry(from).or_default().push(to);
        *entering.entry(to).or_default() += 1;
    }
    let mut free =
        Vec::from_iter(successors.keys().copied().filter(|it| !entering.contains_key(it)));
    while let Some(vertex) = free.pop() {
        for next in successors.remove(&vertex).unwrap_or_default() {
            let left = entering.entry(next).or_default();
            *left -= 1;
            free.extend((*left == 0).then_some(next));
        }
    }
    successors.is_empty()
}
