//! Fixes the first row and derives the rest.
//!
//! Suppose that row 0 is not flipped. Then exactly the columns in which it differs from the target
//! are flipped. After that every other row must be all right (left alone) or all wrong (flipped).
//! A row that is neither shows an odd rectangle with row 0. Supposing instead that row 0 is
//! flipped reverses every choice, so the only other solution is the complement.
//!
//! It costs a few word operations per row.

use super::{Case, Solution};

/// The fewest flips, or an odd rectangle.
#[inline]
pub fn solve(case: &Case) -> Solution {
    let beginning = case.beginning().words();
    let target = case.target().words();
    let (height, width) = (beginning.len(), case.beginning().columns());
    let all_rows = u64::MAX >> (64 - height);
    let all_columns = u64::MAX >> (64 - width);

    let columns = beginning[0].low ^ target[0].low;
    let mut rows = 0;
    for (row, (from, to)) in beginning.iter().zip(&target[..height]).enumerate().rev() {
        let wrong = from.low ^ to.low ^ columns;
        let flipped = wrong & 1;
        let still_wrong = wrong ^ [0, all_columns][flipped as usize];
        if still_wrong != 0 {
            let column = still_wrong.trailing_zeros() as usize;
            return Solution::OddRectangle { rows: [0, row], columns: [0, column] };
        }
        rows = 2 * rows + flipped;
    }
    if 2 * (rows.count_ones() + columns.count_ones()) as usize <= height + width {
        Solution::Flips { rows, columns }
    } else {
        Solution::Flips { rows: rows ^ all_rows, columns: columns ^ all_columns }
    }
}
