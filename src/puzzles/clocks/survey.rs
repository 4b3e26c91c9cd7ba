//! Boards of every side, boards whose one solution begins in each possible way, and boards that
//! only one equation makes unsolvable.

use super::equations::BREACHES;
use super::generate::{any_grid, solved_by};
use super::{Case, sides};
use crate::puzzles::kit::grid::{Grid, MAX_SIDE, Row};
use crate::puzzles::kit::{Choices, Effort, Puzzle};

/// The smallest side with one solution and more columns than the first-row solver tries at once.
const WIDE_ENOUGH: usize = 6;
/// Its largest side.
const FIRST_ROW_SIDES: usize = 12;
/// That side runs once in 512 cases, so this many are all but sure to hold one.
const ATTEMPTS: usize = 1 << 13;

pub(super) fn case(choices: &mut Choices, kind: usize, line: usize) -> Case {
    let side = sides::quick_at_or_below(line + 1);
    match kind {
        0 => solved_by(&any_grid(choices, side)),
        1 => Case::of(any_grid(choices, side)),
        // The first-row solver meets a first row of threes last, and its largest sides seldom.
        2 if (FIRST_ROW_SIDES..2 * FIRST_ROW_SIDES).contains(&line) => {
            let side = line + 1 - FIRST_ROW_SIDES;
            for_both_optimized_solvers(|| {
                let mut turns = any_grid(choices, side);
                turns.words_mut()[0] = Row::filled(side, 3);
                turns
            })
        }
        2 => for_both_optimized_solvers(|| any_grid(choices, side)),
        // Four kinds of 64 lines are the 256 ways to begin a first row.
        3..7 => {
            let (mut turns, start) = (any_grid(choices, WIDE_ENOUGH), (kind - 3) * 64 + line);
            (0..4).for_each(|column| turns.set(0, column, (start >> (2 * column) & 3) as u8));
            solved_by(&turns)
        }
        _ => match BREACHES.get((kind - 7) * MAX_SIDE + line) {
            Some(breach) => {
                let [mut hands] = solved_by(&any_grid(choices, breach.side)).grids;
                let last_row = &mut hands.words_mut()[breach.side - 1];
                *last_row = *last_row + breach.last_row;
                Case::of(hands)
            }
            // The two legal sides at which a board has several solutions.
            None => solved_by(&any_grid(choices, 4 + line % 2)),
        },
    }
}

/// A case decides for itself whether a slow solver gets it, so one is sought that does.
fn for_both_optimized_solvers(mut turns: impl FnMut() -> Grid) -> Case {
    let (first_row, mut case) = (&Case::SOLVERS[1], solved_by(&turns()));
    let is_affordable = Effort::FULL.runs(first_row, &case);
    for _ in (0..ATTEMPTS).take_while(|_| is_affordable) {
        if Effort::SAMPLED.runs(first_row, &case) {
            break;
        }
        case = solved_by(&turns());
    }
    case
}
