//! Draws a binary tree that is given in level order, with `null` for a missing child.

use serde_json::Value;

use crate::problem::content::spaced;

/// A larger tree is shown only as its array.
const MOST_NODES: usize = 31;

struct DrawnNode<'a> {
    value: &'a Value,
    /// Positions in the list of nodes.
    children: [Option<usize>; 2],
}

/// The root first, and each node's children indented below it.
pub(super) fn lines(level_order: &Value) -> Option<Vec<String>> {
    let (root, rest) = level_order.as_array()?.split_first().filter(|(root, _)| !root.is_null())?;
    let mut nodes = vec![DrawnNode { value: root, children: [None; 2] }];
    for (place, value) in rest.iter().enumerate().filter(|(_, value)| !value.is_null()) {
        let child = nodes.len();
        nodes.get_mut(place / 2)?.children[place % 2] = Some(child);
        nodes.push(DrawnNode { value, children: [None; 2] });
    }
    let mut lines = vec![spaced(root)];
    (2..=MOST_NODES).contains(&nodes.len()).then(|| {
        add_children(&nodes, 0, "", &mut lines);
        lines
    })
}

fn add_children(nodes: &[DrawnNode], parent: usize, indent: &str, lines: &mut Vec<String>) {
    let [left, right] = nodes[parent].children;
    for (child, side, has_sibling_below) in
        [(left, tr!("left"), right.is_some()), (right, tr!("right"), false)]
    {
        let Some(child) = child else { continue };
        let (branch, rail) = if has_sibling_below { ("+-", "|  ") } else { ("`-", "   ") };
        lines.push(format!("{indent}{branch} {side}: {}", spaced(nodes[child].value)));
        add_children(nodes, child, &format!("{indent}{rail}"), lines);
    }
}
