//! Realistic faults, with each library's default settings and its plain generators.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridcheck::Draws;
use proptest::prelude::{ProptestConfig, any};
use quickcheck::Gen;

use crate::realistic::{self, Fault, KEYS, LONGEST};
use crate::{Property, with_proptest};

const SEEDS: u64 = 20;
/// Hegel has no column here.
const LIBRARIES: [&str; 4] = *crate::LIBRARIES.first_chunk().unwrap();
/// quickcheck's default number of cases, and its default size.
const QUICKCHECK_DEFAULT: usize = 100;

/// bolero's default is to run for a second, and it takes no seed.
macro_rules! by_bolero {
    ($inputs:expr) => {
        &|_, property| {
            bolero::check!(name = "rival")
                .with_shrink_time(std::time::Duration::ZERO)
                .with_generator($inputs)
                .for_each(|input| property(input) != Some(false))
        }
    };
}

macro_rules! by_proptest {
    ($inputs:expr) => {
        &|seed, property| {
            with_proptest::run(seed, ProptestConfig::default().cases.into(), $inputs, property)
        }
    };
}

type Rival<'a, T> = &'a dyn Fn(u64, Property<T>);

pub fn run() {
    use bolero::produce;
    use proptest::collection::vec;

    println!("\nseeds of {SEEDS} from which each fault is found");
    println!("{:<28}{}", "", LIBRARIES.map(|name| format!("{name:>12}")).concat());
    let steps =
        || produce::<Vec<_>>().with().len(0..=LONGEST).values((produce::<bool>(), 0..=KEYS));
    let in_range = |steps: Vec<(bool, u16)>| {
        Vec::from_iter(
            steps.into_iter().map(|(is_insertion, key)| (is_insertion, key % (KEYS + 1))),
        )
    };
    let rows = [
        rows(
            realistic::INTEGERS,
            realistic::integer,
            |it| it,
            [by_proptest!(any::<i32>()), by_bolero!(produce::<i32>())],
        ),
        rows(
            realistic::FLOATS,
            realistic::float,
            |it| it,
            [by_proptest!(any::<f64>()), by_bolero!(produce::<f64>())],
        ),
        rows(
            realistic::TEXTS,
            realistic::text,
            |it| it,
            [by_proptest!(any::<String>()), by_bolero!(produce::<String>())],
        ),
        rows(
            realistic::BYTES,
            realistic::bytes,
            |it| it,
            [
                by_proptest!(vec(any::<u8>(), 0..=LONGEST)),
                by_bolero!(produce::<Vec<u8>>().with().len(0..=LONGEST)),
            ],
        ),
        rows(
            realistic::STEPS,
            realistic::steps,
            in_range,
            [by_proptest!(vec((any::<bool>(), 0..=KEYS), 0..=LONGEST)), by_bolero!(steps())],
        ),
    ]
    .concat();
    for (library, name) in LIBRARIES.iter().enumerate() {
        let always = rows.iter().filter(|row| row[library] as u64 == SEEDS).count();
        println!("{name}: {always} of {} from every seed", rows.len());
    }
}

fn rows<T: Debug + Send + Sync + quickcheck::Arbitrary>(
    faults: &[Fault<T>],
    inputs: fn(&mut Draws) -> T,
    in_range: fn(T) -> T,
    rivals: [Rival<T>; 2],
) -> Vec<[usize; 4]> {
    let row = |&(name, fault): &Fault<T>| {
        let by_rival = |rival: Rival<T>, seed: u64| {
            let was_found = AtomicBool::new(false);
            // Every later input passes, so no time goes into shrinking.
            let property = |input: &T| Some(!fault(input) || was_found.swap(true, Relaxed));
            let _ = catch_unwind(AssertUnwindSafe(|| rival(seed, &property)));
            was_found.into_inner()
        };
        let finds = |library: usize, seed: u64| match library {
            0 => realistic::finds(fault, inputs, seed),
            1 => {
                let source = &mut Gen::from_size_and_seed(QUICKCHECK_DEFAULT, seed);
                (0..QUICKCHECK_DEFAULT).any(|_| fault(&in_range(T::arbitrary(source))))
            }
            _ => by_rival(rivals[library - 2], seed),
        };
        let row =
            [0, 1, 2, 3].map(|library| (0..SEEDS).filter(|&seed| finds(library, seed)).count());
        println!("{name:<28}{}", row.map(|seeds| format!("{seeds:>12}")).concat());
        row
    };
    faults.iter().map(row).collect()
}
