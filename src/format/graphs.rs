//! The edges of a tree or a graph, from draws and back.
//!
//! Any draws make a legal graph. A connected one begins with a tree, in which each vertex hangs some
//! way back from the latest: a path if that is least, a star if it is most. Keys then shuffle the
//! labels and the edges, and do nothing when they are all 0. So a shrunk graph is also a tidy one.

use std::collections::HashSet;

use super::expression::Bounds;
use super::model::{Graph, Part};
use super::taken::Taken;
use crate::draws::{Draws, Role};

/// Between vertices that are counted from 0.
pub(super) type Edge = [usize; 2];

/// Why edges are not the graph that they should be.
pub(super) enum Flaw {
    NotSimple,
    NotConnected,
    Cyclic,
}

impl Graph {
    /// `None` if there is no such graph.
    pub(super) fn make(
        &self,
        vertices: usize,
        count: usize,
        draws: &mut Draws,
    ) -> Option<Vec<Edge>> {
        let mut draw = |part: Part, end: usize, most: usize| {
            draws.draw(part.of(self.ends[end]), 0, most as i128, Role::Value) as usize
        };
        let mut edges: Vec<Edge> = Vec::new();
        if self.is_connected {
            edges.extend(
                (1..vertices).map(|child| [child - 1 - draw(Part::Parent, 0, child - 1), child]),
            );
            let labels = ranks((0..vertices).map(|_| draw(Part::Label, 0, vertices - 1)));
            for edge in &mut edges {
                *edge = edge.map(|vertex| labels[vertex]);
                edge.rotate_left(if self.is_acyclic { 0 } else { draw(Part::Turn, 0, 1) });
            }
        }
        let (mut pairs, spanning) = (Taken::default(), edges.len());
        if self.is_simple && spanning < count {
            edges.iter().for_each(|&edge| pairs.insert(pair_number(edge)));
        }
        for _ in 0..count.checked_sub(spanning)? {
            let mut edge = [0, 1].map(|end| draw(Part::Value, end, vertices - 1));
            if edge[0] == edge[1] && (self.is_simple || self.is_acyclic) {
                edge[1] = Some((edge[0] + 1) % vertices).filter(|_| vertices > 1)?;
            }
            edges.push(if self.is_simple {
                unused_pair(edge, vertices, &mut pairs)?
            } else {
                edge
            });
        }
        if self.is_acyclic {
            let ranks = ranks((0..vertices).map(|_| draw(Part::Rank, 0, vertices - 1)));
            edges.iter_mut().for_each(|edge| edge.sort_by_key(|&vertex| ranks[vertex]));
        }
        if self.is_connected {
            let mut keyed =
                Vec::from_iter(edges.iter().map(|&edge| (draw(Part::Order, 0, count - 1), edge)));
            keyed.sort_by_key(|&(key, _)| key);
            edges = keyed.into_iter().map(|(_, edge)| edge).collect();
        }
        Some(edges)
    }

    /// Gives `note` the draws that make these edges.
    pub(super) fn read(
        &self,
        vertices: usize,
        edges: &[Edge],
        note: &mut dyn FnMut(u64, usize),
    ) -> Result<(), Flaw> {
        let mut note = |part: Part, end: usize, value: usize| note(part.of(self.ends[end]), value);
        if self.is_simple && !is_simple(edges) {
            return Err(Flaw::NotSimple);
        }
        let mut order = Vec::new();
        if self.is_connected {
            let visits = depth_first(vertices, edges).ok_or(Flaw::NotConnected)?;
            note(Part::Label, 0, 0);
            for (place, Visit { vertex, parent, edge }) in (1..).zip(visits) {
                note(Part::Parent, 0, place - 1 - parent);
                note(Part::Label, 0, vertex);
                note(Part::Turn, 0, usize::from(edges[edge][0] == vertex));
                order.push(edge);
            }
        }
        let spanning = HashSet::<usize>::from_iter(order.iter().copied());
        for index in (0..edges.len()).filter(|index| !spanning.contains(index)) {
            (0..2).for_each(|end| note(Part::Value, end, edges[index][end]));
            order.push(index);
        }
        if self.is_acyclic {
            let ranks = topological_ranks(vertices, edges).ok_or(Flaw::Cyclic)?;
            ranks.into_iter().for_each(|rank| note(Part::Rank, 0, rank));
        }
        order
            .into_iter()
            .filter(|_| self.is_connected)
            .for_each(|index| note(Part::Order, 0, index));
        Ok(())
    }
}

