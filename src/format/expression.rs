//! Arithmetic on what is known of values: the least and the most that each can be.

use super::FormatError;

/// A position in a format's list of variables.
pub(super) type Var = usize;

/// A place in a format's text, counted from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, message: String) -> FormatError {
        FormatError { line: self.line, column: self.column, message }
    }
}

/// Stands for no bound. It is far beyond any number that a format may have, and far from overflow.
pub(super) const UNBOUNDED: i128 = 1 << 124;

/// From `low` to `high`. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    Number(i128),
    Term(Term),
    Absolute(Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Variable(Var),
    /// A position in the format's sums.
    Sum(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounded down.
    Divide,
    /// Never negative.
    Remainder,
    Power,
    Least,
    Greatest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    pub place: Place,
    /// The variables in it, also within its sums. `analysis` fills them in.
    pub variables: Vec<Var>,
}

/// What is known of each term.
pub(super) type Knowledge<'a> = &'a dyn Fn(Term) -> Bounds;

impl Default for Bounds {
    fn default() -> Self {
        Self { low: -UNBOUNDED, high: UNBOUNDED }
    }
}

impl Bounds {
    pub fn just(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    fn spanning(values: [i128; 4]) -> Self {
        let limited = values.map(|value| value.clamp(-UNBOUNDED, UNBOUNDED));
        let fold = |pick: fn(i128, i128) -> i128| limited.into_iter().fold(limited[0], pick);
        Self { low: fold(i128::min), high: fold(i128::max) }
    }

    /// All that the operator can give for values within these bounds, and perhaps more.
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        let corners = |apply: fn(i128, i128) -> i128| {
            let [a, b, c, d] = [self.low, self.high, other.low, other.high];
            Self::spanning([apply(a, c), apply(a, d), apply(b, c), apply(b, d)])
        };
        match operator {
            Operator::Add => corners(|a, b| a + b),
            Operator::Subtract => corners(|a, b| a - b),
            Operator::Multiply => corners(i128::saturating_mul),
            Operator::Least => corners(i128::min),
            Operator::Greatest => corners(i128::max),
            Operator::Divide if other.low > 0 => corners(i128::div_euclid),
            Operator::Remainder if other.low > 0 => match self.single().zip(other.single()) {
                Some((value, modulus)) => Self::just(value.rem_euclid(modulus)),
                None => Self { low: 0, high: other.high - 1 },
            },
            Operator::Power
                if other.low >= 0
                    && (self.low >= 1 || self.single().is_some() && other.single().is_some()) =>
            {
                corners(|base, exponent| base.saturating_pow(exponent.min(u32::MAX.into()) as u32))
            }
            Operator::Divide | Operator::Remainder | Operator::Power => Self::default(),
        }
    }
}

impl Expression {
    pub fn of(var: Var) -> Self {
        Self::Term(Term::Variable(var))
    }

    /// Constants are worked out at once, and a square is a product.
    pub fn with(self, operator: Operator, other: Self) -> Self {
        if (operator, &other) == (Operator::Power, &Self::Number(2))
            && matches!(self, Self::Term(_))
        {
            return self.clone().with(Operator::Multiply, self);
        }
        let whole = Self::Binary(self.into(), operator, other.into());
        let constant =
            whole.terms().is_empty().then(|| whole.bounds(&|_| Bounds::default()).single());
        constant.flatten().map_or(whole, Self::Number)
    }

    pub fn plus(self, amount: i128) -> Self {
        self.with(Operator::Add, Self::Number(amount))
    }

    pub fn bounds(&self, known: Knowledge) -> Bounds {
        match self {
            Self::Number(value) => Bounds::just(*value),
            Self::Term(term) => known(*term),
            Self::Binary(left, operator, right) => {
                left.bounds(known).apply(*operator, right.bounds(known))
            }
            Self::Absolute(inner) => {
                let Bounds { low, high } = inner.bounds(known);
                Bounds { low: low.max(-high).max(0), high: high.max(-low) }
            }
        }
    }

    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Term(term) => vec![*term],
            Self::Absolute(inner) => inner.terms(),
            Self::Binary(left, _, right) => [left.terms(), right.terms()].concat(),
        }
    }

    /// Those outside its sums.
    pub fn variables(&self) -> Vec<Var> {
        let variable = |term| if let Term::Variable(var) = term { Some(var) } else { None };
        self.terms().into_iter().filter_map(variable).collect()
    }

    pub fn mentions(&self, var: Var) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Term(Term::Variable(other)) => *other == var,
            // It may be in there.
            Self::Term(Term::Sum(_)) => true,
            Self::Absolute(inner) => inner.mentions(var),
            Self::Binary(left, _, right) => left.mentions(var) || right.mentions(var),
        }
    }
}

