//! Boards of every side, boards whose one solution begins in each possible way, and boards that
//! only one equation makes unsolvable.

use super::equations::BREACHES;
use super::generate::{any_grid, solved_by};
use super::{Case, sides};
use crate::puzzles::kit::grid::{MAX_SIDE, Row};
use crate::puzzles::kit::{Choices, Effort, Puzzle, SURVEY_KINDS, Solver, SurveyKind};

const ALGEBRA: Solver<Case> = Case::SOLVERS[0];
const FIRST_ROW: Solver<Case> = Case::SOLVERS[1];
/// The smallest side with one solution and more columns than the first-row solver tries at once.
const WIDE_ENOUGH: usize = 6;
/// That solver's largest side.
const FIRST_ROW_SIDES: usize = 12;
/// It gets one board in 512 of that side, so this many are all but sure to hold one.
const ATTEMPTS: usize = 1 << 13;

pub(super) const KINDS: [SurveyKind<Case>; SURVEY_KINDS] = [
    |choices, line| solved_by(&any_grid(choices, sides::quick_at_or_below(line + 1))),
    |choices, line| Case::of(any_grid(choices, sides::quick_at_or_below(line + 1))),
    for_the_first_row_solver,
    // Four kinds of 64 lines are the 256 ways to begin a first row.
    beginning_with,
    |choices, line| beginning_with(choices, MAX_SIDE + line),
    |choices, line| beginning_with(choices, 2 * MAX_SIDE + line),
    |choices, line| beginning_with(choices, 3 * MAX_SIDE + line),
    // Three have room for all breaches.
    breached,
    |choices, line| breached(choices, MAX_SIDE + line),
    |choices, line| breached(choices, 2 * MAX_SIDE + line),
];

/// That solver gets its largest sides seldom, and meets a first row of threes last. So each of its
/// sides comes twice: with any first row, and with that one.
fn for_the_first_row_solver(choices: &mut Choices, line: usize) -> Case {
    let has_threes = (FIRST_ROW_SIDES..2 * FIRST_ROW_SIDES).contains(&line);
    let side =
        if has_threes { line + 1 - FIRST_ROW_SIDES } else { sides::quick_at_or_below(line + 1) };
    let board = || {
        let mut turns = any_grid(choices, side);
        if has_threes {
            turns.words_mut()[0] = Row::filled(side, 3);
        }
        solved_by(&turns)
    };
    one_that_is_given_to(FIRST_ROW, board)
}

/// The first four moves of the solution are the base-4 digits of `start`.
fn beginning_with(choices: &mut Choices, start: usize) -> Case {
    let mut turns = any_grid(choices, WIDE_ENOUGH);
    for column in 0..4 {
        turns.set(0, column, (start >> (2 * column) & 3) as u8);
    }
    solved_by(&turns)
}

fn breached(choices: &mut Choices, number: usize) -> Case {
    let Some(breach) = BREACHES.get(number) else {
        // The two legal sides at which a board has several solutions fill the room that is left.
        return solved_by(&any_grid(choices, 4 + number % 2));
    };
    let board = || {
        let [mut hands] = solved_by(&any_grid(choices, breach.side)).grids;
        let last_row = &mut hands.words_mut()[breach.side - 1];
        *last_row = *last_row + breach.last_row;
        Case::of(hands)
    };
    one_that_is_given_to(ALGEBRA, board)
}

/// A case decides for itself whether a solver that it is costly for gets it, so one is sought that does.
fn one_that_is_given_to(solver: Solver<Case>, mut board: impl FnMut() -> Case) -> Case {
    let first = board();
    if !(solver.takes)(first.size()) || Effort::SAMPLED.affords(&solver, &first) {
        return first;
    }
    (0..ATTEMPTS)
        .map(|_| board())
        .find(|case| Effort::SAMPLED.affords(&solver, case))
        .unwrap_or(first)
}
