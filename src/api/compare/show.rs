//! Inputs and answers as a report shows them, knowing only their `Debug` text.

use std::fmt::Debug;

use serde_json::Value;

use super::Comparable;
use crate::draws::Case;
use crate::engine::Finding;
use crate::report::{Exhibit, Picture, Section, Shown, shortened};

/// A longer text is broken into lines.
const LINE: usize = 100;
/// Items that are no longer than this, such as numbers, share their lines.
const SHORT_ITEM: usize = 24;
/// The most characters that are shown of an input or an answer.
const MOST_SHOWN: usize = 4_000;
/// This many characters are shown on each side of the first difference.
const CONTEXT: usize = 30;

pub(super) fn exhibit<I, A: Debug>(
    finding: &Finding<Case<I>, Comparable<A>>,
    lines_of: fn(&I) -> Vec<String>,
) -> Exhibit {
    let text = |answer: &Comparable<A>| format!("{:?}", answer.value);
    let show = |answer: &Comparable<A>| Shown {
        form: shortened(&text(answer), MOST_SHOWN),
        json: Value::Null,
    };
    let form = Picture::of_lines(lines_of(&finding.case.made.input));
    let mut exhibit = Exhibit::new(finding, Shown { form, json: Value::Null }, show);
    if let (Some(expected), Some(actual)) = (&finding.failure.expected, &finding.failure.actual) {
        exhibit.sections.extend(first_difference(&text(expected), &text(actual)));
    }
    exhibit
}

pub(super) fn lines_of<I: Debug>(input: &I) -> Vec<String> {
    let (text, mut lines) = (format!("{input:?}"), Vec::new());
    if text.len() > MOST_SHOWN {
        return vec![shortened(&text, MOST_SHOWN)];
    }
    lay_out(&text, "", &mut lines);
    lines
}

/// The most brackets that are open at once.
pub(super) fn depth_of(text: &str) -> usize {
    structure(text).map(|mark| mark.depth).max().unwrap_or(0)
}

/// A text that is too long for a line gets one for each item in its outermost brackets.
fn lay_out(text: &str, indent: &str, lines: &mut Vec<String>) {
    let marks = Vec::from_iter(structure(text).filter(|mark| mark.depth == 1));
    let items =
        Vec::from_iter(marks.windows(2).map(|pair| text[pair[0].at + 1..pair[1].at].trim()));
    let is_bare = |item: &&str| item.len() <= SHORT_ITEM && !item.starts_with(char::is_uppercase);
    let ([first, .., last], true) = (&marks[..], text.len() > LINE && !items.iter().all(is_bare))
    else {
        return lines.push(format!("{indent}{text}"));
    };
    lines.push(format!("{indent}{}", &text[..=first.at]));
    for item in items {
        lay_out(&format!("{item},"), &format!("{indent}    "), lines);
    }
    lines.push(format!("{indent}{}", &text[last.at..]));
}

/// A bracket or a comma outside quotation marks.
struct Punctuation {
    at: usize,
    /// The brackets that are open there, its own included.
    depth: usize,
}

fn structure(text: &str) -> impl Iterator<Item = Punctuation> {
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    text.char_indices().filter_map(move |(at, letter)| {
        let was_escaped = std::mem::take(&mut is_escaped);
        match (quote, letter) {
            _ if was_escaped => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = (letter != open).then_some(open),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[' | '{') => {
                depth += 1;
                return Some(Punctuation { at, depth });
            }
            (None, ')' | ']' | '}') => {
                let closed = depth;
                depth = depth.saturating_sub(1);
                return Some(Punctuation { at, depth: closed });
            }
            (None, ',') => return Some(Punctuation { at, depth }),
            (None, _) => {}
        }
        None
    })
}

/// For two long answers.
fn first_difference(expected: &str, actual: &str) -> Option<Section> {
    if expected.len().max(actual.len()) <= LINE || expected == actual {
        return None;
    }
    let common =
        expected.chars().zip(actual.chars()).take_while(|(first, second)| first == second).count();
    let before = String::from_iter(expected.chars().take(common));
    let item = structure(&before)
        .filter(|mark| mark.depth == 1 && before[mark.at..].starts_with(','))
        .count();
    let start = common.saturating_sub(CONTEXT);
    let excerpt = |text: &str| String::from_iter(text.chars().skip(start).take(2 * CONTEXT));
    let lines = vec![
        format!("expected  {}", excerpt(expected)),
        format!("actual    {}", excerpt(actual)),
        format!("          {}^", " ".repeat(common - start)),
    ];
    let place = if expected.starts_with('[') {
        format!("index {item}")
    } else {
        format!("character {common}")
    };
    Some(Section::of_lines(format!("The first difference, at {place}"), lines))
}
