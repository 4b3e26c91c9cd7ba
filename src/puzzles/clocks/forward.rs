//! The truth for sweeps: play every assignment of moves backwards from the solved board.
//!
//! A case's number has 2n bits for each row, the low bits of its hands below the high bits, and the
//! top row highest. A block holds all boards that differ only in the last two rows.

use std::ops::Range;

use super::Case;
use crate::puzzles::kit::grid::Row;
use crate::puzzles::kit::{Forward, OnSolved, Size};

pub(super) const FORWARD: Forward<Case> =
    Forward { bits: |Size(n, _)| 2 * n * n, block_bits: |Size(n, _)| 2 * n * n.min(2), load, play };

fn load(case: &mut Case, mut number: u64) {
    let n = case.side();
    let mask = (1 << n) - 1;
    for row in case.grids[0].words_mut().iter_mut().rev() {
        *row = Row { low: number & mask, high: number >> n & mask };
        number >>= 2 * n;
    }
}

fn play(Size(n, _): Size, block: &Range<u64>, reached: OnSolved) {
    let low_bits = (0..n).map(|row| ((1 << n) - 1) << (2 * n * row)).sum();
    let mut game = Game { n, low_bits, block: block.start, undone_rows: Vec::new() };
    game.undone_rows = (0..n).map(|row| game.ways_to_undo(row)).collect();
    game.play_from(0, 0, 0, reached);
}

struct Game {
    n: usize,
    /// The low bit of every hand in a number.
    low_bits: u64,
    block: u64,
    /// For each row, what taking back each choice of its moves adds, and how many they are.
    undone_rows: Vec<Vec<(u64, u32)>>,
}

impl Game {
    fn add(&self, first: u64, second: u64) -> u64 {
        first ^ second ^ (first & second & self.low_bits) << self.n
    }

    fn ways_to_undo(&self, row: usize) -> Vec<(u64, u32)> {
        let n = self.n;
        (0..n).fold(vec![(0, 0)], |ways, column| {
            let touched = (0..n * n)
                .filter(|clock| (clock / n).abs_diff(row) + (clock % n).abs_diff(column) <= 1);
            // Taking a move back adds 3 to each hand that it touched.
            let undo: u64 = touched
                .map(|clock| (1 | 1 << n) << (2 * n * (n - 1 - clock / n) + clock % n))
                .sum();
            let repeat = |way: (u64, u32)| {
                std::iter::successors(Some(way), move |&(board, moves)| {
                    Some((self.add(board, undo), moves + 1))
                })
                .take(4)
            };
            ways.into_iter().flat_map(repeat).collect()
        })
    }

    fn play_from(&self, row: usize, board: u64, moves: u32, reached: OnSolved) {
        let Some(ways) = self.undone_rows.get(row) else { return reached(board, moves) };
        // The rows above this one are final after it. Those that the block fixes must match.
        let unsettled_bits = 2 * self.n * (self.n - row).max(2);
        for &(change, more) in ways {
            let board = self.add(board, change);
            if (board ^ self.block) >> unsettled_bits == 0 {
                self.play_from(row + 1, board, moves + more, reached);
            }
        }
    }
}
