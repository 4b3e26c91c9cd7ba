//! Points at where two long answers differ: by key, index, field or line, and then by character.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::UnicodeWidthStr;

use super::debug_text::{Bracketed, MOST_LEVELS, canonical, is_same, lines_of_string, split_entry};
use crate::report::{Section, printable, shortened, with_commas};

/// This many characters are shown on each side of the first that differs.
const CONTEXT: usize = 30;
/// This many items are shown on each side of a short one that differs.
const NEIGHBOURS: usize = 3;
/// Stands for an item that only the other answer has.
const NOTHING: &str = "(nothing)";

/// The first part in which two values differ.
struct Part<'t> {
    /// Such as "index 7 (2 of 40 differ)". `None` for the only part.
    place: Option<String>,
    /// Its value in each, to be taken apart in turn.
    values: [Option<&'t str>; 2],
    /// What to show of each if it is short.
    shown: [String; 2],
}

/// `lead` begins its heading.
pub(super) fn section(lead: &str, expected: &str, actual: &str) -> Section {
    if expected == actual {
        let why = "They print alike, so they differ in something that `Debug` leaves out.";
        return Section::of_lines("The difference", vec![why.to_owned()]);
    }
    let mut part = Part::plain([expected, actual]);
    let mut places = Vec::new();
    for _ in 0..MOST_LEVELS {
        let [Some(expected), Some(actual)] = part.values else { break };
        let is_long = expected.len().max(actual.len()) > 2 * CONTEXT;
        if !is_long && !expected.contains('{') && !expected.contains(r"\n") {
            break;
        }
        let Some(inner) = first_part([expected, actual]) else {
            part = Part::plain([expected, actual]);
            places.push(format!("character {}", common_start([expected, actual])));
            break;
        };
        part = inner;
        places.extend(part.place.take());
    }
    let [expected, actual] = &part.shown;
    let common = common_start([expected, actual]);
    let start = common.saturating_sub(CONTEXT);
    let excerpt =
        |text: &str, count| printable(&String::from_iter(text.chars().skip(start).take(count)));
    let lines = vec![
        format!("expected  {}", excerpt(expected, 2 * CONTEXT)),
        format!("actual    {}", excerpt(actual, 2 * CONTEXT)),
        format!("          {}^", " ".repeat(excerpt(expected, common - start).width())),
    ];
    let at = if places.is_empty() { "" } else { ", at " };
    Section::of_lines(format!("{lead}{at}{}", places.join(", ")), lines)
}

impl Part<'_> {
    fn plain(texts: [&str; 2]) -> Part<'_> {
        Part { place: None, values: texts.map(Some), shown: texts.map(str::to_owned) }
    }
}

/// How many characters two texts begin with alike.
fn common_start([expected, actual]: [&str; 2]) -> usize {
    expected.chars().zip(actual.chars()).take_while(|(one, other)| one == other).count()
}

fn first_part(texts: [&str; 2]) -> Option<Part<'_>> {
    if let [Some(expected), Some(actual)] = texts.map(lines_of_string) {
        let index = differing([&expected, &actual], str::eq).next()?;
        let count = tally([&expected, &actual], str::eq);
        let lines = [expected.get(index), actual.get(index)];
        let column = common_start(lines.map(|line| line.copied().unwrap_or_default())) + 1;
        return (expected.len().max(actual.len()) > 1).then(|| Part {
            place: Some(format!("line {} {count}, character {column}", index + 1)),
            values: [None; 2],
            shown: lines.map(|line| line.map_or(NOTHING.to_owned(), |it| format!("\"{it}\""))),
        });
    }
    let [Some(expected), Some(actual)] = texts.map(Bracketed::of) else { return None };
    let items = [&expected.items[..], &actual.items[..]];
    match expected.opening {
        opening if opening != actual.opening => None,
        "{" => by_key(items),
        _ => by_position(items, expected.opening.ends_with('{')),
    }
}

/// For maps and sets, whose order may be a hash table's.
fn by_key<'t>(items: [&[&'t str]; 2]) -> Option<Part<'t>> {
    let key_of = |item: &'t str| split_entry(item).map_or(item, |(key, _)| key);
    // Shorter keys first, which is the order of numbers too.
    let tables = items.map(|items| {
        let entry = |&item: &&'t str| ((key_of(item).len(), canonical(key_of(item))), item);
        BTreeMap::from_iter(items.iter().map(entry))
    });
    let keys = BTreeSet::from_iter(tables.iter().flat_map(BTreeMap::keys));
    let pairs = keys.iter().map(|key| tables.each_ref().map(|table| table.get(key).copied()));
    let differing = Vec::from_iter(pairs.filter(|pair| match pair {
        [Some(expected), Some(actual)] => !is_same(expected, actual),
        _ => true,
    }));
    let first = *differing.first()?;
    let key = printable(&shortened(key_of(first[0].or(first[1])?), CONTEXT));
    Some(Part {
        place: Some(format!("key {key} ({})", of(differing.len(), keys.len()))),
        values: first.map(|item| Some(split_entry(item?)?.1)),
        shown: first.map(|item| item.unwrap_or(NOTHING).to_owned()),
    })
}

/// For lists, tuples and structs.
fn by_position<'t>(items: [&[&'t str]; 2], has_fields: bool) -> Option<Part<'t>> {
    let index = differing(items, is_same).next()?;
    let pair = items.map(|items| items.get(index).copied());
    let field = pair[0].and_then(split_entry).filter(|_| has_fields).map(|(name, _)| name);
    let place = match field {
        Some(name) => Some(format!("field {}", printable(name))),
        None if items.iter().all(|items| items.len() == 1) => None,
        None => Some(format!("index {index} {}", tally(items, is_same))),
    };
    // Neighbours show whether a value is wrong or all are out of step.
    let is_short = items
        .iter()
        .copied()
        .flatten()
        .all(|item| item.len() <= CONTEXT && !item.contains('{') && *item != "-0.0");
    let reach = if is_short { NEIGHBOURS } else { 0 };
    let shown = items.map(|items| {
        let mut window = Vec::from_iter(items.iter().copied().take(index + reach + 1));
        window.extend((index == items.len()).then_some(NOTHING));
        window[index.saturating_sub(reach)..].join(", ")
    });
    let value = |item: &'t str| split_entry(item).filter(|_| has_fields).map_or(item, |it| it.1);
    Some(Part { place, values: pair.map(|item| item.map(value)), shown })
}

/// The positions at which two lists differ, or which only one has.
fn differing(
    [expected, actual]: [&[&str]; 2],
    is_same: fn(&str, &str) -> bool,
) -> impl Iterator<Item = usize> {
    (0..expected.len().max(actual.len())).filter(move |&index| {
        !expected.get(index).zip(actual.get(index)).is_some_and(|(one, other)| is_same(one, other))
    })
}

/// Such as "(2 of 40 differ; lengths 40 and 39)".
fn tally(items: [&[&str]; 2], is_same: fn(&str, &str) -> bool) -> String {
    let [expected, actual] = items.map(<[_]>::len);
    let count = of(differing(items, is_same).count(), expected.max(actual));
    match [expected, actual].map(|it| with_commas(it as u64)) {
        _ if expected == actual => format!("({count})"),
        [expected, actual] => format!("({count}; lengths {expected} and {actual})"),
    }
}

fn of(differing: usize, all: usize) -> String {
    let verb = if differing == 1 { "differs" } else { "differ" };
    format!("{} of {} {verb}", with_commas(differing as u64), with_commas(all as u64))
}
