//! Where each value stands in the input, and of what kind it is.
//!
//! Whatever comes several times lies in a repeat: the lines under `repeat`, an array's elements, a
//! string's letters. Repeats that always turn equally often, as those of `a[n]` and `b[n]` do, share
//! one *axis*, so that their values pair up. A value is found by its position on each of its axes.

use super::expression::{Expression, Index, Loop, Mention, Operator, RepeatId, Var};

/// The repeat that holds all others. It turns once.
pub(super) const WHOLE_INPUT: RepeatId = 0;
/// One constraint has at most this many indexes beside those of the axes.
pub(super) const MOST_LETTERS: usize = 4;

/// A letter that is only part of a subscript runs no further past the positions, for each constant.
pub(super) const WIDEST_MARGIN: i128 = 100;

/// A place in a format's text, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub nodes: Vec<Node>,
    /// The arguments' names, if the input is a function's.
    pub arguments: Option<Vec<String>>,
    /// The name of the class, if the input is a sequence of calls.
    pub class: Option<String>,
    pub variables: Vec<Variable>,
    pub repeats: Vec<Repeat>,
    /// Arguments whose rows have named parts, as `edges[m][u, v]`.
    pub tables: Vec<Table>,
    /// The words that names choose from. A case holds a word as its position here.
    pub words: Vec<String>,
}

#[derive(Debug)]
pub(super) enum Node {
    Literal(Literal),
    Value(Var),
    /// A line of a program's input, or a bracketed row of a function's.
    Line(Place, Vec<Node>),
    /// An array is a repeat too, of one value within its line.
    Repeat(RepeatId, Vec<Node>),
    /// The variable holds the code of the line that was taken.
    Either(Var, Vec<Branch>),
}

#[derive(Debug)]
pub(super) struct Branch {
    pub place: Place,
    pub code: i128,
    pub line: Node,
}

/// A number or a word that stands for itself.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Literal {
    pub text: String,
    /// Whether a function gets it as a string.
    pub is_quoted: bool,
}

#[derive(Debug)]
pub(super) struct Table {
    pub name: String,
    /// The innermost repeat.
    pub repeat: RepeatId,
    /// `None` for a part that is no single name.
    pub parts: Vec<Option<Var>>,
}

#[derive(Debug)]
pub(super) struct Repeat {
    pub place: Place,
    pub parent: RepeatId,
    /// The first repeat that always turns as often as this one. It may be this one.
    pub axis: RepeatId,
    /// The position of its first turn.
    pub first: Expression,
    pub times: Expression,
    pub ending: Ending,
    /// Whether it stands over lines, and is no array.
    pub is_block: bool,
    /// The `i` of `repeat i in 1..n:`.
    pub counter: Option<String>,
    /// For one that stands directly in a line of an `either`.
    pub only_in: Option<Branches>,
}

