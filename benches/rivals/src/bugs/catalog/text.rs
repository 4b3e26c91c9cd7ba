//! String distances, diffs, wrapping and ropes.

use old_ropey::Rope;
use old_similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::{Bug, LONG, SHORT, returns, test};
use crate::bugs::inputs::{Between, Letters, Text};

const WORD: Letters = Letters(SHORT, "abcdefghijklmnopqrstuvwxyz");
/// A letter for each line, and few of them, since versions of a file have lines in common.
const FILE: Letters = Letters(SHORT, "abcdef");
const WIDTH: Between = Between(1, 80);
/// A rope is for documents.
const PAGE: usize = 2_000;

pub fn all() -> Vec<Bug> {
    vec![
        Bug {
            name: "jaro of equals",
            release: "strsim 0.9.2",
            fixed_in: "0.9.3",
            description: "a single character is not similar to itself",
            test: test(Text(SHORT), "a".into(), |text| old_strsim_9::jaro(&text, &text) == 1.0),
        },
        Bug {
            name: "jaro",
            release: "strsim 0.10.0",
            fixed_in: "0.11.0",
            description: "transpositions are miscounted",
            test: test((WORD, WORD), ("abcdef".into(), "cbadef".into()), |(a, b)| {
                (old_strsim_10::jaro(&a, &b) - jaro(a.as_bytes(), b.as_bytes())).abs() < 1e-9
            }),
        },
        Bug {
            name: "LCS diff",
            release: "similar 2.3.0",
            fixed_in: "2.4.0",
            description: "the diff breaks if the common prefix and suffix overlap",
            test: test((FILE, FILE), ("a".into(), "aa".into()), diff_has_both_sides),
        },
        Bug {
            name: "merge",
            release: "diffy 0.2.0",
            fixed_in: "0.2.1",
            description: "a change made on both sides is read from the wrong side, and can panic",
            test: test((FILE, FILE, FILE), ("abc".into(), "debf".into(), "abf".into()), |files| {
                let [base, ours, theirs] = <[String; 3]>::from(files).map(|file| lines(&file));
                returns(old_diffy::merge(&base, &ours, &theirs))
            }),
        },
        Bug {
            name: "fill",
            release: "textwrap 0.9.0",
            fixed_in: "0.10.0",
            description: "a line can be cut inside a character of several bytes",
            test: test((Text(LONG), WIDTH), ("x – x".into(), 1), |(text, width)| {
                returns(old_textwrap_9::fill(&text, width))
            }),
        },
        Bug {
            name: "fill",
            release: "textwrap 0.14.0",
            fixed_in: "0.14.1",
            description: "an escape character shifts later offsets into a character",
            test: test((Text(LONG), WIDTH), ("\u{1b}!Ͽ".into(), 10), |(text, width)| {
                returns(old_textwrap_14::fill(&text, width))
            }),
        },
        Bug {
            name: "len_lines",
            release: "ropey 1.5.0",
            fixed_in: "1.5.1",
            description: "a slice of several chunks that ends inside a CRLF lacks a line",
            test: test(
                (Text(PAGE), Between(0, PAGE), Between(0, PAGE)),
                ("a".repeat(1_500) + "\r\n", 0, 1_501),
                slice_counts_lines_as_its_copy,
            ),
        },
    ]
}

/// The Jaro similarity, from its definition.
fn jaro(a: &[u8], b: &[u8]) -> f64 {
    let reach = (a.len().max(b.len()) / 2).saturating_sub(1);
    let (mut matched, mut is_taken) = (Vec::new(), vec![false; b.len()]);
    for (i, &letter) in a.iter().enumerate() {
        let is_free_match = |&j: &usize| i.abs_diff(j) <= reach && !is_taken[j] && b[j] == letter;
        if let Some(j) = (0..b.len()).find(is_free_match) {
            is_taken[j] = true;
            matched.push(letter);
        }
    }
    if matched.is_empty() {
        return f64::from(a.is_empty() && b.is_empty());
    }
    let taken = (0..b.len()).filter(|&j| is_taken[j]).map(|j| b[j]);
    let swaps = taken.zip(&matched).filter(|&(x, &y)| x != y).count() / 2;
    let count = matched.len() as f64;
    (count / a.len() as f64 + count / b.len() as f64 + (count - swaps as f64) / count) / 3.0
}

fn diff_has_both_sides((old, new): (String, String)) -> bool {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let diff = capture_diff_slices(Algorithm::Lcs, old, new);
    let without = |tag: ChangeTag| {
        let changes = diff.iter().flat_map(|step| step.iter_changes(old, new));
        changes.filter(move |change| change.tag() != tag).map(|change| change.value())
    };
    without(ChangeTag::Insert).eq(old.iter().copied())
        && without(ChangeTag::Delete).eq(new.iter().copied())
}

fn lines(letters: &str) -> String {
    letters.chars().flat_map(|letter| [letter, '\n']).collect()
}

fn slice_counts_lines_as_its_copy((text, a, b): (String, usize, usize)) -> bool {
    let rope = Rope::from_str(&text);
    let [a, b] = [a, b].map(|end| end % (rope.len_chars() + 1));
    let slice = rope.slice(a.min(b)..a.max(b));
    slice.len_lines() == Rope::from_str(&slice.to_string()).len_lines()
}
