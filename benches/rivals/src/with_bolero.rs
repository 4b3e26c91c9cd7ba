//! The challenges' inputs as bolero generators. It takes no seed, and prints each failure.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use bolero::generator::bolero_generator::Driver;
use bolero::{ValueGenerator, check, produce};

use crate::Property;
use crate::challenges::{Expression, Heap, LONGEST, Node};

pub fn run<G>(cases: u64, inputs: G, property: Property<G::Output>)
where
    G: ValueGenerator<Output: Debug + RefUnwindSafe> + RefUnwindSafe,
{
    let target = check!(name = "rival").with_iterations(cases as usize).with_max_len(1 << 16);
    target.with_generator(inputs).for_each(|input: &G::Output| property(input) != Some(false));
}

macro_rules! list {
    ($length:expr, $values:expr) => {
        produce::<Vec<_>>().with().len($length).values($values)
    };
}

pub fn integers(_: u64, cases: u64, property: Property<Vec<i32>>) {
    run(cases, list!(0..=LONGEST, produce::<i32>()), property);
}

pub fn lists(_: u64, cases: u64, property: Property<Vec<Vec<i32>>>) {
    run(cases, list!(0..=LONGEST, list!(0..=LONGEST, produce::<i32>())), property);
}

pub fn positives(_: u64, cases: u64, property: Property<(i32, i32)>) {
    run(cases, (1..=i32::MAX, 1..=i32::MAX), property);
}

pub fn five_lists(_: u64, cases: u64, property: Property<[Vec<i16>; 5]>) {
    run(cases, [(); 5].map(|()| list!(0..=LONGEST, produce::<i16>())), property);
}

pub fn length_list(_: u64, cases: u64, property: Property<Vec<i32>>) {
    run(cases, (1..=100_usize).and_then_gen(|n| list!(n, 0..=1000)), property);
}

pub fn indexes(_: u64, cases: u64, property: Property<Vec<usize>>) {
    run(cases, list!(0..=LONGEST, 0..=10_usize), property);
}

pub fn list_and_element(_: u64, cases: u64, property: Property<(Vec<i32>, i32)>) {
    let pair = (list!(1..=LONGEST, produce::<i32>()), produce::<usize>());
    run(
        cases,
        pair.map_gen(|(list, index): (Vec<i32>, usize)| (list.clone(), list[index % list.len()])),
        property,
    );
}

/// Holds the depth that is left.
struct Expressions(u32);

impl ValueGenerator for Expressions {
    type Output = Expression;

    fn generate<D: Driver>(&self, driver: &mut D) -> Option<Expression> {
        let join = match (0..=2_u8).generate(driver)? {
            1 if self.0 > 0 => Expression::Sum,
            2 if self.0 > 0 => Expression::Quotient,
            _ => return produce().generate(driver).map(Expression::Number),
        };
        let side = Self(self.0 - 1);
        Some(join(side.generate(driver)?.into(), side.generate(driver)?.into()))
    }
}

pub fn expressions(_: u64, cases: u64, property: Property<Expression>) {
    run(cases, Expressions(6), property);
}

/// Holds the least key and the depth that is left.
struct Heaps(i32, u32);

impl ValueGenerator for Heaps {
    type Output = Heap;

    fn generate<D: Driver>(&self, driver: &mut D) -> Option<Heap> {
        if self.1 == 0 || !produce::<bool>().generate(driver)? {
            return Some(None);
        }
        let child = Self((self.0..=i32::MAX).generate(driver)?, self.1 - 1);
        Some(Some(Box::new(Node(child.0, child.generate(driver)?, child.generate(driver)?))))
    }
}

pub fn heaps(_: u64, cases: u64, property: Property<Heap>) {
    run(cases, Heaps(i32::MIN, 6), property);
}

pub fn of_length(length: usize, cases: u64, property: Property<Vec<i32>>) {
    run(cases, list!(length, produce::<i32>()), property);
}
