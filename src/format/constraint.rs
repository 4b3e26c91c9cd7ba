//! What a legal case must meet.

use std::sync::Arc;

use super::expression::{Expression, Index, Loop, Mention, RepeatId, Var};
use super::layout::{Layout, Place};
use super::predicates::Predicate;

#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub place: Place,
    /// The rule holds at each of these positions at which all of its subscripts exist.
    pub over: Vec<Loop>,
    pub rule: Rule,
}

/// A rule with a `reach` is about all values within one turn of that axis.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Rule {
    /// Every value of a variable is within constants. Most of a large case has no other rule.
    Between {
        var: Var,
        low: i128,
        high: i128,
    },
    Holds {
        test: Test,
        only_if: Option<Test>,
    },
    /// No two rows are equal in all of these.
    Distinct {
        columns: Vec<Column>,
        reach: RepeatId,
    },
    Sorted {
        column: Column,
        reach: RepeatId,
    },
    Permutation {
        var: Var,
        first: i128,
        reach: RepeatId,
    },
    Graph(Graph),
    /// A function's list is as long as the layout says.
    Length(RepeatId),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    Compare(Expression, Relation, Expression),
    Among(Expression, Set),
    Meets(&'static Predicate, Vec<Expression>),
    /// In the order of a dictionary.
    CompareStrings(Text, Relation, Text),
    /// A string is a mention of its letters without the last subscript.
    Matches(Mention, Pattern),
    Balanced(Mention),
    All(Vec<Self>),
    Any(Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Text {
    Named(Mention),
    Quoted(Vec<i128>),
}

/// What is compared from row to row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Column {
    Values(Var),
    /// The whole strings whose letters these are.
    Strings(Var),
}

/// The edges of one run of a repeat.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Graph {
    pub vertices: Expression,
    pub ends: [Var; 2],
    /// The number of the first vertex.
    pub first: i128,
    pub is_simple: bool,
    pub is_connected: bool,
    /// Whether no path along the edges, each from its first end to its second, comes back.
    pub is_acyclic: bool,
    /// Whether it has one edge fewer than vertices.
    pub is_tree: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Set {
    /// As they were written, which is from the simplest on.
    pub listed: Arc<[i128]>,
    pub sorted: Arc<[i128]>,
}

/// A regular expression for a whole string.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub regex: regex_lite::Regex,
    pub syntax: Arc<regex_syntax::hir::Hir>,
}

/// The brackets that `balanced` knows.
pub(super) const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.regex.as_str() == other.regex.as_str()
    }
}

impl FromIterator<i128> for Set {
    fn from_iter<I: IntoIterator<Item = i128>>(values: I) -> Self {
        let mut seen = std::collections::BTreeSet::new();
        let listed = values.into_iter().filter(|&value| seen.insert(value)).collect();
        Self { listed, sorted: seen.into_iter().collect() }
    }
}

impl Set {
    pub fn contains(&self, value: i128) -> bool {
        self.sorted.binary_search(&value).is_ok()
    }
}

impl Column {
    pub fn var(self) -> Var {
        let (Self::Values(var) | Self::Strings(var)) = self;
        var
    }

    /// The variable that has one value in each row.
    pub fn row_var(self, layout: &Layout) -> Var {
        match self {
            Self::Strings(var) => layout.length_var(var),
            Self::Values(var) => var,
        }
    }
}

impl Test {
    /// All that it works out, where a string stands as a value without its last subscript.
    pub fn operands(&self) -> Vec<Expression> {
        let of_text = |text: &Text| match text {
            Text::Named(mention) => Some(Expression::Value(mention.clone())),
            Text::Quoted(_) => None,
        };
        match self {
            Self::Compare(left, _, right) => vec![left.clone(), right.clone()],
            Self::Among(value, _) => vec![value.clone()],
            Self::Meets(_, arguments) => arguments.clone(),
            Self::CompareStrings(left, _, right) => {
                [left, right].into_iter().filter_map(of_text).collect()
            }
            Self::Matches(string, _) | Self::Balanced(string) => {
                vec![Expression::Value(string.clone())]
            }
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::operands).collect(),
        }
    }

    /// See [`Expression::substituted`].
    pub fn substituted(&self, replacement: &dyn Fn(Index) -> Option<Expression>) -> Self {
        let value = |it: &Expression| it.substituted(replacement);
        let string = |it: &Mention| Mention {
            var: it.var,
            subscripts: it.subscripts.iter().map(value).collect(),
        };
        let text =
            |it: &Text| if let Text::Named(it) = it { Text::Named(string(it)) } else { it.clone() };
        let each = |tests: &[Self]| tests.iter().map(|it| it.substituted(replacement)).collect();
        match self {
            Self::Compare(left, relation, right) => {
                Self::Compare(value(left), *relation, value(right))
            }
            Self::Among(own, set) => Self::Among(value(own), set.clone()),
            Self::Meets(predicate, own) => Self::Meets(predicate, own.iter().map(value).collect()),
            Self::CompareStrings(left, relation, right) => {
                Self::CompareStrings(text(left), *relation, text(right))
            }
            Self::Matches(own, pattern) => Self::Matches(string(own), pattern.clone()),
            Self::Balanced(own) => Self::Balanced(string(own)),
            Self::All(tests) => Self::All(each(tests)),
            Self::Any(tests) => Self::Any(each(tests)),
        }
    }

    fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::leaves).collect(),
            single => vec![single],
        }
    }

    /// The tests that must all pass for this one to.
    pub fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(tests) => tests.into_iter().flat_map(Self::into_conjuncts).collect(),
            single => vec![single],
        }
    }
}

