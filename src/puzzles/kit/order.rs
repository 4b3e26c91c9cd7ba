//! A case seen as a size and a list of marks, and the order that "smallest" refers to.

use super::{Puzzle, Size, ValidGrids};
use crate::puzzles::kit::grid::{Grid, Row};

/// A cell that is not blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mark {
    /// Counted in reading order through all the grids of the case.
    pub cell: usize,
    /// The cell's value XOR its grid's blank value, so never 0.
    pub value: u8,
}

/// A case's place in the order. The fields are compared from the top, and no two cases tie.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Cells over all grids.
    pub cells: usize,
    /// Cells that are not blank.
    pub marks: usize,
    pub(crate) first_grid_marks: usize,
    pub(crate) size: Size,
    pub(crate) list: Vec<Mark>,
}

/// Where a case stands in the order.
pub fn rank<P: Puzzle>(case: &P) -> Rank {
    let (size, list) = (case.size(), marks(case));
    let first = &case.grids()[0];
    Rank {
        cells: P::SPEC.cells(size),
        marks: list.len(),
        first_grid_marks: list.partition_point(|mark| mark.cell < first.rows() * first.columns()),
        size,
        list,
    }
}

pub(crate) fn marks<P: Puzzle>(case: &P) -> Vec<Mark> {
    let mut list = Vec::new();
    let mut row_start = 0;
    for (grid, parameter) in case.grids().iter().zip(P::SPEC.parameters) {
        let blank = Row::filled(grid.columns(), parameter.blank);
        for (row, word) in grid.words().iter().enumerate() {
            let mut marked = (word.low ^ blank.low) | (word.high ^ blank.high);
            while marked != 0 {
                let column = marked.trailing_zeros() as usize;
                let value = grid.get(row, column) ^ parameter.blank;
                list.push(Mark { cell: row_start + column, value });
                marked &= marked - 1;
            }
            row_start += grid.columns();
        }
    }
    list
}

/// The case of this size with these marks, in any order, and no others.
pub(crate) fn from_marks<P: Puzzle>(size: Size, marks: &[Mark]) -> P {
    let mut start = 0;
    let grids = P::SPEC.parameters.iter().map(|parameter| {
        let (rows, columns) = (parameter.shape)(size);
        let mut grid = Grid::filled(rows, columns, parameter.blank);
        let cells = start..start + rows * columns;
        for mark in marks.iter().filter(|mark| cells.contains(&mark.cell)) {
            let cell = mark.cell - start;
            grid.set(cell / columns, cell % columns, mark.value ^ parameter.blank);
        }
        start = cells.end;
        grid
    });
    P::from_grids(ValidGrids(grids.collect()))
}

/// A hash that is the same on every platform and in every run, which `std`'s need not be.
pub(crate) fn fingerprint<P: Puzzle>(case: &P) -> u64 {
    case.grids().iter().fold(0, |hash, grid| {
        let hash = mix(hash, grid.columns() as u64);
        grid.words().iter().fold(hash, |hash, word| mix(mix(hash, word.low), word.high))
    })
}

/// Folds a word into a hash, by a wide multiplication with the golden ratio.
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(hash.wrapping_add(GOLDEN) ^ word) * u128::from(GOLDEN);
    product as u64 ^ (product >> 64) as u64
}
