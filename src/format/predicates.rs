//! Tests of whole numbers that are written as calls, such as `prime(p)`. A new one is a row here.

use std::ops::RangeInclusive;

#[derive(Debug)]
pub(super) struct Predicate {
    pub name: &'static str,
    pub arity: usize,
    /// No argument below these meets it, and one above cannot be tested.
    pub range: RangeInclusive<i128>,
    /// It is given only arguments within the range.
    test: fn(&[i128]) -> bool,
}

pub(super) static PREDICATES: &[Predicate] = &[
    Predicate {
        name: "prime",
        arity: 1,
        range: 2..=u64::MAX as i128,
        test: |it| primal_check::miller_rabin(it[0] as u64),
    },
    Predicate {
        name: "coprime",
        arity: 2,
        range: i128::MIN..=i128::MAX,
        test: |it| are_coprime(it[0], it[1]),
    },
];

fn are_coprime(first: i128, second: i128) -> bool {
    if second == 0 { first.abs() == 1 } else { are_coprime(second, first % second) }
}

pub(crate) fn is_predicate(name: &str) -> bool {
    PREDICATES.iter().any(|it| it.name == name)
}

impl Predicate {
    pub fn holds(&self, arguments: &[i128]) -> bool {
        arguments.iter().all(|it| self.range.contains(it)) && (self.test)(arguments)
    }
}

impl PartialEq for Predicate {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
