//! Arithmetic on what is known of values: the least and the most that each can be.
//!
//! Whatever it calls impossible is so. That lets a search pass over whole stretches of values.

use crate::format::constraint::{Relation, Test, Text};
use crate::format::expression::{Aggregate, Expression, Fold, Index, LARGEST, Mention, Operator};

/// Stands for no bound. It is far beyond any number that a format may have, and far from overflow.
pub(super) const UNBOUNDED: i128 = 1 << 124;

/// From `low` to `high`. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Truth {
    Never,
    Maybe,
    Always,
}

/// A test that the maker tries to keep.
#[derive(Debug)]
pub(super) struct Demand {
    pub test: Test,
    pub only_if: Option<Test>,
}

/// Some terms of an aggregate: how many, and what each can be.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub count: Bounds,
    pub each: Bounds,
}

impl Bounds {
    pub const ANY: Self = Self { low: -UNBOUNDED, high: UNBOUNDED };
    pub const NATURAL: Self = Self { low: 0, high: UNBOUNDED };
    pub const EMPTY: Self = Self { low: 1, high: 0 };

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

    pub fn is_open(self) -> bool {
        self.low < -LARGEST || self.high > LARGEST
    }

    pub fn times(self, other: Self) -> Self {
        self.apply(Operator::Multiply, other)
    }

    /// All that the operator can give for values within these bounds, and perhaps more.
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        let limited = |low: i128, high: i128| Self {
            low: low.clamp(-UNBOUNDED, UNBOUNDED),
            high: high.clamp(-UNBOUNDED, UNBOUNDED),
        };
        let corners = |apply: fn(i128, i128) -> i128| {
            let [a, b, c, d] = [self.low, self.high, other.low, other.high];
            let [a, b, c, d] = [apply(a, c), apply(a, d), apply(b, c), apply(b, d)];
            limited(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
        };
        let power = |base: i128, exponent: i128| {
            base.saturating_pow(exponent.min(128 + exponent % 2) as u32)
        };
        match operator {
            _ if self.is_empty() || other.is_empty() => Self::EMPTY,
            Operator::Add => limited(self.low + other.low, self.high + other.high),
            Operator::Subtract => limited(self.low - other.high, self.high - other.low),
            Operator::Multiply => corners(i128::saturating_mul),
            Operator::Least => corners(i128::min),
            Operator::Greatest => corners(i128::max),
            Operator::Divide | Operator::Remainder if other.single() == Some(0) => Self::EMPTY,
            Operator::Divide if !other.contains(0) => corners(i128::div_euclid),
            Operator::Remainder => match other.single() {
                Some(by) if self.low.div_euclid(by) == self.high.div_euclid(by) => {
                    Self { low: self.low.rem_euclid(by), high: self.high.rem_euclid(by) }
                }
                _ if self.low >= 0 && self.high < other.low => self,
                _ => Self { low: 0, high: other.high.max(-other.low) - 1 },
            },
            Operator::Power if other.high < 0 => Self::EMPTY,
            Operator::Power
                if other.low >= 0
                    && (self.low >= 0 || self.single().and(other.single()).is_some()) =>
            {
                let Self { low, high } = corners(power);
                Self { low: if self.low == 0 && other.high > 0 { 0 } else { low }, high }
            }
            Operator::Power if other.single() == Some(2) => self.absolute().times(self.absolute()),
            Operator::Divide | Operator::Power => Self::ANY,
        }
    }

    fn absolute(self) -> Self {
        if self.is_empty() {
            self
        } else {
            Self { low: self.low.max(-self.high).max(0), high: self.high.max(-self.low) }
        }
    }

    /// What is left if every stretch at either end that cannot pass is cut off.
    pub fn narrowed(self, may_pass: impl Fn(Self) -> bool) -> Self {
        if self.is_empty() || !may_pass(self) {
            return Self::EMPTY;
        }
        let low = first_where(self.low, self.high, |high| may_pass(Self { high, ..self }));
        let high = -first_where(-self.high, -low, |start| may_pass(Self { low: -start, ..self }));
        Self { low, high }
    }
}

