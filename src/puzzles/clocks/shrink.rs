//! Steps that keep a solvable board solvable: they change its moves, not its hands.

use super::generate::{solved_by, turn};
use super::{Case, Solution, solve};
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Cases, halving_runs, halving_steps};

pub(super) fn simplifications(case: &Case) -> Cases<Case> {
    let hands = case.hands().clone();
    let by_moves = match solve(case) {
        Ok(Solution::Turns(turns)) => Some(reshaped(turns.clone()).chain(cleared(turns))),
        _ => None,
    };
    let by_moves = by_moves.into_iter().flatten().map(|turns| solved_by(&turns));
    Box::new(by_moves.chain(reshaped(hands.clone()).chain(after_moves(hands)).map(Case::of)))
}

/// Cropped to a corner, slid by one clock, turned or mirrored, negated, and doubled.
fn reshaped(grid: Grid) -> impl Iterator<Item = Grid> {
    let n = grid.rows();
    let crops = halving_steps(n - 1).flat_map(move |by| {
        let far = by as isize;
        [(0, 0), (0, far), (far, 0), (far, far)].map(|corner| (corner, n - by))
    });
    let slides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|corner| (corner, n));
    let multiples = [3, 2].map(|factor| grid.map(|_, _, value| value * factor));
    let whole = grid.clone();
    let windows =
        crops.chain(slides).map(move |(corner, side)| whole.window(corner, (side, side), 0));
    windows.chain((1..8).map(move |symmetry| grid.symmetry(symmetry))).chain(multiples)
}

/// With runs of clocks not moved at all.
fn cleared(turns: Grid) -> impl Iterator<Item = Grid> {
    let n = turns.rows();
    halving_runs(n * n).map(move |run| {
        turns.map(|row, column, moves| if run.contains(&(row * n + column)) { 0 } else { moves })
    })
}

/// After one, two or three moves at a single clock.
fn after_moves(hands: Grid) -> impl Iterator<Item = Grid> {
    let choices = hands.positions().flat_map(|clock| (1..4).map(move |times| (clock, times)));
    choices.map(move |((row, column), times)| {
        let mut hands = hands.clone();
        turn(&mut hands, row, column, times);
        hands
    })
}
