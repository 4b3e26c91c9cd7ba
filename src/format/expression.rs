//! Arithmetic on the values of a case.

/// A position in a layout's variables.
pub(super) type Var = usize;
/// A position in a layout's repeats.
pub(super) type RepeatId = usize;
/// What runs over positions. An axis has the index of its own number, which stands for its present
/// position. The numbers after those are for further letters, such as the `j` of `a_i < a_j`.
pub(super) type Index = usize;

/// No number in a format or a case is further from 0.
pub(super) const LARGEST: i128 = 10_i128.pow(30);
/// A result stops here. From half of it on, only its sign is known.
const HUGE: i128 = 1 << 126;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expression {
    Number(i128),
    Index(Index),
    Value(Mention),
    Absolute(Box<Self>),
    Binary(Box<Self>, Operator, Box<Self>),
    Aggregate(Box<Aggregate>),
}

/// A variable, with a subscript for each of its axes from the outermost on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mention {
    pub var: Var,
    pub subscripts: Vec<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounded so that the remainder is never negative.
    Divide,
    Remainder,
    Power,
    Least,
    Greatest,
}

/// One number for many values: `sum(a*b)`, `max(a)`, `count(s, "S")`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Aggregate {
    /// No other one of the format has it.
    pub id: usize,
    pub fold: Fold,
    pub term: Expression,
    /// The term is taken at each of these positions.
    pub over: Vec<Loop>,
    /// The term's other indexes. It starts anew whenever one of them moves.
    pub within: Vec<Index>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fold {
    Sum,
    Max,
    Min,
    /// How many terms are equal to this.
    Count(Expression),
}

/// An index, and the positions that it runs over.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Loop {
    pub index: Index,
    pub axis: RepeatId,
    /// The subscripts of the axes around that one.
    pub path: Vec<Expression>,
    /// If the index is only part of a subscript, as in `a_{2i+1}`, it runs from 0 to the last
    /// position, and this much further on both sides.
    pub margin: Option<i64>,
}

pub(super) fn is_huge(value: i128) -> bool {
    value.abs() >= HUGE / 2
}

impl Mention {
    /// The whole string, of which this is a letter.
    pub fn without_letter(mut self) -> Self {
        self.subscripts.pop();
        self
    }
}

impl Operator {
    /// `None` if there is no result, as for a division by 0, or if it cannot be known.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        let result = match self {
            Self::Add if is_huge(left) && is_huge(right) && (left < 0) != (right < 0) => None,
            Self::Add => Some(left.saturating_add(right)),
            Self::Subtract => Self::Add.apply(left, -right),
            Self::Multiply => Some(left.saturating_mul(right)),
            Self::Divide | Self::Remainder if is_huge(left) => None,
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power if right < 0 => None,
            // Any base but 0, 1 and -1 has overflowed long before, and those only need the parity.
            Self::Power => Some(left.saturating_pow(right.min(200 + right % 2) as u32)),
            Self::Least => Some(left.min(right)),
            Self::Greatest => Some(left.max(right)),
        };
        result.map(|result| result.clamp(-HUGE, HUGE))
    }
}

impl Expression {
    /// Constants are worked out at once, and what changes nothing is left out.
    pub fn with(self, operator: Operator, other: Self) -> Self {
        match (&self, operator, &other) {
            (_, Operator::Add | Operator::Subtract, Self::Number(0))
            | (_, Operator::Multiply, Self::Number(1)) => return self,
            (&Self::Number(left), _, &Self::Number(right)) => {
                if let Some(result) = operator.apply(left, right) {
                    return Self::Number(result);
                }
            }
            _ => {}
        }
        Self::Binary(self.into(), operator, other.into())
    }

    pub fn plus(self, amount: i128) -> Self {
        self.with(Operator::Add, Self::Number(amount))
    }

    /// It and all that it is made of, but for the terms of aggregates.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::Number(_) | Self::Index(_) => Vec::new(),
            Self::Value(mention) => mention.subscripts.iter().collect(),
            Self::Absolute(inner) => vec![inner],
            Self::Binary(left, _, right) => vec![left, right],
            Self::Aggregate(aggregate) => match &aggregate.fold {
                Fold::Count(target) => vec![target],
                Fold::Sum | Fold::Max | Fold::Min => Vec::new(),
            },
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// Those outside the terms of aggregates.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        let parts = self.parts().into_iter();
        parts.filter_map(|part| if let Self::Value(mention) = part { Some(mention) } else { None })
    }

    pub fn aggregates(&self) -> impl Iterator<Item = &Aggregate> {
        let parts = self.parts().into_iter();
        parts.filter_map(|part| if let Self::Aggregate(it) = part { Some(&**it) } else { None })
    }

    /// The indexes that its value depends on.
    pub fn indexes(&self) -> Vec<Index> {
        let of_part = |part: &Self| match part {
            Self::Index(index) => vec![*index],
            Self::Aggregate(aggregate) => aggregate.within.clone(),
            _ => Vec::new(),
        };
        self.parts().into_iter().flat_map(of_part).collect()
    }

    /// The same with something else in the place of each index that `replacement` has one for.
    /// The terms of aggregates stay as they are.
    pub fn substituted(&self, replacement: &dyn Fn(Index) -> Option<Self>) -> Self {
        let inner = |part: &Self| part.substituted(replacement);
        match self {
            Self::Index(index) => replacement(*index).unwrap_or(Self::Index(*index)),
            Self::Value(Mention { var, subscripts }) => Self::Value(Mention {
                var: *var,
                subscripts: subscripts.iter().map(inner).collect(),
            }),
            Self::Absolute(part) => Self::Absolute(inner(part).into()),
            Self::Binary(left, operator, right) => inner(left).with(*operator, inner(right)),
            Self::Aggregate(aggregate) => {
                let mut aggregate = aggregate.clone();
                if let Fold::Count(target) = &mut aggregate.fold {
                    *target = inner(target);
                }
                Self::Aggregate(aggregate)
            }
            Self::Number(_) => self.clone(),
        }
    }

    /// How much it is above `other`, if that is always the same: `n + 1` is 2 above `n - 1`.
    pub fn excess_over(&self, other: &Self) -> Option<i128> {
        let mut difference = Linear::default();
        difference.add(self, 1);
        difference.add(other, -1);
        difference.terms.iter().all(|&(_, factor)| factor == 0).then_some(difference.constant)
    }
}

/// A constant, plus multiples of whatever cannot be taken apart further.
#[derive(Default)]
struct Linear<'a> {
    constant: i128,
    terms: Vec<(&'a Expression, i128)>,
}

impl<'a> Linear<'a> {
    fn add(&mut self, expression: &'a Expression, factor: i128) {
        use Expression::{Binary, Number};
        match expression {
            Number(value) => {
                self.constant = self.constant.saturating_add(value.saturating_mul(factor));
            }
            Binary(left, operator @ (Operator::Add | Operator::Subtract), right) => {
                self.add(left, factor);
                self.add(
                    right,
                    if *operator == Operator::Add { factor } else { factor.saturating_neg() },
                );
            }
            Binary(left, Operator::Multiply, right) => match (&**left, &**right) {
                (Number(times), other) | (other, Number(times)) => {
                    self.add(other, factor.saturating_mul(*times));
                }
                _ => self.add_whole(expression, factor),
            },
            _ => self.add_whole(expression, factor),
        }
    }

    fn add_whole(&mut self, term: &'a Expression, factor: i128) {
        match self.terms.iter_mut().find(|(known, _)| *known == term) {
            Some((_, sum)) => *sum = sum.saturating_add(factor),
            None => self.terms.push((term, factor)),
        }
    }
}
