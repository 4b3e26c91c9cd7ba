//! The challenges' inputs as proptest strategies.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::Property;
use crate::challenges::{Expression, Heap, LONGEST, Node};

pub fn run<S: Strategy>(seed: u64, cases: u64, inputs: S, property: Property<S::Value>) {
    let config = Config {
        cases: cases as u32,
        max_global_rejects: 100 * cases as u32,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    };
    let _ = TestRunner::new(config).run(&inputs, |input| match property(&input) {
        None => Err(TestCaseError::reject("invalid")),
        Some(true) => Ok(()),
        Some(false) => Err(TestCaseError::fail("fails")),
    });
}

fn list<T: Arbitrary>() -> impl Strategy<Value = Vec<T>> {
    vec(any::<T>(), 0..=LONGEST)
}

pub fn integers(seed: u64, cases: u64, property: Property<Vec<i32>>) {
    run(seed, cases, list(), property);
}

pub fn lists(seed: u64, cases: u64, property: Property<Vec<Vec<i32>>>) {
    run(seed, cases, vec(list(), 0..=LONGEST), property);
}

pub fn positives(seed: u64, cases: u64, property: Property<(i32, i32)>) {
    run(seed, cases, (1..=i32::MAX, 1..=i32::MAX), property);
}

pub fn five_lists(seed: u64, cases: u64, property: Property<[Vec<i16>; 5]>) {
    run(seed, cases, [(); 5].map(|()| list()), property);
}

pub fn length_list(seed: u64, cases: u64, property: Property<Vec<i32>>) {
    run(seed, cases, (1..=100_usize).prop_flat_map(|n| vec(0..=1000, n)), property);
}

pub fn indexes(seed: u64, cases: u64, property: Property<Vec<usize>>) {
    run(seed, cases, vec(0..=10_usize, 0..=LONGEST), property);
}

pub fn list_and_element(seed: u64, cases: u64, property: Property<(Vec<i32>, i32)>) {
    let pair = (vec(any::<i32>(), 1..=LONGEST), any::<prop::sample::Index>());
    run(seed, cases, pair.prop_map(|(list, index)| (list.clone(), *index.get(&list))), property);
}

pub fn expressions(seed: u64, cases: u64, property: Property<Expression>) {
    let tree = any::<i32>().prop_map(Expression::Number).prop_recursive(6, 64, 2, |inner| {
        (any::<bool>(), inner.clone(), inner).prop_map(|(divides, left, right)| match divides {
            false => Expression::Sum(left.into(), right.into()),
            true => Expression::Quotient(left.into(), right.into()),
        })
    });
    run(seed, cases, tree, property);
}

pub fn heaps(seed: u64, cases: u64, property: Property<Heap>) {
    fn heap(least: i32, depth: u32) -> BoxedStrategy<Heap> {
        if depth == 0 {
            return Just(None).boxed();
        }
        let parts = (least..=i32::MAX)
            .prop_flat_map(move |key| (Just(key), heap(key, depth - 1), heap(key, depth - 1)));
        prop::option::of(parts.prop_map(|(key, left, right)| Box::new(Node(key, left, right))))
            .boxed()
    }
    run(seed, cases, heap(i32::MIN, 6), property);
}

pub fn of_length(length: usize, cases: u64, property: Property<Vec<i32>>) {
    run(0, cases, vec(any::<i32>(), length), property);
}
