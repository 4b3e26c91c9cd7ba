//! Boards of every side, boards whose one solution begins in each possible way, boards whose best
//! solution is hard to tell from its rivals, and boards that only one equation makes unsolvable.

use super::equations::{BREACHES, farthest_first_row};
use super::generate::{any_grid, scattered, solved_by};
use super::{Case, plain, sides};
use crate::puzzles::kit::grid::{Grid, MAX_SIDE, Row};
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
    |choices, line| match line.checked_sub(2 * FIRST_ROW_SIDES) {
        None => for_the_first_row_solver(choices, line),
        Some(line) => with_rivals(choices, line),
    },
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
    let side = line % FIRST_ROW_SIDES + 1;
    let has_threes = line >= FIRST_ROW_SIDES;
    let board = || {
        let mut turns = any_grid(choices, side);
        if has_threes {
            turns.words_mut()[0] = Row::filled(side, 3);
        }
        solved_by(&turns)
    };
    one_that_is_given_to(FIRST_ROW, board)
}

/// Each side with several solutions comes twice, and the lines that are left go to the largest.
fn with_rivals(choices: &mut Choices, line: usize) -> Case {
    let sides = Vec::from_iter(sides::quick_with_several());
    match sides.get(line / 2) {
        Some(&side) if line.is_multiple_of(2) => visited_last(choices, side),
        Some(&side) => barely_beaten(side, 0),
        None => barely_beaten(sides[sides.len() - 1], line),
    }
}

/// A board whose best solution is the last that the algebra visits.
fn visited_last(choices: &mut Choices, side: usize) -> Case {
    let board = || {
        let mut turns = scattered(choices, side, 0);
        turns.words_mut()[0] = farthest_first_row(side);
        solved_by(&turns)
    };
    one_that_is_given_to(ALGEBRA, board)
}

/// A board with a solution that has full rows of threes, and is only just not the best. A solver
/// that counts a heavy row too low takes it. The threes begin at this row, and go round.
fn barely_beaten(side: usize, first_row: usize) -> Case {
    let with_threes = |count: usize| {
        let is_three = |row: usize, column: usize| (row + first_row) % side * side + column < count;
        Grid::from_fn(side, side, |row, column| if is_three(row, column) { 3 } else { 0 })
    };
    let is_best = |&count: &usize| {
        let turns = with_threes(count);
        plain::solve(&solved_by(&turns)).is_ok_and(|best| best.moves() == Some(turns.sum()))
    };
    let mut count = Vec::from_iter(0..side * side).partition_point(is_best);
    one_that_is_given_to(ALGEBRA, || {
        count += 1;
        solved_by(&with_threes(count - 1))
    })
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
