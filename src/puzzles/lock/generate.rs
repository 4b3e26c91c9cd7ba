//! Families of keys and locks. A uniform lock almost never opens, so most are cut from their key.

use super::survey::{cut, one_place};
use super::{Case, GROOVE, TOOTH};
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Choices, Domain, Family, Size};

pub(super) const FAMILIES: &[Family<Case>] = &[
    Family { name: "planted", build: planted },
    Family { name: "dense", build: dense },
    Family { name: "near-miss", build: near_miss },
    Family { name: "collision", build: collision },
    Family { name: "mirrored", build: mirrored },
    Family { name: "edge", build: edge },
    Family { name: "one-groove", build: one_groove },
    Family { name: "no-groove", build: no_groove },
    Family { name: "sparse", build: sparse },
    Family { name: "one-place", build: one_place },
    Family { name: "uniform", build: uniform },
];

pub(super) fn pick_size(choices: &mut Choices, domain: Domain) -> Size {
    let library = domain == Domain::Library;
    let lock = match choices.below(32) {
        0..9 => 3,
        9..13 if library => return Size(choices.between(1, 5), choices.between(1, 4)),
        27 | 28 if library => return Size(choices.between(1, 20), choices.between(1, 20)),
        9..21 => choices.between(3, 6),
        30.. if library => return Size(choices.wide_side(), choices.wide_side()),
        29 => 20,
        _ => choices.between(6, 20),
    };
    Size(if choices.one_in(3) { lock } else { choices.between(3, lock) }, lock)
}

fn any_key(choices: &mut Choices, side: usize) -> Grid {
    let eighths = choices.pick(&[4, 2, 1, 6]);
    choices.bit_grid(side, side, eighths)
}

/// An offset at which the smaller square lies wholly on the larger one.
fn inner_offset(choices: &mut Choices, Size(m, n): Size) -> isize {
    (n as isize - m as isize).min(0) + choices.index(m.abs_diff(n) + 1) as isize
}

fn any_offset(choices: &mut Choices, size @ Size(m, n): Size) -> isize {
    match choices.one_in(2) {
        true => choices.below(m + n - 1) as isize - (m as isize - 1),
        false => inner_offset(choices, size),
    }
}

/// An offset at which only one or two lines of the key reach the lock.
fn edge_offset(choices: &mut Choices, Size(m, n): Size) -> isize {
    let overlap = choices.pick(&[1, 1, 1, 2]);
    choices.pick(&[overlap - m as isize, n as isize - overlap])
}

/// Cuts a lock from the key, then turns the key away from the position that fits.
fn plant(
    choices: &mut Choices,
    key: &Grid,
    size: Size,
    offset: fn(&mut Choices, Size) -> isize,
) -> Case {
    let lock = cut(key, (offset(choices, size), offset(choices, size)), size.1);
    Case::of(key.turned(choices.below(4) as u8), lock)
}

pub(super) fn planted(choices: &mut Choices, size: Size) -> Case {
    let key = any_key(choices, size.0);
    plant(choices, &key, size, any_offset)
}

/// As many grooves as the key can fill.
fn dense(choices: &mut Choices, size: Size) -> Case {
    let eighths = choices.between(6, 8);
    let key = choices.bit_grid(size.0, size.0, eighths);
    plant(choices, &key, size, inner_offset)
}

/// Planted, then one cell of either grid changed.
fn near_miss(choices: &mut Choices, size: Size) -> Case {
    let mut case = planted(choices, size);
    let grid = &mut case.grids[choices.pick(&[1, 1, 0])];
    let (row, column) = choices.cell(grid);
    grid.set(row, column, 1 - grid.get(row, column));
    case
}

/// Planted, then one row or column of the lock filled in, so that every groove can be reached.
fn collision(choices: &mut Choices, size: Size) -> Case {
    let key = any_key(choices, size.0);
    let [key, lock] = plant(choices, &key, size, inner_offset).grids;
    let (line, is_column) = (choices.index(size.1), choices.one_in(2));
    let fill = |row: usize, column: usize, cell: u8| {
        if line == if is_column { column } else { row } { TOOTH } else { cell }
    };
    Case::of(key, lock.map(fill))
}

/// Cut from the key's mirror image.
fn mirrored(choices: &mut Choices, size: Size) -> Case {
    let key = any_key(choices, size.0);
    let [key, lock] = plant(choices, &key, size, inner_offset).grids;
    Case::of(key.upside_down(), lock)
}

/// Planted so that the key only just touches a side or a corner of the lock.
fn edge(choices: &mut Choices, size: Size) -> Case {
    let eighths = choices.between(3, 7);
    let key = choices.bit_grid(size.0, size.0, eighths);
    let along = if choices.one_in(3) { edge_offset } else { any_offset };
    let first = edge_offset(choices, size);
    let second = along(choices, size);
    let corner = choices.pick(&[(first, second), (second, first)]);
    Case::of(key.turned(choices.below(4) as u8), cut(&key, corner, size.1))
}

fn one_groove(choices: &mut Choices, size: Size) -> Case {
    let key = if choices.one_in(2) {
        any_key(choices, size.0)
    } else {
        scattered(choices, size.0, 2, TOOTH)
    };
    Case::of(key, scattered(choices, size.1, 1, GROOVE))
}

fn no_groove(choices: &mut Choices, Size(m, n): Size) -> Case {
    let eighths = choices.pick(&[0, 2, 4, 7]);
    Case::of(choices.bit_grid(m, m, eighths), Grid::filled(n, n, TOOTH))
}

/// A few teeth and a few unrelated grooves.
fn sparse(choices: &mut Choices, Size(m, n): Size) -> Case {
    let (teeth, grooves) = (choices.between(0, 4), choices.between(1, 3));
    Case::of(scattered(choices, m, teeth, TOOTH), scattered(choices, n, grooves, GROOVE))
}

fn uniform(choices: &mut Choices, Size(m, n): Size) -> Case {
    Case::of(choices.bit_grid(m, m, 4), choices.bit_grid(n, n, 4))
}

fn scattered(choices: &mut Choices, side: usize, count: usize, mark: u8) -> Grid {
    let mut grid = Grid::filled(side, side, 1 - mark);
    for _ in 0..count {
        let (row, column) = choices.cell(&grid);
        grid.set(row, column, mark);
    }
    grid
}
