//! The truth for sweeps: press the key into a solid lock in every way, and see what it cuts.
//!
//! A case's number is the key's teeth above the lock's grooves, each in reading order.

use std::ops::Range;

use super::Case;
use crate::puzzles::kit::{Forward, OnSolved, Size};

pub(super) const FORWARD: Forward<Case> = Forward {
    bits: |Size(m, n)| m * m + n * n,
    // Never more than one key's locks.
    block_bits: |Size(_, n)| (n * n).min(16),
    load,
    play,
};

fn load(case: &mut Case, mut number: u64) {
    let [key, lock] = &mut case.grids;
    for (grid, inverted) in [(lock, u64::MAX), (key, 0)] {
        let side = grid.columns();
        for row in grid.words_mut() {
            row.low = (number ^ inverted) & ((1 << side) - 1);
            number >>= side;
        }
    }
}

fn play(Size(m, n): Size, block: &Range<u64>, reached: OnSolved) {
    let key = block.start >> (n * n);
    let (m, n) = (m as isize, n as isize);
    let mut teeth: Vec<(isize, isize)> =
        (0..m * m).filter(|cell| key >> cell & 1 == 1).map(|cell| (cell / m, cell % m)).collect();
    for _ in 0..4 {
        for (down, right) in (-m..=n).flat_map(|down| (-m..=n).map(move |right| (down, right))) {
            let grooves = teeth
                .iter()
                .map(|(row, column)| (row + down, column + right))
                .filter(|(row, column)| (0..n).contains(row) && (0..n).contains(column))
                .fold(0, |grooves, (row, column)| grooves | 1 << (row * n + column));
            reached(key << (n * n) | grooves, 0);
        }
        teeth.iter_mut().for_each(|tooth| *tooth = (m - 1 - tooth.1, tooth.0));
    }
}
