//! Lists the layouts that fit a sample, by rising cost. The costs say how unusual each construct is
//! in real problems, so the likeliest layout comes first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Id;
use super::names::{blank, filled_in, literal};
use crate::format::{LooseLayout, number};
use crate::statement::spelling::INDENT;

const LINE: f64 = 1.0;
const VALUE: f64 = 0.5;
/// A line with more values than this is more likely an array.
const MOST_VALUES: usize = 7;
/// One with more than this is always taken for one.
const MOST_VALUES_AT_ALL: usize = 12;
/// An array may follow this many values on its line.
const MOST_BEFORE_ARRAY: usize = 3;
const ARRAY: f64 = 0.4;
/// An array of one value says little, and of two not much more.
const TINY_ARRAY: f64 = 0.15;
/// In a repeat, a row of two, three or four values is more likely a pair or the like than an array.
const ROW_OF_TWO: f64 = 0.9;
const ROW_OF_THREE: f64 = 0.8;
const ROW_OF_FOUR: f64 = 0.3;
/// An array's length is less often n − 1 or 2n than a repeat's is, least of all inside a repeat.
const ODD_LENGTH: f64 = 0.5;
const ODD_LENGTH_OF_ROW: f64 = 1.0;
/// An array that follows values on its line is usually counted by one of those.
const COUNTED_ELSEWHERE: f64 = 1.0;
const ARRAY_AFTER_VALUES: f64 = 1.2;
const FIXED_COUNT: f64 = 5.0;
const REPEAT: f64 = 0.3;
/// A repeat of one turn adds nothing that the sample shows.
const SINGLE_TURN: f64 = 0.3;
const REPEAT_OF_SEVERAL_LINES: f64 = 0.6;
const REPEAT_TO_END: f64 = 3.2;
const REPEAT_UNTIL: f64 = 1.0;
const EITHER: f64 = 1.5;
const OPTION: f64 = 0.6;
const VALUE_OF_OPTION: f64 = 0.3;
const MOST_OPTIONS: usize = 8;
/// A first line of one small number that counts nothing is odd.
const UNUSED_HEADER: f64 = 1.0;
/// So, a little, is each of the first line's first two numbers that counts nothing.
const UNUSED_VALUE: f64 = 0.5;
/// A count that serves twice, and each single value that stands between a count and its use.
const REUSE: f64 = 0.05;
const DISTANCE: f64 = 0.01;
const ONE_LESS: f64 = 0.7;
const ONE_MORE: f64 = 1.3;
const TWICE: f64 = 1.3;
/// Each way to count by a value, with its factor, its offset and its cost.
const LINEAR_COUNTS: [(&str, i128, i128, f64); 8] = [
    ("n", 1, 0, 0.0),
    ("n - 1", 1, -1, ONE_LESS),
    ("n + 1", 1, 1, ONE_MORE),
    ("2 * n", 2, 0, TWICE),
    ("3 * n", 3, 0, 2.2),
    ("2 * n + 1", 2, 1, 2.4),
    ("2 * n - 1", 2, -1, 2.4),
    ("n - 2", 1, -2, 2.6),
];
const PRODUCT: f64 = 1.8;
const POWER: f64 = 2.2;
/// Repeats nest no deeper in a draft, and a block has no more pieces.
const MOST_DEPTH: usize = 2;
const MOST_PIECES: [usize; MOST_DEPTH + 1] = [12, 5, 1];
/// The beginnings that are followed up, for the body of a repeat and for the whole.
const BODIES: usize = 40;
const BEGINNINGS: usize = 600;
/// No more bytes are read in all, which bounds the time of a search. Handling one piece of a layout
/// is worth so many.
const MOST_WORK: usize = 15_000_000;
const WORK_OF_A_PIECE: usize = 50;

/// A layout, in which each name is still a [`blank`].
pub(super) struct Candidate {
    pub text: String,
    pub cost: f64,
    /// Whether its first line is a count, and all else a repeat of several lines.
    pub counts_tests: bool,
}

/// Lines and repeats that fit the sample up to some line.
#[derive(Clone, Default)]
struct Partial {
    /// Each is a line of the layout, or a repeat with all that is under it.
    pieces: Vec<String>,
    position: usize,
    cost: f64,
    /// The numbers that a count could come from.
    values: Vec<Option<i128>>,
    used: Vec<Id>,
    ids: usize,
    /// How many single values begin the first line.
    header: usize,
}

/// A way to say how many there are.
struct Count {
    text: String,
    ids: Vec<Id>,
    /// What it comes to in the sample.
    value: usize,
    cost: f64,
    /// Whether it is a name or a number alone.
    is_plain: bool,
}

