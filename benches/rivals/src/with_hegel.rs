//! The challenges' inputs as Hegel generators, and its search for `bugs`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hegel::generators::{self as hegels, Generator};
use hegel::{HealthCheck, Hegel, Phase, Settings, TestCase, Verbosity};

use crate::Property;
use crate::challenges::{Expression, Heap, LONGEST, Node};

/// The base profile is the same on a CI server. A health check would end a run before its cases do.
fn settings(seed: u64, cases: u64) -> Settings {
    Settings::from_profile("base")
        .seed(Some(seed))
        .test_cases(cases)
        .database(None)
        .verbosity(Verbosity::Quiet)
        .print_blob(false)
        .suppress_health_check(HealthCheck::all())
}

fn run<T>(settings: Settings, draw: impl Fn(&TestCase) -> T, property: Property<T>) {
    let test = |case: TestCase| match property(&draw(&case)) {
        None => case.reject(),
        Some(passes) => assert!(passes),
    };
    Hegel::new(test).settings(settings).run();
}

fn plain<T>(seed: u64, cases: u64, inputs: impl Generator<T>, property: Property<T>) {
    run(settings(seed, cases), |case| case.draw_silent(&inputs), property);
}

/// Tries inputs until one fails, and does not shrink it.
pub fn find<T>(seed: u64, cases: u64, inputs: impl Generator<T>, fails: impl Fn(&T) -> bool) {
    let mut has_failed = false;
    let test = |case: TestCase| {
        has_failed |= fails(&case.draw_silent(&inputs));
        assert!(!has_failed);
    };
    let search = Hegel::new(test).settings(settings(seed, cases).phases([Phase::Generate]));
    match catch_unwind(AssertUnwindSafe(|| search.run())) {
        // An error of Hegel's own must not count as a miss.
        Err(error) if !has_failed => resume_unwind(error),
        _ => {}
    }
}

fn list<T>(element: impl Generator<T>) -> impl Generator<Vec<T>> {
    hegels::vecs(element).max_size(LONGEST)
}

pub fn integers(seed: u64, cases: u64, property: Property<Vec<i32>>) {
    plain(seed, cases, list(hegels::integers()), property);
}

pub fn lists(seed: u64, cases: u64, property: Property<Vec<Vec<i32>>>) {
    plain(seed, cases, list(list(hegels::integers())), property);
}

pub fn positives(seed: u64, cases: u64, property: Property<(i32, i32)>) {
    let positive = || hegels::integers().min_value(1);
    plain(seed, cases, hegel::tuples!(positive(), positive()), property);
}

pub fn five_lists(seed: u64, cases: u64, property: Property<[Vec<i16>; 5]>) {
    plain(
        seed,
        cases,
        hegels::arrays(hegels::vecs(hegels::integers()).max_size(LONGEST)),
        property,
    );
}

pub fn length_list(seed: u64, cases: u64, property: Property<Vec<i32>>) {
    let of_length = |length| {
        let values = hegels::integers().min_value(0).max_value(1000);
        hegels::vecs(values).min_size(length).max_size(length)
    };
    let lengths = hegels::integers::<usize>().min_value(1).max_value(100);
    plain(seed, cases, lengths.flat_map(of_length), property);
}

pub fn indexes(seed: u64, cases: u64, property: Property<Vec<usize>>) {
    plain(seed, cases, list(hegels::integers().max_value(10)), property);
}

pub fn list_and_element(seed: u64, cases: u64, property: Property<(Vec<i32>, i32)>) {
    let pair = |case: &TestCase| {
        let list = case.draw_silent(hegels::vecs(hegels::integers()).min_size(1).max_size(LONGEST));
        let element = case.draw_silent(hegels::sampled_from(&list[..]));
        (list, element)
    };
    run(settings(seed, cases), pair, property);
}

pub fn expressions(seed: u64, cases: u64, property: Property<Expression>) {
    let tree = hegels::recursive(hegels::integers().map(Expression::Number), |inner| {
        let parts = hegel::tuples!(hegels::booleans(), inner.clone(), inner);
        parts.map(|(divides, left, right)| match divides {
            false => Expression::Sum(left.into(), right.into()),
            true => Expression::Quotient(left.into(), right.into()),
        })
    });
    plain(seed, cases, tree.max_depth(6), property);
}

/// As a composite, each subtree is a unit that Hegel can move or remove.
#[hegel::composite]
fn heap(case: &TestCase, least: i32, depth: u32) -> Heap {
    if depth == 0 || !case.draw_silent(hegels::booleans()) {
        return None;
    }
    let key = case.draw_silent(hegels::integers().min_value(least));
    let child = || case.draw_silent(heap(key, depth - 1));
    Some(Box::new(Node(key, child(), child())))
}

pub fn heaps(seed: u64, cases: u64, property: Property<Heap>) {
    plain(seed, cases, heap(i32::MIN, 6), property);
}

pub fn of_length(length: usize, cases: u64, property: Property<Vec<i32>>) {
    plain(0, cases, hegels::vecs(hegels::integers()).min_size(length).max_size(length), property);
}