impl Constraint {
    /// The variable for which this states a least value of 0.
    pub fn starts_at_zero(&self) -> Option<Var> {
        match self.rule {
            Rule::Between { var, low: 0, .. } => Some(var),
            _ => None,
        }
    }

    /// A test that must pass wherever its subscripts exist.
    pub fn holds(layout: &Layout, place: Place, test: Test, only_if: Option<Test>) -> Self {
        if let (Test::Compare(left, relation, right), None) = (&test, &only_if)
            && let Some(rule) = between(layout, left, *relation, right)
        {
            return Self { place, over: Vec::new(), rule };
        }
        let operands = Vec::from_iter([&test].into_iter().chain(&only_if).flat_map(Test::operands));
        let indexes: Vec<Index> = operands.iter().flat_map(Expression::indexes).collect();
        let terms = operands.iter().flat_map(Expression::aggregates).map(|it| &it.term);
        let mentions = Vec::from_iter(operands.iter().chain(terms).flat_map(Expression::mentions));
        Self { place, over: layout.loops(&indexes, &mentions), rule: Rule::Holds { test, only_if } }
    }

    pub fn at_most(layout: &Layout, place: Place, least: Expression, most: Expression) -> Self {
        Self::holds(layout, place, Test::Compare(least, Relation::AtMost, most), None)
    }

    /// Its tests that are not made of others, those of its condition too.
    pub fn tests(&self) -> Vec<&Test> {
        let Rule::Holds { test, only_if } = &self.rule else { return Vec::new() };
        [test].into_iter().chain(only_if).flat_map(Test::leaves).collect()
    }

    pub fn operands(&self) -> Vec<Expression> {
        self.tests().into_iter().flat_map(Test::operands).collect()
    }

    /// The variables that it is about, also within its aggregates.
    pub fn vars(&self) -> Vec<Var> {
        let of = |it: &Expression| {
            let terms = it.aggregates().map(|aggregate| &aggregate.term);
            Vec::from_iter(
                [it].into_iter().chain(terms).flat_map(Expression::mentions).map(|it| it.var),
            )
        };
        match &self.rule {
            Rule::Between { var, .. } | Rule::Permutation { var, .. } => vec![*var],
            Rule::Holds { .. } => self.operands().iter().flat_map(of).collect(),
            Rule::Distinct { columns, .. } => columns.iter().map(|column| column.var()).collect(),
            Rule::Sorted { column, .. } => vec![column.var()],
            Rule::Graph(graph) => [of(&graph.vertices), graph.ends.to_vec()].concat(),
            Rule::Length(_) => Vec::new(),
        }
    }

    /// A rule that holds anew in each turn of an axis.
    pub fn in_each_turn(layout: &Layout, place: Place, axis: RepeatId, rule: Rule) -> Self {
        Self { place, over: layout.loops(&layout.axes_of(axis), &[]), rule }
    }
}

fn between(
    layout: &Layout,
    left: &Expression,
    relation: Relation,
    right: &Expression,
) -> Option<Rule> {
    let gap = match relation {
        Relation::Less => 1,
        Relation::AtMost => 0,
        Relation::Equal | Relation::Unequal => return None,
    };
    Some(match (left, right) {
        (Expression::Number(low), name) => {
            Rule::Between { var: layout.plain(name)?, low: low + gap, high: i128::MAX }
        }
        (name, Expression::Number(high)) => {
            Rule::Between { var: layout.plain(name)?, low: i128::MIN, high: high - gap }
        }
        _ => return None,
    })
}
