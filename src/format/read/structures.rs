//! Reads graphs and binary trees, whose draws are not their values in order.

use super::{InputReader, Read, Strictness, number};
use crate::draws::Script;
use crate::format::expression::Expression;
use crate::format::graphs::{Edge, Flaw};
use crate::format::model::{BlockId, Part, Var};
use crate::format::trees::BinaryTree;

impl InputReader<'_> {
    pub(super) fn graphs(&mut self, block: BlockId) -> Read<()> {
        let format = self.format;
        for graph in
            format.graphs.iter().filter(|graph| format.blocks[block].own.contains(&graph.ends[0]))
        {
            let [from, to] = graph.ends.map(|end| std::mem::take(&mut self.columns[end].ends));
            let edges: Vec<Edge> = from.into_iter().zip(to).map(Into::into).collect();
            let vertices = self.state.evaluate(&graph.vertices).unwrap_or(0);
            if self.strictness == Strictness::Layout
                || graph.is_acyclic && vertices > Script::MOST_DRAWS as i128
            {
                continue;
            }
            let read = graph
                .read(vertices as usize, &edges, &mut |site, value| self.note(site, value as i128));
            read.map_err(|flaw| {
                let message = match flaw {
                    Flaw::NotSimple => {
                        tr!("the edges up to here have a loop, or the same pair twice")
                    }
                    Flaw::NotConnected => tr!("the edges up to here do not connect all vertices"),
                    Flaw::Cyclic => tr!("the edges up to here have a cycle"),
                };
                self.mismatch_at(graph.place.line, message)
            })?;
        }
        Ok(())
    }

    pub(super) fn binary_tree(
        &mut self,
        block: BlockId,
        var: Var,
        times: &Expression,
        items: usize,
    ) -> Read<()> {
        let item = |word: &str| if word == "null" { Some(None) } else { number(word).map(Some) };
        let items = (0..items)
            .map(|_| self.word_where(&tr!("a number"), false, item))
            .collect::<Read<Vec<_>>>()?;
        let shape = BinaryTree::of_level_order(&Vec::from_iter(items.iter().map(Option::is_some)));
        let shape = shape.ok_or_else(|| self.mismatch(tr!("a node of the tree has no parent")))?;
        let values = Vec::from_iter(items.into_iter().flatten());
        self.count_is(times, values.len())?;
        shape
            .choices()
            .into_iter()
            .for_each(|choice| self.note(Part::Parent.of(var), choice as i128));
        for (turn, node) in
            shape.order_of_values(self.format.variables[var].is_sorted).into_iter().enumerate()
        {
            self.state.begin_turn(block, turn, Some(values.len()));
            self.accept_number(var, values[node])?;
        }
        self.state.end(block);
        Ok(())
    }
}
