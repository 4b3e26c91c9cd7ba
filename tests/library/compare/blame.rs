//! Whose fault a failure is, and what is no pass.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridcheck::{Draws, Minimality, Verdict, compare};

fn list(d: &mut Draws) -> Vec<u32> {
    d.vec(0..=100, |d| d.int(0..=1000))
}

#[test]
fn the_report_has_the_case_and_both_answers() {
    let longest = |list: &Vec<u32>| list.iter().copied().max();
    let found =
        compare(longest, |list| list.last().copied()).inputs(list).unsaved().run().unwrap_err();
    assert_eq!((found.case(), found.verdict()), (&vec![1, 0], Verdict::WrongAnswer));
    assert_eq!((found.expected(), found.actual()), (Some(Some(1)), Some(Some(0))));
    assert_eq!((found.minimality(), found.is_flaky()), (Minimality::Local, false));
    let report = found.to_string();
    assert!(
        report.contains("\n  [1, 0]\n\n  expected  Some(1)\n  actual    Some(0)\n"),
        "{report}"
    );
}

#[test]
fn a_panic_of_the_candidate_stays_at_its_line() {
    let has_failed = AtomicU64::new(0);
    let candidate = |list: &Vec<u32>| {
        assert!(list.len() < 5, "too long");
        // Smaller lists panic elsewhere, but only once shrinking has begun.
        assert!(has_failed.load(Relaxed) == 0, "another fault");
    };
    let reference = |list: &Vec<u32>| _ = has_failed.fetch_add(u64::from(list.len() >= 5), Relaxed);
    let found = compare(reference, candidate).inputs(list).unsaved().run().unwrap_err();
    assert_eq!((found.case(), found.verdict()), (&vec![0; 5], Verdict::Crash));
    assert!(found.detail().contains("blame.rs") && found.detail().ends_with("too long"), "{found}");
}

#[test]
#[should_panic(expected = "the reference panicked at tests")]
fn a_panic_of_the_reference_is_its_own() {
    let _ = compare(|list: &Vec<u32>| list[0], |_| 0).inputs(|d| d.vec(0..=1, |_| 0)).run();
}

#[test]
#[should_panic(expected = "the generator panicked at tests")]
fn a_panic_of_the_generator_is_its_own() {
    let empty_range = |d: &mut Draws| {
        let length = d.int(0..=5);
        d.int(1..=length)
    };
    let _ = compare(|_| 0, |_| 0).inputs(empty_range).run();
}

#[test]
fn a_reference_may_decline_and_what_it_declines_is_never_run() {
    let reference = |list: &Vec<u32>| assert!(list.len() <= 3);
    let pair = compare(reference, reference).affordable_if(|list| list.len() <= 3);
    assert_eq!(pair.inputs(list).cases(500).run().unwrap(), 500);
}

#[test]
#[should_panic(expected = "no case was compared (10000 skipped")]
fn declining_everything_is_no_pass() {
    let _ = compare(|_| 0, |_| 0).affordable_if(|_| false).inputs(list).cases(10_000).run();
}

#[test]
#[should_panic(expected = "rejected), which is no pass")]
fn rejecting_nearly_everything_is_no_pass() {
    let count = AtomicU64::new(0);
    let rare = |d: &mut Draws| {
        if !count.fetch_add(1, Relaxed).is_multiple_of(500) {
            d.reject()
        }
    };
    let _ = compare(|_| 0, |_| 0).inputs(rare).run();
}

#[test]
fn an_equality_of_ones_own_and_nan() {
    let thirds = || compare(|&x: &u32| f64::from(x) / 3.0, |&x| f64::from(x) * (1.0 / 3.0));
    let number = |d: &mut Draws| d.int(0..=1000);
    assert_eq!(thirds().inputs(number).unsaved().run().unwrap_err().case(), &5);
    thirds()
        .equal_if(|_, expected, actual| (expected - actual).abs() < 1e-9)
        .inputs(number)
        .assert();
    compare(|_| f64::NAN, |_| f64::NAN).inputs(number).assert();
    let table = |zero: f64| move |_: &u32| HashMap::from([(0, f64::NAN), (1, zero), (2, 1.0)]);
    compare(table(0.0), table(-0.0)).inputs(number).assert();
    assert!(compare(table(0.0), table(-0.01)).inputs(number).unsaved().run().is_err());
    let found = compare(|_| 0.0, |_| f64::NAN).inputs(number).unsaved().run().unwrap_err();
    assert!(!found.is_flaky());
}

#[test]
fn a_flaky_failure_is_called_flaky() {
    for period in [2, 50] {
        let calls = AtomicU64::new(1);
        let candidate = |_: &Vec<u32>| !calls.fetch_add(1, Relaxed).is_multiple_of(period);
        let found = compare(|_| true, candidate).inputs(list).unsaved().run().unwrap_err();
        assert!(found.is_flaky() && found.to_string().contains("flaky"), "{found}");
    }
}

#[test]
fn control_characters_in_a_panic_stay_text() {
    let found = compare(|_| (), |_| panic!("\u{1b}[2J")).inputs(list).unsaved().run().unwrap_err();
    assert!(found.to_string().contains("\\u{1b}[2J"), "{found}");
}
