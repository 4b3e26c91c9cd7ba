//! Reads single words as the values that their kinds call for.

use std::borrow::Cow;

use super::{Read, Reader};
use crate::format::case::tree::BinaryTree;
use crate::format::case::{Cell, Turn, code_of};
use crate::format::expression::Var;
use crate::format::layout::{Kind, Literal, Spelling};
use crate::format::text::numbers::{decimal, number};

impl Reader<'_> {
    pub(super) fn tree(
        &mut self,
        [var, children]: [Var; 2],
        is_search_tree: bool,
        items: usize,
        outer: Turn,
    ) -> Read<()> {
        let item = |word: &str| if word == "null" { Some(None) } else { number(word).map(Some) };
        let items = (0..items).map(|_| self.word_where(false, item, || tr!("a number")));
        let items = items.collect::<Read<Vec<_>>>()?;
        let tree = BinaryTree::of_level_order(items.iter().map(Option::is_some));
        let tree = tree.ok_or_else(|| self.mismatch(tr!("a node of the tree has no parent")))?;
        let values = Vec::from_iter(items.into_iter().flatten());
        let run = self.begin_run(self.layout.variables[var].repeat, outer, values.len())?;
        let nodes = tree.order_of_values(is_search_tree).into_iter().zip(tree.shape());
        for (turn, (node, bits)) in run.turns.zip(nodes) {
            self.set(Cell { var, turn }, values[node]);
            self.set(Cell { var: children, turn }, bits);
        }
        Ok(())
    }

    pub(super) fn literal(&mut self, Literal { text, is_quoted }: &Literal) -> Read<()> {
        let is_json = self.layout.is_function();
        let words = if is_json { vec![&**text] } else { text.split_whitespace().collect() };
        words.into_iter().try_for_each(|word| {
            let accept = |found: &str| (found == word).then_some(());
            self.word_where(*is_quoted, accept, || format!("`{word}`"))
        })
    }

    /// `later` is the number of fields after it on its line.
    #[inline]
    pub(super) fn value(&mut self, cell: Cell, later: usize) -> Read<()> {
        let layout = self.layout;
        let name = &layout.variables[cell.var].name;
        let value = match layout.variables[cell.var].kind {
            Kind::Number | Kind::TreeNode { .. } => {
                self.word_where(false, number, || tr!("a whole number for `{}`", name))?
            }
            Kind::Decimal { digits, is_padded } => self.decimal(name, digits, is_padded)?,
            Kind::Word(ref choices) => {
                let is_quoted = self.cursor.clone().word().is_some_and(|it| it.starts_with('"'));
                let code = |word: &str| {
                    choices.iter().find(|it| it.text == word)?;
                    layout.code_of_word(word)
                };
                self.word_where(is_quoted, code, || tr!("one of the values of `{}`", name))?
            }
            Kind::Letter(spelling) => return self.string(cell, spelling, later),
        };
        self.set(cell, value);
        Ok(())
    }

    fn decimal(&mut self, name: &str, digits: u32, is_padded: bool) -> Read<i128> {
        // JSON does not keep the zeros at a number's end.
        let is_padded = is_padded && !self.layout.is_function();
        let wanted = || match is_padded {
            true => tr!("a number for `{name}` with {digits} digits after the point", name, digits),
            false => tr!(
                "a number for `{name}` with at most {digits} digits after the point",
                name,
                digits
            ),
        };
        self.word_where(false, |word| decimal(word, digits, is_padded), wanted)
    }

    fn string(&mut self, Cell { var, turn }: Cell, spelling: Spelling, later: usize) -> Read<()> {
        let variable = &self.layout.variables[var];
        let is_line = !self.layout.is_function();
        let text = if is_line && spelling.may_be_empty && self.cursor.is_at_blank_line() {
            String::new()
        } else if is_line && spelling.has_spaces && !self.cursor.is_at_end() {
            self.cursor.rest_of_line(later).to_owned()
        } else {
            let wanted = || match is_line && variable.dimensions > 2 {
                true => tr!(
                    "a string for `{}` (if a row has no spaces, it is one string under `repeat`)",
                    variable.name
                ),
                false => tr!("a string for `{}`", variable.name),
            };
            self.word_where(true, |word| Some(word.to_owned()), wanted)?
        };
        let length = text.chars().count();
        self.count_turns(length)?;
        self.set(Cell { var: spelling.length, turn }, length as i128);
        let run = self.begin_run(variable.repeat, turn, length)?;
        run.turns
            .zip(text.chars())
            .for_each(|(turn, it)| self.set(Cell { var, turn }, code_of(it)));
        Ok(())
    }

    /// Takes the next word if `accept` makes something of it.
    #[inline]
    fn word_where<T>(
        &mut self,
        is_quoted: bool,
        accept: impl Fn(&str) -> Option<T>,
        wanted: impl Fn() -> String,
    ) -> Read<T> {
        let mut after = self.cursor;
        let word = after.word().and_then(|word| match is_quoted && self.layout.is_function() {
            true => serde_json::from_str(word).ok().map(Cow::Owned),
            false => Some(Cow::Borrowed(word)),
        });
        let accepted = word.and_then(|word| accept(&word));
        accepted.inspect(|_| self.cursor = after).ok_or_else(|| self.unexpected(&wanted()))
    }
}
