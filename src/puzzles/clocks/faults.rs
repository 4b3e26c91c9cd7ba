//! Wrong clock solvers: greedy ones, and searches over first rows with one thing amiss.

use super::generate::turn;
use super::{Case, Solution, first_row, solve};
use crate::puzzles::kit::grid::Grid;
use crate::puzzles::kit::{Answer, Fault};

pub(super) const FAULTS: &[Fault<Case>] = &[
    Fault {
        name: "greedy-pass",
        description: "turns each clock to twelve in one greedy pass",
        solve: greedy_pass,
    },
    Fault {
        name: "whole-plus-only",
        description: "turns a clock only where its whole plus shape is off twelve",
        solve: whole_plus_only,
    },
    Fault {
        name: "first-solution",
        description: "takes the first solution that it finds, not the least",
        solve: |case| {
            let first =
                all_solutions(case)?.min_by_key(|turns| turns.to_rows::<u8>().swap_remove(0));
            Some(first.and_then(moves).into())
        },
    },
    Fault {
        name: "first-row-twice",
        description: "turns the clocks of the first row at most twice",
        solve: |case| fewest_with_first_row(case, |_, moves| moves < 3),
    },
    Fault {
        name: "first-row-untouched",
        description: "never turns the clocks of the first row",
        solve: |case| fewest_with_first_row(case, |_, moves| moves == 0),
    },
    Fault {
        name: "short-counter",
        description: "counts first rows in 12 bits, so it never turns a first-row clock after the sixth",
        solve: |case| fewest_with_first_row(case, |column, moves| column < 6 || moves == 0),
    },
    Fault {
        name: "anticlockwise",
        description: "turns the hands anticlockwise",
        solve: |case| {
            Some(solve(&Case::of(case.hands().map(|_, _, hand| 4 - hand))).ok()?.moves().into())
        },
    },
    Fault {
        name: "wraps-around",
        description: "lets a move at the left or right edge turn the clock on the opposite edge",
        solve: wraps_around,
    },
    Fault {
        name: "field-elimination",
        description: "eliminates as if the integers modulo 4 were a field",
        solve: field_elimination,
    },
    Fault {
        name: "depth-limit",
        description: "gives up on solutions of more than 20 moves",
        solve: |case| Some(solve(case).ok()?.moves().filter(|&moves| moves <= 20).into()),
    },
    Fault {
        name: "small-buffer-crash",
        description: "crashes on a board larger than 7x7",
        solve: |case| {
            let mut buffer = [[0; 7]; 7];
            case.hands()
                .positions()
                .for_each(|(row, column)| buffer[row][column] = case.hands().get(row, column));
            std::hint::black_box(buffer);
            Some(solve(case).ok()?.moves().into())
        },
    },
];

fn moves(turns: Grid) -> Option<u32> {
    Solution::Turns(turns).moves()
}

fn all_solutions(case: &Case) -> Option<impl Iterator<Item = Grid>> {
    (case.side() <= 8).then(|| first_row::solutions(case.hands()).into_iter())
}

/// The fewest moves among the solutions whose first row is `allowed(column, moves)` throughout.
fn fewest_with_first_row(case: &Case, allowed: fn(usize, u8) -> bool) -> Option<Answer> {
    let is_tried =
        |turns: &Grid| (0..case.side()).all(|column| allowed(column, turns.get(0, column)));
    Some(all_solutions(case)?.filter(is_tried).filter_map(moves).min().into())
}

fn greedy_pass(case: &Case) -> Option<Answer> {
    let (mut hands, mut total) = (case.hands().clone(), 0);
    for (row, column) in hands.positions() {
        let times = (4 - hands.get(row, column)) % 4;
        turn(&mut hands, row, column, times);
        total += u32::from(times);
    }
    Some(total.into())
}

fn whole_plus_only(case: &Case) -> Option<Answer> {
    let (mut hands, mut total) = (case.hands().clone(), 0_u32);
    for (row, column) in hands.positions() {
        let plus = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
            .map(|(down, right)| (row as isize + down, column as isize + right));
        while plus.iter().all(|&(row, column)| hands.at(row, column) != Some(0)) {
            turn(&mut hands, row, column, 1);
            total += 1;
        }
    }
    Some(total.into())
}

fn wraps_around(case: &Case) -> Option<Answer> {
    let n = Some(case.side()).filter(|&n| n <= 5)?;
    let chase = |first_row: usize| {
        let (mut hands, mut total) = (case.hands().clone(), 0);
        for (row, column) in hands.positions() {
            let times = match row {
                0 => (first_row >> (2 * column) & 3) as u8,
                _ => (4 - hands.get(row - 1, column)) % 4,
            };
            turn(&mut hands, row, column, times);
            for (_, opposite) in
                [(0, n - 1), (n - 1, 0)].into_iter().filter(|&(edge, _)| edge == column)
            {
                hands.set(row, opposite, hands.get(row, opposite) + times);
            }
            total += u32::from(times);
        }
        (hands == Grid::filled(n, n, 0)).then_some(total)
    };
    Some((0..1 << (2 * n)).filter_map(chase).min().into())
}

/// Gauss-Jordan elimination that takes any entry but 0 as a pivot, and as its own inverse.
fn field_elimination(case: &Case) -> Option<Answer> {
    let n = Some(case.side()).filter(|&n| n <= 8)?;
    let clocks = n * n;
    let equation = |(row, column): (usize, usize)| -> Vec<u8> {
        let reach = case
            .hands()
            .positions()
            .map(|(r, c)| u8::from(r.abs_diff(row) + c.abs_diff(column) <= 1));
        reach.chain([(4 - case.hands().get(row, column)) % 4]).collect()
    };
    let mut unused: Vec<Vec<u8>> = case.hands().positions().map(equation).collect();
    let mut pivots: Vec<Vec<u8>> = Vec::new();
    for unknown in 0..clocks {
        let Some(found) = unused.iter().position(|equation| equation[unknown] != 0) else {
            continue;
        };
        let pivot = unused.remove(found);
        let pivot: Vec<u8> = pivot.iter().map(|entry| entry * pivot[unknown] % 4).collect();
        for other in unused.iter_mut().chain(&mut pivots) {
            let factor = 4 - other[unknown];
            other
                .iter_mut()
                .zip(&pivot)
                .for_each(|(entry, pivot)| *entry = (*entry + factor * pivot) % 4);
        }
        pivots.push(pivot);
    }
    let consistent = unused.iter().all(|equation| equation[clocks] == 0);
    Some(
        consistent.then(|| pivots.iter().map(|pivot| u32::from(pivot[clocks])).sum::<u32>()).into(),
    )
}
