//! What real code asks of `compare`: its faults and its signatures.

use std::collections::HashSet;

use gridcheck::{Draws, compare, model, property};

use super::realistic::{self, Fault, finds};

#[test]
fn every_realistic_fault_is_found() {
    fn assert_found<T: std::fmt::Debug + Send + Sync>(
        faults: &[Fault<T>],
        inputs: fn(&mut Draws) -> T,
    ) {
        faults.iter().for_each(|(name, fault)| assert!(finds(*fault, inputs, 1), "{name}"));
    }
    assert_found(realistic::INTEGERS, realistic::integer);
    assert_found(realistic::FLOATS, realistic::float);
    assert_found(realistic::TEXTS, realistic::text);
    assert_found(realistic::BYTES, realistic::bytes);
    assert_found(realistic::STEPS, realistic::steps);
}

#[test]
fn ordinary_signatures_and_ranges_compile() {
    let parse = |text: &str| text.parse::<u8>().map_err(std::io::Error::other);
    let pair = compare(parse, parse)
        .equal_if(|_, expected, actual| expected.as_ref().ok() == actual.as_ref().ok());
    assert_eq!(pair.inputs(|d| d.string(..4, "019")).run().unwrap(), 2_000);
    let found = property(|digits: &[u8]| digits.iter().all(|&it| it < 9))
        .inputs(|d| d.vec(2, |d| d.int(0..10)))
        .unsaved()
        .run();
    assert_eq!(found.unwrap_err().case(), &[0, 9]);
}

#[test]
fn a_model_stops_at_the_first_step_that_differs() {
    let add = |most: u32| {
        move |total: &mut u32, step: &u32| {
            *total = most.min(*total + step);
            *total
        }
    };
    let steps = model(|| 0, add(u32::MAX))
        .against(|| 0, add(5))
        .operations(0..50, |d, total| d.int(0..=total + 1));
    let found = steps.unsaved().run().unwrap_err();
    assert!(found.to_string().contains("\n  1. 1\n  2. 2\n  3. 3\n"), "{found}");
    assert_eq!((found.expected(), found.actual(), found.detail()), (Some(6), Some(5), "at step 3"));
}

#[test]
fn a_failure_made_of_a_hash_table_replays() {
    let folder = tempfile::tempdir().unwrap();
    let listed =
        |d: &mut Draws| Vec::from_iter(HashSet::<u8>::from_iter(d.vec(..9, |d| d.int(..))));
    for _ in 0..3 {
        assert_eq!(
            property(|set: &Vec<u8>| set.len() < 4)
                .inputs(listed)
                .saved_in(folder.path())
                .run()
                .unwrap_err()
                .case()
                .len(),
            4
        );
    }
}
