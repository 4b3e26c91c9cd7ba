//! Solves the board modulo 4, then searches only the kernel.
//!
//! Chasing a first row `x` down the board leaves `r + T·x` unmended below it, where `r` is what a
//! blank first row leaves and the n×n matrix `T` depends only on the side. So the solutions are
//! the `x` with `T·x = −r`. The integers modulo 4 are not a field, so `T` is brought to its Smith
//! form `U·T·V = D`, once per side. With `y = −U·r` and `x = V·z`, each equation `dᵢ·zᵢ = yᵢ`
//! stands alone: it has one solution if `dᵢ` is 1, two or none if it is 2, four or none if it is 0.
//!
//! An equation with none yields the weights. Otherwise the free choices span all solutions, and
//! they are walked through one addition at a time. A board costs two chases, at most three matrix
//! products, and n word operations for each of its solutions.

mod packed;
mod smith;

use std::sync::OnceLock;

pub(super) use packed::{Matrix, transposed, unit};
pub(super) use smith::Smith;

use super::{Case, Solution};
use crate::puzzles::kit::TooCostly;
use crate::puzzles::kit::grid::{Grid, MAX_SIDE, Row, Rows};

const MOST_SOLUTIONS_LOG2: usize = 24;

/// The solution with the fewest moves, or weights that rule all moves out.
///
/// Refuses a side at which a solvable board has more than 2^24 solutions. The smallest is 23.
#[inline]
pub fn solve(case: &Case) -> Result<Solution, TooCostly> {
    let hands = case.hands().words();
    let tables = Tables::for_side(hands.len());
    TooCostly::check("algebra", "solutions", tables.kernel.len(), MOST_SOLUTIONS_LOG2)?;

    // A chase returns the moves that a row below the board would need, which is −r already.
    let needed = chase(hands, Row::default(), |_, _| {});
    let mut first_row = tables.through_ones.times(needed);
    if !tables.kernel.is_empty() {
        let y = tables.u.times(needed);
        let unsolvable = (y.low & !tables.ones) | (y.high & tables.zeros);
        if unsolvable != 0 {
            return Ok(Solution::Weights(
                tables.weights[unsolvable.trailing_zeros() as usize].clone(),
            ));
        }
        let halves = Row { low: y.high & !tables.ones, high: 0 };
        first_row = first_row + tables.v.times(halves);
    }
    let mut turns = case.hands().clone();
    let rows = turns.words_mut();
    chase(hands, first_row, |row, moves| rows[row] = moves);
    if !tables.kernel.is_empty() {
        make_fewest(rows, &tables.kernel);
    }
    Ok(Solution::Turns(turns))
}

/// Everything that depends only on the side.
struct Tables {
    u: Matrix,
    v: Matrix,
    /// `V·U` through the equations with `dᵢ` = 1 alone. At most sides those are all of them.
    through_ones: Matrix,
    /// Bit `i` is set where `dᵢ` is 1, and where it is 0.
    ones: u64,
    zeros: u64,
    /// Moves that change no hand. Each doubles the number of sums that those before it make.
    kernel: Vec<Rows>,
    /// For each equation, the weights that refute a board on which it has no solution.
    weights: Vec<Grid>,
}

impl Tables {
    #[inline]
    fn for_side(side: usize) -> &'static Self {
        static TABLES: [OnceLock<Tables>; MAX_SIDE] = [const { OnceLock::new() }; MAX_SIDE];
        TABLES[side - 1].get_or_init(|| Self::new(side))
    }

    fn new(side: usize) -> Self {
        let blank = vec![Row::default(); side];
        let chased = |first_row: Row| {
            let mut turns = Rows::new();
            chase(&blank, first_row, |_, moves| turns.push(moves));
            turns
        };
        let Smith { u_rows, diagonal, v_columns } = equations_of(side);

        let (mut kernel, mut weights) = (Vec::new(), Vec::new());
        for ((&d, &u_row), &v_column) in diagonal.iter().zip(&u_rows).zip(&v_columns) {
            let free_choices: &[u8] = match d {
                0 => &[2, 1],
                2 => &[2],
                _ => &[],
            };
            kernel.extend(free_choices.iter().map(|&z| chased(v_column * z)));
            // Times its last free choice, this row of U makes 0 of every column of T. Chasing
            // it up from the last row spreads it to weights for the whole board.
            let mut upwards = chased(u_row * free_choices.last().copied().unwrap_or(0));
            upwards.reverse();
            weights.push(Grid::from_words(side, upwards));
        }
        let where_diagonal_is =
            |value: u8| (0..side).filter(|&i| diagonal[i] == value).map(|i| 1 << i).sum();
        let (ones, zeros): (u64, u64) = (where_diagonal_is(1), where_diagonal_is(0));
        let u_columns = transposed(&u_rows);
        let v = Matrix::from_columns(&v_columns);
        let through_ones = |y: &Row| v.times(Row { low: y.low & ones, high: y.high & ones });
        let through_ones =
            Matrix::from_columns(&u_columns.iter().map(through_ones).collect::<Vec<_>>());
        Self { u: Matrix::from_columns(&u_columns), v, through_ones, ones, zeros, kernel, weights }
    }
}

/// The Smith form of `T`.
pub(super) fn equations_of(side: usize) -> Smith {
    let blank = vec![Row::default(); side];
    Smith::of((0..side).map(|column| -chase(&blank, unit(column), |_, _| {})).collect())
}

/// Reports the moves that `first_row` forces in each row, and returns those of a row below them.
#[inline]
fn chase(hands: &[Row], first_row: Row, mut report: impl FnMut(usize, Row)) -> Row {
    let inside = u64::MAX >> (64 - hands.len());
    let (mut above, mut moves) = (Row::default(), first_row);
    for (row, &hand) in hands.iter().enumerate() {
        report(row, moves);
        let from_left = Row { low: moves.low << 1 & inside, high: moves.high << 1 & inside };
        let from_right = Row { low: moves.low >> 1, high: moves.high >> 1 };
        (above, moves) = (moves, -(hand + above + moves + (from_left + from_right)));
    }
    moves
}

/// Visits every solution once: step `s` adds the kernel element numbered by its lowest set bit.
fn make_fewest(best: &mut [Row], kernel: &[Rows]) {
    let total = |turns: &[Row]| turns.iter().map(packed::sum).sum::<u32>();
    let (mut turns, mut fewest) = (Rows::from_slice(best), total(best));
    for step in 1_u32..1 << kernel.len() {
        let change = &kernel[step.trailing_zeros() as usize];
        turns.iter_mut().zip(change).for_each(|(row, &change)| *row = *row + change);
        let moves = total(&turns);
        if moves < fewest {
            fewest = moves;
            best.copy_from_slice(&turns);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::sides::solutions_log2;
    use super::*;

    /// The rank deficiency of Lights Out on an n×n board: OEIS A159257.
    const A159257: [u32; 33] = [
        0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10,
        20, 0, 20, 16,
    ];

    #[test]
    fn non_unit_invariants_are_the_lights_out_rank_deficiency() {
        let non_units = (1..=33).map(|side| side as u32 - Tables::for_side(side).ones.count_ones());
        assert_eq!(non_units.collect::<Vec<_>>(), A159257);
    }

    #[test]
    fn the_kernel_has_the_size_that_the_table_of_sides_gives() {
        for side in 1..=MAX_SIDE {
            assert_eq!(Tables::for_side(side).kernel.len(), solutions_log2(side));
        }
    }
}
