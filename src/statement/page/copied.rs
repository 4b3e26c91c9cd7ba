//! Undoes what copying from a browser does to formulas.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::pattern;

/// Formulas nest no more deeply, as in `a_{i,k_i}`.
const MOST_NESTED: usize = 3;
/// A formula that is written twice is no longer than this.
const LONGEST_DOUBLED: usize = 200;

/// A few words of any text begin with the same letters twice.
const LEAST_DOUBLED: usize = 6;

/// The way in which a page's formulas were drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Renderer {
    /// What is raised or lowered has a line of its own.
    Katex,
    /// Each formula is there twice.
    MathJax,
    Other,
}

impl Renderer {
    pub fn of(page: &str) -> Self {
        let doubled = page
            .split("\nExample")
            .take(1)
            .flat_map(str::split_whitespace)
            .filter(|word| word.contains(char::is_alphabetic) && undoubled(word) != *word);
        let has_scripts = pattern("\n\u{200b}\n|\\d \n\\d+\n ").is_match(page);
        // Spaces at the ends of lines mean nothing if the headings have them too.
        if page.contains("\nInput\n")
            && (has_scripts || pattern(r"(?m)(?:[a-z]|^\w) \n\w(?: |$)").is_match(page))
        {
            Self::Katex
        } else if doubled
            .map(|word| if word.contains('≤') { LEAST_DOUBLED } else { 1 })
            .sum::<usize>()
            >= LEAST_DOUBLED
        {
            Self::MathJax
        } else {
            Self::Other
        }
    }

    /// `text` is prose, with no sample in it.
    pub fn repair(self, text: &str) -> String {
        let text = match self {
            Self::Katex => of_katex(text),
            Self::MathJax => text.split_inclusive(char::is_whitespace).map(undoubled).collect(),
            Self::Other => text.to_owned(),
        };
        // A line break may follow each formula, in the middle of a sentence.
        pattern(r"\n( [^\s*-]|[),.;]|-th)").replace_all(&text, "$1").into_owned()
    }
}

fn of_katex(text: &str) -> String {
    let mut text = pattern("\n?\u{e020}\n=").replace_all(text, "≠").into_owned();
    let repairs = [
        ("([∑∏]) \n(.+)\n(.+)\n\u{200b}\n ", "${1}_{$2}^{$3}"),
        (" \n([^\n\u{200b}]*[^\n ])\n\u{200b}\n ", "_{$1}"),
        ("([≤<=≥>(+−]) \n(.*[^\n ])\n(.*[^\n ])\n\u{200b}\n ", "$1\\frac{$3}{$2}"),
        ("([\\w)]) \n([^\n\u{200b} ]+)\n ", "$1^{$2}"),
    ];
    let repairs = repairs.map(|(damage, repair)| (pattern(damage), repair));
    for (damage, repair) in repairs.iter().cycle().take(MOST_NESTED * repairs.len()) {
        text = damage.replace_all(&text, *repair).into_owned();
    }
    // Each formula begins a line, and the space before it tells that from a true line break.
    pattern("([ (])\n").replace_all(&text, "$1").into_owned()
}

/// A word without the second copy of the formula that it begins with.
fn undoubled(word: &str) -> String {
    let letters = Vec::from_iter(word.chars());
    let opening = letters.iter().take_while(|it| "(\"".contains(**it)).count();
    let copies = (0..=opening.min(1)).flat_map(|start| {
        let longest = ((letters.len() - start) / 2).min(LONGEST_DOUBLED);
        (1..=longest).rev().map(move |length| [start, start + length, start + 2 * length])
    });
    let doubled = { copies }.find(|&[start, middle, end]| {
        letters[start..middle] == letters[middle..end]
            && letters[start..middle].iter().any(|it| it.is_alphanumeric())
            && letters.get(end).is_none_or(|it| !it.is_ascii_alphanumeric())
    });
    doubled.map_or(word.to_owned(), |[_, middle, end]| {
        letters[..middle].iter().chain(&letters[end..]).collect()
    })
}

/// With `a_{i}` for `ai`, in a line of a page that has no subscript left.
pub(super) fn with_subscripts(line: &str) -> String {
    static REPAIRS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"((?:…|\.\.\.|⋯)[\s,<≤+]*[A-Za-z])(\d?[A-Za-z](?:[-+−]\d)?|\d+)\b",
            r"\b([A-Za-z])((?:i,\s?j|ij|i|j)(?:[-+−]1)?|\d+)\b",
        ]
        .map(pattern)
    });
    REPAIRS
        .iter()
        .fold(line.to_owned(), |line, glued| glued.replace_all(&line, "${1}_{$2}").into_owned())
}
