//! The shape of a binary tree, from draws and back.
//!
//! Each node after the root takes one of the open places. Its own two places then stand where that
//! one stood and at the end. So the least draws make a path to the left, and the most to the right.

/// For each node, in the order of their making, its left and its right child.
pub(super) struct BinaryTree(Vec<[Option<usize>; 2]>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Opening {
    parent: usize,
    side: usize,
}

fn openings_of(parent: usize) -> [Opening; 2] {
    [0, 1].map(|side| Opening { parent, side })
}

impl BinaryTree {
    /// `choose` is told the greatest choice that there is.
    pub fn make(nodes: usize, mut choose: impl FnMut(usize) -> usize) -> Self {
        let mut children = vec![[None; 2]; nodes];
        let mut open = openings_of(0).to_vec();
        for node in 1..nodes {
            let index = choose(open.len() - 1);
            let [left, right] = openings_of(node);
            let Opening { parent, side } = std::mem::replace(&mut open[index], left);
            children[parent][side] = Some(node);
            open.push(right);
        }
        Self(children)
    }

    /// From a level order that says where there is a node. `None` if a node has no parent.
    pub fn of_level_order(is_node: &[bool]) -> Option<Self> {
        let mut children = vec![[None; 2]; usize::from(is_node.first() == Some(&true))];
        for (place, _) in is_node.iter().skip(1).enumerate().filter(|(_, is_node)| **is_node) {
            let node = children.len();
            children.get_mut(place / 2)?[place % 2] = Some(node);
            children.push([None; 2]);
        }
        Some(Self(children))
    }

    /// The choices that make it.
    pub fn choices(&self) -> Vec<usize> {
        let mut places = vec![[0, 1]; self.0.len()];
        let mut choices = vec![0; self.0.len().saturating_sub(1)];
        for (parent, children) in self.0.iter().enumerate() {
            for (side, child) in
                children.iter().enumerate().filter_map(|(side, it)| Some((side, (*it)?)))
            {
                choices[child - 1] = places[parent][side];
                places[child] = [places[parent][side], child + 1];
            }
        }
        choices
    }

    /// With `None` for a missing child, and none at the end.
    pub fn level_order(&self) -> Vec<Option<usize>> {
        let mut order = Vec::from_iter(self.0.first().map(|_| Some(0)));
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            order.extend(node.into_iter().flat_map(|node| self.0[node]));
            next += 1;
        }
        order.truncate(order.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        order
    }

    /// The order in which the nodes get their values. Sorted ones go from left to right, which makes
    /// a search tree.
    pub fn order_of_values(&self, are_sorted: bool) -> Vec<usize> {
        if !are_sorted {
            return (0..self.0.len()).collect();
        }
        let mut order = Vec::new();
        let mut path = Vec::new();
        let mut next = self.0.first().map(|_| 0);
        loop {
            while let Some(node) = next {
                path.push(node);
                next = self.0[node][0];
            }
            let Some(node) = path.pop() else { return order };
            order.push(node);
            next = self.0[node][1];
        }
    }
}
