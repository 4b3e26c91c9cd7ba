//! Boards of every side, and boards whose one solution begins in each possible way.

use super::generate::{any_grid, solved_by};
use super::{Case, sides};
use crate::puzzles::kit::{Choices, Effort, Puzzle};

/// The smallest side with one solution and more columns than the first-row solver tries at once.
const WIDE_ENOUGH: usize = 6;
/// Its largest side runs once in 512 cases, so this many are all but sure to hold one.
const ATTEMPTS: usize = 1 << 13;

pub(super) fn case(choices: &mut Choices, kind: usize, line: usize) -> Case {
    let side = sides::quick_at_or_below(line + 1);
    match kind {
        0 => solved_by(&any_grid(choices, side)),
        1 => Case::of(any_grid(choices, side)),
        2 => for_both_optimized_solvers(choices, side),
        // Four kinds of 64 lines are the 256 ways to begin a first row.
        3..7 => {
            let (mut turns, start) = (any_grid(choices, WIDE_ENOUGH), (kind - 3) * 64 + line);
            (0..4).for_each(|column| turns.set(0, column, (start >> (2 * column) & 3) as u8));
            solved_by(&turns)
        }
        // The two legal sides at which a board has several solutions, or none.
        7 | 8 => solved_by(&any_grid(choices, 4 + line % 2)),
        _ => Case::of(any_grid(choices, 4 + line % 2)),
    }
}

/// A case decides for itself whether a slow solver gets it, so one is sought that does.
fn for_both_optimized_solvers(choices: &mut Choices, side: usize) -> Case {
    let (first_row, mut case) = (&Case::SOLVERS[1], solved_by(&any_grid(choices, side)));
    let is_affordable = Effort::FULL.runs(first_row, &case);
    for _ in (0..ATTEMPTS).take_while(|_| is_affordable) {
        if Effort::SAMPLED.runs(first_row, &case) {
            break;
        }
        case = solved_by(&any_grid(choices, side));
    }
    case
}
