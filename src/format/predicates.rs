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

pub(super) static PREDICATES: &[Predicate] = &[Predicate {
    name: "prime",
    arity: 1,
    range: 2..=u64::MAX as i128,
    test: |it| primal_check::miller_rabin(it[0] as u64),
}];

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
