//! The shapes of graphs and binary trees, from draws and back.
//!
//! Any draws make a legal shape. A connected graph begins with a tree, in which each vertex hangs
//! some way back from the latest: a path if that is least, a star if it is most. Keys then shuffle
//! the labels and the edges, and do nothing when they are all 0. So a shrunk graph is a tidy one.

use super::sites::Part;
use super::taken::{Direction, Taken};
use crate::draws::Site;
use crate::format::case::tree::BinaryTree;
use crate::format::constraint::Graph;

/// Between vertices that are counted from 0.
pub(super) type Edge = [usize; 2];
/// Gives a site a number from 0 to the one that it is told.
pub(super) type Draw<'a> = &'a mut dyn FnMut(Site, usize) -> usize;
/// Takes the next number that a site is to be given.
pub(super) type Note<'a> = &'a mut dyn FnMut(Site, usize);

/// Edges whatever their direction. `None` if there is no such graph.
pub(super) fn edges(graph: &Graph, vertices: usize, count: usize, draw: Draw) -> Option<Vec<Edge>> {
    let mut draw = |part: Part, end: usize, most: usize| draw(part.of(graph.ends[end]), most);
    let last = vertices.checked_sub(1)?;
    let mut edges: Vec<Edge> = Vec::new();
    if graph.is_connected {
        edges.extend(
            (1..vertices).map(|child| [child - 1 - draw(Part::Parent, 0, child - 1), child]),
        );
        let labels = ranks((0..vertices).map(|_| draw(Part::Label, 0, last)));
        for edge in &mut edges {
            *edge = edge.map(|vertex| labels[vertex]);
            edge.rotate_left(draw(Part::Turn, 0, 1));
        }
    }
    let (mut pairs, spanning) = (Taken::default(), edges.len());
    if graph.is_simple && spanning < count {
        edges.iter().for_each(|&edge| pairs.insert(0, pair_number(edge)));
    }
    for _ in 0..count.checked_sub(spanning)? {
        let mut edge = [0, 1].map(|end| draw(Part::Value, end, last));
        if edge[0] == edge[1] && (graph.is_simple || graph.is_acyclic) {
            edge[1] = Some((edge[0] + 1) % vertices).filter(|_| vertices > 1)?;
        }
        edges.push(if graph.is_simple { unused_pair(edge, vertices, &mut pairs)? } else { edge });
    }
    if graph.is_connected {
        let mut keyed =
            Vec::from_iter(edges.into_iter().map(|it| (draw(Part::Order, 0, count - 1), it)));
        keyed.sort_by_key(|&(key, _)| key);
        edges = keyed.into_iter().map(|(_, edge)| edge).collect();
    }
    Some(edges)
}

/// An order of the vertices that have edges, in which each edge of an acyclic graph goes forward.
pub(super) fn vertex_ranks(graph: &Graph, edges: &[Edge], draw: Draw) -> Vec<usize> {
    let used = vertices_of(edges);
    ranks((0..used).map(|_| draw(Part::Rank.of(graph.ends[0]), used - 1)))
}

/// The draws that make these edges, which are the graph that they should be.
pub(super) fn note_edges(graph: &Graph, edges: &[Edge], note: Note) {
    let mut note = |part: Part, end: usize, value: usize| note(part.of(graph.ends[end]), value);
    let (mut order, mut is_spanning) = (Vec::new(), vec![false; edges.len()]);
    if graph.is_connected {
        note(Part::Label, 0, 0);
        for (place, Visit { vertex, parent, edge }) in (1..).zip(depth_first(edges)) {
            note(Part::Parent, 0, place - 1 - parent);
            note(Part::Label, 0, vertex);
            note(Part::Turn, 0, usize::from(edges[edge][0] == vertex));
            order.push(edge);
            is_spanning[edge] = true;
        }
    }
    for index in (0..edges.len()).filter(|&index| !is_spanning[index]) {
        (0..2).for_each(|end| note(Part::Value, end, edges[index][end]));
        order.push(index);
    }
    if graph.is_connected {
        order.into_iter().for_each(|index| note(Part::Order, 0, index));
    }
    if graph.is_acyclic && vertices_of(edges) <= crate::draws::Script::MOST_DRAWS {
        topological_ranks(edges).into_iter().for_each(|rank| note(Part::Rank, 0, rank));
    }
}

/// Up to the greatest that an edge has.
fn vertices_of(edges: &[Edge]) -> usize {
    edges.iter().flatten().max().map_or(0, |last| last + 1)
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
    let all = 0..=pair_number([vertices - 2, vertices - 1]);
    let mut free = Direction::BOTH.into_iter().map(|it| pairs.next_free(0, pair_number(edge), it));
    let number = free.find(|number| all.contains(number))?;
    pairs.insert(0, number);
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

fn depth_first(edges: &[Edge]) -> Vec<Visit> {
    let mut near = vec![Vec::new(); vertices_of(edges).max(1)];
    for (index, &[from, to]) in edges.iter().enumerate().rev() {
        near[from].push((to, index));
        near[to].push((from, index));
    }
    let (mut is_seen, mut visits) = (vec![false; near.len()], Vec::new());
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
    visits.split_off(1)
}

fn topological_ranks(edges: &[Edge]) -> Vec<usize> {
    let vertices = vertices_of(edges);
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
    ranks
}

/// Each node after the root takes one of the open places. Its own two places then stand where that
/// one stood and at the end. So the least draws make a path to the left, and the most to the right.
pub(super) fn binary_tree(nodes: usize, site: Site, draw: Draw) -> BinaryTree {
    let mut children = vec![[None; 2]; nodes];
    let mut open = vec![(0, 0), (0, 1)];
    for node in 1..nodes {
        let index = draw(site, open.len() - 1);
        let (parent, side) = std::mem::replace(&mut open[index], (node, 0));
        children[parent][side] = Some(node);
        open.push((node, 1));
    }
    BinaryTree(children)
}

/// The draws that make a tree whose nodes are numbered in level order.
pub(super) fn note_binary_tree(BinaryTree(nodes): &BinaryTree, site: Site, note: Note) {
    let mut places = vec![[0, 1]; nodes.len()];
    for (parent, children) in nodes.iter().enumerate() {
        for (side, child) in
            children.iter().enumerate().filter_map(|(side, it)| Some((side, (*it)?)))
        {
            note(site, places[parent][side]);
            places[child] = [places[parent][side], child + 1];
        }
    }
}
