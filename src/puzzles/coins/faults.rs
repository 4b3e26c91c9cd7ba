//! Wrong coin solvers. Most are a right one applied to the wrong board, or a greedy shortcut.

use super::generate::flipped;
use super::{Case, solve};
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Answer, Fault, Puzzle, Size};

pub(super) const FAULTS: &[Fault<Case>] = &[
    Fault {
        name: "no-complement",
        description: "makes one greedy pass, columns first, and never tries the complement",
        solve: |case| Some(columns_then_rows(&case.difference()).into()),
    },
    Fault {
        name: "no-complement-rows-first",
        description: "makes one greedy pass, rows first, and never tries the complement",
        solve: |case| Some(columns_then_rows(&case.difference().transposed()).into()),
    },
    Fault {
        name: "two-greedy-passes",
        description: "takes the better of a rows-first and a columns-first greedy pass",
        solve: |case| {
            let difference = case.difference();
            Some(
                columns_then_rows(&difference)
                    .min(columns_then_rows(&difference.transposed()))
                    .into(),
            )
        },
    },
    Fault {
        name: "assumes-square",
        description: "uses the number of rows as the number of columns",
        solve: |case| {
            let Size(rows, columns) = case.size();
            Some(fewest_within(case, rows, columns.min(rows)).into())
        },
    },
    Fault {
        name: "square-complement",
        description: "counts the complement as if there were as many columns as rows",
        solve: |case| {
            let flips = columns_then_rows(&case.difference().transposed());
            Some(flips.map(|flips| flips.min(flips.abs_diff(2 * case.size().0 as u32))).into())
        },
    },
    Fault {
        name: "counts-cells",
        description: "counts the coins that differ, not the flips",
        solve: |case| {
            let differing: u32 =
                case.difference().words().iter().map(|row| row.low.count_ones()).sum();
            Some(solve(case).moves().map(|_| differing).into())
        },
    },
    Fault {
        name: "last-row-unchecked",
        description: "never checks that the last row ends up right",
        solve: last_row_unchecked,
    },
    Fault {
        name: "zero-is-impossible",
        description: "says -1 when the grids are equal already",
        solve: |case| Some(solve(case).moves().filter(|&moves| moves > 0).into()),
    },
    Fault {
        name: "ignores-beginning",
        description: "assumes that every coin begins as 0",
        solve: |case| {
            let blank = case.beginning().map(|_, _, _| 0);
            Some(solve(&Case::of(blank, case.target().clone())).moves().into())
        },
    },
    Fault {
        name: "second-row-crash",
        description: "crashes on a board with one row",
        solve: |case| {
            std::hint::black_box(case.target().words()[1]);
            Some(solve(case).moves().into())
        },
    },
    Fault {
        name: "byte-mask",
        description: "keeps a row in one byte and loses the columns after the eighth",
        solve: |case| {
            let Size(rows, columns) = case.size();
            Some(fewest_within(case, rows, columns.min(8)).into())
        },
    },
    Fault {
        name: "small-infinity",
        description: "uses 10 for \"not found\", so an answer of 10 or more becomes -1",
        solve: |case| Some(solve(case).moves().filter(|&moves| moves < 10).into()),
    },
];

/// Flips columns to mend row 0, then rows to mend column 0.
fn columns_then_rows(difference: &Grid) -> Option<u32> {
    let columns = difference.words()[0].low;
    let rows: u64 = (0..)
        .zip(difference.words())
        .map(|(row, word): (u32, _)| ((word.low ^ columns) & 1) << row)
        .sum();
    let solved = flipped(difference, rows, columns).words().iter().all(|row| row.low == 0);
    solved.then(|| rows.count_ones() + columns.count_ones())
}

/// The right answer for the board's top-left corner.
fn fewest_within(case: &Case, rows: usize, columns: usize) -> Option<u32> {
    solve(&case.map(|grid| grid.window((0, 0), (rows, columns), 0))).moves()
}

/// Decides the last row's flip by its first coin, and takes the rest of that row on trust.
fn last_row_unchecked(case: &Case) -> Option<Answer> {
    let (difference, last) = (case.difference(), case.size().0 - 1);
    let flip = difference.get(last, 0) ^ difference.get(0, 0);
    let trusted = |row: usize, column: usize, coin: u8| {
        if row == last { difference.get(0, column) ^ flip } else { coin }
    };
    Some(solve(&Case::of(difference.map(|_, _, _| 0), difference.map(trusted))).moves().into())
}
