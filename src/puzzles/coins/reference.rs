//! The rules, tried exhaustively: every one of the 2^(R+C) sets of flips.
//!
//! Flips commute and undo themselves, so a shortest sequence of moves is a set of lines.

use super::{Case, Solution};
use crate::puzzles::kit::TooCostly;

const MOST_LINES: usize = 20;

/// The smallest set of flips that works. Refuses more than 20 rows and columns together.
pub fn solve(case: &Case) -> Result<Solution, TooCostly> {
    let beginning: Vec<Vec<u8>> = case.beginning().to_rows();
    let target: Vec<Vec<u8>> = case.target().to_rows();
    let (height, width) = (beginning.len(), beginning[0].len());
    TooCostly::check("reference", "sets of flips", height + width, MOST_LINES)?;

    let mut fewest: Option<(u64, u64)> = None;
    let count = |(rows, columns): (u64, u64)| rows.count_ones() + columns.count_ones();
    for rows in 0..1 << height {
        'sets: for columns in 0..1 << width {
            for row in 0..height {
                for column in 0..width {
                    let flips = (rows >> row & 1) + (columns >> column & 1);
                    if (u64::from(beginning[row][column]) + flips) % 2
                        != u64::from(target[row][column])
                    {
                        continue 'sets;
                    }
                }
            }
            if fewest.is_none_or(|best| count((rows, columns)) < count(best)) {
                fewest = Some((rows, columns));
            }
        }
    }
    Ok(match fewest {
        Some((rows, columns)) => Solution::Flips { rows, columns },
        None => odd_rectangle(&beginning, &target),
    })
}

fn odd_rectangle(beginning: &[Vec<u8>], target: &[Vec<u8>]) -> Solution {
    let pairs =
        |count: usize| (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
    let is_odd = |(rows, columns): &([usize; 2], [usize; 2])| {
        let corners = rows.iter().flat_map(|&row| columns.map(|column| (row, column)));
        corners.filter(|&(row, column)| beginning[row][column] != target[row][column]).count() % 2
            == 1
    };
    let (rows, columns) = pairs(beginning.len())
        .flat_map(|rows| pairs(beginning[0].len()).map(move |columns| (rows, columns)))
        .find(is_odd)
        .expect("a target that no flips reach has an odd rectangle");
    Solution::OddRectangle { rows, columns }
}
