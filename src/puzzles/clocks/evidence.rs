//! Checks a clock answer without solving the case.
//!
//! *Turns.* Each hand, plus the moves at it and at its neighbours, must come to twelve. That
//! proves that the board is solvable in so many moves. It proves them the fewest only at a side
//! where solutions are unique.
//!
//! *Weights.* A move adds the weights of the clocks that it turns to the weighted sum of the hands.
//! If that is 0 modulo 4 for every move, the sum never changes. A solved board has the sum 0, so
//! any other sum proves the board unsolvable.

use super::{Case, Solution};
use crate::grid::Grid;

pub(super) fn check(case: &Case, solution: &Solution) -> Result<(), String> {
    let hands = case.hands();
    let (Solution::Turns(grid) | Solution::Weights(grid)) = solution;
    if (grid.rows(), grid.columns()) != (hands.rows(), hands.columns()) {
        return Err("the evidence does not have the shape of the board".to_owned());
    }
    let mut clocks = hands.positions();
    match solution {
        Solution::Turns(turns) => {
            let ends_at = |row: usize, column: usize| {
                (hands.get(row, column) + around(turns, row, column)) % 4
            };
            if let Some((row, column)) = clocks.find(|&(row, column)| ends_at(row, column) != 0) {
                return Err(format!("the turns leave row {row}, column {column} off twelve"));
            }
        }
        Solution::Weights(weights) => {
            if let Some((row, column)) =
                clocks.find(|&(row, column)| !around(weights, row, column).is_multiple_of(4))
            {
                return Err(format!(
                    "a move at row {row}, column {column} changes the weighted sum"
                ));
            }
            let terms = hands
                .positions()
                .map(|(row, column)| weights.get(row, column) * hands.get(row, column));
            if terms.map(u32::from).sum::<u32>() % 4 == 0 {
                return Err("the weighted sum of the hands is 0".to_owned());
            }
        }
    }
    Ok(())
}

/// The sum of a cell and its edge neighbours.
fn around(grid: &Grid, row: usize, column: usize) -> u8 {
    let (row, column) = (row as isize, column as isize);
    let plus_shape =
        [(row, column), (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
    plus_shape.into_iter().filter_map(|(row, column)| grid.at(row, column)).sum()
}
