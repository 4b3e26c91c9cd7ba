//! Knuth–Morris–Pratt against trying every place, as one definition that runs in three ways.
//!
//! After a mismatch the fast one falls back only once, where it should go on until it matches.

use gridcheck::{Comparison, Draws, compare};

type Search = (String, String);

fn at_every_place((text, pattern): &Search) -> Option<usize> {
    (0..text.len()).find(|&start| text[start..].starts_with(pattern))
}

fn by_borders((text, pattern): &Search) -> Option<usize> {
    let (pattern, mut borders) = (pattern.as_bytes(), vec![0]);
    let advance = |mut matched: usize, byte: u8, borders: &[usize]| {
        // The slip: this `if` should be a `while`.
        if matched > 0 && pattern[matched] != byte {
            matched = borders[matched - 1];
        }
        matched + usize::from(pattern[matched] == byte)
    };
    for &byte in &pattern[1..] {
        borders.push(advance(borders[borders.len() - 1], byte, &borders));
    }
    let mut matched = 0;
    let end = text.bytes().position(|byte| {
        matched = advance(matched, byte, &borders);
        matched == pattern.len()
    });
    end.map(|end| end + 1 - pattern.len())
}

/// `comparison().assert()` is a test, `quickcheck(comparison())` a property, and
/// `fuzz_target!(|bytes: &[u8]| comparison().fuzz(bytes))` a fuzz target.
fn comparison() -> Comparison<'static, Search, Option<usize>> {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
    compare(at_every_place, by_borders)
        .inputs(|d: &mut Draws| (d.string(0..=100_000, LETTERS), d.string(1..=1_000, LETTERS)))
}

fn main() {
    let found = comparison().cases(100_000).run().expect_err("the slip is found");
    println!("{found}");
    assert_eq!(found.case(), &("aabaa".to_owned(), "aaa".to_owned()));
}
