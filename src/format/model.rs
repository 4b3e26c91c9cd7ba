//! A format, as data.

use super::expression::{Bounds, Condition, Expression};
pub(super) use super::expression::{Place, Var};
use crate::draws::{Role, Site};

/// A position in [`Format::blocks`].
pub(super) type BlockId = usize;
/// The block that holds all others.
pub(super) const WHOLE_INPUT: BlockId = 0;

/// The layout and the constraints of a problem's input.
#[derive(Debug, Default)]
pub struct Format {
    pub(super) layout: Vec<Node>,
    /// The arguments' names, if the input is a function's.
    pub(super) arguments: Option<Vec<String>>,
    pub(super) variables: Vec<Variable>,
    pub(super) blocks: Vec<Block>,
    pub(super) conditions: Vec<Condition>,
    pub(super) sums: Vec<Sum>,
    pub(super) graphs: Vec<Graph>,
}

#[derive(Debug)]
pub(super) enum Node {
    /// A word that stands for itself, and whether a function gets it as a string.
    Literal {
        text: String,
        is_quoted: bool,
    },
    Value(Var),
    /// A count that a function is not given.
    Hidden(Var),
    /// A line of a program's input, or a bracketed row of a function's.
    Line(Place, Vec<Node>),
    /// An array is a repeat too, of one value within its line.
    Repeat(BlockId, Vec<Node>),
    Either(Site, Vec<(BlockId, Node)>),
}

/// The whole input, a repeat, or one option of an `either`.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub place: Place,
    pub parent: BlockId,
    /// `None` unless it is a repeat.
    pub times: Option<Expression>,
    pub ending: RepeatEnd,
    /// The names that get a value directly in it.
    pub own: Vec<Var>,
    /// The names whose values are distinct, sorted or compared later, across all its turns.
    pub collects: Vec<Var>,
    /// Names of an earlier repeat of the same length, which take their values again in step.
    pub companions: Vec<Var>,
}

/// How a reader knows that a repeat is over.
#[derive(Debug, Default, PartialEq)]
pub(super) enum RepeatEnd {
    #[default]
    Counted,
    EndOfInput,
    /// A line of these words.
    Marker(Vec<String>),
}

#[derive(Debug, Default)]
pub(super) struct Variable {
    pub name: String,
    pub place: Place,
    pub block: BlockId,
    /// The repeats that are an array's dimensions, outermost first.
    pub dimensions: Vec<BlockId>,
    pub kind: ValueKind,
    /// What it can be, whatever the others are.
    pub bounds: Bounds,
    /// Whether it says how many other values there are.
    pub is_count: bool,
    /// Whether the statement leaves it open, as the number of lines up to the end of the input.
    pub is_unstated: bool,
    pub is_sorted: bool,
    pub is_binary_tree: bool,
    /// With these earlier names of its row, it differs from every other row. Empty for itself alone.
    pub distinct_with: Option<Vec<Var>>,
    /// Whether a condition needs its values after its repeat is over.
    pub is_remembered: bool,
    /// Whether its range is the same in every turn of its repeat, and all of that range is legal.
    pub is_steady: bool,
    /// The conditions that it is in.
    pub conditions: Vec<usize>,
    /// The sums that take another term when it gets a value.
    pub completes: Vec<usize>,
    /// The graph whose edges it is an end of.
    pub graph: Option<usize>,
}

#[derive(Debug, Default)]
pub(super) enum ValueKind {
    #[default]
    Number,
    /// `length` is a variable of its own, without a place in the layout.
    Text { alphabet: Vec<char>, length: Var },
    /// One of these.
    Choice(Vec<Literal>),
}

/// A number or a word that stands for itself.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Literal {
    pub text: String,
    /// Whether a function gets it as a string.
    pub is_quoted: bool,
}

impl Literal {
    /// What it is worth in a constraint.
    pub fn value(&self) -> i128 {
        self.text.parse().unwrap_or(0)
    }
}

/// `sum(term)`, over all repeats.
#[derive(Debug)]
pub(super) struct Sum {
    pub term: Expression,
    pub block: BlockId,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub place: Place,
    pub vertices: Expression,
    pub ends: [Var; 2],
    /// The number of the first vertex: 1, unless the constraints say 0.
    pub first: i128,
    pub is_simple: bool,
    pub is_connected: bool,
    /// Whether no path along the edges, each from its first end to its second, comes back.
    pub is_acyclic: bool,
}

/// The draws that belong to one variable.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Value,
    Option,
    Parent,
    Label,
    Order,
    Turn,
    Rank,
}

impl Part {
    const COUNT: u64 = 8;

    pub fn of(self, owner: usize) -> Site {
        owner as u64 * Self::COUNT + self as u64
    }
}

impl Variable {
    pub fn role(&self) -> Role {
        if self.is_count { Role::Count } else { Role::Value }
    }

    /// The repeat across which it is distinct or sorted.
    pub fn scope(&self, format: &Format) -> Option<BlockId> {
        self.dimensions.first().copied().or_else(|| format.repeats_around(self.block).next())
    }
}

impl Format {
    /// The names of a function's arguments. `None` for a program's input.
    pub fn arguments(&self) -> Option<&[String]> {
        self.arguments.as_deref()
    }

    /// The name of the count that draws at a site.
    #[cfg(all(feature = "cli", unix))]
    pub(crate) fn name_at(&self, site: Site) -> Option<&str> {
        let var = Role::Value.mark(site) / Part::COUNT;
        self.variables.get(var as usize).map(|variable| variable.name.as_str())
    }

    /// A block, and then those that it lies in.
    pub(super) fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| (block > 0).then(|| self.blocks[block].parent))
    }

    pub(super) fn repeats_around(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.outwards(block).filter(|&block| self.blocks[block].times.is_some())
    }

    /// Whether `other` has a value wherever `var` has one.
    pub(super) fn accompanies(&self, other: Var, var: Var) -> bool {
        let holds = |block: BlockId| self.blocks[block].own.contains(&other);
        self.outwards(self.variables[var].block).any(holds)
    }

    pub(super) fn add_variable(&mut self, name: &str, place: Place, block: BlockId) -> Var {
        let (name, var) = (name.to_owned(), self.variables.len());
        self.variables.push(Variable { name, place, block, ..Variable::default() });
        self.blocks[block].own.push(var);
        var
    }

    pub(super) fn find(&self, name: &str) -> Option<Var> {
        self.variables.iter().position(|variable| variable.name == name)
    }
}
