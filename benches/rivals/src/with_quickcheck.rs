//! The challenges' inputs for quickcheck: its own types where they fit, with invalid inputs
//! discarded, and the usual structural shrinkers for the two trees.

use quickcheck::{Arbitrary, Gen};

use crate::Property;
use crate::challenges::{Expression, Heap, LONGEST, Node};

/// quickcheck's runner takes only plain functions, so its loop is repeated here for closures: the
/// first failing input, then the first failing shrink of it, and so on.
fn run<A: Arbitrary, T>(
    (seed, cases): (u64, u64),
    generate: impl Fn(&mut Gen) -> A,
    convert: impl Fn(A) -> T,
    property: Property<T>,
) {
    let source = &mut Gen::from_size_and_seed(LONGEST, seed);
    let judge = |input: A| Some((property(&convert(input.clone()))?, input));
    let judged = (0..100 * cases).filter_map(|_| judge(generate(source))).take(cases as usize);
    let failing = |(passes, input): (bool, A)| (!passes).then_some(input);
    let first = { judged }.find_map(failing);
    std::iter::successors(first, |input| input.shrink().filter_map(judge).find_map(failing)).last();
}

fn plain<T: Arbitrary>(seed: u64, cases: u64, property: Property<T>) {
    run((seed, cases), T::arbitrary, |input| input, property);
}

pub fn integers(seed: u64, cases: u64, property: Property<Vec<i32>>) {
    plain(seed, cases, property);
}

pub fn lists(seed: u64, cases: u64, property: Property<Vec<Vec<i32>>>) {
    plain(seed, cases, property);
}

pub fn positives(seed: u64, cases: u64, property: Property<(i32, i32)>) {
    plain(seed, cases, property);
}

pub fn expressions(seed: u64, cases: u64, property: Property<Expression>) {
    plain(seed, cases, property);
}

pub fn heaps(seed: u64, cases: u64, property: Property<Heap>) {
    run((seed, cases), |source| heap(source, i32::MIN, 6), |heap| heap, property);
}

pub fn five_lists(seed: u64, cases: u64, property: Property<[Vec<i16>; 5]>) {
    run((seed, cases), <(_, _, _, _, _)>::arbitrary, <[_; 5]>::from, property);
}

pub fn length_list(seed: u64, cases: u64, property: Property<Vec<i32>>) {
    let list = |source: &mut Gen| {
        Vec::from_iter((0..=below(source, 100)).map(|_| below(source, 1001) as i32))
    };
    run((seed, cases), list, |list| list, property);
}

pub fn indexes(seed: u64, cases: u64, property: Property<Vec<usize>>) {
    let list =
        |source: &mut Gen| Vec::from_iter((0..below(source, LONGEST)).map(|_| below(source, 11)));
    run((seed, cases), list, |list| list, property);
}

pub fn list_and_element(seed: u64, cases: u64, property: Property<(Vec<i32>, i32)>) {
    let convert = |(list, index): (Vec<i32>, usize)| {
        let element = list.get(index % list.len().max(1)).copied().unwrap_or(0);
        (list, element)
    };
    run((seed, cases), Arbitrary::arbitrary, convert, property);
}

pub fn of_length(length: usize, cases: u64, property: Property<Vec<i32>>) {
    let source = &mut Gen::from_size_and_seed(LONGEST, 0);
    for _ in 0..cases {
        assert_eq!(property(&(0..length).map(|_| i32::arbitrary(source)).collect()), Some(true));
    }
}

fn below(source: &mut Gen, bound: usize) -> usize {
    *source.choose(&Vec::from_iter(0..bound)).unwrap()
}

fn expression(source: &mut Gen, depth: u32) -> Expression {
    let (kind, mut side) =
        (below(source, 3), || Box::new(expression(source, depth.saturating_sub(1))));
    match kind {
        1 if depth > 0 => Expression::Sum(side(), side()),
        2 if depth > 0 => Expression::Quotient(side(), side()),
        _ => Expression::Number(i32::arbitrary(source)),
    }
}

impl Arbitrary for Expression {
    fn arbitrary(source: &mut Gen) -> Self {
        expression(source, 6)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (join, sides): (fn(_, _) -> _, _) = match self.clone() {
            Self::Number(number) => return Box::new(number.shrink().map(Self::Number)),
            Self::Sum(left, right) => (Self::Sum, (left, right)),
            Self::Quotient(left, right) => (Self::Quotient, (left, right)),
        };
        let inner = sides.shrink().map(move |(left, right)| join(left, right));
        Box::new([*sides.0, *sides.1].into_iter().chain(inner))
    }
}

fn heap(source: &mut Gen, least: i32, depth: u32) -> Heap {
    (depth > 0 && bool::arbitrary(source)).then(|| {
        let key = i32::arbitrary(source).max(least);
        Box::new(Node(key, heap(source, key, depth - 1), heap(source, key, depth - 1)))
    })
}

impl Arbitrary for Node {
    fn arbitrary(source: &mut Gen) -> Self {
        Self(i32::arbitrary(source), None, None)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let Self(key, left, right) = self.clone();
        let inner = (key, left.clone(), right.clone())
            .shrink()
            .map(|(key, left, right)| Self(key, left, right));
        Box::new(left.into_iter().chain(right).map(|child| *child).chain(inner))
    }
}
