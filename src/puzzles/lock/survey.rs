//! Locks that open in exactly one place, with that place at every extreme.
//!
//! Where a key fits in several places, a solver that overlooks one still answers rightly.

use std::ops::Range;

use super::{Case, GROOVE, TOOTH, plain};
use crate::puzzles::kit::grid::{Grid, MAX_SIDE, Row};
use crate::puzzles::kit::{Choices, SURVEY_KINDS, Size, SurveyKind};

const LAST: usize = MAX_SIDE - 1;
const LARGEST: Size = Size(MAX_SIDE, MAX_SIDE);
/// With this many grooves, a second place by chance is too unlikely to look for.
const MANY_GROOVES: u32 = 24;
const ATTEMPTS: usize = 12;

/// How the key lies on the lock, along the rows or along the columns.
#[derive(Clone, Copy)]
struct Lie {
    /// The line of the key that holds the tooth on the first groove.
    in_key: usize,
    /// The line of the lock that holds that groove.
    in_lock: usize,
    spread: Spread,
}

/// The lines of the overlap that the grooves lie in.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    OneLine,
    Any,
    Whole,
}

impl Lie {
    fn at(in_key: usize, in_lock: usize) -> Self {
        Self { in_key, in_lock, spread: Spread::Any }
    }

    fn over(self, spread: Spread) -> Self {
        Self { spread, ..self }
    }

    fn any(choices: &mut Choices, Size(m, n): Size) -> Self {
        Self::at(choices.index(m), choices.index(n))
    }

    fn offset(self) -> isize {
        self.in_lock as isize - self.in_key as isize
    }

    /// The lines of the key that are over the lock.
    fn overlap(self, Size(m, n): Size) -> Range<usize> {
        self.in_key.saturating_sub(self.in_lock)..m.min(self.in_key + n - self.in_lock)
    }
}

/// The lock that this key opens, unturned, with its top-left corner at `(row, column)`.
pub(super) fn cut(key: &Grid, (row, column): (isize, isize), side: usize) -> Grid {
    let mut lock = key.window((-row, -column), (side, side), 0);
    lock.words_mut().iter_mut().for_each(|row| row.low ^= Row::filled(side, TOOTH).low);
    lock
}

/// The family: each edge and corner of the key and of the lock is a likely place.
pub(super) fn one_place(choices: &mut Choices, size: Size) -> Case {
    let (down, across) = (Lie::any(choices, size), Lie::any(choices, size));
    fitting_once(choices, size, down, across)
}

pub(super) const KINDS: [SurveyKind<Case>; SURVEY_KINDS] = [
    overhanging_both_sides,
    overhanging_on_the_left,
    overhanging_on_the_right,
    anchored_in_key_row,
    of_side,
    |choices, row| one_cell_off(choices, |column| (row, column)),
    |choices, column| one_cell_off(choices, |row| (row, column)),
    |choices, column| {
        let (thin, along) = in_one_line(choices, column);
        fitting_once(choices, LARGEST, along, thin)
    },
    |choices, row| {
        let (thin, along) = in_one_line(choices, row);
        fitting_once(choices, LARGEST, thin, along)
    },
    odd_case,
];

/// A number that is often one of its bounds. If they cross, the upper one holds.
fn bounded(choices: &mut Choices, least: usize, most: usize) -> usize {
    choices.often_an_end(least.min(most), most)
}

fn overhanging_both_sides(choices: &mut Choices, key_column: usize) -> Case {
    let in_key = key_column.clamp(1, LAST - 1);
    let n = bounded(choices, 3, LAST - 1);
    let in_lock = bounded(choices, (in_key + n).saturating_sub(LAST), (in_key - 1).min(n - 1));
    lying_across(choices, Size(MAX_SIDE, n), Lie::at(in_key, in_lock))
}

fn overhanging_on_the_left(choices: &mut Choices, key_column: usize) -> Case {
    let in_key = key_column.max(1);
    let in_lock = choices.index(in_key);
    let n = bounded(choices, MAX_SIDE - in_key + in_lock, MAX_SIDE);
    lying_across(choices, Size(MAX_SIDE, n), Lie::at(in_key, in_lock))
}

fn overhanging_on_the_right(choices: &mut Choices, column: usize) -> Case {
    let n = bounded(choices, column + 2, LAST).max(column + 1);
    lying_across(choices, Size(MAX_SIDE, n), Lie::at(column, column).over(Spread::Whole))
}

fn anchored_in_key_row(choices: &mut Choices, key_row: usize) -> Case {
    // The first groove is in the first half of the lock, which leaves room for many more.
    let n = bounded(choices, MAX_SIDE / 4, MAX_SIDE);
    let down = Lie::at(key_row, choices.index(n / 2));
    let across = Lie::at(choices.index(MAX_SIDE / 2), choices.index(n / 2));
    fitting_once(choices, Size(MAX_SIDE, n), down, across)
}

/// The line is the last of the key, of the lock or of both.
fn of_side(choices: &mut Choices, line: usize) -> Case {
    let side = line + 1;
    let size = choices.pick(&[Size(side, MAX_SIDE), Size(MAX_SIDE, side), Size(side, side)]);
    let across = Lie::any(choices, size);
    lying_across(choices, size, across)
}