pub(super) struct Layouts<'a> {
    /// For each line, the sample from there on, and that line's words.
    rests: Vec<&'a str>,
    lines: Vec<Vec<&'a str>>,
    waiting: Queue,
    beginnings: usize,
    work: usize,
}

#[derive(Default)]
struct Queue {
    partials: BTreeMap<Priority, Partial>,
    pushed: usize,
}

/// The cheapest first, then the one that has read most, then the oldest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    cost_in_thousandths: u64,
    position: Reverse<usize>,
    number: usize,
}

impl Queue {
    fn push(&mut self, partial: Partial) {
        self.pushed += 1;
        let priority = Priority {
            cost_in_thousandths: (1e3 * partial.cost) as u64,
            position: Reverse(partial.position),
            number: self.pushed,
        };
        self.partials.insert(priority, partial);
    }

    fn pop(&mut self) -> Option<Partial> {
        self.partials.pop_first().map(|(_, partial)| partial)
    }
}

impl<'a> Layouts<'a> {
    pub fn new(sample: &'a str) -> Self {
        let lines = sample.lines().map(|line| line.split_whitespace().collect()).collect();
        let rests =
            std::iter::successors(Some(sample), |rest| Some(rest.split_once('\n')?.1)).collect();
        let mut waiting = Queue::default();
        waiting.push(Partial::default());
        Self { rests, lines, waiting, beginnings: 0, work: 0 }
    }

    /// The next layout of the whole sample.
    pub fn next_layout(&mut self) -> Option<Candidate> {
        while let Some(partial) = self.waiting.pop() {
            if partial.position == self.lines.len() && !partial.pieces.is_empty() {
                let is_outermost = |line: &&str| !line.starts_with(&INDENT.repeat(2));
                let counts_tests = matches!(&partial.pieces[..], [first, repeat]
                    if *first == blank(0) && repeat.lines().filter(is_outermost).count() > 2);
                return Some(Candidate {
                    text: partial.pieces.join("\n") + "\n",
                    cost: partial.cost,
                    counts_tests,
                });
            }
            self.beginnings += 1;
            if self.beginnings > BEGINNINGS || self.work > MOST_WORK {
                continue;
            }
            for mut next in self.continuations(&partial, 0) {
                if next.position == self.lines.len() {
                    next.cost += self.cost_of_unused(&next);
                }
                self.waiting.push(next);
            }
        }
        None
    }

    fn cost_of_unused(&self, whole: &Partial) -> f64 {
        let unused = (0..whole.header.min(2)).filter(|id| !whole.used.contains(id)).count();
        let is_a_length = |value: i128| {
            self.lines.iter().flatten().any(|word| word.len() as i128 == value && value > 1)
        };
        let is_single = whole.pieces[0] == blank(0) && self.lines.len() > 1 && unused > 0;
        let has_unused_header =
            is_single && whole.values[0].is_some_and(|value| !is_a_length(value));
        UNUSED_VALUE * unused as f64 + if has_unused_header { UNUSED_HEADER } else { 0.0 }
    }

    fn continuations(&mut self, from: &Partial, depth: usize) -> Vec<Partial> {
        let Some(words) =
            self.lines.get(from.position).filter(|_| from.pieces.len() < MOST_PIECES[depth])
        else {
            return Vec::new();
        };
        let mut found = single_lines(from, words, depth > 0);
        self.work += WORK_OF_A_PIECE * from.ids;
        if depth < MOST_DEPTH {
            found.extend(self.repeats(from, depth));
        }
        found
    }

    /// How often a repeat that begins here could turn.
    fn possible_times(&self, from: &Partial, depth: usize) -> Vec<Count> {
        let left = self.lines.len() - from.position;
        let mut all_times = counts(&from.values, &from.used, 1..=left);
        for count in &mut all_times {
            count.cost += if count.value == 1 { SINGLE_TURN } else { 0.0 };
            count.text.insert(0, ' ');
        }
        if depth == 0 && left > 1 {
            let last = &self.lines[self.lines.len() - 1];
            let is_marker = last.iter().all(|word| ["0", "-1"].contains(word))
                || last.len() == 1 && ["#", "*", ".", "end"].contains(&&*last[0].to_lowercase());
            let marker = Vec::from_iter(last.iter().map(|word| literal(word))).join(" ");
            let until = Count::fixed(
                format!(" until {marker}"),
                left - 1,
                REPEAT_UNTIL + from.pieces.len() as f64,
            );
            all_times.extend(is_marker.then_some(until));
            all_times.push(Count::fixed(String::new(), left, REPEAT_TO_END));
        }
        all_times
    }

