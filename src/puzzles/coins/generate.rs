//! Families of coin boards. A uniform target is almost never reachable, so most are played out.

use super::Case;
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Choices, Domain, Family, Size};

pub(super) const FAMILIES: &[Family<Case>] = &[
    Family { name: "planted", build: planted },
    Family { name: "near-miss", build: near_miss },
    Family { name: "extreme", build: extreme },
    Family { name: "few-flips", build: few_flips },
    Family { name: "one-direction", build: one_direction },
    Family { name: "broken-line", build: broken_line },
    Family { name: "sparse", build: sparse },
    Family { name: "uniform", build: uniform },
];

pub(super) fn pick_size(choices: &mut Choices, domain: Domain) -> Size {
    let (least, most) = match choices.below(32) {
        0..10 => (1, 4),
        10..20 => (2, 5),
        30.. if domain == Domain::Library => return Size(choices.wide_side(), choices.wide_side()),
        28 | 29 => (9, 10),
        _ => (1, 10),
    };
    Size(choices.between(least, most), choices.between(least, most))
}

/// The grid after flipping the lines whose bits are set.
pub(super) fn flipped(grid: &Grid, rows: u64, columns: u64) -> Grid {
    let (mut grid, whole_row) = (grid.clone(), u64::MAX >> (64 - grid.columns()));
    for (row, word) in grid.words_mut().iter_mut().enumerate() {
        word.low ^= columns ^ if rows >> row & 1 == 1 { whole_row } else { 0 };
    }
    grid
}

pub(super) fn played(
    choices: &mut Choices,
    Size(height, width): Size,
    rows: u64,
    columns: u64,
) -> Case {
    let eighths = choices.pick(&[0, 4, 4, 4, 1, 8]);
    let beginning = choices.bit_grid(height, width, eighths);
    let target = flipped(&beginning, rows, columns);
    Case::of(beginning, target)
}

pub(super) fn planted(choices: &mut Choices, size: Size) -> Case {
    let row_eighths = choices.pick(&[4, 2, 6]);
    let column_eighths = choices.pick(&[4, 2, 6]);
    let rows = choices.biased_bits(size.0, row_eighths);
    let columns = choices.biased_bits(size.1, column_eighths);
    played(choices, size, rows, columns)
}

/// Planted, then one coin of the target turned over.
fn near_miss(choices: &mut Choices, size: Size) -> Case {
    let case = planted(choices, size);
    disturbed(choices, case)
}

/// Half of all lines flipped, which is the largest answer of the size.
fn extreme(choices: &mut Choices, size: Size) -> Case {
    with_flips(choices, size, (size.0 + size.1) / 2)
}

/// Exactly this many lines flipped.
pub(super) fn with_flips(
    choices: &mut Choices,
    size @ Size(height, width): Size,
    flips: usize,
) -> Case {
    let (lines, mut chosen) = (height + width, 0_u128);
    for line in 0..lines {
        let missing = flips - chosen.count_ones() as usize;
        chosen |= u128::from(choices.below(lines - line) < missing) << line;
    }
    played(choices, size, (chosen >> width) as u64, chosen as u64 & u64::MAX >> (64 - width))
}

/// At most one row and one column flipped.
fn few_flips(choices: &mut Choices, size: Size) -> Case {
    let rows = choices.bits(1) << choices.index(size.0);
    let columns = choices.bits(1) << choices.index(size.1);
    played(choices, size, rows, columns)
}

/// Only rows or only columns flipped, up to all of them.
fn one_direction(choices: &mut Choices, size: Size) -> Case {
    let eighths = choices.pick(&[4, 6, 8]);
    let (rows, columns) = match choices.one_in(2) {
        true => (choices.biased_bits(size.0, eighths), 0),
        false => (0, choices.biased_bits(size.1, eighths)),
    };
    played(choices, size, rows, columns)
}

/// Planted, then one row or column of the target scrambled.
fn broken_line(choices: &mut Choices, size: Size) -> Case {
    let [beginning, target] = planted(choices, size).grids;
    let (broken_row, broken_column) = choices.cell(&target);
    let noise = choices.bits(size.0.max(size.1));
    let target = match choices.one_in(2) {
        true => target.map(|row, column, coin| {
            coin ^ u8::from(row == broken_row && noise >> column & 1 == 1)
        }),
        false => target.map(|row, column, coin| {
            coin ^ u8::from(column == broken_column && noise >> row & 1 == 1)
        }),
    };
    Case::of(beginning, target)
}

/// The grids differ in a few coins.
fn sparse(choices: &mut Choices, size: Size) -> Case {
    let equal = played(choices, size, 0, 0);
    (0..choices.between(1, 4)).fold(equal, |case, _| disturbed(choices, case))
}

fn uniform(choices: &mut Choices, Size(height, width): Size) -> Case {
    Case::of(choices.bit_grid(height, width, 4), choices.bit_grid(height, width, 4))
}

fn disturbed(choices: &mut Choices, mut case: Case) -> Case {
    let target = &mut case.grids[1];
    let (row, column) = choices.cell(target);
    target.set(row, column, 1 - target.get(row, column));
    case
}
