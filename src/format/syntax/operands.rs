//! What a name in a constraint's arithmetic stands for: a value, a length, a position or an
//! aggregate.

use super::Parsed;
use super::arithmetic::{Names, Operand, Scaled};
use super::scope::Scope;
use super::subscripts::{Reference, Subscript};
use super::tokens::Tokens;
use crate::format::expression::{Expression, Mention, Operator};
use crate::format::layout::{Ending, Place};

impl Names for Scope<'_> {
    fn named(&mut self, name: &str, place: Place, tokens: &mut Tokens) -> Parsed<Operand> {
        let is_call = tokens.is_at("(") && !tokens.is_at_bracketed_test();
        let is_known = self.layout.split_name(name).is_some();
        if ["sum", "count", "max", "min"].contains(&name) && (is_call || name == "sum" && !is_known)
        {
            return self.aggregate(name, place, tokens);
        } else if name == "len" && tokens.skip("(") {
            let (name, place) = tokens.name()?;
            let (stem, written) = self.subscripted(name, place, tokens)?;
            return tokens
                .expect(")")
                .and_then(|()| self.length(stem, written, true, place))
                .map(Operand::from);
        } else if let Some(index) = self.letter_as_number(name, place)? {
            return Ok(index.into());
        } else if !is_known && ["true", "false"].contains(&name) {
            return Ok(Operand::Quoted(name.to_owned()));
        } else if !is_known
            && is_call
            && !name.chars().all(|it| self.find(&it.to_string()).is_some())
        {
            return Err(place.error(tr!(
                "a format has no `{name}(…)`: leave that to a validator, or write `unread \"…\"`",
                name
            )));
        } else if !is_known {
            return self.product_of_letters(name, place);
        }
        let (stem, written) = self.subscripted(name, place, tokens)?;
        if tokens.skip_all(&[".", "length"]) || tokens.skip_all(&[".", "size"]) {
            tokens.skip_all(&["(", ")"]);
            return self.length(stem, written, false, place).map(Operand::from);
        }
        let Reference { mention, written, end } = self.refer(stem, written, place)?;
        let is_letter = written > 0 && end == mention.subscripts.len();
        Ok(self.operand_of(mention, is_letter))
    }

    /// The length of a string.
    fn in_bars(&self, inner: Operand, place: Place) -> Parsed<Scaled> {
        let Operand::String(Mention { var, subscripts }) = inner else {
            return self.as_number(inner, place);
        };
        let length = self.layout.length_var(var);
        Ok(Scaled {
            expression: Expression::Value(Mention { var: length, subscripts }),
            denominator: 1,
        })
    }

    fn name_of(&self, mention: &Mention) -> &str {
        &self.layout.variables[mention.var].name
    }
}

impl Scope<'_> {
    /// Of a string, of an array, or of the repeat that a number stands under. `len(words)` is each
    /// string's, like any other use of an array's name, and `words.length` is the array's.
    fn length(
        &mut self,
        stem: &str,
        written: Vec<Subscript>,
        is_len: bool,
        place: Place,
    ) -> Parsed<Expression> {
        let layout = self.layout;
        if let Some(table) = self.table(stem) {
            let times = layout
                .path_to(table.repeat)
                .get(written.len())
                .map(|&it| layout.repeats[it].times.clone());
            return Ok(times.unwrap_or(Expression::Number(table.parts.len() as i128)));
        }
        let Reference { mention, written, mut end } = self.refer(stem, written, place)?;
        let (var, variable) = (mention.var, &layout.variables[mention.var]);
        let is_each_string = written == 0
            && (variable.dimensions == 1 || is_len && !self.arrays.measured_whole.contains(&var));
        if variable.spelling().is_some() && (is_each_string || end == variable.axes.len()) {
            end = variable.axes.len() - 1;
        }
        let repeat = layout.path_to(variable.repeat).get(end).map(|&it| &layout.repeats[it]);
        let repeat = repeat.filter(|it| variable.dimensions > 0 || it.ending != Ending::Counted);
        let subscript = |index| {
            Some(mention.subscripts[variable.axes.iter().position(|&it| it == index)?].clone())
        };
        repeat.map(|repeat| repeat.times.substituted(&subscript)).ok_or_else(|| {
            place.error(tr!("`{0}` has no length: if it is a string, give its characters, as in `{0} in \"a-z\"`", stem))
        })
    }

    /// As in `HW` or `nm`, where each letter is a name.
    fn product_of_letters(&mut self, name: &str, place: Place) -> Parsed<Operand> {
        let mut product = Expression::Number(1);
        for factor in name.split_inclusive(|_| true) {
            self.find(factor).ok_or_else(|| self.unknown(name, place))?;
            let Reference { mention, .. } = self.refer(factor, Vec::new(), place)?;
            let factor = self.as_number(self.operand_of(mention, false), place)?.whole(place)?;
            product = factor.with(Operator::Multiply, product);
        }
        Ok(product.into())
    }
}