    fn repeats(&mut self, from: &Partial, depth: usize) -> Vec<Partial> {
        let all_times = self.possible_times(from, depth);
        if all_times.is_empty() {
            return Vec::new();
        }
        let (bodies, mut found) = (self.bodies(from, depth + 1), Vec::new());
        let most = all_times.iter().map(|it| it.value).max().unwrap_or(0);
        let ends = Vec::from_iter(bodies.iter().map(|body| self.ends_of_turns(body, from, most)));
        for times in all_times {
            let turns = times.value;
            let either = self
                .either(from, turns)
                .map(|it| (it, Vec::from_iter((from.position + 1..).take(turns))));
            for (body, ends) in
                bodies.iter().zip(&ends).chain(either.iter().map(|(it, ends)| (it, ends)))
            {
                let Some(position) = self.end_of_repeat(&times, from, ends) else { continue };
                let several = if body.pieces.len() > 1 { REPEAT_OF_SEVERAL_LINES } else { 0.0 };
                let piece = under(&format!("repeat{}:", times.text), &body.pieces);
                self.work += WORK_OF_A_PIECE;
                // What a repeat holds counts nothing after it, so the values stay as they were.
                found.push(Partial {
                    pieces: [&from.pieces[..], &[piece]].concat(),
                    position,
                    cost: body.cost + REPEAT + times.cost + several,
                    used: [&body.used[..], &times.ids].concat(),
                    ids: body.ids,
                    ..from.clone()
                });
            }
        }
        found
    }

    /// The line after each turn, as far as the format's reader can read the body again and again.
    fn ends_of_turns(&mut self, body: &Partial, from: &Partial, most: usize) -> Vec<usize> {
        let known = |id: Id| {
            from.values.get(id).copied().flatten().map_or(format!("v{id}"), |it| it.to_string())
        };
        let mut ends = vec![body.position];
        let is_worth_reading = most > 1 && body.position < self.lines.len();
        let layout = is_worth_reading
            .then(|| LooseLayout::parse(&filled_in(&body.pieces.join("\n"), known)));
        let Some(layout) = layout.flatten() else { return ends };
        self.work += WORK_OF_A_PIECE * layout.names();
        while let start = ends[ends.len() - 1]
            && ends.len() < most
        {
            let read = layout.read_start(self.rests[start]);
            self.work += WORK_OF_A_PIECE + self.rests[start].len() - read.bytes_left;
            let end = self.rests.partition_point(|it| it.len() > read.bytes_left);
            if !read.fits || end == start {
                break;
            }
            ends.push(end);
        }
        ends
    }

    /// A repeat without a count goes on to the last line, or to a marker that is the last line.
    fn end_of_repeat(&self, times: &Count, from: &Partial, ends: &[usize]) -> Option<usize> {
        let (value, all) = (times.value, self.lines.len());
        if !times.ids.is_empty() {
            return ends.get(value - 1).copied();
        }
        let turns = ends.iter().position(|&end| end == from.position + value)?;
        let is_marker =
            |line: &usize| from.position + value < all && self.lines[*line] == self.lines[all - 1];
        (![from.position].iter().chain(&ends[..turns]).any(is_marker)).then_some(all)
    }

    /// The cheapest ways to read the first turn of a repeat, however far that goes.
    fn bodies(&mut self, from: &Partial, depth: usize) -> Vec<Partial> {
        let (mut waiting, mut bodies) = (Queue::default(), Vec::new());
        waiting.push(Partial { pieces: Vec::new(), ..from.clone() });
        while let Some(body) =
            waiting.pop().filter(|_| bodies.len() < BODIES && self.work <= MOST_WORK)
        {
            self.continuations(&body, depth).into_iter().for_each(|next| waiting.push(next));
            bodies.extend(Some(body).filter(|body| !body.pieces.is_empty()));
        }
        bodies
    }

    /// Rows whose first word says how long they are, as queries of several kinds do.
    fn either(&self, from: &Partial, turns: usize) -> Option<Partial> {
        let mut widths = BTreeMap::new();
        for line in self.lines.get(from.position..from.position + turns)? {
            let (first, rest) = line.split_first().filter(|_| line.len() <= MOST_VALUES)?;
            let is_word = number(first).is_none_or(|kind| (0..=9).contains(&kind));
            (is_word
                && *widths.entry(*first).or_insert(rest.len()) == rest.len()
                && widths.len() <= MOST_OPTIONS)
                .then_some(())?;
        }
        widths.values().any(|width| Some(width) != widths.values().next()).then_some(())?;
        let (mut ids, options) = (from.ids, widths.len() as f64);
        let option = |(word, width): (&str, usize)| {
            ids += width;
            Vec::from_iter([literal(word)].into_iter().chain((ids - width..ids).map(blank)))
                .join(" ")
        };
        let pieces = vec![under("either:", &Vec::from_iter(widths.into_iter().map(option)))];
        let cost = from.cost
            + LINE
            + EITHER
            + OPTION * options
            + VALUE_OF_OPTION * (ids - from.ids) as f64;
        Some(Partial { pieces, ids, cost, ..from.clone() })
    }
}

