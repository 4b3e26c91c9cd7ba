//! Shapes of input that real crates' bugs need, and that uniform draws never have.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gridcheck::{Draws, property};

#[track_caller]
fn assert_met<T: Debug + Send + Sync>(generate: fn(&mut Draws) -> T, is_wanted: fn(&T) -> bool) {
    for seed in 0..3 {
        let is_met = AtomicBool::new(false);
        let note = |input: &T| _ = is_met.fetch_or(is_wanted(input), Relaxed);
        property(note).inputs(generate).seed(seed).assert();
        assert!(is_met.into_inner(), "seed {seed}");
    }
}

#[test]
fn numbers_with_few_bits_or_whole_limbs() {
    assert_met(|d| d.int(..), |&n: &u128| n.count_ones() == 3 && n >> 64 > 0 && n as u64 > 1 << 8);
    assert_met(
        |d| d.int(..),
        |&n: &u64| (2..=4).contains(&n.count_zeros()) && n >> 63 == 1 && n % 4 == 3,
    );
    assert_met(|d| d.int(..), |&n: &u64| n >> 32 == 0xffff_ffff && n.trailing_zeros() >= 16);
    assert_met(
        |d| d.vec(0..=20, |d| d.int(..)),
        |limbs: &Vec<u32>| limbs.windows(3).any(|it| it == [u32::MAX, 0, u32::MAX]),
    );
}

#[test]
fn round_numbers_pairs_of_edges_and_floats_with_few_bits() {
    assert_met(
        |d| d.int(..),
        |&n: &u64| n % 1_000_000 == 0 && n.to_string().starts_with(['3', '7']),
    );
    assert_met(
        |d| [d.int(..), d.int(..), d.int(..)],
        |it: &[i64; 3]| *it == [i64::MAX, i64::MIN, -1],
    );
    assert_met(|d| d.arbitrary(), |it: &(i32, i32)| *it == (i32::MIN, -1));
    assert_met(|d| d.float32(0.0..1.0), |&it| it == 0.5_f32.next_down());
    assert_met(
        |d| d.float(..),
        |it| it.abs() < 0.01 && (30..45).contains(&it.to_bits().trailing_zeros()),
    );
}

#[test]
fn runs_and_repeated_blocks_inside_random_lists() {
    let list = |d: &mut Draws| d.vec(0..=300, |d| d.int(0..=1_000_000));
    assert_met(list, |it: &Vec<u32>| {
        it.windows(50).any(|it| it == [0; 50]) && it[0] > 999 && it[it.len() - 1] > 999
    });
    assert_met(list, |it: &Vec<u32>| {
        it.windows(25).any(|it| it[0] != it[8] && it[1] != it[2] && it[1..17] == it[9..])
    });
}

#[test]
fn limits_spelled_in_strings() {
    assert_met(|d| d.string(0..=30, "-0123456789."), |it| it.contains("2147483648"));
    assert_met(|d| d.text(0..=30), |it| it.contains("1844674407370955161"));
}

#[test]
fn escapes_in_text() {
    assert_met(|d| d.text(0..100), |it| it.contains(r"\n"));
    assert_met(|d| d.text(0..100), |it| it.contains("%20") || it.contains("&amp;"));
}

#[test]
fn clusters_in_text() {
    let text = |d: &mut Draws| d.text(0..=32);
    assert_met(text, |it| it.split('\u{200d}').skip(1).any(|after| after >= "\u{1f000}"));
    assert_met(text, |it| it.chars().filter(|it| ('🇦'..='🇿').contains(it)).count() >= 3);
    assert_met(text, |it| it.contains('\u{fe0f}'));
    assert_met(text, |it| it.contains('\u{202e}'));
    assert_met(text, |it| it.contains('\u{1b}'));
}

#[test]
fn arbitrary_values_shrink_to_the_least() {
    fn least<T>(holds: fn(&T) -> bool) -> [String; 3]
    where
        T: Debug + Send + Sync + for<'a> arbitrary::Arbitrary<'a>,
    {
        [0, 1, 2].map(|seed| {
            let comparison = property(holds).inputs(|d| d.arbitrary()).seed(seed).unsaved();
            format!("{:?}", comparison.run().unwrap_err().case())
        })
    }
    assert_eq!(least(|&n: &u32| n < 1_000), ["1000"; 3]);
    assert_eq!(least(|&n: &i64| n > -70_000), ["-70000"; 3]);
    assert_eq!(
        least(|&(a, b): &(u32, Option<u32>)| Some(a) != b || a < 500),
        ["(500, Some(500))"; 3]
    );
    assert_eq!(least(|list: &Vec<u16>| list.iter().all(|&it| it < 300)), ["[300]"; 3]);
    assert_eq!(least(|&(a, b): &(u64, u16)| a < 1_000 || b < 10), ["(1000, 10)"; 3]);
}

#[test]
fn an_arbitrary_value_that_the_failure_lacks_does_not_hold_shrinking_up() {
    let generate = |d: &mut Draws| {
        let list = d.vec(0..50, |d| d.int::<u32>(..));
        (list, (!d.boolean()).then(|| d.arbitrary::<u8>()))
    };
    let small = |(list, other): &(Vec<u32>, Option<u8>)| {
        other.is_some() || list.iter().all(|&it| it < 1_000)
    };
    let found = property(small).inputs(generate).unsaved().run().unwrap_err();
    assert_eq!(found.case(), &(vec![1_000], None));
}

#[test]
fn shrinking_that_can_gain_nothing_ends_at_once() {
    let made = AtomicU64::new(0);
    let list = |d: &mut Draws| (made.fetch_add(1, Relaxed), d.vec(50, |d| d.int::<u32>(..))).1;
    let found = property(|_: &[u32]| false).inputs(list).unsaved().run().unwrap_err();
    assert_eq!(found.case(), &[0; 50]);
    assert!(made.load(Relaxed) < 1_000, "{made:?}");
}
