//! Boards that random ones all but never are, made from the algebra's equations.
//!
//! A random unsolvable board breaks many equations, so a solver that overlooks one would still
//! refuse it. The best solution of a random solvable board is seldom the last that is visited.
//! That these boards come from the solver's own tables decides nothing: they are judged like any.

use std::sync::LazyLock;

use super::algebra::{Matrix, Smith, equations_of, transposed, unit};
use super::sides;
use crate::engine::contain;
use crate::puzzles::kit::grid::{MAX_SIDE, Row};

/// A side, and hands that make a solvable board of it unsolvable when they are added to its last row.
#[derive(Clone, Copy)]
pub(super) struct Breach {
    pub side: usize,
    pub last_row: Row,
}

/// One for each way to break each equation, at every side that is not refused. Even the slow sides
/// are quick to show unsolvable. Empty if the algebra panics.
pub(super) static BREACHES: LazyLock<Vec<Breach>> = LazyLock::new(|| {
    let with_equations =
        (1..=MAX_SIDE).filter(|&side| sides::solutions_log2(side) > 0 && sides::is_solved(side));
    contain(|| with_equations.flat_map(breaches_at).collect()).unwrap_or_default()
});

fn breaches_at(side: usize) -> Vec<Breach> {
    let Smith { u_rows, diagonal, .. } = equations_of(side);
    // The Smith form of an invertible matrix is the identity, so its two factors make the inverse.
    let inverse = Smith::of(transposed(&u_rows));
    let first = Matrix::from_columns(&transposed(&inverse.u_rows));
    let second = Matrix::from_columns(&inverse.v_columns);
    let unsolvable_values = |factor: u8| match factor {
        0 => &[1, 2][..],
        2 => &[1],
        _ => &[],
    };
    let sides_of_equations = diagonal.iter().enumerate().flat_map(|(at, &factor)| {
        unsolvable_values(factor).iter().map(move |&value| unit(at) * value)
    });
    sides_of_equations.map(|y| Breach { side, last_row: -second.times(first.times(y)) }).collect()
}

/// A first row that needs every equation `2·z = 2` solved, and that the walk through the solutions
/// meets last. Blank if the algebra panics.
pub(super) fn farthest_first_row(side: usize) -> Row {
    let farthest = || {
        let Smith { diagonal, v_columns, .. } = equations_of(side);
        let z = |at: usize| match (diagonal[at], at == side - 1) {
            (2, true) => 3,
            (2, false) | (0, true) => 1,
            _ => 0,
        };
        (0..side).fold(Row::default(), |row, at| row + v_columns[at] * z(at))
    };
    contain(farthest).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::super::generate::solved_by;
    use super::super::{Case, Solution, algebra, plain};
    use super::*;
    use crate::puzzles::kit::grid::Grid;

    #[test]
    fn the_last_of_the_most_solutions_is_visited() {
        const SIDE: usize = 19;
        assert_eq!(sides::solutions_log2(SIDE), 24);
        let mut turns = Grid::filled(SIDE, SIDE, 0);
        turns.words_mut()[0] = farthest_first_row(SIDE);
        assert_eq!(algebra::solve(&solved_by(&turns)), Ok(Solution::Turns(turns)));
    }

    #[test]
    fn each_breach_is_unsolvable_and_the_survey_has_room_for_all() {
        assert!((100..=3 * MAX_SIDE).contains(&BREACHES.len()), "{}", BREACHES.len());
        for &Breach { side, last_row } in BREACHES.iter() {
            let mut hands = Grid::filled(side, side, 0);
            hands.words_mut()[side - 1] = last_row;
            assert_eq!(plain::solve(&Case::of(hands)).unwrap().moves(), None);
        }
    }
}
