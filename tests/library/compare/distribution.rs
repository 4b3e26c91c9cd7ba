//! What a search makes of a generator that is written at its full limits.

use std::fmt::Debug;
use std::sync::Mutex;

use gridcheck::{Draws, compare};

pub fn inputs<T: Clone + Debug + Send + Sync>(
    generate: impl Fn(&mut Draws) -> T + Send + Sync,
) -> Vec<T> {
    let seen = Mutex::new(Vec::new());
    let record = |input: &T| seen.lock().unwrap().push(input.clone());
    assert_eq!(
        compare(|_| (), record).inputs(generate).cases(2_000).unsaved().run().unwrap(),
        2_000
    );
    seen.into_inner().unwrap()
}

#[track_caller]
fn assert_share<T>(inputs: &[T], least: f64, is_wanted: impl Fn(&T) -> bool) {
    let share = inputs.iter().filter(|input| is_wanted(input)).count() as f64 / inputs.len() as f64;
    assert!(share >= least, "{share}");
}

#[test]
fn lists_are_small_first_and_reach_their_limit_however_they_are_written() {
    const MOST: i64 = 1_000_000_000;
    let by_vec = inputs(|d| d.vec(1..=100_000, |d| d.int(1..=MOST)));
    let by_loop = inputs(|d| Vec::from_iter((0..d.int(1..=100_000)).map(|_| d.int(1..=MOST))));
    for lists in [by_vec, by_loop] {
        assert!(lists[..15].iter().all(|list| list.len() <= 6 && list.iter().all(|&x| x <= 21)));
        assert!(lists.iter().any(|list| list.len() == 100_000));
        assert_share(&lists, 0.8, |list| list.len() <= 33);
        assert_share(&lists, 0.01, |list| (100..10_000).contains(&list.len()));
        let pairs = |list: &Vec<i64>, is_wanted: fn(i64, i64) -> bool| {
            list.windows(2).any(|pair| pair[0] > 1 << 20 && is_wanted(pair[0], pair[1]))
        };
        assert_share(&lists, 0.1, |list| pairs(list, |a, b| a == b));
        assert_share(&lists, 0.05, |list| pairs(list, |a, b| a.abs_diff(b) == 1));
        assert_share(&lists, 0.05, |list| list.contains(&MOST));
        assert_share(&lists, 0.2, |list| list.contains(&1));
        assert_share(&lists, 0.02, |list| list.len() <= 3 && list.iter().all(|&x| x > MOST / 2));
        assert_share(&lists, 0.01, |list| list.len() >= 10 && list.iter().all(|&x| x == list[0]));
        assert_share(&lists, 0.01, |list| {
            list.len() >= 10 && list.is_sorted() && list[0] < list[9]
        });
    }
}

#[test]
fn values_stay_in_their_ranges_and_meet_both_ends() {
    fn assert_covers<T: gridcheck::Integer + Ord + Debug + Send + Sync>(low: T, high: T) {
        let values = inputs(|d| d.int(low..=high));
        assert_eq!((values.iter().min(), values.iter().max()), (Some(&low), Some(&high)));
    }
    assert_covers(i8::MIN, i8::MAX);
    assert_covers(7_usize, 7);
    assert_covers(i64::MIN, -3);
    assert_covers(0, u64::MAX);
    assert_covers(i128::MIN, i128::MAX);
    assert_covers(5, u128::MAX);
    assert_covers(u128::MAX - 9, u128::MAX - 2);
    for (low, high) in [(-1.5, 2.25), (1e-12, 1e-11), (f64::MIN, f64::MAX), (-3e300, -2e300)] {
        let floats = inputs(|d| d.float(low..=high));
        assert!(floats.iter().all(|float| (low..=high).contains(float)));
        assert!(floats.contains(&low) && floats.contains(&high), "{low} {high}");
    }
}

#[test]
fn a_range_may_shrink_to_one_value_within_a_case() {
    let shares = inputs(|d| {
        let mut left = u64::MAX;
        d.vec(0..=10, |d| {
            let share = d.int(0..=left);
            left -= share;
            share
        })
    });
    assert_share(&shares, 0.01, |it| it.len() > 2 && it[..2].iter().sum::<u64>() == u64::MAX);
}

#[test]
fn loops_and_recursion_that_need_luck_come_to_an_end() {
    let sets = inputs(|d| {
        let (mut set, wanted) = (std::collections::BTreeSet::new(), d.int(1..=30));
        while set.len() < wanted {
            set.insert(d.int(1..=40));
        }
        set
    });
    assert_share(&sets, 0.05, |set| set.len() > 10);

    fn endless(d: &mut Draws) -> usize {
        if d.int(0..=3) == 3 { 1 } else { 1 + endless(d) + endless(d) }
    }
    assert_share(&inputs(endless), 0.02, |&nodes| nodes > 4);
}

#[test]
fn a_seed_decides_the_inputs() {
    let inputs = |seed| {
        let seen = Mutex::new(Vec::new());
        let note = |&x: &u64| seen.lock().unwrap().push(x);
        compare(|_| (), note).inputs(|d| d.int(0..=u64::MAX)).seed(seed).unsaved().assert();
        seen.into_inner().unwrap()
    };
    assert_eq!(inputs(1), inputs(1));
    // Boundaries are the same from every seed.
    let differing = inputs(1).into_iter().zip(inputs(2)).filter(|(a, b)| a != b).count();
    assert!(differing > 1_000, "{differing}");
}
