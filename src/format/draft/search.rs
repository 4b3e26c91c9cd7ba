//! Lists the layouts that fit a sample, by rising cost. The costs say how unusual each construct is
//! in real problems, so the likeliest layout comes first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sketch::{Count, Id, Matcher, Piece, Sample, Sketch, Slot, Times};
use crate::format::read::number;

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
/// Each way to count by a value, as its factor, its offset and its cost.
const LINEAR_COUNTS: [(i128, i128, f64); 8] = [
    (1, 0, 0.0),
    (1, -1, ONE_LESS),
    (1, 1, ONE_MORE),
    (2, 0, TWICE),
    (3, 0, 2.2),
    (2, 1, 2.4),
    (2, -1, 2.4),
    (1, -2, 2.6),
];
const PRODUCT: f64 = 1.8;
const POWER: f64 = 2.2;
/// Repeats nest no deeper in a draft, and a block has no more pieces.
const MOST_DEPTH: usize = 2;
const MOST_PIECES: [usize; MOST_DEPTH + 1] = [12, 5, 1];
/// The beginnings that are followed up, for the body of a repeat and for the whole.
const BODIES: usize = 40;
const BEGINNINGS: usize = 600;
/// No more lines are matched in all, which keeps a draft under a second.
const MOST_WORK: usize = 1_500_000;

/// Pieces that fit the sample up to some line.
#[derive(Clone)]
struct Partial {
    pieces: Vec<Piece>,
    position: usize,
    cost: f64,
    /// The numbers that a count could come from.
    values: Vec<Option<i128>>,
    used: Vec<Id>,
    ids: usize,
}

