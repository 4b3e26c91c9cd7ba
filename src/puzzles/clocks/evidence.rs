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
use crate::puzzles::kit::grid::Grid;

pub(super) fn check(case: &Case, solution: &Solution) -> Result<(), String> {
    let hands = case.hands();
    let (Solution::Turns(grid) | Solution::Weights(grid)) = solution;
    if (grid.rows(), grid.columns()) != (hands.rows(), hands.columns()) {
        return Err("the evidence does not have the shape of the board".to_owned());
    }
    let n = hands.rows();
    let place = |clock: usize| format!("row {}, column {}", clock / n, clock % n);
    let (hands, values) = (in_reading_order(hands), in_reading_order(grid));
    let around = with_neighbours_added(&values, n);
    match solution {
        Solution::Turns(_) => {
            let mut ends = hands.iter().zip(around).map(|(hand, turns)| (hand + turns) % 4);
            if let Some(clock) = ends.position(|hand| hand != 0) {
                return Err(format!("the turns leave {} off twelve", place(clock)));
            }
        }
        Solution::Weights(_) => {
            if let Some(clock) = around.iter().position(|change| change % 4 != 0) {
                return Err(format!("a move at {} changes the weighted sum", place(clock)));
            }
            let terms = hands.iter().zip(values).map(|(hand, weight)| u32::from(hand * weight));
            if terms.sum::<u32>() % 4 == 0 {
                return Err("the weighted sum of the hands is 0".to_owned());
            }
        }
    }
    Ok(())
}

fn in_reading_order(grid: &Grid) -> Vec<u8> {
    let mut cells = Vec::with_capacity(grid.rows().pow(2));
    for row in 0..grid.rows() {
        cells.extend((0..grid.columns()).map(|column| grid.get(row, column)));
    }
    cells
}

/// Adds to each cell of an n×n grid the ones above, below, left and right of it.
fn with_neighbours_added(cells: &[u8], n: usize) -> Vec<u8> {
    let add = |sums: &mut [u8], cells: &[u8]| {
        sums.iter_mut().zip(cells).for_each(|(sum, cell)| *sum += cell);
    };
    let mut sums = cells.to_vec();
    add(&mut sums[n..], cells);
    add(&mut sums, &cells[n..]);
    for (sums, cells) in sums.chunks_exact_mut(n).zip(cells.chunks_exact(n)) {
        add(&mut sums[1..], cells);
        add(sums, &cells[1..]);
    }
    sums
}
