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
/// The smallest side at which solutions differ in the first three moves alone, so that this solver
/// finds several at once.
const WITH_TWINS: usize = 9;
/// That solver's largest side.
const FIRST_ROW_SIDES: usize = 12;
/// It gets one board in 512 of that side, so this many are all but sure to hold one.
const ATTEMPTS: usize = 1 << 13;
/// A side with more solutions than 2 to this power is too slow to solve over and over.
const FEW_SOLUTIONS_LOG2: usize = 6;

pub(super) const KINDS: [SurveyKind<Case>; SURVEY_KINDS] = [
    |choices, line| solved_by(&any_grid(choices, sides::quick_at_or_below(line + 1))),
    |choices, line| Case::of(any_grid(choices, sides::quick_at_or_below(line + 1))),
    |choices, line| match line.checked_sub(2 * FIRST_ROW_SIDES) {
        None => for_the_first_row_solver(choices, line),
        Some(line) => with_rivals(choices, line),
    },
    // Four kinds of 64 lines are the 256 ways to begin a first row.
    beginning_among_twins,
    |choices, line| beginning_with(choices, MAX_SIDE + line),
    |choices, line| beginning_with(choices, 2 * MAX_SIDE + line),
    |choices, line| beginning_with(choices, 3 * MAX_SIDE + line),
    // Three have room for all breaches.
    breached,
    |choices, line| breached(choices, MAX_SIDE + line),
    |choices, line| breached(choices, 2 * MAX_SIDE + line),
];

/// That solver gets its largest sides seldom, and meets a first row of threes last. So each of its
/// sides comes twice: with that first row, and with one in which no move is like the one before.
fn for_the_first_row_solver(choices: &mut Choices, line: usize) -> Case {
    let side = line % FIRST_ROW_SIDES + 1;
    let has_threes = line >= FIRST_ROW_SIDES;
    let board = || {
        let mut turns = any_grid(choices, side);
        for column in 1..side {
            let step = choices.between(1, 3) as u8;
            turns.set(0, column, (turns.get(0, column - 1) + step) % 4);
        }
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
        Some(&side)
            if line.is_multiple_of(2) || sides::solutions_log2(side) > FEW_SOLUTIONS_LOG2 =>
        {
            visited_last(choices, side)
        }
        Some(&side) => barely_beaten(&Grid::filled(side, side, 3)),
        None => {
            let odd = any_grid(choices, sides[sides.len() - 1]).map(|_, _, moves| moves | 1);
            barely_beaten(&odd)
        }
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

/// A board with a solution that begins as `heavy` does, and has just too much of it to be the best.
/// A solver that counts a heavy row too low takes it.
fn barely_beaten(heavy: &Grid) -> Case {
    let side = heavy.rows();
    let first_cells = |count: usize| {
        heavy.map(|row, column, moves| if row * side + column < count { moves } else { 0 })
    };
    let is_best = |&count: &usize| {
        let turns = first_cells(count);
        plain::solve(&solved_by(&turns)).is_ok_and(|best| best.moves() == Some(turns.sum()))
    };
    let mut count = Vec::from_iter(0..side * side).partition_point(is_best);
    one_that_is_given_to(ALGEBRA, || {
        count += 1;
        solved_by(&first_cells(count - 1))
    })
}

fn beginning_with(choices: &mut Choices, start: usize) -> Case {
    solved_by(&with_start(any_grid(choices, WIDE_ENOUGH), start))
}

/// The turns are few, so that they stay the best of the board's solutions.
fn beginning_among_twins(choices: &mut Choices, start: usize) -> Case {
    let board = || solved_by(&with_start(scattered(choices, WITH_TWINS, 1), start));
    one_that_is_given_to(FIRST_ROW, board)
}

/// The first four moves become the base-4 digits of `start`.
fn with_start(mut turns: Grid, start: usize) -> Grid {
    for column in 0..4 {
        turns.set(0, column, (start >> (2 * column) & 3) as u8);
    }
    turns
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
