//! What ordinary tests ask for: their own bodies, discarded cases, labels and common types.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Debug;
use std::num::ParseIntError;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridcheck::{Draws, Holds, Verdict, assume, compare, label, model, model_from, property};

use super::distribution::inputs;
use crate::support::panic_of;

fn least<T: Debug + Send + Sync + Clone, R: Holds>(
    generate: impl Fn(&mut Draws) -> T + Send + Sync,
    test: impl Fn(&T) -> R + Send + Sync,
) -> T {
    property(test).inputs(generate).unsaved().run().unwrap_err().case().clone()
}

fn byte(d: &mut Draws) -> u8 {
    d.int(..)
}

#[test]
fn a_property_may_return_nothing_or_a_result() {
    assert_eq!(least(byte, |&n| assert!(n < 7)), 7);
    assert_eq!(least(byte, |&n| Ok::<_, ParseIntError>(n < 8)), 8);
    assert_eq!(least(byte, |_| unimplemented!()), 0);
    let signed = |n: &u8| n.to_string().parse::<i8>().map(drop);
    let found = property(signed).inputs(byte).unsaved().run().unwrap_err();
    assert_eq!((found.case(), found.verdict(), found.actual()), (&128, Verdict::WrongAnswer, None));
    assert!(found.to_string().contains("actual    Err(ParseIntError"), "{found}");
}

#[test]
fn a_discarded_case_is_neither_a_pass_nor_a_failure() {
    let passed = AtomicU64::new(0);
    let odd = |&n: &u8| {
        assume(n % 2 == 1);
        passed.fetch_add(1, Relaxed);
    };
    assert_eq!(property(odd).inputs(byte).run().unwrap(), 2_000);
    assert_eq!(passed.load(Relaxed), 2_000);
    assert_eq!(least(byte, |&n| (assume(n > 50), n < 20).1), 51);

    let never = |_: &u8| assume(false);
    let step = |(): &mut (), _: &u8| assume(false);
    for run in [
        &(|| property(never).inputs(byte).run().is_ok()) as &dyn Fn() -> bool,
        &|| compare(never, |_| ()).inputs(byte).run().is_ok(),
        &|| property(|()| ()).inputs(|_| assume(false)).run().is_ok(),
        &|| {
            model(|| (), |_, _| ()).against(|| (), step).operations(1, |d, _| byte(d)).run().is_ok()
        },
    ] {
        assert!(panic_of(run).contains("no case was compared"));
    }
}

#[test]
fn labels_are_shares_of_the_cases_that_were_compared() {
    let even = AtomicU64::new(0);
    let test = |&n: &u8| {
        label("any");
        label("any");
        if n == 0 {
            label("discarded");
        }
        assume(n != 0);
        even.fetch_add(u64::from(n % 2 == 0), Relaxed);
    };
    let labelled = |d: &mut Draws| {
        let n = byte(d);
        label(format_args!("{} over", n % 2));
        n
    };
    let shares = property(test).inputs(labelled).shares();
    let even = even.load(Relaxed) as f64;
    let expected = [("0 over", even / 2e3), ("1 over", (2e3 - even) / 2e3), ("any", 1.0)];
    assert_eq!(shares, BTreeMap::from(expected.map(|(kind, share)| (kind.to_owned(), share))));
    assert!(property(|_: &u8| ()).inputs(byte).shares().is_empty());
}

#[test]
fn saved_cases_and_inner_comparisons_change_no_share() {
    let folder = tempfile::tempdir().unwrap();
    let labelled = |d: &mut Draws| (label("outer"), byte(d)).1;
    property(|_: &u8| false).inputs(labelled).saved_in(folder.path()).run().unwrap_err();
    let nesting = |_: &u8| property(|_: &u8| label("inner")).inputs(byte).cases(2).run().is_ok();
    let shares = property(nesting).inputs(labelled).saved_in(folder.path()).cases(7).shares();
    assert_eq!(shares, BTreeMap::from([("outer".to_owned(), 1.0)]));
}

