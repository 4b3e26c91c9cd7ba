//! Draws a binary tree that is given in level order, with `null` for a missing child.

use serde_json::Value;

use crate::format::BinaryTree;
use crate::problem::content::spaced;

/// A larger tree is shown only as its array.
const MOST_NODES: usize = 31;

/// The root first, and each node's children indented below it.
pub(super) fn lines(level_order: &Value) -> Option<Vec<String>> {
    let items = level_order.as_array()?;
    let tree = BinaryTree::of_level_order(items.iter().map(|item| !item.is_null()))?;
    let values = Vec::from_iter(items.iter().filter(|item| !item.is_null()).map(spaced));
    (2..=MOST_NODES)
        .contains(&values.len())
        .then(|| [vec![values[0].clone()], below(0, &tree, &values)].concat())
}

fn below(parent: usize, tree: &BinaryTree, values: &[String]) -> Vec<String> {
    let ([left, right], mut lines) = (tree.0[parent], Vec::new());
    for (child, side, has_sibling_below) in
        [(left, tr!("left"), right.is_some()), (right, tr!("right"), false)]
    {
        let Some(child) = child else { continue };
        let (branch, rail) = if has_sibling_below { ("+-", "|  ") } else { ("`-", "   ") };
        lines.push(format!("{branch} {side}: {}", values[child]));
        lines.extend(below(child, tree, values).iter().map(|line| format!("{rail}{line}")));
    }
    lines
}
