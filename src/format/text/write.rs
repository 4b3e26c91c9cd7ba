//! Writes a case out.

use super::numbers::spell_number;
use crate::format::case::tree::BinaryTree;
use crate::format::case::{Case, Cell, Turn, spelled};
use crate::format::constraint::Column;
use crate::format::expression::{RepeatId, Var};
use crate::format::layout::{Ending, Kind, Layout, Literal, Node};

/// Room is made for this many bytes for each number of an array.
const USUAL_WIDTH: usize = 11;

struct Writer<'a> {
    layout: &'a Layout,
    case: &'a Case,
    text: String,
}

pub fn write(layout: &Layout, case: &Case) -> String {
    let mut writer = Writer { layout, case, text: String::new() };
    writer.nodes(&layout.nodes, 0);
    if layout.is_class() { super::calls::as_two_lists(&writer.text) } else { writer.text }
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: &[Node], turn: Turn) {
        for node in nodes {
            match node {
                Node::Literal(Literal { text, is_quoted }) => self.word(text, *is_quoted),
                Node::Value(var) => self.value(Cell { var: *var, turn }),
                Node::Line(_, fields) => {
                    self.open();
                    self.nodes(fields, turn);
                    self.text.push(if self.layout.is_function() { ']' } else { '\n' });
                }
                Node::Repeat(repeat, body) => self.repeat(*repeat, body, turn),
                Node::Either(selector, branches) => {
                    let code = self.case.value(Cell { var: *selector, turn });
                    for branch in branches.iter().filter(|it| Some(it.code) == code) {
                        self.nodes(std::slice::from_ref(&branch.line), turn);
                    }
                }
            }
        }
    }

    fn repeat(&mut self, id: RepeatId, body: &[Node], outer: Turn) {
        let repeat = &self.layout.repeats[id];
        let turns = self.case.run(repeat.axis, outer).map_or(0..0, |run| run.turns.clone());
        let has_brackets = self.layout.is_function() && !repeat.is_block;
        if has_brackets {
            self.open();
        }
        if let [Node::Value(var)] = *body
            && let Kind::TreeNode { children, is_search_tree } = self.layout.variables[var].kind
        {
            let tree = BinaryTree::of_shape(self.case.slice(children, turns.clone()));
            self.tree(&tree, is_search_tree, var, turns.start);
        } else if let [Node::Value(var)] = *body
            && self.layout.variables[var].kind == Kind::Number
        {
            self.text.reserve(USUAL_WIDTH * turns.len());
            self.case.slice(var, turns).iter().for_each(|&value| self.number(value));
        } else {
            turns.for_each(|turn| self.nodes(body, turn));
        }
        if let Ending::Open { marker: Some(words), .. } = &repeat.ending {
            self.text += &(words.join(" ") + "\n");
        }
        self.text.extend(has_brackets.then_some(']'));
    }

    fn tree(&mut self, tree: &BinaryTree, is_search_tree: bool, var: Var, first: Turn) {
        let mut turns = vec![0; tree.0.len()];
        (first..).zip(tree.order_of_values(is_search_tree)).for_each(|(turn, it)| turns[it] = turn);
        for node in tree.level_order() {
            match node {
                Some(node) => self.value(Cell { var, turn: turns[node] }),
                None => self.word("null", false),
            }
        }
    }

    #[inline]
    fn value(&mut self, cell: Cell) {
        let (layout, value) = (self.layout, self.case.value(cell).unwrap_or_default());
        match &layout.variables[cell.var].kind {
            Kind::Number | Kind::TreeNode { .. } => self.number(value),
            &Kind::Decimal { digits, is_padded } => {
                self.word(&spell_number(value, digits, is_padded), false);
            }
            Kind::Word(choices) => {
                let word = &layout.words[value as usize];
                self.word(word, choices.iter().any(|it| it.text == *word && it.is_quoted));
            }
            Kind::Letter(_) => {
                let letters = self.case.item(layout, Column::Strings(cell.var), cell.turn);
                self.word(&spelled(letters.unwrap_or_default()), true);
            }
        }
    }

    #[inline(always)]
    fn number(&mut self, value: i128) {
        self.separate();
        let mut digits = itoa::Buffer::new();
        self.text += match i64::try_from(value) {
            Ok(value) => digits.format(value),
            Err(_) => digits.format(value),
        };
    }

    fn open(&mut self) {
        if self.layout.is_function() {
            self.separate();
            self.text.push('[');
        }
    }

    #[inline]
    fn separate(&mut self) {
        match (self.text.as_bytes().last(), self.layout.is_function()) {
            (None | Some(b'\n'), _) | (Some(b'['), true) => {}
            (_, is_json) => self.text.push(if is_json { ',' } else { ' ' }),
        }
    }

    fn word(&mut self, word: &str, is_quoted: bool) {
        if is_quoted && self.layout.is_function() {
            self.separate();
            self.text += &serde_json::Value::from(word).to_string();
        } else if !word.is_empty() {
            self.separate();
            self.text += word;
        }
    }
}
