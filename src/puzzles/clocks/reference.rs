//! The rules, tried exhaustively: every assignment of 0 to 3 moves to every clock.
//!
//! Moves commute and four at one clock do nothing, so a shortest sequence is such an assignment.
//! Clocks are assigned in reading order. A partial assignment is dropped only when it has left a
//! hand off twelve that no later move can reach.

use super::{Case, Solution};
use crate::puzzles::kit::TooCostly;
use crate::puzzles::kit::grid::Grid;

const LONGEST_SIDE: usize = 8;

/// The assignment with the fewest moves. Refuses a board larger than 8×8.
pub fn solve(case: &Case) -> Result<Solution, TooCostly> {
    let n = case.side();
    TooCostly::check("reference", "first rows", 2 * n, 2 * LONGEST_SIDE)?;
    let hands: Vec<u8> = case.hands().to_rows().concat();
    let grid = |cells: Vec<u8>| Grid::from_fn(n, n, |row, column| cells[row * n + column]);
    let total = |turns: &Vec<u8>| turns.iter().map(|&moves| u32::from(moves)).sum::<u32>();
    if let Some(fewest) = solutions(&hands, n).into_iter().min_by_key(total) {
        return Ok(Solution::Turns(grid(fewest)));
    }
    // Being neighbours is mutual, so moves that change no hand are weights that no move changes.
    let weighs_hands = |weights: &Vec<u8>| {
        weights.iter().zip(&hands).fold(0, |sum, (w, h)| (sum + w * h) % 4) != 0
    };
    let weights = solutions(&vec![0; n * n], n).into_iter().find(weighs_hands);
    Ok(Solution::Weights(grid(weights.expect("an unsolvable board has a weighting"))))
}

/// Every assignment that solves the board.
pub(super) fn solutions(hands: &[u8], n: usize) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    assign(&mut hands.to_vec(), n, &mut Vec::new(), &mut found);
    found
}

fn assign(hands: &mut [u8], n: usize, turns: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
    let clock = turns.len();
    if clock == n * n {
        return found.extend(hands.iter().all(|&hand| hand == 0).then(|| turns.clone()));
    }
    for moves in 0..4 {
        // This is the last clock whose moves reach the one above it.
        if clock < n || hands[clock - n] == 0 {
            turns.push(moves);
            assign(hands, n, turns, found);
            turns.pop();
        }
        make_move(hands, n, clock / n, clock % n);
    }
}

fn make_move(hands: &mut [u8], n: usize, row: usize, column: usize) {
    for (down, right) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
        let row = row.wrapping_add_signed(down);
        let column = column.wrapping_add_signed(right);
        if row < n && column < n {
            hands[row * n + column] = (hands[row * n + column] + 1) % 4;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Plays all 4^(n²) assignments with no pruning, and files each under the board that it solves.
    fn unpruned(n: usize) -> HashMap<Vec<u8>, Vec<Vec<u8>>> {
        let mut solved: HashMap<_, Vec<_>> = HashMap::new();
        for number in 0..1_u32 << (2 * n * n) {
            let turns: Vec<u8> =
                (0..n * n).rev().map(|clock| (number >> (2 * clock) & 3) as u8).collect();
            let hand = |clock: usize| {
                let reaches = |other: &usize| {
                    (clock / n).abs_diff(other / n) + (clock % n).abs_diff(other % n) <= 1
                };
                (16 - (0..n * n).filter(reaches).map(|other| turns[other]).sum::<u8>()) % 4
            };
            solved.entry((0..n * n).map(hand).collect()).or_default().push(turns);
        }
        solved
    }

    #[test]
    fn pruning_loses_no_solution_up_to_3x3() {
        for n in 1..=3 {
            let boards = Vec::from_iter(unpruned(n));
            assert_eq!(boards.len(), 1 << (2 * n * n), "every board this small is solvable");
            std::thread::scope(|scope| {
                for quarter in boards.chunks(boards.len() / 4) {
                    scope.spawn(move || {
                        for (hands, expected) in quarter {
                            assert_eq!(&solutions(hands, n), expected, "{hands:?}");
                        }
                    });
                }
            });
        }
    }
}