fn under(head: &str, pieces: &[String]) -> String {
    pieces
        .iter()
        .flat_map(|it| it.lines())
        .fold(head.to_owned(), |text, line| text + "\n" + INDENT + line)
}

/// The ways to read one line: as single values, or as some of those and an array.
fn single_lines(from: &Partial, words: &[&str], is_row: bool) -> Vec<Partial> {
    let with_values = |head: usize| {
        let mut values = from.values.clone();
        values.resize(from.ids, None);
        values.extend(words[..head].iter().map(|word| number(word)));
        values
    };
    let line = |head: usize, array: Option<&Count>, cost: f64| {
        let array_field = array.map(|count| format!("{}[{}]", blank(from.ids + head), count.text));
        let fields = Vec::from_iter((from.ids..from.ids + head).map(blank).chain(array_field));
        Partial {
            pieces: [
                &from.pieces[..],
                &[if fields.is_empty() { literal("") } else { fields.join(" ") }],
            ]
            .concat(),
            position: from.position + 1,
            cost: from.cost + LINE + cost,
            values: with_values(head),
            used: from.used.iter().chain(array.iter().flat_map(|it| &it.ids)).copied().collect(),
            ids: from.ids + fields.len(),
            header: if from.position == 0 && !is_row { head } else { from.header },
        }
    };
    let excess = words.len().saturating_sub(MOST_VALUES) as f64;
    let singles = (words.len() <= MOST_VALUES_AT_ALL)
        .then(|| line(words.len(), None, VALUE * words.len() as f64 + excess));
    let mut found = Vec::from_iter(singles);
    for head in 0..=words.len().min(MOST_BEFORE_ARRAY) {
        let length = words.len() - head;
        let fixed = (head == 0 && length > MOST_VALUES)
            .then(|| Count::fixed(length.to_string(), length, FIXED_COUNT));
        for count in
            counts(&with_values(head), &from.used, length..=length).into_iter().chain(fixed)
        {
            let is_own = count.ids.iter().any(|&id| id >= from.ids);
            if is_own || head <= 1 {
                let shape = cost_of_array(&count, length, is_row && head == 0);
                let elsewhere = if is_own { 0.0 } else { COUNTED_ELSEWHERE };
                let after = if head == 0 {
                    0.0
                } else {
                    VALUE * head as f64 + ARRAY_AFTER_VALUES + elsewhere
                };
                found.push(line(head, Some(&count), ARRAY + count.cost + shape + after));
            }
        }
    }
    found
}

fn cost_of_array(count: &Count, length: usize, is_row: bool) -> f64 {
    let short = match length {
        ..=2 if is_row => ROW_OF_TWO,
        3 if is_row => ROW_OF_THREE,
        4 if is_row => ROW_OF_FOUR,
        _ => TINY_ARRAY * 3_usize.saturating_sub(length) as f64,
    };
    let odd = match count.is_plain {
        true => 0.0,
        false if is_row => ODD_LENGTH_OF_ROW,
        false => ODD_LENGTH,
    };
    short + odd
}

impl Count {
    fn fixed(text: String, value: usize, cost: f64) -> Self {
        Self { text, ids: Vec::new(), value, cost, is_plain: true }
    }
}

/// Every way to count by these values that comes to a wanted number.
fn counts(values: &[Option<i128>], used: &[Id], wanted: RangeInclusive<usize>) -> Vec<Count> {
    let usable = |id: Id| Some((id, values[id].filter(|&it| it >= 0)?.min(u32::MAX.into())));
    let known = Vec::from_iter((0..values.len()).filter_map(usable));
    let mut counts = Vec::new();
    for (index, &(id, value)) in known.iter().enumerate() {
        let base =
            REUSE * used.iter().filter(|&&it| it == id).count() as f64 + DISTANCE * index as f64;
        let mut add = |pattern: &str, other: Id, value: i128, cost: f64| {
            if let Some(value) = usize::try_from(value).ok().filter(|it| wanted.contains(it)) {
                let text = pattern.replace('n', &blank(id)).replace('m', &blank(other));
                let ids = if pattern.contains('m') { vec![id, other] } else { vec![id] };
                counts.push(Count {
                    text,
                    ids,
                    value,
                    cost: base + cost,
                    is_plain: pattern == "n",
                });
            }
        };
        for (pattern, factor, offset, cost) in LINEAR_COUNTS {
            add(pattern, id, factor * value + offset, cost);
        }
        add("2^n", id, 1 << value.min(u32::BITS.into()), POWER);
        for &(other, its_value) in known[index..].iter().take(2) {
            add("n * m", other, value * its_value, PRODUCT);
        }
    }
    counts
}
