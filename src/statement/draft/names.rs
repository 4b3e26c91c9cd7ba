//! What a draft calls its values.

use super::Id;
use crate::format::{Observed, number};
use crate::statement::spelling::{INDENT, quoted};

const COUNT_NAMES: [&str; 6] = ["n", "m", "k", "q", "p", "r"];
const ARRAY_NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];
const TEXT_NAMES: [&str; 3] = ["s", "word", "name"];
const OTHER_NAMES: [&str; 10] = ["x", "y", "z", "w", "v", "u", "g", "h", "f", "l"];

/// `pieces` are the lines and the repeats at the top of the layout.
pub(super) fn names(values: &[Observed], pieces: &[String]) -> Vec<String> {
    let is_outermost = |line: &&str| !line.starts_with(&INDENT.repeat(2));
    let counts_tests = matches!(pieces, [first, repeat]
        if *first == blank(0) && repeat.lines().filter(is_outermost).count() > 2);
    let mut names = vec![String::new(); values.len()];
    for (id, value) in values.iter().enumerate() {
        let usual: &[&str] = match value {
            _ if id == 0 && counts_tests => &["t"],
            Observed { is_array: true, .. } => &ARRAY_NAMES,
            _ if value.numbers().is_none() => &TEXT_NAMES,
            _ if value.is_count || id == 0 => &COUNT_NAMES,
            _ => &OTHER_NAMES,
        };
        let numbered = (2..).map(|it| format!("{}{it}", usual[0]));
        let mut options = usual.iter().map(|&it| it.to_owned()).chain(numbered);
        names[id] = options.find(|name| !names.contains(name)).unwrap_or_default();
    }
    names
}

/// Stands for a value in a layout, until it has a name.
pub(super) fn blank(id: Id) -> String {
    format!("\0{id}\0")
}

/// A layout's text, with each [`blank`] filled in.
pub(super) fn filled_in(layout: &str, name: impl Fn(Id) -> String) -> String {
    let piece = |(index, piece): (usize, &str)| match piece.parse() {
        Ok(id) if index % 2 == 1 => name(id),
        _ => piece.to_owned(),
    };
    layout.split('\0').enumerate().map(piece).collect()
}

pub(super) fn literal(word: &str) -> String {
    let number = number(word).filter(|it| it.abs() < 100);
    number.map_or_else(|| quoted(word), |it| it.to_string())
}
