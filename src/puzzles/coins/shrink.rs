//! Steps that keep a reachable target reachable, where changing one coin would not.

use super::Case;
use super::generate::flipped;
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Cases, Puzzle, Size, halving_runs};

pub(super) fn simplifications(case: &Case) -> Cases<Case> {
    let Size(rows, columns) = case.size();
    let whole_case = [
        Case::of(Grid::filled(rows, columns, 0), case.difference()),
        Case::of(case.target().clone(), case.beginning().clone()),
    ];
    let turned = case.clone();
    let symmetries = (1..8).map(move |symmetry| turned.map(|grid| grid.symmetry(symmetry)));
    let by_columns = row_steps(case.map(Grid::transposed)).map(|case| case.map(Grid::transposed));
    let steps = whole_case.into_iter().chain(row_steps(case.clone())).chain(by_columns);
    Box::new(steps.chain(symmetries).chain(shared_coins(case.clone())))
}

/// Deletes runs of rows, flips runs of rows back, and swaps neighbouring rows.
fn row_steps(case: Case) -> impl Iterator<Item = Case> {
    let height = case.size().0;
    let (shortened, unflipped) = (case.clone(), case.clone());
    let deletions = halving_runs(height).skip(1).map(move |run| {
        reordered(&shortened, (0..height).filter(|row| !run.contains(row)).collect())
    });
    let flips = halving_runs(height).flat_map(move |run| {
        let rows = run.map(|row| 1 << row).sum();
        let [beginning, target] = &unflipped.grids;
        [
            Case::of(beginning.clone(), flipped(target, rows, 0)),
            Case::of(flipped(beginning, rows, 0), target.clone()),
        ]
    });
    let swaps = (1..height).map(move |row| {
        let mut order: Vec<usize> = (0..height).collect();
        order.swap(row - 1, row);
        reordered(&case, order)
    });
    deletions.chain(flips).chain(swaps)
}

fn reordered(case: &Case, rows: Vec<usize>) -> Case {
    case.map(|grid| {
        Grid::from_words(grid.columns(), rows.iter().map(|&row| grid.words()[row]).collect())
    })
}

/// Turns over the same coins in both grids, where the beginning has a 1.
fn shared_coins(case: Case) -> impl Iterator<Item = Case> {
    let beginning = case.beginning();
    let ones: Vec<(usize, usize)> =
        beginning.positions().filter(|&(row, column)| beginning.get(row, column) == 1).collect();
    halving_runs(ones.len()).map(move |run| {
        let mut smaller = case.clone();
        for grid in &mut smaller.grids {
            ones[run.clone()]
                .iter()
                .for_each(|&(row, column)| grid.set(row, column, 1 - grid.get(row, column)));
        }
        smaller
    })
}