/// The least number from `low` to `high` that passes a test, which `high` and all between pass too.
fn first_where(mut low: i128, mut high: i128, passes: impl Fn(i128) -> bool) -> i128 {
    if passes(low) {
        return low;
    } else if low < high && !passes(high - 1) {
        return high;
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// The next number after `value`, on the way to `end`, that is not in a stretch that cannot pass.
pub(super) fn next_possible(
    value: i128,
    end: i128,
    may_pass: impl Fn(Bounds) -> bool,
) -> Option<i128> {
    let (step, furthest) = ((end - value).signum(), (end - value).abs());
    let may_pass = |distance: i128| {
        let [near, far] = [value + step, value + step * distance];
        may_pass(Bounds { low: near.min(far), high: near.max(far) })
    };
    // It is usually near, so the distance doubles before it is halved.
    let mut distances =
        std::iter::successors(Some(1), |&it| (it < furthest).then(|| furthest.min(2 * it)));
    let far = distances.find(|&it| it <= furthest && may_pass(it))?;
    Some(value + step * if far <= 2 { far } else { first_where(far / 2 + 1, far, may_pass) })
}

impl Fold {
    /// What it is before its first term.
    pub(super) fn start(&self) -> Bounds {
        Bounds::just(match self {
            Self::Sum | Self::Count(_) => 0,
            Self::Max => -UNBOUNDED / 4,
            Self::Min => UNBOUNDED / 4,
        })
    }

    /// What it is with these further terms. `target` is what a count looks for.
    pub(super) fn with(
        &self,
        so_far: Bounds,
        Terms { count, each }: Terms,
        target: Bounds,
    ) -> Bounds {
        match self {
            _ if count.high <= 0 || count.low <= 0 && each.is_empty() => so_far,
            Self::Sum => so_far.apply(Operator::Add, count.times(each)),
            Self::Count(_) => {
                let truth = compare(each, Relation::Equal, target);
                let hits = Bounds {
                    low: (truth == Truth::Always).into(),
                    high: (truth != Truth::Never).into(),
                };
                so_far.apply(Operator::Add, count.times(hits))
            }
            Self::Max => so_far.apply(
                Operator::Greatest,
                Bounds { low: if count.low > 0 { each.low } else { -UNBOUNDED }, ..each },
            ),
            Self::Min => so_far.apply(
                Operator::Least,
                Bounds { high: if count.low > 0 { each.high } else { UNBOUNDED }, ..each },
            ),
        }
    }
}

/// What is known of a case. `None` stands for a value that may not exist at all.
pub(super) trait Facts {
    fn index(&self, index: Index) -> Bounds;
    fn value(&self, mention: &Mention) -> Option<Bounds>;
    fn aggregate(&self, aggregate: &Aggregate) -> Option<Bounds>;

    fn compare_strings(&self, _: &Text, _: Relation, _: &Text) -> Option<Truth> {
        Some(Truth::Maybe)
    }

    fn bounds(&self, expression: &Expression) -> Option<Bounds> {
        match expression {
            Expression::Number(value) => Some(Bounds::just(*value)),
            Expression::Index(index) => Some(self.index(*index)),
            Expression::Value(mention) => self.value(mention),
            Expression::Absolute(inner) => self.bounds(inner).map(Bounds::absolute),
            Expression::Binary(left, operator, right) => {
                Some(self.bounds(left)?.apply(*operator, self.bounds(right)?))
            }
            Expression::Aggregate(aggregate) => self.aggregate(aggregate),
        }
    }

    fn truth(&self, test: &Test) -> Option<Truth> {
        let of = |is_true: bool| if is_true { Truth::Always } else { Truth::Never };
        Some(match test {
            Test::Compare(left, relation, right) => {
                compare(self.bounds(left)?, *relation, self.bounds(right)?)
            }
            Test::Among(value, set) => {
                let Bounds { low, high } = self.bounds(value)?;
                let next = set.sorted.get(set.sorted.partition_point(|&it| it < low));
                of(next.is_some_and(|&it| it <= high)).min(if low == high {
                    Truth::Always
                } else {
                    Truth::Maybe
                })
            }
            Test::Meets(predicate, arguments) => {
                let all = arguments.iter().map(|it| self.bounds(it)).collect::<Option<Vec<_>>>()?;
                match all.iter().map(|it| it.single()).collect::<Option<Vec<_>>>() {
                    Some(values) => of(predicate.holds(&values)),
                    None if all.iter().any(|it| it.high < *predicate.range.start()) => Truth::Never,
                    None => Truth::Maybe,
                }
            }
            Test::CompareStrings(left, relation, right) => {
                self.compare_strings(left, *relation, right)?
            }
            Test::Matches(..) | Test::Balanced(_) => Truth::Maybe,
            Test::All(tests) => {
                tests.iter().map(|it| self.truth(it).unwrap_or(Truth::Maybe)).min()?
            }
            Test::Any(tests) => {
                tests.iter().map(|it| self.truth(it).unwrap_or(Truth::Maybe)).max()?
            }
        })
    }

    fn surely_applies(&self, demand: &Demand) -> bool {
        demand.only_if.as_ref().is_none_or(|it| self.truth(it) == Some(Truth::Always))
    }

    /// False only if it is surely broken.
    fn may_hold(&self, demand: &Demand) -> bool {
        !self.surely_applies(demand) || self.truth(&demand.test) != Some(Truth::Never)
    }
}

fn compare(left: Bounds, relation: Relation, right: Bounds) -> Truth {
    let are_same = left == right && left.single().is_some();
    let (can_be, can_fail) = match relation {
        _ if left.is_empty() || right.is_empty() => return Truth::Never,
        Relation::Less => (left.low < right.high, left.high >= right.low),
        Relation::AtMost => (left.low <= right.high, left.high > right.low),
        Relation::Equal => (!left.within(right).is_empty(), !are_same),
        Relation::Unequal => (!are_same, !left.within(right).is_empty()),
    };
    match (can_be, can_fail) {
        (false, _) => Truth::Never,
        (true, true) => Truth::Maybe,
        (true, false) => Truth::Always,
    }
}

/// What a comparison says of one of its sides: that it is at least, or at most, something.
pub(super) struct Limits<'a> {
    pub other: &'a Expression,
    /// How far above `other` it is at least, and how far below.
    pub above: Option<i128>,
    pub below: Option<i128>,
}

impl<'a> Limits<'a> {
    /// `None` unless the mention is one whole side.
    pub fn of(mention: &Mention, test: &'a Test) -> Option<Self> {
        let Test::Compare(left, relation, right) = test else { return None };
        let is_own = |side: &Expression| matches!(side, Expression::Value(it) if it == mention);
        let (other, is_left) = if is_own(left) {
            (right, true)
        } else {
            (Some(left).filter(|_| is_own(right))?, false)
        };
        let gap = match relation {
            Relation::Unequal => return None,
            Relation::Equal => return Some(Self { other, above: Some(0), below: Some(0) }),
            Relation::Less => Some(1),
            Relation::AtMost => Some(0),
        };
        Some(Self { other, above: gap.filter(|_| !is_left), below: gap.filter(|_| is_left) })
    }

    /// The range that is left, given what the other side can be.
    pub fn applied(&self, range: Bounds, other: Bounds) -> Bounds {
        let low = self.above.map_or(-UNBOUNDED, |gap| other.low + gap);
        let high = self.below.map_or(UNBOUNDED, |gap| other.high - gap);
        if other.is_empty() { other } else { range.within(Bounds { low, high }) }
    }
}
