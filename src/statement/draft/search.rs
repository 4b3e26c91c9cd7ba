//! Lists the layouts that fit a sample, the likeliest first.
//!
//! A layout grows piece by piece, and the cheapest beginning is always the one that is followed up.
//! A piece is a line, or a repeat, whose body is found in the same way from its first turn.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use super::Id;
use super::names::{blank, filled_in, literal};
use crate::format::{LooseLayout, number};
use crate::statement::spelling::INDENT;

/// How unusual something is in real problems.
type Cost = usize;

const LINE: Cost = 10;
/// For each name on a line, and for each repeat.
const NAME: Cost = 5;
/// For a count such as `n - 1`, an array in a repeat, an `either`, and a first number that counts nothing.
const UNCOMMON: Cost = 7;
/// For a count such as `n * m`, and an array after other values on its line.
const RARE: Cost = 20;
/// For a length or a repeat that nothing counts.
const UNCOUNTED: Cost = 35;

/// What a count comes to, if `n` is a value and `m` the next.
type Arithmetic = fn(i128, i128) -> i128;

const COUNTS: [(&str, Arithmetic, Cost); 10] = [
    ("n", |n, _| n, 0),
    ("n - 1", |n, _| n - 1, UNCOMMON),
    ("n + 1", |n, _| n + 1, 2 * UNCOMMON),
    ("2 * n", |n, _| 2 * n, 2 * UNCOMMON),
    ("n * m", |n, m| n * m, RARE),
    ("n * n", |n, _| n * n, RARE),
    ("3 * n", |n, _| 3 * n, RARE),
    ("2^n", |n, _| 1 << n.min(u32::BITS.into()), RARE),
    ("2 * n + 1", |n, _| 2 * n + 1, RARE + UNCOMMON),
    ("2 * n - 1", |n, _| 2 * n - 1, RARE + UNCOMMON),
];

/// A line with more values than this has an array.
const MOST_VALUES: usize = 12;
/// An `either` has no more lines.
const MOST_OPTIONS: usize = 8;
/// At the top and at each depth of repeats: the most pieces, and the beginnings that are followed up.
const MOST_PIECES: [usize; 3] = [12, 5, 1];
const MOST_BEGINNINGS: [usize; 3] = [600, 40, 40];
/// No more bytes are read in all, which bounds the time of a search. Each name counts for this many.
const MOST_WORK: usize = 15_000_000;
const WORK_OF_A_NAME: usize = 50;

/// A layout that fits the sample up to some line. The cheapest comes first, then the furthest.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Beginning {
    cost: Cost,
    lines_left: usize,
    /// Each name in them is still a [`blank`].
    pieces: Vec<String>,
    /// For each name, its number in the sample, if a later count could be that.
    values: Vec<Option<i128>>,
}

/// A way to say how many there are.
struct Count {
    text: String,
    /// What it comes to in the sample.
    value: usize,
    cost: Cost,
}

pub(super) struct Search<'a> {
    /// For each line, the sample from there on, and that line's words.
    rests: Vec<&'a str>,
    lines: Vec<Vec<&'a str>>,
    work: Cell<usize>,
}

impl<'a> Search<'a> {
    pub fn new(sample: &'a str) -> Self {
        let lines = sample.lines().map(|line| line.split_whitespace().collect()).collect();
        let rests = std::iter::successors(Some(sample), |rest| Some(rest.split_once('\n')?.1));
        Self { rests: rests.collect(), lines, work: Cell::new(0) }
    }

    /// Each as its pieces.
    pub fn layouts(&self) -> impl Iterator<Item = Vec<String>> {
        let nothing = Beginning { lines_left: self.lines.len(), ..Beginning::default() };
        self.beginnings(nothing, 0).filter(|it| it.lines_left == 0).map(|it| it.pieces)
    }

    /// The ways to go on from `start`, however far, by rising cost.
    fn beginnings(&self, start: Beginning, depth: usize) -> impl Iterator<Item = Beginning> {
        let (mut waiting, mut followed) = (BTreeSet::from([start]), 0);
        let next = move || {
            let cheapest = waiting.pop_first()?;
            let has_room = cheapest.lines_left > 0 && cheapest.pieces.len() < MOST_PIECES[depth];
            if has_room && followed < MOST_BEGINNINGS[depth] && self.work.get() < MOST_WORK {
                followed += 1;
                waiting.extend(self.continuations(&cheapest, depth));
            }
            Some(cheapest)
        };
        std::iter::from_fn(next).skip(1)
    }

