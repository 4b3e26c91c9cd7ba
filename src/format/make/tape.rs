//! From a legal case back to the draws that make it.

use std::collections::HashMap;

use super::plan::Plan;
use super::shapes::{self, Edge};
use super::sites::Part;
use crate::draws::steering::Reached;
use crate::draws::{Draw, Role, Site, Tape};
use crate::format::case::Case;
use crate::format::case::tree::BinaryTree;
use crate::format::expression::Var;
use crate::format::layout::{Kind, Layout, Node};

/// The draws are for [`Script::BySite`](crate::draws::Script::BySite), and have no ranges yet.
pub fn tape_of(layout: &Layout, plan: &Plan, case: &Case) -> Tape {
    let mut draws = Vec::new();
    let mut note =
        |site: Site, value: i128| draws.push(Draw { site, low: value, high: value, value });
    // These have no draws of their own.
    let mut shaped = Vec::from_iter(layout.tallies().map(|(var, _)| var));
    for graph in &plan.graphs {
        for run in case.runs(layout.variables[graph.ends[0]].axis()) {
            let [from, to] = graph.ends.map(|end| case.slice(end, run.turns.clone()));
            let edge =
                |(from, to): (&i128, &i128)| [from, to].map(|it| (it - graph.first) as usize);
            let edges: Vec<Edge> = from.iter().zip(to).map(edge).collect();
            shapes::note_edges(graph, &edges, &mut |site, value| note(site, value as i128));
        }
        shaped.extend(graph.ends);
    }
    for (var, variable) in layout.variables.iter().enumerate() {
        let Kind::TreeNode { children, .. } = variable.kind else { continue };
        for run in case.runs(variable.axis()) {
            let tree = BinaryTree::of_shape(case.slice(children, run.turns.clone()));
            shapes::note_binary_tree(&tree, Part::Parent.of(var), &mut |site, it| {
                note(site, it as i128)
            });
        }
        shaped.push(children);
    }
    for (var, own) in plan.variables.iter().enumerate().filter(|(var, _)| !shaped.contains(var)) {
        let places = own
            .menu
            .as_ref()
            .map(|menu| HashMap::<i128, i128>::from_iter(menu.iter().copied().zip(0..)));
        let draw =
            |value: i128| places.as_ref().map_or(value, |it| it.get(&value).copied().unwrap_or(0));
        case.column(var)
            .for_each(|(_, value)| note(own.role.mark(Part::Value.of(var)), draw(value)));
    }
    draws.into()
}

/// How far each count of a case goes. One that always follows from another is left out.
/// `room` has the limits that steering met on the way, if it looked for them.
pub fn reached(layout: &Layout, plan: &Plan, case: &Case, room: &[Reached]) -> Vec<Reached> {
    let of = |var: Var| {
        let (own, bounds) = (&plan.variables[var], plan.bounds[var]);
        let is_free =
            bounds.single().is_none() && !own.floors.iter().any(|it| own.ceilings.contains(it));
        let is_told = own.role == Role::Count && is_free && !layout.variables[var].is_unnamed();
        let value = is_told.then(|| case.column(var).map(|(_, value)| value).max())??;
        let site = own.role.mark(Part::Value.of(var));
        Some(Reached {
            site,
            value,
            limit: room.iter().find(|it| it.site == site).map_or(value, |it| it.limit),
        })
    };
    let mut reached = Vec::from_iter((0..layout.variables.len()).filter_map(of));
    note_branches(&layout.nodes, case, &mut reached);
    reached
}

/// Each line of an `either` counts 1 if the case has it.
fn note_branches(nodes: &[Node], case: &Case, reached: &mut Vec<Reached>) {
    for node in nodes {
        match node {
            Node::Repeat(_, body) | Node::Line(_, body) => note_branches(body, case, reached),
            Node::Either(selector, branches) => reached.extend(branches.iter().map(|branch| {
                let is_taken = case.column(*selector).any(|(_, code)| code == branch.code);
                Reached { site: Part::Line.of(branch.place.line), value: is_taken.into(), limit: 0 }
            })),
            Node::Literal(_) | Node::Value(_) => {}
        }
    }
}
