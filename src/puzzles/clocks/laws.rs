//! What holds for clock boards of any size.

use super::generate::{any_grid, solved_by, turn};
use super::{Case, Solution, sides};
use crate::puzzles::kit::{Answer, Law};

pub(super) const LAWS: &[Law<Case>] =
    &[
        Law {
            name: "the board's eight symmetries change nothing",
            holds: |case, _, solve| {
                let answer = solve(case)?;
                Some((1..8).all(|symmetry| {
                    solve(&Case::of(case.hands().symmetry(symmetry))) == Some(answer)
                }))
            },
        },
        Law {
            name: "planted moves are an upper bound",
            holds: |case, choices, solve| {
                let turns = any_grid(choices, sides::quick_at_or_below(case.side()));
                let answer = solve(&solved_by(&turns))?;
                let bound = i64::from(Solution::Turns(turns).moves()?);
                Some(matches!(answer, Answer::Integer(moves) if (0..=bound).contains(&moves)))
            },
        },
        Law {
            name: "a move saves at most one move and costs at most three",
            holds: |case, choices, solve| {
                let mut hands = case.hands().clone();
                let (row, column) = choices.cell(&hands);
                turn(&mut hands, row, column, 1);
                Some(match (solve(case)?, solve(&Case::of(hands))?) {
                    (Answer::Integer(before @ 0..), Answer::Integer(after @ 0..)) => {
                        (-1..=3).contains(&(after - before))
                    }
                    (before, after) => before == after,
                })
            },
        },
    ];
