//! What the names of one constraint stand for.
//!
//! A constraint is read twice. The first reading only takes a [`Survey`], since what a letter means
//! depends on all of it. The second has the [`Indexes`].

use std::cell::Cell;

use super::FormatError;
use super::arithmetic::{Operand, Scaled};
use super::indexes::{AggregateAt, Indexes, Letter, Survey};
use super::kinds::StringArrays;
use crate::format::expression::{Expression, Mention, RepeatId, Var};
use crate::format::layout::{Kind, Layout, Place};
use crate::report::{nearest, shortened};

const LONGEST_LIST: usize = 120;

pub(super) struct Scope<'a> {
    pub layout: &'a Layout,
    pub arrays: &'a StringArrays,
    /// How many the format has had so far.
    pub aggregates: &'a Cell<usize>,
    /// The variable that is meant by each name that stands in several repeats.
    pub homes: Vec<Var>,
    pub survey: Survey,
    /// `None` in the first reading.
    pub indexes: Option<Indexes>,
    pub aggregate: Option<AggregateAt>,
    pub position: Position,
    /// Whether the line has an `or`.
    pub has_options: bool,
    pub findings: Findings,
}

/// Where in a constraint the parser is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Test,
    Subscript,
    Condition,
    Remark,
}

/// What is noted on the way, for checks on the whole constraint.
#[derive(Clone, Default)]
pub(super) struct Findings {
    pub open_aggregates: Vec<OpenAggregate>,
    /// Strings under a repeat, whose one subscript could be a row or a letter.
    pub unclear_strings: Vec<Mention>,
    /// Arrays in a row, whose one subscript is that row's counter.
    pub whole_rows: Vec<(Var, Letter)>,
    /// Names before a comma that may also have ended a constraint.
    pub list_heads: Vec<(Var, Place)>,
    /// Axes whose positions a remark numbers otherwise than the layout does.
    pub shifted: Vec<RepeatId>,
}

/// An aggregate that could start anew in each turn of a repeat, and has no words that say so.
#[derive(Clone)]
pub(super) struct OpenAggregate {
    pub id: usize,
    pub place: Place,
    /// A name that is read in each of those turns.
    pub name: String,
}

impl<'a> Scope<'a> {
    pub fn new(
        layout: &'a Layout,
        arrays: &'a StringArrays,
        aggregates: &'a Cell<usize>,
        homes: Vec<Var>,
        survey: Option<Survey>,
    ) -> Self {
        Self {
            layout,
            arrays,
            aggregates,
            homes,
            survey: Survey::default(),
            indexes: survey.map(|survey| Indexes::new(layout, survey)),
            aggregate: None,
            position: Position::Test,
            has_options: false,
            findings: Findings::default(),
        }
    }

    pub fn next_id(&self) -> usize {
        self.aggregates.replace(self.aggregates.get() + 1)
    }

    pub fn find(&self, name: &str) -> Option<Var> {
        let homes = || self.layout.homes(name);
        homes().find(|var| self.homes.contains(var)).or_else(|| homes().next())
    }

    pub fn operand_of(&self, mention: Mention, is_letter: bool) -> Operand {
        match self.layout.variables[mention.var].kind {
            Kind::Number | Kind::TreeNode { .. } => Expression::Value(mention).into(),
            Kind::Decimal { digits, .. } => Operand::Number(Scaled {
                expression: Expression::Value(mention),
                denominator: 10_i128.pow(digits),
            }),
            Kind::Word(_) => Operand::Word(mention),
            Kind::Letter(_) if is_letter => Operand::Letter(Expression::Value(mention)),
            Kind::Letter(_) => Operand::String(mention.without_letter()),
        }
    }

    pub fn unknown(&self, name: &str, place: Place) -> FormatError {
        let names = self.layout.variables.iter().filter(|it| it.is_written());
        let mut names = Vec::from_iter(names.map(|it| &*it.name));
        names.dedup();
        place.error(match nearest(name, &names) {
            Some(near) => tr!("the layout has no `{name}`: did you mean `{near}`?", name, near),
            None => tr!(
                "the layout has no `{name}`: it has {}",
                shortened(&names.join(", "), LONGEST_LIST),
                name
            ),
        })
    }
}
