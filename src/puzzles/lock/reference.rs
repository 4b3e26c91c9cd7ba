//! The rules, tried exhaustively: every turn and every offset, cell by cell.
//!
//! The offsets run from wholly off one side to wholly off the other, so no placement is missing.
//! That is 4·(M+N+1)² placements of at most N² cells, affordable at every size.

use super::{Case, GROOVE, Placement, TOOTH};

/// The first placement that opens the lock, if any does.
pub fn solve(case: &Case) -> Option<Placement> {
    let mut key: Vec<Vec<u8>> = case.key().to_rows();
    let lock: Vec<Vec<u8>> = case.lock().to_rows();
    let offsets = -(key.len() as isize)..=lock.len() as isize;
    for quarter_turns in 0..4 {
        for row in offsets.clone() {
            for column in offsets.clone() {
                if opens(&key, &lock, row, column) {
                    return Some(Placement { quarter_turns, row, column });
                }
            }
        }
        key = turned_clockwise(&key);
    }
    None
}

/// Inside the lock, teeth lie on all of the grooves and on nothing else.
fn opens(key: &[Vec<u8>], lock: &[Vec<u8>], top: isize, left: isize) -> bool {
    (0..).zip(lock).all(|(row, cells): (isize, _)| {
        (0..).zip(cells).all(|(column, &cell): (isize, _)| {
            has_tooth(key, row - top, column - left) == (cell == GROOVE)
        })
    })
}

fn has_tooth(key: &[Vec<u8>], row: isize, column: isize) -> bool {
    let inside = 0..key.len() as isize;
    inside.contains(&row) && inside.contains(&column) && key[row as usize][column as usize] == TOOTH
}

/// Each column, read from the bottom up, becomes a row.
fn turned_clockwise(key: &[Vec<u8>]) -> Vec<Vec<u8>> {
    (0..key.len()).map(|column| key.iter().rev().map(|row| row[column]).collect()).collect()
}
