//! Boards whose answer hangs on one line of a machine word.

use super::Case;
use super::generate::{planted, played, with_flips};
use crate::puzzles::kit::grid::MAX_SIDE;
use crate::puzzles::kit::{Choices, Size};

pub(super) fn case(choices: &mut Choices, kind: usize, line: usize) -> Case {
    let size = match kind {
        0 | 1 => return one_coin_off(choices, kind == 0, line),
        2 => Size(line + 1, MAX_SIDE),
        3 => Size(MAX_SIDE, line + 1),
        4 => Size(line + 1, line + 1),
        5 => return just_over_half(choices, line.max(1)),
        _ => Size(MAX_SIDE - line % 2, MAX_SIDE - line / 2 % 2),
    };
    // Just under half of all lines, so that miscounting one of them chooses the complement.
    with_flips(choices, size, (size.0 + size.1 - 1) / 2)
}

/// The largest board, solvable but for one coin in this row or column.
fn one_coin_off(choices: &mut Choices, is_row: bool, line: usize) -> Case {
    let mut case = planted(choices, Size(MAX_SIDE, MAX_SIDE));
    let along = choices.between(1, MAX_SIDE - 1);
    let (row, column) = if is_row { (line, along) } else { (along, line) };
    let target = &mut case.grids[1];
    target.set(row, column, 1 - target.get(row, column));
    case
}

/// The largest board, with this many of its last rows flipped, and so many columns that the
/// complement is just shorter.
fn just_over_half(choices: &mut Choices, rows: usize) -> Case {
    let last = |count: usize| u64::MAX << (MAX_SIDE - count);
    played(choices, Size(MAX_SIDE, MAX_SIDE), last(rows), last(MAX_SIDE + 1 - rows))
}