impl Condition {
    pub fn new(left: Expression, relation: Relation, right: Expression, place: Place) -> Self {
        Self { left, relation, right, place, variables: Vec::new() }
    }

    /// False only if it surely does not hold. It is exact once every term is.
    pub fn may_hold(&self, known: Knowledge) -> bool {
        let (left, right) = (self.left.bounds(known), self.right.bounds(known));
        match self.relation {
            Relation::Less => left.low < right.high,
            Relation::AtMost => left.low <= right.high,
            Relation::Equal => !left.within(right).is_empty(),
            Relation::Unequal => left.single().is_none() || left != right,
        }
    }

    /// If it says no more than that this variable is below something: that, and by how much at least.
    pub fn ceiling_of(&self, var: Var) -> Option<(&Expression, i128)> {
        self.limit_of(var, &self.left, &self.right)
    }

    pub fn floor_of(&self, var: Var) -> Option<(&Expression, i128)> {
        self.limit_of(var, &self.right, &self.left)
    }

    fn limit_of<'a>(
        &'a self,
        var: Var,
        own: &'a Expression,
        other: &'a Expression,
    ) -> Option<(&'a Expression, i128)> {
        let is_limit = |own: &Expression, other: &Expression| {
            *own == Expression::of(var) && !other.mentions(var)
        };
        match self.relation {
            Relation::Less if is_limit(own, other) => Some((other, 1)),
            Relation::AtMost | Relation::Equal if is_limit(own, other) => Some((other, 0)),
            Relation::Equal if is_limit(other, own) => Some((own, 0)),
            _ => None,
        }
    }

    /// What is left of a variable's range where this may hold. `knowing(range, term)` tells what
    /// is known of a term while the variable is in that range.
    pub fn narrow(
        &self,
        var: Var,
        mut range: Bounds,
        knowing: &dyn Fn(Bounds, Term) -> Bounds,
    ) -> Bounds {
        let (floor, ceiling) = (self.floor_of(var), self.ceiling_of(var));
        if floor.is_some() || ceiling.is_some() {
            let whole = range;
            let bounds = |limit: &Expression| limit.bounds(&|term| knowing(whole, term));
            range.low = floor.map_or(range.low, |(it, gap)| range.low.max(bounds(it).low + gap));
            range.high =
                ceiling.map_or(range.high, |(it, gap)| range.high.min(bounds(it).high - gap));
            return range;
        }
        let may_hold =
            |low: i128, high: i128| self.may_hold(&|term| knowing(Bounds { low, high }, term));
        if range.is_empty() || !may_hold(range.low, range.high) {
            return Bounds { low: 1, high: 0 };
        }
        // Interval arithmetic proves a whole stretch impossible, so no legal value is lost.
        let Bounds { low, high } = range;
        range.low = first_where(low, high, |end| may_hold(low, end));
        range.high = -first_where(-high, -range.low, |start| may_hold(-start, high));
        range
    }
}

/// The least number from `low` to `high` that passes a test, which all above it pass too.
fn first_where(mut low: i128, mut high: i128, passes: impl Fn(i128) -> bool) -> i128 {
    if passes(low) {
        return low;
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
