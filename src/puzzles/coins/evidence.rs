//! Checks a coin answer without solving the case. Either kind of evidence is a full proof.
//!
//! *Flips.* They are replayed on every coin. Two sets that both reach the target differ by a set
//! that changes nothing, which is no line or every line. So the complement is the only rival, and
//! flips that are no more than their complement are the fewest.
//!
//! *An odd rectangle.* A line holds two of its corners or none, so no move changes whether an odd
//! number of them differ from the target. In the end none must differ.

use super::{Case, Solution};

pub(super) fn check(case: &Case, solution: &Solution) -> Result<(), String> {
    let height = case.beginning().rows();
    let width = case.beginning().columns();
    let differs = |row: usize, column: usize| {
        case.beginning().get(row, column) != case.target().get(row, column)
    };
    match *solution {
        Solution::Flips { rows, columns } => {
            if rows.unbounded_shr(height as u32) != 0 || columns.unbounded_shr(width as u32) != 0 {
                return Err("a flipped line is outside the grid".to_owned());
            }
            let turns_over = |row: usize, column: usize| rows >> row & 1 != columns >> column & 1;
            let mut coins = case.beginning().positions();
            if let Some((row, column)) =
                coins.find(|&(row, column)| turns_over(row, column) != differs(row, column))
            {
                return Err(format!("the flips leave row {row}, column {column} wrong"));
            }
            let flips = (rows.count_ones() + columns.count_ones()) as usize;
            let complement = height + width - flips;
            if complement < flips {
                return Err(format!("flipping the other lines takes {complement}, not {flips}"));
            }
        }
        Solution::OddRectangle { rows, columns } => {
            if rows.iter().any(|&row| row >= height)
                || columns.iter().any(|&column| column >= width)
            {
                return Err("the rectangle is outside the grid".to_owned());
            }
            let corners = rows.iter().flat_map(|&row| columns.map(|column| differs(row, column)));
            if corners.filter(|&differs| differs).count() % 2 == 0 {
                return Err("an even number of the rectangle's corners differ".to_owned());
            }
        }
    }
    Ok(())
}
