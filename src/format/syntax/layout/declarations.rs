//! Which names a line of the layout may bring in, and which it can see.

use super::LayoutParser;
use crate::format::expression::{Expression, Mention, Var};
use crate::format::layout::{Branches, Kind, Place, Repeat, Variable, WHOLE_INPUT};
use crate::format::syntax::Parsed;
use crate::format::syntax::arithmetic::{Names, Operand};
use crate::format::syntax::tokens::Tokens;

impl LayoutParser<'_> {
    /// The same name may stand in several lines of an `either`, or in several repeats.
    pub(super) fn declare(&mut self, name: &str, place: Place, dimensions: usize) -> Parsed<Var> {
        let only_in = self.present_branch();
        for var in Vec::from_iter(self.layout.homes(name)) {
            let variable = &mut self.layout.variables[var];
            if self.repeat == WHOLE_INPUT && self.hidden.contains(&var) {
                self.hidden.retain(|&hidden| hidden != var);
                return Ok(var);
            } else if let (Some(known), Some(new)) = (&mut variable.only_in, &only_in)
                && known.selector == new.selector
                && !known.codes.contains(&new.codes[0])
            {
                known.codes.extend(&new.codes);
                return Ok(var);
            }
        }
        self.refuse_taken(name, place)?;
        let var = self.layout.add_variable(name, place, self.repeat);
        (self.layout.variables[var].dimensions, self.layout.variables[var].only_in) =
            (dimensions, only_in);
        Ok(var)
    }

    /// Of two names that are alike, neither may lie in the other's repeat.
    pub(super) fn refuse_taken(&self, name: &str, place: Place) -> Parsed<()> {
        let is_inside = |var: Var| {
            let path = self.layout.path_to(self.layout.variables[var].repeat);
            self.branch.is_none() && path.starts_with(&self.layout.path_to(self.repeat))
        };
        let mut homes = self.layout.homes(name);
        let taken = homes.find(|&var| self.is_visible(var) || is_inside(var));
        let taken = taken.map(|var| self.layout.variables[var].place);
        match taken.or(self.counted_by(name).map(|it| it.place)) {
            Some(Place { line, .. }) => Err(place.error(tr!(
                "`{name}` is on line {line} already: give this one another name",
                name,
                line
            ))),
            None => Ok(()),
        }
    }

    /// `None` inside an array of that line.
    pub(super) fn present_branch(&self) -> Option<Branches> {
        self.branch.clone().filter(|(around, _)| *around == self.repeat).map(|(_, branch)| branch)
    }

    fn counted_by(&self, name: &str) -> Option<&Repeat> {
        let mut around =
            self.layout.path_to(self.repeat).into_iter().map(|it| &self.layout.repeats[it]);
        around.find(|repeat| repeat.counter.as_deref() == Some(name))
    }

    fn is_visible(&self, var: Var) -> bool {
        let Variable { repeat, only_in, .. } = &self.layout.variables[var];
        let is_in_branch = |known: &Branches| {
            let mut present = self.branch.iter().map(|(_, present)| present);
            present.any(|it| it.selector == known.selector && known.codes.contains(&it.codes[0]))
        };
        self.layout.path_to(self.repeat).starts_with(&self.layout.path_to(*repeat))
            && only_in.as_ref().is_none_or(is_in_branch)
    }
}

impl Names for LayoutParser<'_> {
    fn named(&mut self, name: &str, place: Place, _: &mut Tokens) -> Parsed<Operand> {
        if let Some(repeat) = self.counted_by(name) {
            return Ok(Expression::Index(repeat.axis).into());
        }
        let homes = Vec::from_iter(self.layout.homes(name));
        let var = match homes.iter().find(|&&var| self.is_visible(var)) {
            Some(&var) => var,
            None if homes.is_empty()
                && self.layout.repeats[self.repeat].is_block
                && self.layout.is_class() =>
            {
                self.declare(name, place, 0)?
            }
            None if homes.is_empty() && self.layout.is_function() => {
                self.hidden.push(self.layout.add_variable(name, place, WHOLE_INPUT));
                self.layout.variables.len() - 1
            }
            None => {
                return Err(place.error(tr!(
                    "`{name}` has no single value here: a count must come earlier in the input, in this repeat or outside it",
                    name
                )));
            }
        };
        match self.layout.variables[var].kind {
            Kind::Number => Ok(self.layout.value(var).into()),
            _ => Ok(Operand::Word(self.layout.here(var))),
        }
    }

    fn name_of(&self, mention: &Mention) -> &str {
        &self.layout.variables[mention.var].name
    }
}