/// How a reader knows that a repeat is over.
#[derive(Debug, PartialEq)]
pub(super) enum Ending {
    Counted,
    /// At the end of the input, or at a line of the marker's words. `count` then gets its value.
    Open {
        count: Var,
        marker: Option<Vec<String>>,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Variable {
    pub name: String,
    pub place: Place,
    /// It has one value in each turn of this.
    pub repeat: RepeatId,
    /// The axes of the repeats around it, outermost first.
    pub axes: Vec<RepeatId>,
    /// How many of the last of those are its own, as an array's are.
    pub dimensions: usize,
    pub kind: Kind,
    /// For a single value under `either`.
    pub only_in: Option<Branches>,
    /// For one that no input holds, since it counts the earlier rows that took this line.
    pub tally_of: Option<Branches>,
}

/// Some of the lines of one `either`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Branches {
    pub selector: Var,
    pub codes: Vec<i128>,
}

/// How a value is written. A case holds each kind as a whole number.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Number,
    /// Held without its point. Unless it is padded, zeros at its end may be left out.
    Decimal { digits: u32, is_padded: bool },
    /// Held as its position in [`Layout::words`].
    Word(Vec<Literal>),
    /// A string's, held as its code point. The variable's own repeat is over the letters.
    Letter(Spelling),
    /// A number in a binary tree. `children` has the shape: see `case/tree.rs`.
    TreeNode { children: Var, is_search_tree: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spelling {
    pub length: Var,
    /// If so, it takes what its line has left.
    pub has_spaces: bool,
    /// If so, a blank line is read as an empty string, and not passed over.
    pub may_be_empty: bool,
}

impl Repeat {
    pub fn last(&self) -> Expression {
        self.first.clone().with(Operator::Add, self.times.clone()).plus(-1)
    }
}

impl Variable {
    /// The innermost one.
    pub fn axis(&self) -> RepeatId {
        self.axes.last().copied().unwrap_or(WHOLE_INPUT)
    }

    /// Whether the layout has no name for it, as for the count of `repeat:`. Its name is then one
    /// in brackets.
    pub fn is_unnamed(&self) -> bool {
        self.name.starts_with('(')
    }

    /// Whether a constraint can call it by its name. It cannot call a string's length so.
    pub fn is_written(&self) -> bool {
        !self.name.ends_with(')')
    }

    pub fn spelling(&self) -> Option<Spelling> {
        if let Kind::Letter(spelling) = self.kind { Some(spelling) } else { None }
    }
}

impl Layout {
    /// The variable that holds a string's length. Any other variable stands for itself.
    pub fn length_var(&self, var: Var) -> Var {
        self.variables[var].spelling().map_or(var, |spelling| spelling.length)
    }

    /// The number that stands for a word in a case.
    pub fn code_of_word(&self, word: &str) -> Option<i128> {
        self.words.iter().position(|known| known == word).map(|code| code as i128)
    }

    /// Whether this word stands for itself somewhere, as the name of a call does.
    pub fn has_literal(&self, word: &str) -> bool {
        fn is_in(node: &Node, word: &str) -> bool {
            match node {
                Node::Literal(literal) => literal.text == word,
                Node::Either(_, branches) => branches.iter().any(|it| is_in(&it.line, word)),
                Node::Line(_, inner) | Node::Repeat(_, inner) => {
                    inner.iter().any(|it| is_in(it, word))
                }
                Node::Value(_) => false,
            }
        }
        self.nodes.iter().any(|node| is_in(node, word))
    }

    pub fn has_branch(&self, selector: Var, code: i128) -> bool {
        fn is_in(nodes: &[Node], selector: Var, code: i128) -> bool {
            nodes.iter().any(|node| match node {
                Node::Either(var, branches) => {
                    *var == selector && branches.iter().any(|it| it.code == code)
                }
                Node::Line(_, inner) | Node::Repeat(_, inner) => is_in(inner, selector, code),
                Node::Literal(_) | Node::Value(_) => false,
            })
        }
        is_in(&self.nodes, selector, code)
    }

    pub fn tallies(&self) -> impl Iterator<Item = (Var, &Branches)> {
        self.variables.iter().enumerate().filter_map(|(var, it)| Some((var, it.tally_of.as_ref()?)))
    }

    pub fn is_class(&self) -> bool {
        self.class.is_some()
    }

    /// A class counts as one, since its values are written alike.
    pub fn is_function(&self) -> bool {
        self.arguments.is_some()
    }

    /// Statements count from 1 in a program's input, and from 0 in a function's arguments.
    pub fn first_position(&self) -> Expression {
        Expression::Number((!self.is_function()).into())
    }

    pub fn index_count(&self) -> usize {
        self.repeats.len() + MOST_LETTERS
    }

    /// A repeat and those around it, outermost first, without the whole input.
    pub fn path_to(&self, repeat: RepeatId) -> Vec<RepeatId> {
        let outwards = std::iter::successors(Some(repeat), |&it| Some(self.repeats[it].parent));
        let mut path = Vec::from_iter(outwards.take_while(|&it| it != WHOLE_INPUT));
        path.reverse();
        path
    }

    pub fn axes_of(&self, repeat: RepeatId) -> Vec<RepeatId> {
        self.path_to(repeat).into_iter().map(|it| self.repeats[it].axis).collect()
    }

    /// A variable at the present position of each of its axes.
    pub fn here(&self, var: Var) -> Mention {
        let axes = self.variables[var].axes.iter();
        Mention { var, subscripts: axes.copied().map(Expression::Index).collect() }
    }

    pub fn value(&self, var: Var) -> Expression {
        Expression::Value(self.here(var))
    }

    /// The variable, if this is nothing but one at its present position.
    pub fn plain(&self, expression: &Expression) -> Option<Var> {
        let Expression::Value(mention) = expression else { return None };
        (*mention == self.here(mention.var)).then_some(mention.var)
    }

    /// Whether a variable says how often something is repeated.
    pub fn is_count(&self, var: Var) -> bool {
        let mut spans = self.repeats.iter().flat_map(|repeat| [&repeat.first, &repeat.times]);
        spans.any(|span| span.mentions().any(|mention| mention.var == var))
    }

    /// Whether it is the count of a repeat that goes on to a marker or to the end.
    pub fn is_open_count(&self, var: Var) -> bool {
        self.variables[var].is_unnamed() && self.is_count(var)
    }

    /// Sets [`Spelling::may_be_empty`], by a string's length.
    pub fn allow_empty_strings(&mut self, may_be_zero: impl Fn(Var) -> bool) {
        for variable in &mut self.variables {
            if let Kind::Letter(spelling) = &mut variable.kind {
                spelling.may_be_empty = may_be_zero(spelling.length);
            }
        }
    }

    /// The loops that these indexes need, outer ones first. A letter takes its positions from one
    /// of the mentions.
    pub fn loops(&self, indexes: &[Index], mentions: &[&Mention]) -> Vec<Loop> {
        let mut loops = Vec::new();
        let mut begun = Vec::new();
        indexes.iter().for_each(|&index| self.add_loop(index, mentions, &mut begun, &mut loops));
        loops
    }

    fn add_loop(
        &self,
        index: Index,
        mentions: &[&Mention],
        begun: &mut Vec<Index>,
        loops: &mut Vec<Loop>,
    ) {
        if begun.contains(&index) {
            return;
        }
        begun.push(index);
        if let Some(own) = self.loop_of(index, mentions) {
            let outer = own.path.iter().flat_map(Expression::indexes);
            outer.for_each(|outer| self.add_loop(outer, mentions, begun, loops));
            loops.push(own);
        }
    }

    pub fn loop_of(&self, index: Index, mentions: &[&Mention]) -> Option<Loop> {
        if let Some(repeat) = self.repeats.get(index) {
            let path = self.axes_of(repeat.parent).into_iter().map(Expression::Index).collect();
            return Some(Loop { index, axis: index, path, margin: None });
        }
        let of_mention = |mention: &&Mention| {
            let depth = mention.subscripts.iter().position(|it| it.indexes().contains(&index))?;
            let subscript = &mention.subscripts[depth];
            let constants = subscript.parts().into_iter().map(|part| match part {
                Expression::Number(value) => value.abs().min(WIDEST_MARGIN) as i64,
                _ => 0,
            });
            Some(Loop {
                index,
                axis: self.variables[mention.var].axes[depth],
                path: mention.subscripts[..depth].to_vec(),
                margin: (*subscript != Expression::Index(index)).then(|| constants.sum()),
            })
        };
        mentions.iter().filter_map(of_mention).min_by_key(|it| (it.margin, it.path.len()))
    }
}
