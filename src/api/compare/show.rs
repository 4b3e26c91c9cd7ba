//! Inputs and answers as a report shows them, knowing only their `Debug` text.

use std::fmt::Debug;

use super::debug_text::Bracketed;
use super::difference;
use super::subject::{Answer, Answers, Input};
use crate::draws::Case;
use crate::engine::Finding;
use crate::report::{Exhibit, Picture, Shown, shortened};

/// A longer text is broken into lines.
const LINE: usize = 100;
/// Longer answers get their difference pointed out.
const AT_A_GLANCE: usize = 60;
/// Items that are no longer than this, such as numbers, share their lines.
const SHORT_ITEM: usize = 24;
/// The most characters that are shown of an input or an answer,
const MOST_SHOWN: usize = 4_000;
/// and of an answer whose difference is shown too.
const MOST_SHOWN_WITH_DIFFERENCE: usize = 3 * LINE;

pub(super) fn exhibit(finding: &Finding<Case<Input>, Answer>) -> Exhibit {
    let input = &finding.case.made.input;
    let Answers { expected, actual } = input.answers();
    let lead = match input.has_own_equality() {
        true => "The first difference in their text, which the equality may allow",
        false => "The first difference",
    };
    let difference = match (&expected, &actual) {
        (Some(expected), Some(actual))
            if expected.len().max(actual.len()) > AT_A_GLANCE
                || expected == actual && !input.has_own_equality() =>
        {
            Some(difference::section(lead, expected, actual))
        }
        _ => None,
    };
    let is_explained = difference.is_some() && !input.has_own_equality();
    let most = if is_explained { MOST_SHOWN_WITH_DIFFERENCE } else { MOST_SHOWN };
    let show = |text: &str| Shown::only(shortened(text, most));
    let case = Shown::only(Picture::of_lines(input.lines()));
    Exhibit {
        expected: expected.as_deref().map(show),
        actual: actual.as_deref().map(show),
        sections: Vec::from_iter(difference),
        ..Exhibit::new(finding, case)
    }
}

pub(super) fn lines_of(input: &dyn Debug) -> Vec<String> {
    let (text, mut lines) = (format!("{input:?}"), Vec::new());
    if text.len() > MOST_SHOWN {
        return vec![shortened(&text, MOST_SHOWN)];
    }
    lay_out(&text, "", &mut lines);
    lines
}

/// A text that is too long for a line gets one for each item in its outermost brackets.
fn lay_out(text: &str, indent: &str, lines: &mut Vec<String>) {
    let is_bare = |item: &&str| item.len() <= SHORT_ITEM && !item.starts_with(char::is_uppercase);
    let is_long = |it: &Bracketed| text.len() > LINE && !it.items.iter().all(is_bare);
    let Some(Bracketed { opening, items, closing }) = Bracketed::of(text).filter(is_long) else {
        return lines.push(format!("{indent}{text}"));
    };
    lines.push(format!("{indent}{opening}"));
    for item in items {
        lay_out(&format!("{item},"), &format!("{indent}    "), lines);
    }
    lines.push(format!("{indent}{closing}"));
}
