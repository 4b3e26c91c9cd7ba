//! Reads one number or string, and holds it to its constraints.

use super::{InputReader, Read, Strictness, number};
use crate::format::model::{Part, ValueKind, Var};

impl InputReader<'_> {
    pub(super) fn value(&mut self, var: Var) -> Read<()> {
        let variable = &self.format.variables[var];
        match &variable.kind {
            ValueKind::Number => {
                let start = self.cursor;
                let Some(value) = self.cursor.word().and_then(number) else {
                    self.cursor = start;
                    return Err(self.unexpected(&tr!("a whole number for `{}`", variable.name)));
                };
                match self.state.value(var) {
                    Some(known) if known != value => Err(self.mismatch(tr!(
                        "`{}` is {value}, but a list has {known} items",
                        variable.name,
                        value,
                        known
                    ))),
                    Some(_) => Ok(()),
                    None => self.accept_number(var, value),
                }
            }
            ValueKind::Text { alphabet, length } => self.text(var, alphabet, *length),
            ValueKind::Choice(words) => {
                let wanted = tr!("one of the values of `{}`", variable.name);
                let index = self.word_where(&wanted, words[0].is_quoted, |found| {
                    words.iter().position(|word| word.text == found)
                })?;
                self.note(Part::Value.of(var), index as i128);
                self.settle(var, words[index].value())
            }
        }
    }

    pub(super) fn accept_number(&mut self, var: Var, value: i128) -> Read<()> {
        self.settle(var, value)?;
        match self.format.variables[var].graph {
            Some(graph) => {
                self.columns[var].ends.push((value - self.format.graphs[graph].first) as usize)
            }
            None => self.note_value(var, value),
        }
        self.collect(var, (value, String::new()))
    }

    fn text(&mut self, var: Var, alphabet: &[char], length: Var) -> Read<()> {
        let name = &self.format.variables[var].name;
        let is_json = self.format.arguments.is_some();
        let may_be_empty = || self.state.range(length).contains(0);
        let text = if !is_json && self.cursor.is_at_blank_line() && may_be_empty() {
            String::new()
        } else if !is_json && alphabet.contains(&' ') && !self.cursor.is_at_end() {
            self.cursor.rest_of_line().unwrap_or_default().to_owned()
        } else {
            self.word_where(&tr!("a string for `{name}`", name), true, |word| {
                Some(word.to_owned())
            })?
        };
        self.settle(length, text.chars().count() as i128)?;
        self.note_value(length, text.chars().count() as i128);
        for letter in
            text.chars().filter(|_| self.strictness == Strictness::Full).collect::<Vec<_>>()
        {
            let index = alphabet.iter().position(|&known| known == letter).ok_or_else(|| {
                self.mismatch(tr!(
                    "`{name}` has {}, which is not among its characters",
                    format!("{letter:?}"),
                    name
                ))
            })?;
            self.note(Part::Value.of(var), index as i128);
        }
        self.collect(var, (0, text))
    }

    /// Holds a value to the others of its repeat.
    pub(super) fn collect(&mut self, var: Var, value: (i128, String)) -> Read<()> {
        let variable = &self.format.variables[var];
        let column = &mut self.columns[var];
        let row = variable.distinct_with.as_ref().map(|others| {
            Vec::from_iter(others.iter().filter_map(|&it| self.state.value(it)).chain([value.0]))
        });
        let problem = if row.is_some_and(|row| !column.seen.insert((row, value.1.clone()))) {
            tr!("`{}` must be distinct, but this has come before", variable.name)
        } else if variable.is_sorted
            && column.last.replace(value.clone()).is_some_and(|last| last > value)
        {
            tr!("`{}` must be sorted, but this is less than the one before", variable.name)
        } else {
            return Ok(());
        };
        if self.strictness == Strictness::Full { Err(self.mismatch(problem)) } else { Ok(()) }
    }
}
