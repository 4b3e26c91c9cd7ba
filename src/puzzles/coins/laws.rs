//! What holds for coin boards of any size.

use super::Case;
use super::generate::flipped;
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Answer, Law, Puzzle, Size};

pub(super) const LAWS: &[Law<Case>] = &[
    Law {
        name: "swapping the grids changes nothing",
        holds: |case, _, solve| {
            Some(solve(case)? == solve(&Case::of(case.target().clone(), case.beginning().clone()))?)
        },
    },
    Law {
        name: "transposing the grids changes nothing",
        holds: |case, _, solve| Some(solve(case)? == solve(&case.map(Grid::transposed))?),
    },
    Law {
        name: "reversing the rows changes nothing",
        holds: |case, _, solve| Some(solve(case)? == solve(&case.map(Grid::upside_down))?),
    },
    Law {
        name: "only the difference of the grids matters",
        holds: |case, _, solve| {
            let Size(rows, columns) = case.size();
            Some(
                solve(case)?
                    == solve(&Case::of(Grid::filled(rows, columns, 0), case.difference()))?,
            )
        },
    },
    Law {
        name: "planted flips are an upper bound",
        holds: |case, choices, solve| {
            let rows = choices.bits(case.size().0);
            let columns = choices.bits(case.size().1);
            let planted =
                Case::of(case.beginning().clone(), flipped(case.beginning(), rows, columns));
            let bound = i64::from(rows.count_ones() + columns.count_ones());
            Some(matches!(solve(&planted)?, Answer::Integer(moves) if (0..=bound).contains(&moves)))
        },
    },
];