/// The first groove is in the upper half of both grids.
fn lying_across(choices: &mut Choices, size @ Size(m, n): Size, across: Lie) -> Case {
    let down = Lie::at(choices.index(m.div_ceil(2)), choices.index(n.div_ceil(2)));
    fitting_once(choices, size, down.over(across.spread), across)
}

/// How the key lies across and along the one line that holds all grooves. It reaches that line from
/// the far side. Along it the grooves begin at each place in turn, and end at the key's edge.
fn in_one_line(choices: &mut Choices, line: usize) -> (Lie, Lie) {
    let start = (line + MAX_SIDE / 2) % MAX_SIDE;
    let along = Lie::at(choices.between(start, (start + LAST) / 2), start);
    (Lie::at(LAST - line, line).over(Spread::OneLine), along.over(Spread::Whole))
}

/// The largest key and the lock that it fills, but for one cell. `cell` says which, given a place
/// along its line that is well away from the edges.
fn one_cell_off(choices: &mut Choices, cell: impl Fn(usize) -> (usize, usize)) -> Case {
    let key = choices.bit_grid(MAX_SIDE, MAX_SIDE, 4);
    let mut lock = cut(&key, (0, 0), MAX_SIDE);
    let (row, column) = cell(choices.between(MAX_SIDE / 8, LAST - MAX_SIDE / 8));
    lock.set(row, column, 1 - lock.get(row, column));
    Case::of(key.turned(choices.below(4) as u8), lock)
}

/// Four kinds that share the lines, as each matters most on the largest lock.
fn odd_case(choices: &mut Choices, line: usize) -> Case {
    let solid = |side: usize| Grid::filled(side, side, TOOTH);
    match line % 4 {
        0 => out_of_reach(choices, MAX_SIDE, line / 4),
        1 => out_of_reach(choices, line + 2, line / 4),
        2 => {
            let mut lock = solid(MAX_SIDE);
            lock.set(line + 1, line + 1, GROOVE);
            Case::of(solid(1), lock)
        }
        _ => Case::of(solid(choices.often_an_end(1, MAX_SIDE)), solid(line + 1)),
    }
}

/// The key fills every groove but one, which is just past its edge. The turn picks the edge.
fn out_of_reach(choices: &mut Choices, side: usize, quarter_turns: usize) -> Case {
    let key = choices.bit_grid(side, side, 4);
    let mut lock = cut(&key, (-1, 0), side);
    lock.set(side - 1, choices.index(side), GROOVE);
    Case::of(key, lock.turned((quarter_turns % 4) as u8))
}

/// A tiny overlap may fit elsewhere whatever the teeth, so the last attempt is taken as it is.
fn fitting_once(choices: &mut Choices, size: Size, down: Lie, across: Lie) -> Case {
    let mut attempt = 1;
    loop {
        let key = key_for(choices, size, down, across, attempt);
        let lock = cut(&key, (down.offset(), across.offset()), size.1);
        let grooves = (size.1 * size.1) as u32 - lock.sum();
        let case = Case::of(key.turned(choices.below(4) as u8), lock);
        if grooves >= MANY_GROOVES
            || attempt == ATTEMPTS
            || plain::placements(&case).nth(1).is_none()
        {
            return case;
        }
        attempt += 1;
    }
}

/// Teeth over the lock from the first groove on, and decoys wherever the key overhangs.
fn key_for(
    choices: &mut Choices,
    size @ Size(m, _): Size,
    down: Lie,
    across: Lie,
    attempt: usize,
) -> Grid {
    let rows = down.overlap(size);
    let columns = across.overlap(size);
    let first = (down.in_key, across.in_key);
    let mut key = choices.bit_grid(m, m, 4);
    let is_crowded = attempt == 1 && choices.one_in(2);
    // The grooves end anywhere, so that their bounding box does.
    let mut end = |lie: Lie, end: usize| match lie.spread {
        Spread::OneLine => lie.in_key + 1,
        Spread::Any if choices.one_in(4) => choices.often_an_end(lie.in_key + 1, end),
        _ => end,
    };
    let (bottom, right) = (end(down, rows.end), end(across, columns.end));
    let left = match across.spread {
        Spread::OneLine => first.1,
        Spread::Any if choices.one_in(4) => choices.often_an_end(columns.start, first.1),
        _ => columns.start,
    };
    let span = |columns: Range<usize>| {
        !u64::MAX.unbounded_shl(columns.end as u32) & u64::MAX.unbounded_shl(columns.start as u32)
    };
    for (row, teeth) in key.words_mut().iter_mut().enumerate() {
        let over_the_lock = if rows.contains(&row) { span(columns.clone()) } else { 0 };
        let grooves = match row {
            _ if !(first.0..bottom).contains(&row) => 0,
            _ if row == first.0 => span(left.max(first.1 + 1)..right),
            _ => span(left..right),
        };
        teeth.low &= over_the_lock & grooves | if is_crowded { !over_the_lock } else { 0 };
    }
    key.set(first.0, first.1, TOOTH);
    if [down.spread, across.spread].contains(&Spread::Whole) {
        key.set(bottom - 1, right - 1, TOOTH);
        key.set(bottom - 1, if bottom - 1 > first.0 { left } else { first.1 }, TOOTH);
    }
    if columns.start > 0 {
        key.set(first.0, choices.index(columns.start), TOOTH);
    }
    if columns.end < m {
        key.set(first.0, choices.often_an_end(columns.end, m - 1), TOOTH);
    }
    key
}
