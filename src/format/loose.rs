//! A layout without constraints, in which each name that is no count is a word of any letters.

use super::case::spelled;
use super::constraint::Column;
use super::expression::Var;
use super::layout::{Layout, Variable};
use super::{syntax, text};

pub(crate) struct LooseLayout(Layout);

/// What the samples have for one name.
pub(crate) struct Observed {
    pub name: String,
    /// All of its values, through all samples.
    pub words: Vec<String>,
    pub is_array: bool,
    pub is_count: bool,
    pub is_in_repeat: bool,
    pub is_in_option: bool,
    /// The line of the layout that it stands on.
    pub line: usize,
    /// The single values that come before it, in its own repeat or outside, by their places
    /// among the names.
    pub earlier: Vec<usize>,
    /// Whether an array or a repeat has more than one of its values in some sample.
    pub has_neighbours: bool,
}

impl Observed {
    /// `None` unless all of its words are numbers.
    pub fn numbers(&self) -> Option<Vec<i128>> {
        self.words.iter().map(|word| text::number(word)).collect()
    }
}

impl LooseLayout {
    pub fn parse(text: &str) -> Option<Self> {
        syntax::layout_of_words(text).map(Self)
    }

    /// How many bytes of a text are left after the layout. `None` if it does not begin so.
    pub fn read_start(&self, text: &str) -> Option<usize> {
        let mut reader = text::Reader::new(&self.0, &[], text);
        reader.read_start().ok().map(|()| reader.left())
    }

    /// `None` unless it reads every sample.
    pub fn observe(&self, samples: &[String]) -> Option<Vec<Observed>> {
        let layout = &self.0;
        let cases = samples
            .iter()
            .map(|it| text::read(layout, &[], it).ok())
            .collect::<Option<Vec<_>>>()?;
        let vars = Vec::from_iter(
            (0..layout.variables.len()).filter(|&it| layout.variables[it].is_written()),
        );
        let of = |&var: &Var| {
            let (column, own) = (Column::Strings(var), row_of(layout, var));
            let row_var = column.row_var(layout);
            let words = cases.iter().flat_map(|case| {
                case.column(row_var).map(|(turn, value)| match row_var == var {
                    true => value.to_string(),
                    false => spelled(case.item(layout, column, turn).unwrap_or_default()),
                })
            });
            let is_earlier = |&id: &usize| {
                let other = row_of(layout, vars[id]);
                other.place < own.place
                    && other.dimensions == 0
                    && (other.only_in.is_none() || other.place.line == own.place.line)
                    && layout.path_to(own.repeat).starts_with(&layout.path_to(other.repeat))
            };
            Observed {
                name: layout.variables[var].name.clone(),
                words: words.collect(),
                is_array: own.dimensions > 0,
                is_count: row_var == var,
                is_in_repeat: own.axes.len() > own.dimensions,
                is_in_option: own.only_in.is_some(),
                line: own.place.line,
                earlier: (0..vars.len()).filter(is_earlier).collect(),
                has_neighbours: cases
                    .iter()
                    .flat_map(|it| it.runs(own.axis()))
                    .any(|run| run.turns.len() > 1),
            }
        };
        Some(vars.iter().map(of).collect())
    }
}

/// The variable that has one value for each word.
fn row_of(layout: &Layout, var: Var) -> &Variable {
    &layout.variables[Column::Strings(var).row_var(layout)]
}
