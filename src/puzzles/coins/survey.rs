//! Boards whose answer hangs on one line of a machine word.

use super::Case;
use super::generate::{planted, played, with_flips};
use crate::puzzles::kit::grid::MAX_SIDE;
use crate::puzzles::kit::{Choices, SURVEY_KINDS, Size, SurveyKind};

pub(super) const KINDS: [SurveyKind<Case>; SURVEY_KINDS] = [
    |choices, row| one_coin_off(choices, |column| (row, column)),
    |choices, column| one_coin_off(choices, |row| (row, column)),
    |choices, line| just_under_half(choices, Size(line + 1, MAX_SIDE)),
    |choices, line| just_under_half(choices, Size(MAX_SIDE, line + 1)),
    |choices, line| just_under_half(choices, Size(line + 1, line + 1)),
    |choices, line| just_over_half(choices, line.max(1)),
    // Any one line is flipped in only half of these, so there are many.
    nearly_largest,
    nearly_largest,
    nearly_largest,
    nearly_largest,
];

/// Just under half of all lines are flipped, so that miscounting one chooses the complement.
fn just_under_half(choices: &mut Choices, size: Size) -> Case {
    with_flips(choices, size, (size.0 + size.1 - 1) / 2)
}

/// Each side is 63 or 64.
fn nearly_largest(choices: &mut Choices, line: usize) -> Case {
    just_under_half(choices, Size(MAX_SIDE - line % 2, MAX_SIDE - line / 2 % 2))
}

/// The largest board, solvable but for one coin. `cell` says which, given a place along its line.
fn one_coin_off(choices: &mut Choices, cell: impl Fn(usize) -> (usize, usize)) -> Case {
    let mut case = planted(choices, Size(MAX_SIDE, MAX_SIDE));
    let (row, column) = cell(choices.between(1, MAX_SIDE - 1));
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
