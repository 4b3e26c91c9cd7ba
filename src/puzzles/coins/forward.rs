//! The truth for sweeps: play every set of flips on a blank board.
//!
//! A case's number is its target in reading order. Its beginning is blank.

use std::ops::Range;

use super::Case;
use crate::puzzles::kit::{Forward, OnSolved, Size};

pub(super) const FORWARD: Forward<Case> = Forward {
    bits: |Size(rows, columns)| rows * columns,
    // Each block plays all 2^(R+C) sets again, so it should have at least as many cases.
    block_bits: |Size(rows, columns)| (rows + columns).max(16).min(rows * columns),
    load,
    play,
};

fn load(case: &mut Case, mut number: u64) {
    let target = &mut case.grids[1];
    let width = target.columns();
    for row in target.words_mut() {
        row.low = number & ((1 << width) - 1);
        number >>= width;
    }
}

fn play(Size(height, width): Size, _: &Range<u64>, reached: OnSolved) {
    let first_row: u64 = (1 << width) - 1;
    let first_column: u64 = (0..height).map(|row| 1 << (row * width)).sum();
    let rows = (0..height).map(|row| first_row << (row * width));
    let lines: Vec<u64> = rows.chain((0..width).map(|column| first_column << column)).collect();
    play_each_or_not(&lines, 0, 0, reached);
}

fn play_each_or_not(lines: &[u64], board: u64, moves: u32, reached: OnSolved) {
    let Some((line, rest)) = lines.split_first() else { return reached(board, moves) };
    play_each_or_not(rest, board, moves, reached);
    play_each_or_not(rest, board ^ line, moves + 1, reached);
}
