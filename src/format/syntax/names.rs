//! The names and the words of a layout, as the parsers add them and look them up.

use crate::format::expression::{RepeatId, Var};
use crate::format::layout::{Layout, Place, Variable};

impl Layout {
    pub(super) fn add_variable(&mut self, name: &str, place: Place, repeat: RepeatId) -> Var {
        let (name, axes) = (name.to_owned(), self.axes_of(repeat));
        self.variables.push(Variable { name, place, repeat, axes, ..Variable::default() });
        self.variables.len() - 1
    }

    /// A name may stand in several repeats, and is a variable in each.
    pub(super) fn homes(&self, name: &str) -> impl Iterator<Item = Var> {
        (0..self.variables.len()).filter(move |&var| self.variables[var].name == name)
    }

    /// The name in the layout, and the subscripts that hang on it, as in `a_i`, `d_ij` or `Ai`.
    pub(super) fn split_name<'a>(&self, name: &'a str) -> Option<(&'a str, Vec<&'a str>)> {
        let exists = |name: &str| {
            self.homes(name).next().is_some() || self.tables.iter().any(|it| it.name == name)
        };
        // Copied from a page, `A_i` often comes out as `Ai`.
        let glued = (name.trim_end_matches(['i', 'j']).len()..name.len()).rev();
        let ends =
            [name.len()].into_iter().chain(name.rmatch_indices('_').map(|it| it.0)).chain(glued);
        let (stem, rest) = name.split_at({ ends }.find(|&end| exists(&name[..end]))?);
        let pieces = |piece: &'a str| match exists(piece)
            || piece.contains(|it: char| it.is_ascii_digit())
        {
            true => vec![piece],
            false => piece.split_inclusive(|_| true).collect(),
        };
        Some((stem, rest.split('_').filter(|it| !it.is_empty()).flat_map(pieces).collect()))
    }

    /// The code of a word, which it gets if it has none.
    pub(super) fn intern(&mut self, word: &str) -> i128 {
        self.code_of_word(word).unwrap_or_else(|| {
            self.words.push(word.to_owned());
            self.words.len() as i128 - 1
        })
    }
}
