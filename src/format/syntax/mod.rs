//! From a format's text to its layout and its constraints.
//!
//! `lexer` splits the lines, `layout` parses those above the first blank one, and `kinds` looks
//! through the rest for what each name is. `constraints` then parses them. Whatever could be read in
//! two ways is refused, with a way to write each.

mod aggregates;
mod arithmetic;
mod comparisons;
mod constraints;
mod doubts;
mod indexes;
mod kinds;
mod layout;
mod lexer;
mod names;
mod operands;
mod properties;
mod remarks;
mod rewrite;
mod scope;
mod sets;
mod subscripts;
mod tallies;
mod tokens;

use std::collections::HashSet;

use super::FormatError;
use super::constraint::Constraint;
use super::expression::{RepeatId, Var};
use super::layout::{Layout, Place};
pub(crate) use doubts::lost_power;
pub use layout::CALLS;
use lexer::{Line, Token};
pub(super) use sets::DoubtfulAlphabet;

type Parsed<T> = Result<T, FormatError>;

/// All that a text says.
pub(super) struct Syntax {
    pub layout: Layout,
    pub constraints: Vec<Constraint>,
    pub unread: Vec<String>,
    pub doubtful_alphabets: Vec<DoubtfulAlphabet>,
    pub faults: Faults,
}

/// The faulty lines so far.
#[derive(Default)]
pub(super) struct Faults {
    pub errors: Vec<FormatError>,
    /// Every name on those lines. What goes wrong with one of them elsewhere may only follow.
    names: HashSet<String>,
    /// Those of them that a line of the layout may have been meant to bring in.
    undeclared: HashSet<String>,
    /// Whether one of them could not be split to its end.
    has_unseen_names: bool,
}

impl Faults {
    fn add(&mut self, line: &Line, error: FormatError) {
        let follows = names_on(line).any(|name| self.undeclared.contains(name));
        self.errors.extend((!follows || line.fault.is_some()).then_some(error));
        self.has_unseen_names |= line.fault.is_some();
        self.pass_over(line);
    }

    fn pass_over(&mut self, line: &Line) {
        self.names.extend(names_on(line).map(str::to_owned));
        self.undeclared.extend(names_on(line).filter(|_| !line.is_constraint).map(str::to_owned));
    }

    /// Whether a faulty line may have been meant to bound a variable: by its name, or as the length
    /// of an array or a string that it names.
    pub fn touch(&self, layout: &Layout, var: Var) -> bool {
        let is_counted = |repeat: RepeatId| {
            layout
                .path_to(repeat)
                .iter()
                .any(|&it| layout.repeats[it].times.mentions().any(|it| it.var == var))
        };
        let named =
            layout.variables.iter().filter(|it| it.dimensions > 0).map(|it| (&it.name, it.repeat));
        let mut arrays = named.chain(layout.tables.iter().map(|it| (&it.name, it.repeat)));
        self.has_unseen_names
            || !self.undeclared.is_empty()
            || self.names.contains(&layout.variables[var].name)
            || arrays.any(|(name, repeat)| self.names.contains(name) && is_counted(repeat))
    }
}

/// Each name, whole and without its subscript.
fn names_on(line: &Line) -> impl Iterator<Item = &str> {
    let names = line.tokens.iter().filter_map(|(token, _)| match token {
        Token::Name(name) if !["repeat", "either", "in", "until"].contains(&&**name) => {
            Some(&**name)
        }
        _ => None,
    });
    names.flat_map(|name| {
        [name, name.rsplit_once('_').map_or(name.trim_end_matches(['i', 'j']), |it| it.0)]
    })
}

/// An error is returned only if no line could be looked at. The others are in [`Syntax::faults`].
pub(super) fn parse(text: &str) -> Parsed<Syntax> {
    let mut lines = lexer::lines(text)?;
    let gap = lines.partition_point(|line| !line.is_constraint);
    let (above, below) = lines.split_at_mut(gap);
    if above.is_empty() {
        let start = Place { line: 1, column: 1 };
        return Err(start
            .error(tr!("the format is empty: begin with the input's first line, such as `n m`")));
    }
    let mut faults = Faults::default();
    let mut layout = layout::parse(above, &mut faults);
    faults.undeclared.retain(|name| layout.homes(name).next().is_none());
    for line in below.iter_mut().filter(|line| line.fault.is_none()) {
        line.fault = tallies::declare(&mut layout, line).err();
    }
    let arrays = kinds::declare(&mut layout, below, &mut faults);
    let (constraints, unread) = constraints::parse(&layout, &arrays, below, &mut faults);
    let constraints = kinds::with_implied(&layout, &arrays, constraints);
    let doubtful_alphabets = sets::doubtful_alphabets(below);
    Ok(Syntax { layout, constraints, unread, doubtful_alphabets, faults })
}

/// The layout alone, in which each name that is no count is a word of any letters.
pub(super) fn layout_of_words(text: &str) -> Option<Layout> {
    let mut faults = Faults::default();
    let mut layout =
        layout::parse(&lexer::lines(text).ok().filter(|it| !it.is_empty())?, &mut faults);
    for var in 0..layout.variables.len() {
        if !layout.is_count(var) && !layout.variables[var].is_unnamed() {
            kinds::make_string(&mut layout, var);
        }
    }
    faults.errors.is_empty().then_some(layout)
}