    fn continuations(&self, from: &Beginning, depth: usize) -> Vec<Beginning> {
        let mut longer = from.with_line(&self.lines[self.position(from)], depth > 0);
        if depth + 1 < MOST_PIECES.len() {
            longer.extend(self.with_repeat(from, depth));
        }
        for whole in longer.iter_mut().filter(|it| depth == 0 && it.lines_left == 0) {
            whole.cost += UNCOMMON * whole.idle_numbers_at_start();
        }
        self.spend(WORK_OF_A_NAME * (longer.len() + from.values.len()));
        longer
    }

    fn with_repeat(&self, from: &Beginning, depth: usize) -> Vec<Beginning> {
        let counts = counts(&from.values, 1..=from.lines_left);
        let endings = if depth == 0 { self.endings(from) } else { Vec::new() };
        let Some(most) = counts.iter().chain(&endings).map(|it| it.value).max() else {
            return Vec::new();
        };
        let (start, mut found) = (self.position(from), Vec::new());
        let inside = Beginning { pieces: Vec::new(), ..from.clone() };
        let mut add = |count: &Count, body: &Beginning, end: usize| {
            let mut whole = from.with(under(&format!("repeat{}:", count.text), &body.pieces));
            // What a repeat holds counts nothing after it.
            whole.values.resize(body.values.len(), None);
            let cost = body.cost + NAME * body.pieces.len() + count.cost;
            found.push(Beginning { cost, lines_left: self.lines.len() - end, ..whole });
        };
        for body in self.beginnings(inside.clone(), depth + 1).take(MOST_BEGINNINGS[depth + 1]) {
            let ends = self.ends_of_turns(&body, from, most);
            for count in counts.iter().filter(|it| it.value <= ends.len()) {
                add(count, &body, ends[count.value - 1]);
            }
            for ending in endings.iter().filter(|it| ends.contains(&(start + it.value))) {
                add(ending, &body, self.lines.len());
            }
        }
        for count in &counts {
            let end = start + count.value;
            inside.with_either(&self.lines[start..end]).inspect(|body| add(count, body, end));
        }
        found
    }

    /// A repeat without a count goes on to the last line, or to a marker that is the last line.
    /// The value of each is the number of lines that its turns take.
    fn endings(&self, from: &Beginning) -> Vec<Count> {
        let [rows @ .., last] = &self.lines[self.position(from)..] else { return Vec::new() };
        let is_marker = last.iter().all(|word| ["0", "-1"].contains(word))
            || last.len() == 1 && ["#", "*", ".", "end"].contains(&&*last[0].to_lowercase());
        let marker = Vec::from_iter(last.iter().map(|word| literal(word))).join(" ");
        let cost = UNCOMMON + LINE * from.pieces.len();
        let until = Count { text: format!(" until {marker}"), value: rows.len(), cost };
        let to_the_end = Count { text: String::new(), value: rows.len() + 1, cost: UNCOUNTED };
        let endings =
            [to_the_end].into_iter().chain((is_marker && !rows.contains(last)).then_some(until));
        endings.filter(|_| !rows.is_empty()).collect()
    }

    /// The line after each turn, as far as the format's reader can read the body again and again.
    /// To that reader blank lines are optional, but here only the last turn may lack one.
    fn ends_of_turns(&self, body: &Beginning, outside: &Beginning, most: usize) -> Vec<usize> {
        let known = |id: Id| match outside.values.get(id) {
            Some(Some(value)) => value.to_string(),
            _ => format!("v{id}"),
        };
        let mut ends = vec![self.position(body)];
        if most == 1 || body.lines_left == 0 {
            return ends;
        }
        self.spend(WORK_OF_A_NAME * body.values.len());
        let Some(layout) = LooseLayout::parse(&filled_in(&body.pieces.join("\n"), known)) else {
            return ends;
        };
        while let start = ends[ends.len() - 1]
            && ends.len() < most
            && let Some(bytes_left) = layout.read_start(self.rests[start])
            && bytes_left < self.rests[start].len()
        {
            self.spend(WORK_OF_A_NAME + self.rests[start].len() - bytes_left);
            let end = self.rests.partition_point(|rest| rest.len() > bytes_left);
            let (blanks, usual) =
                (self.blanks_among(start..end), self.blanks_among(self.position(outside)..ends[0]));
            if blanks > usual || blanks < usual && end < self.lines.len() {
                break;
            }
            ends.push(end);
        }
        ends
    }

    fn blanks_among(&self, lines: Range<usize>) -> usize {
        lines.filter(|&line| self.lines.get(line).is_some_and(Vec::is_empty)).count()
    }

    /// The first line that it has not read.
    fn position(&self, beginning: &Beginning) -> usize {
        self.lines.len() - beginning.lines_left
    }

    fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }
}

impl Beginning {
    fn with(&self, piece: String) -> Self {
        Self { pieces: [&self.pieces[..], &[piece]].concat(), ..self.clone() }
    }

    /// The ways to read one line: as single values, or as a few of those and an array.
    fn with_line(&self, words: &[&str], is_in_repeat: bool) -> Vec<Self> {
        let numbers = |singles: usize| words[..singles].iter().map(|word| number(word));
        let line = |singles: usize, array: Option<Count>| {
            let first = self.values.len();
            let mut fields = Vec::from_iter((first..first + singles).map(blank));
            let mut cost = self.cost + LINE + NAME * singles;
            if let Some(count) = array {
                fields.push(format!("{}[{}]", blank(first + singles), count.text.trim_start()));
                // A short row is more likely a pair than an array, and one value is none.
                let is_uncommon = is_in_repeat || count.value < 2;
                let place = if singles > 0 { RARE } else { UNCOMMON * usize::from(is_uncommon) };
                cost += NAME + count.cost + place;
            }
            let mut longer =
                self.with(if fields.is_empty() { literal("") } else { fields.join(" ") });
            longer.values.extend(numbers(singles));
            longer.values.resize(first + fields.len(), None);
            Self { cost, lines_left: self.lines_left - 1, ..longer }
        };
        let width = words.len();
        let mut found = Vec::from_iter((width <= MOST_VALUES).then(|| line(width, None)));
        let fixed = Count { text: width.to_string(), value: width, cost: UNCOUNTED };
        found.extend((width > 1).then(|| line(0, Some(fixed))));
        for singles in 0..=width.min(3) {
            // An array that follows several values is counted by one of those.
            let mut values = self.values.clone();
            if singles > 1 {
                values.fill(None);
            }
            values.extend(numbers(singles));
            let lengths = counts(&values, width - singles..=width - singles);
            found.extend(lengths.into_iter().map(|count| line(singles, Some(count))));
        }
        found
    }

    /// Rows whose first word says how long they are, as queries of several kinds do.
    fn with_either(&self, rows: &[Vec<&str>]) -> Option<Self> {
        let mut widths = BTreeMap::new();
        for row in rows {
            let (first, rest) = row.split_first().filter(|_| row.len() <= MOST_VALUES)?;
            let is_kind = number(first).is_none_or(|kind| (0..=9).contains(&kind));
            let is_as_before = *widths.entry(*first).or_insert(rest.len()) == rest.len();
            if !is_kind || !is_as_before || widths.len() > MOST_OPTIONS {
                return None;
            }
        }
        if widths.values().min() == widths.values().max() {
            return None;
        }
        let mut ids = self.values.len()..;
        let option = |(word, &width): (&&str, &usize)| {
            ids.by_ref().take(width).fold(literal(word), |line, id| line + " " + &blank(id))
        };
        let mut longer = self.with(under("either:", &Vec::from_iter(widths.iter().map(option))));
        longer.values.resize(ids.start, None);
        longer.cost += LINE + UNCOMMON + NAME * (widths.len() + ids.start - self.values.len());
        Some(longer)
    }

    /// How many of the first two names are numbers that count nothing.
    fn idle_numbers_at_start(&self) -> usize {
        let text = self.pieces.concat();
        let is_number = |&id: &Id| matches!(self.values.get(id), Some(Some(_)));
        (0..2).filter(is_number).filter(|&id| text.matches(&blank(id)).count() == 1).count()
    }
}

fn under(head: &str, pieces: &[String]) -> String {
    let lines = pieces.iter().flat_map(|piece| piece.lines());
    lines.fold(head.to_owned(), |text, line| text + "\n" + INDENT + line)
}

/// Every way to count by these values that comes to a wanted number. Each text begins with a space.
fn counts(values: &[Option<i128>], wanted: RangeInclusive<usize>) -> Vec<Count> {
    let usable = |id: Id| Some((*values.get(id)?).filter(|&it| it >= 0)?.min(u32::MAX.into()));
    let mut found = Vec::new();
    for (id, n) in (0..values.len()).filter_map(|id| Some((id, usable(id)?))) {
        for (pattern, arithmetic, cost) in COUNTS {
            let m = if pattern.contains('m') { usable(id + 1) } else { Some(0) };
            let value = m.and_then(|m| usize::try_from(arithmetic(n, m)).ok());
            if let Some(value) = value.filter(|it| wanted.contains(it)) {
                let text = pattern.replace('n', &blank(id)).replace('m', &blank(id + 1));
                found.push(Count { text: format!(" {text}"), value, cost });
            }
        }
    }
    found
}
