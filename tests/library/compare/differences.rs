//! A report points at where two long answers differ.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;

use gridcheck::compare;

/// From the place of the difference to the end of its lines.
fn difference<A: Clone + Debug + PartialEq + Send + Sync>(expected: A, actual: A) -> String {
    let pair = compare(|()| expected.clone(), |()| actual.clone());
    let report = pair.inputs(|_| ()).unsaved().run().unwrap_err().to_string();
    assert!(report.lines().all(|line| line.len() < 400), "{report}");
    let (_, difference) = report.split_once("The first difference, at ").expect(&report);
    difference.split("\n\nReplay").next().unwrap().to_owned()
}

fn lines(place: &str, expected: &str, actual: &str, column: usize) -> String {
    format!(
        "{place}:\n\n  expected  {expected}\n  actual    {actual}\n{}^",
        " ".repeat(12 + column)
    )
}

#[test]
fn lists_by_index_with_their_neighbours() {
    let list = Vec::from_iter(0..2_000);
    let mut changed = list.clone();
    (changed[1_234], changed[1_500]) = (7, 7);
    let [expected, actual] =
        ["1234", "7"].map(|it| format!("1231, 1232, 1233, {it}, 1235, 1236, 1237"));
    let place = "index 1234 (2 of 2,000 differ)";
    assert_eq!(difference(list.clone(), changed), lines(place, &expected, &actual, 18));
    let place = "index 99 (1 of 100 differs; lengths 100 and 99)";
    let shorter = lines(place, "96, 97, 98, 99", "96, 97, 98, (nothing)", 12);
    assert_eq!(difference(&list[..100], &list[..99]), shorter);
}

#[test]
fn maps_and_sets_by_key_whatever_their_order() {
    let map = |odd: u32| HashMap::<_, _>::from_iter((0..600).map(|key| (key, key == odd)));
    let by_key = lines("key 9 (2 of 600 differ)", "9: false", "9: true", 3);
    assert_eq!(difference(map(420), map(9)), by_key);
    let set = |end: u32| HashSet::<_>::from_iter(0..end);
    assert_eq!(
        difference(set(99), set(100)),
        lines("key 99 (1 of 100 differs)", "(nothing)", "99", 0)
    );
    let sets = |last: u32| [set(50), set(50), set(last)];
    let inside = "index 2 (1 of 3 differs), key 50 (1 of 51 differs)";
    assert_eq!(difference(sets(51), sets(50)), lines(inside, "50", "(nothing)", 0));
}

#[test]
fn text_by_line_and_then_by_character() {
    let text = |word: &str| format!("{}a\\n, {word}\nend", "one line\n".repeat(40));
    let by_line =
        lines("line 41 (1 of 42 differs), character 8", r#""a\\n, 한글""#, r#""a\\n, 한국""#, 9);
    assert_eq!(difference(Some(text("한글")), Some(text("한국"))), by_line);
    let [expected, actual] = ["b", "c"].map(|it| "a".repeat(200) + it);
    let shown = |text: &str| format!("{}\"", &text[170..]);
    let by_character = lines("character 201", &shown(&expected), &shown(&actual), 30);
    assert_eq!(difference(expected, actual), by_character);
}

#[test]
fn values_that_are_equal_and_print_otherwise_are_no_difference() {
    let sets = |odd: u32| {
        Vec::from_iter((0..12).map(|at| HashSet::from([1, 2, 3, 4 + u32::from(at == odd)])))
    };
    let place = "index 7 (1 of 12 differs), key 4 (2 of 5 differ)";
    assert_eq!(difference(sets(12), sets(7)), lines(place, "4", "(nothing)", 0));
    let zeros = [vec![0.0; 50], [vec![-0.0; 49], vec![1.0]].concat()];
    assert_eq!(
        difference(&zeros[0], &zeros[1]),
        lines("index 49 (1 of 50 differs)", "0.0", "1.0", 0)
    );
}

#[test]
fn structs_by_field() {
    #[derive(Clone, Debug, PartialEq)]
    struct Page {
        words: Vec<&'static str>,
        number: u8,
    }
    let page = |number| Page { words: vec!["a: {b, c"; 20], number };
    assert_eq!(difference(page(1), page(2)), lines("field number", "number: 1", "number: 2", 8));
}