#[test]
fn sets_and_maps_have_the_sizes_that_were_asked_for() {
    let sets: Vec<BTreeSet<u8>> = inputs(|d| d.set(5..=10, |d| d.int(0..10)));
    assert_eq!(BTreeSet::from_iter(sets.iter().map(BTreeSet::len)), BTreeSet::from_iter(5..=10));
    let maps: Vec<HashMap<u32, bool>> = inputs(|d| d.map(40, |d| d.int(..), Draws::boolean));
    assert!(maps.iter().all(|map| map.len() == 40));
    let any = |d: &mut Draws| d.set(0..=50, |d| d.int(..));
    assert_eq!(least(any, |set: &HashSet<u32>| set.len() < 3), HashSet::from([0, 1, 2]));
    let too_few = property(|_: &BTreeSet<bool>| ()).inputs(|d| d.set(3, Draws::boolean));
    assert!(panic_of(|| too_few.run()).contains("no case was compared"));
}

#[test]
fn characters_options_and_single_floats() {
    let letters = BTreeSet::from_iter(inputs(|d| d.char('\u{d7fe}'..'\u{e001}')));
    assert_eq!(String::from_iter(letters), "\u{d7fe}\u{d7ff}\u{e000}");
    assert_eq!(least(|d| d.char(..), |_| false), 'a');
    assert_eq!(least(|d| d.char(..), char::is_ascii), '\u{80}');
    assert_eq!(least(|d| d.option(byte), Option::is_none), Some(0));
    let floats = inputs(|d| d.float32(-0.1..1e30));
    assert!(floats.iter().all(|it| (-0.1..1e30).contains(it)) && floats.contains(&-0.1));
    assert_eq!(least(|d| d.float32(..), |&it| it < 100.0), 100.0);
    assert!(least(|d| d.or_nan(|d| d.float(..)), |it| !it.is_nan()).is_nan());
    assert_eq!(least(|d| d.or_nan(|d| d.float32(..)), |_| false), 0.0);
}

#[test]
#[cfg(feature = "format")]
fn strings_match_their_expression() {
    for expression in [
        r"^[a-f0-9]{2,8}(-\d+)*$",
        "(?i)yes|no|",
        "(?m)^[a-z]{2}$",
        "[^a-z]?.{3}é+",
        r"(\.|a(b|c)*){2}",
    ] {
        // This matcher knows no digits beyond ASCII.
        let whole = format!("^(?:{})$", expression.replace(r"\d", "[^-a-z]"));
        let matcher = regex_lite::Regex::new(&whole.replace("(?i)yes", "(?i)ye[sſ]")).unwrap();
        let texts = BTreeSet::from_iter(inputs(|d| d.matching(expression)));
        assert!(texts.len() > 10, "{expression}");
        texts.iter().for_each(|text| assert!(matcher.is_match(text), "{expression}: {text:?}"));
    }
    for (expression, cause) in [("a(", "unclosed group"), (r"a\bb", "nowhere"), ("a^b", "ends")] {
        let comparison = property(|_: &str| ()).inputs(|d| d.matching(expression));
        assert!(panic_of(|| comparison.run()).contains(cause), "{expression}");
    }
}

#[test]
fn a_model_may_start_from_a_drawn_argument() {
    let add = |(total, most): &mut (u32, u32), step: &u32| {
        *total = (*total + step).min(*most);
        *total
    };
    let found = model_from(|d| d.int(1..=1_000), |&most| (0, most), add)
        .against(|&most| (0, most.min(20)), add)
        .operations(0..50, |d, _| d.int(0..=15))
        .unsaved()
        .run()
        .unwrap_err();
    assert_eq!(found.case(), &(21, vec![6, 15]));
    assert!(found.to_string().contains("\n  start: 21\n  1. 6\n  2. 15\n"), "{found}");
}

#[test]
fn an_answer_that_changes_is_flaky() {
    let calls = AtomicU64::new(1);
    let found = compare(|_| 0, |_| calls.fetch_add(1, Relaxed)).inputs(byte).unsaved().run();
    assert!(found.unwrap_err().is_flaky());
}
