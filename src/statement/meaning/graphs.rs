//! "The graph" and "the tree" have no names in a sentence, so its edges are looked for in the layout.

use super::Meaning;
use crate::statement::formula::Formula;
use crate::statement::layout::{Role, Variable};

/// Rows that begin with two vertices.
pub(in crate::statement) struct Edges<'a> {
    vertices: Formula,
    ends: [&'a Variable; 2],
}

impl Edges<'_> {
    /// Whether there is one fewer of them than of the vertices.
    pub fn could_be_a_tree(&self) -> bool {
        self.vertices.excess_over(&self.ends[0].spans[0].count()) == Some(1)
    }
}

impl Meaning<'_> {
    pub(super) fn graph(&self, fact: &Formula) -> Option<Vec<String>> {
        let mut all = self.edges();
        let is_tree = fact.called() == "tree";
        if is_tree && all.iter().any(Edges::could_be_a_tree) {
            all.retain(Edges::could_be_a_tree);
        }
        let Some(edges) = all.first() else {
            return (is_tree && self.has_earlier_parents()).then(Vec::new);
        };
        // Queries may look like edges, but they come later and have another count.
        if all.iter().skip(1).any(|it| is_tree || it.ends[0].spans == edges.ends[0].spans) {
            return None;
        }
        let [from, to] = edges.ends.map(|it| &it.name);
        let graph = format!("({}, {from}, {to})", self.spelled(&edges.vertices)?);
        let (no_loops, no_twins) = (format!("{from} != {to}"), format!("distinct({from}, {to})"));
        Some(match (fact.called(), fact.parts.first().and_then(Formula::spelling)) {
            ("tree", _) if self.is_directed => return None,
            ("tree", _) => vec![format!("tree{graph}")],
            ("no_loops", _) => vec![no_loops],
            ("no_twins", _) if self.is_directed => vec![no_twins],
            ("no_twins", _) if !self.forbids_loops(edges) => {
                let sides = |letter: &str, ends: [&String; 2]| {
                    self.spelled(&Formula::call(
                        "tuple",
                        ends.map(|it| {
                            Formula::new(Formula::name(it).head, [Formula::name(letter)])
                        }),
                    ))
                };
                vec![
                    no_twins,
                    format!("{} != {} if i != j", sides("i", [from, to])?, sides("j", [to, from])?),
                ]
            }
            (_, Some("simple")) if self.is_directed => vec![no_loops, no_twins],
            (_, Some("connected")) if self.is_directed => return None,
            (_, Some("acyclic")) if !self.is_directed => return None,
            (_, kind) => vec![format!("graph{graph}: {}", kind.unwrap_or("simple"))],
        })
    }

    pub(in crate::statement) fn edges(&self) -> Vec<Edges<'_>> {
        let in_rows = self
            .layout
            .variables
            .iter()
            .filter(|it| it.spans.len() == 1 && !it.is_text && it.role == Role::Value);
        let in_rows = Vec::from_iter(in_rows);
        let rows = in_rows.chunk_by(|first, second| first.row == second.row);
        rows.filter_map(|row| {
            row.windows(2).find_map(|ends| self.edges_between([ends[0], ends[1]]))
        })
        .collect()
    }

    fn edges_between<'a>(&self, ends: [&'a Variable; 2]) -> Option<Edges<'a>> {
        let [from, to] = ends.map(|it| self.count_above(it));
        let count = ends[0].spans[0].count();
        let of_tree = (count.called() == "-" && count.parts[1].constant() == Some(1))
            .then(|| count.parts[0].clone());
        let is_unbounded = ends.iter().all(|end| self.chains_with(end).next().is_none());
        let vertices =
            if is_unbounded { of_tree? } else { from.filter(|it| to.as_ref() == Some(it))? };
        Some(Edges { vertices, ends })
    }

    /// The chains that a variable stands in, from there on.
    fn chains_with(&self, variable: &Variable) -> impl Iterator<Item = Formula> {
        let whole = |fact: &Formula| Formula::call("if", [fact.clone(), Formula::call("list", [])]);
        let chains =
            self.facts.iter().flat_map(Formula::all).filter(|it| it.links().next().is_some());
        let resolved = chains
            .filter_map(move |it| self.resolved(&whole(it)))
            .flatten()
            .map(|mut it| it.parts.swap_remove(0));
        resolved.filter(|chain| chain.parts.iter().any(|it| it.stem() == Some(&variable.name)))
    }

    /// The `n` of `v ≤ n`, `v < n` or `v ≤ n - 1`.
    fn count_above(&self, variable: &Variable) -> Option<Formula> {
        self.chains_with(variable).find_map(|chain| {
            let (_, _, most) = chain.links().last().filter(|it| it.1.starts_with('<'))?;
            let count = if most.called() == "-" && most.parts[1].constant() == Some(1) {
                &most.parts[0]
            } else {
                most
            };
            let is_single = count
                .all()
                .iter()
                .all(|it| self.layout.of_name(it).is_none_or(|it| it.spans.is_empty()));
            (is_single && count.constant().is_none() && !self.is_index(count))
                .then(|| count.clone())
        })
    }

    fn forbids_loops(&self, Edges { ends: [from, to], .. }: &Edges) -> bool {
        let differ = |chain: Formula| {
            chain.links().any(|(left, sign, right)| {
                left.stem() == Some(&from.name)
                    && right.stem() == Some(&to.name)
                    && ["<", "!="].contains(&sign)
            })
        };
        self.chains_with(from).any(differ) || self.facts.iter().any(|it| it.called() == "no_loops")
    }

    /// Parents that come before their children make a tree by themselves.
    fn has_earlier_parents(&self) -> bool {
        let links = self.facts.iter().flat_map(Formula::all).flat_map(Formula::links);
        let is_earlier = |(parent, sign, child): (&Formula, &str, &Formula)| {
            let (Some(index), Some(variable)) = (parent.parts.first(), self.layout.of_name(parent))
            else {
                return false;
            };
            let first_child = variable.spans.first().and_then(|it| it.first.constant());
            sign.starts_with('<')
                && child.excess_over(index).is_some_and(|excess| {
                    excess - i128::from(sign == "<") + first_child.unwrap_or(2) <= 1
                })
        };
        { links }.any(is_earlier)
            || self.layout.variables.iter().any(|it| it.role == Role::TreeNodes)
    }
}