pub(super) struct Layouts<'a> {
    lines: &'a Sample<'a>,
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
    pub fn new(lines: &'a Sample<'a>) -> Self {
        let mut waiting = Queue::default();
        waiting.push(Partial {
            pieces: Vec::new(),
            position: 0,
            cost: 0.0,
            values: Vec::new(),
            used: Vec::new(),
            ids: 0,
        });
        Self { lines, waiting, beginnings: 0, work: 0 }
    }

    /// The next layout of the whole sample, and its cost.
    pub fn next_layout(&mut self) -> Option<(Sketch, f64)> {
        while let Some(partial) = self.waiting.pop() {
            if partial.position == self.lines.len() && !partial.pieces.is_empty() {
                return Some((Sketch { pieces: partial.pieces, ids: partial.ids }, partial.cost));
            }
            self.beginnings += 1;
            if self.beginnings > BEGINNINGS || self.work > MOST_WORK {
                continue;
            }
            for mut next in self.continuations(&partial, 0) {
                let is_whole = next.position == self.lines.len();
                if is_whole {
                    next.cost += self.cost_of_unused(&next);
                }
                self.waiting.push(next);
            }
        }
        None
    }

    fn cost_of_unused(&self, whole: &Partial) -> f64 {
        let Piece::Line(header) = &whole.pieces[0] else { return 0.0 };
        let unused = header
            .iter()
            .take(2)
            .filter(|it| matches!(it, Slot::Value(id) if !whole.used.contains(id)));
        UNUSED_VALUE * unused.count() as f64
            + if self.has_unused_header(whole) { UNUSED_HEADER } else { 0.0 }
    }

    fn has_unused_header(&self, whole: &Partial) -> bool {
        let is_single = matches!(&whole.pieces[0], Piece::Line(slots) if slots.len() == 1);
        let is_a_length = |value: i128| {
            self.lines.iter().flatten().any(|word| word.len() as i128 == value && value > 1)
        };
        let value = whole.values.first().copied().flatten().filter(|&value| !is_a_length(value));
        is_single && self.lines.len() > 1 && !whole.used.contains(&0) && value.is_some()
    }

    fn continuations(&mut self, from: &Partial, depth: usize) -> Vec<Partial> {
        let lines = self.lines;
        let Some(words) =
            lines.get(from.position).filter(|_| from.pieces.len() < MOST_PIECES[depth])
        else {
            return Vec::new();
        };
        let mut found = self.single_lines(from, words, depth > 0);
        if depth < MOST_DEPTH {
            found.extend(self.repeats(from, depth));
        }
        found
    }

    fn single_lines(&mut self, from: &Partial, words: &[&str], is_row: bool) -> Vec<Partial> {
        let values = |count: usize| Vec::from_iter((from.ids..from.ids + count).map(Slot::Value));
        let mut options = Vec::new();
        if words.len() <= MOST_VALUES_AT_ALL {
            let excess = words.len().saturating_sub(MOST_VALUES) as f64;
            options.push((values(words.len()), VALUE * words.len() as f64 + excess));
        }
        for head in 0..=words.len().min(MOST_BEFORE_ARRAY) {
            let (length, mut known) = (words.len() - head, from.values.clone());
            known.resize(from.ids, None);
            known.extend(words[..head].iter().map(|word| number(word)));
            let fixed = (head == 0 && length > MOST_VALUES)
                .then_some((Count::Fixed(length as i128), FIXED_COUNT));
            for (count, cost) in counts(&known, &from.used).into_iter().chain(fixed) {
                let is_own = count.ids().iter().any(|&id| id >= from.ids);
                if count.value(&known) == Some(length) && (is_own || head <= 1) {
                    let shape = cost_of_array(count, length, is_row && head == 0);
                    let after = if head == 0 {
                        0.0
                    } else {
                        VALUE * head as f64
                            + ARRAY_AFTER_VALUES
                            + if is_own { 0.0 } else { COUNTED_ELSEWHERE }
                    };
                    options.push((
                        [values(head), vec![Slot::Array(from.ids + head, count)]].concat(),
                        ARRAY + cost + shape + after,
                    ));
                }
            }
        }
        let extended = |(slots, cost): (Vec<Slot>, f64)| {
            let used = slots.iter().flat_map(|it| {
                if let Slot::Array(_, count) = it { count.ids() } else { Vec::new() }
            });
            let after = Partial {
                ids: from.ids + slots.len(),
                used: from.used.iter().copied().chain(used).collect(),
                cost: from.cost + LINE + cost,
                ..from.clone()
            };
            self.with(after, Piece::Line(slots))
        };
        options.into_iter().filter_map(extended).collect()
    }

    /// How often a repeat that begins here could turn, each way with its cost.
    fn possible_times(&self, from: &Partial, depth: usize) -> Vec<(Times, f64)> {
        let left = self.lines.len() - from.position;
        let is_possible = |(count, _): &(Count, f64)| {
            count.value(&from.values).is_some_and(|turns| (1..=left).contains(&turns))
        };
        let counted = counts(&from.values, &from.used).into_iter().filter(is_possible);
        let mut all_times = Vec::from_iter(counted.map(|(count, cost)| {
            let is_single = count.value(&from.values) == Some(1);
            (Times::Count(count), cost + if is_single { SINGLE_TURN } else { 0.0 })
        }));
        if depth == 0 && left > 1 {
            let last = &self.lines[self.lines.len() - 1];
            let is_marker = last.iter().all(|word| ["0", "-1"].contains(word))
                || last.len() == 1 && ["#", "*", ".", "end"].contains(&&*last[0].to_lowercase());
            all_times.extend(is_marker.then(|| {
                (
                    Times::Until(last.iter().map(|&it| it.to_owned()).collect()),
                    REPEAT_UNTIL + from.pieces.len() as f64,
                )
            }));
            all_times.push((Times::ToEnd, REPEAT_TO_END));
        }
        all_times
    }

    fn repeats(&mut self, from: &Partial, depth: usize) -> Vec<Partial> {
        let left = self.lines.len() - from.position;
        let all_times = self.possible_times(from, depth);
        if all_times.is_empty() {
            return Vec::new();
        }
        let (bodies, mut found) = (self.bodies(from, depth + 1), Vec::new());
        for (times, cost) in all_times {
            let turns = match &times {
                Times::Count(count) => count.value(&from.values).unwrap_or(0),
                Times::ToEnd => left,
                Times::Until(_) => left - 1,
            };
            let either = self.either(from, turns);
            for body in bodies.iter().chain(&either) {
                let several = if body.pieces.len() > 1 { REPEAT_OF_SEVERAL_LINES } else { 0.0 };
                let ids = if let Times::Count(count) = &times { count.ids() } else { Vec::new() };
                let after = Partial {
                    ids: body.ids,
                    used: [body.used.clone(), ids].concat(),
                    cost: body.cost + REPEAT + cost + several,
                    ..from.clone()
                };
                let repeated = self.with(after, Piece::Repeat(times.clone(), body.pieces.clone()));
                // What a repeat holds counts nothing after it.
                found.extend(repeated.map(|it| Partial { values: from.values.clone(), ..it }));
            }
        }
        found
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
            (word.to_owned(), (ids - width..ids).map(Slot::Value).collect())
        };
        let pieces = vec![Piece::Either(widths.into_iter().map(option).collect())];
        Some(Partial {
            pieces,
            ids,
            cost: from.cost
                + LINE
                + EITHER
                + OPTION * options
                + VALUE_OF_OPTION * (ids - from.ids) as f64,
            ..from.clone()
        })
    }

    /// `None` unless the piece fits what comes next.
    fn with(&mut self, mut partial: Partial, piece: Piece) -> Option<Partial> {
        let mut matcher = Matcher {
            lines: self.lines,
            position: partial.position,
            values: partial.values,
            observed: None,
        };
        let is_match = matcher.piece(&piece, 0).is_some() && matcher.position > partial.position;
        self.work += 10 + matcher.position - partial.position;
        (partial.position, partial.values) = (matcher.position, matcher.values);
        partial.pieces.push(piece);
        is_match.then_some(partial)
    }
}

fn cost_of_array(count: Count, length: usize, is_row: bool) -> f64 {
    let short = match length {
        ..=2 if is_row => ROW_OF_TWO,
        3 if is_row => ROW_OF_THREE,
        4 if is_row => ROW_OF_FOUR,
        _ => TINY_ARRAY * 3_usize.saturating_sub(length) as f64,
    };
    let odd = match count {
        Count::Linear { factor: 1, offset: 0, .. } | Count::Fixed(_) => 0.0,
        _ if is_row => ODD_LENGTH_OF_ROW,
        _ => ODD_LENGTH,
    };
    short + odd
}

/// Every way to count by these values, with its cost.
fn counts(values: &[Option<i128>], used: &[Id]) -> Vec<(Count, f64)> {
    let ids = Vec::from_iter((0..values.len()).filter(|&id| values[id].is_some_and(|it| it >= 0)));
    let mut counts = Vec::new();
    for (index, &id) in ids.iter().enumerate() {
        let base =
            REUSE * used.iter().filter(|&&it| it == id).count() as f64 + DISTANCE * index as f64;
        counts.extend(
            LINEAR_COUNTS
                .map(|(factor, offset, cost)| (Count::Linear { id, factor, offset }, base + cost)),
        );
        counts.push((Count::PowerOfTwo(id), base + POWER));
        counts.extend(
            ids[index..].iter().take(2).map(|&other| (Count::Product(id, other), base + PRODUCT)),
        );
    }
    counts
}