pub(super) fn is_simple(edges: &[Edge]) -> bool {
    let mut seen = HashSet::new();
    edges.iter().all(|&edge| edge[0] != edge[1] && seen.insert(pair_number(edge)))
}

pub(super) fn is_connected(vertices: usize, edges: &[Edge]) -> bool {
    depth_first(vertices, edges).is_some()
}

/// The place of each key in their order. Equal keys keep theirs.
fn ranks(keys: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut keyed = Vec::from_iter(keys.zip(0..));
    keyed.sort_unstable();
    let mut ranks = vec![0; keyed.len()];
    keyed.into_iter().enumerate().for_each(|(rank, (_, index))| ranks[index] = rank);
    ranks
}

/// Pairs of different vertices are numbered from 0, by their greater one and then their lesser.
fn pair_number([a, b]: Edge) -> i128 {
    let (less, more) = (a.min(b) as i128, a.max(b) as i128);
    more * (more - 1) / 2 + less
}

fn unused_pair(edge: Edge, vertices: usize, pairs: &mut Taken) -> Option<Edge> {
    let all = Bounds { low: 0, high: pair_number([vertices - 2, vertices - 1]) };
    let number = pairs.nearest_free(pair_number(edge), all)?;
    pairs.insert(number);
    let more = (1 + (1 + 8 * number).isqrt()) / 2;
    let [less, more] = [number - more * (more - 1) / 2, more].map(|vertex| vertex as usize);
    Some(if edge[0] < edge[1] { [less, more] } else { [more, less] })
}

/// A vertex other than the first, as a search comes to it.
struct Visit {
    vertex: usize,
    /// The place of its parent among all vertices in that order.
    parent: usize,
    edge: usize,
}

/// `None` unless every vertex is reached.
fn depth_first(vertices: usize, edges: &[Edge]) -> Option<Vec<Visit>> {
    let mut near = vec![Vec::new(); Some(vertices).filter(|&it| it > 0 && it <= edges.len() + 1)?];
    for (index, &[from, to]) in edges.iter().enumerate().rev() {
        near[from].push((to, index));
        near[to].push((from, index));
    }
    let (mut is_seen, mut visits) = (vec![false; vertices], Vec::new());
    let mut waiting = vec![Visit { vertex: 0, parent: 0, edge: 0 }];
    while let Some(visit) = waiting.pop() {
        if !std::mem::replace(&mut is_seen[visit.vertex], true) {
            let parent = visits.len();
            waiting.extend(near[visit.vertex].iter().map(|&(vertex, edge)| Visit {
                vertex,
                parent,
                edge,
            }));
            visits.push(visit);
        }
    }
    (visits.len() == vertices).then(|| visits.split_off(1))
}

/// `None` if the edges have a cycle.
pub(super) fn topological_ranks(vertices: usize, edges: &[Edge]) -> Option<Vec<usize>> {
    let mut after = vec![Vec::new(); vertices];
    let mut before = vec![0; vertices];
    for &[from, to] in edges {
        after[from].push(to);
        before[to] += 1;
    }
    let mut ready = Vec::from_iter((0..vertices).rev().filter(|&vertex| before[vertex] == 0));
    let (mut ranks, mut placed) = (vec![0; vertices], 0);
    while let Some(vertex) = ready.pop() {
        (ranks[vertex], placed) = (placed, placed + 1);
        for &next in &after[vertex] {
            before[next] -= 1;
            ready.extend((before[next] == 0).then_some(next));
        }
    }
    (placed == vertices).then_some(ranks)
}
