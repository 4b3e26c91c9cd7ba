//! How a case holds a binary tree.
//!
//! One variable has the shape: for each node in level order, which children it has. The values are
//! in that order too, but those of a search tree go from left to right, so that they are sorted.

/// For each node, its left and its right child. The root is first.
pub struct BinaryTree(pub Vec<[Option<usize>; 2]>);

impl BinaryTree {
    /// From a level order that says where there is a node. `None` if a node has no parent.
    pub fn of_level_order(is_node: impl IntoIterator<Item = bool>) -> Option<Self> {
        let mut is_node = is_node.into_iter();
        let mut children = vec![[None; 2]; usize::from(is_node.next() == Some(true))];
        for (place, _) in is_node.enumerate().filter(|(_, is_node)| *is_node) {
            let node = children.len();
            children.get_mut(place / 2)?[place % 2] = Some(node);
            children.push([None; 2]);
        }
        Some(Self(children))
    }

    pub fn of_shape(shape: &[i128]) -> Self {
        let children = shape.iter().flat_map(|bits| [bits & 1 != 0, bits & 2 != 0]);
        Self::of_level_order([!shape.is_empty()].into_iter().chain(children))
            .expect("a shape comes from a tree")
    }

    /// A bit for each child, for each node in level order.
    pub fn shape(&self) -> Vec<i128> {
        let bits = |[left, right]: [Option<usize>; 2]| {
            i128::from(left.is_some()) + 2 * i128::from(right.is_some())
        };
        self.level_order().into_iter().flatten().map(|node| bits(self.0[node])).collect()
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

    /// The nodes in the order in which a case holds their values.
    pub fn order_of_values(&self, is_search_tree: bool) -> Vec<usize> {
        if !is_search_tree {
            return self.level_order().into_iter().flatten().collect();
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
