//! The padded-overlay check on machine words.
//!
//! A row is one word, and shifting it pads it with blanks for free. So one comparison tells
//! whether a key row's teeth are exactly a lock row's grooves.
//!
//! Few offsets need that check. Call the first groove in reading order the *anchor*. Some tooth
//! must lie on it, and choosing that tooth fixes the offset. The key must cover the grooves'
//! bounding box, which confines the tooth to a rectangle of the key. And within its key row, if
//! the key's left edge is on the lock, it is the first tooth; if the right edge is, the row's
//! last tooth lies on the last groove of the anchor's row. That leaves two offsets per key row,
//! unless the key overhangs on both sides.
//!
//! A key no larger than its lock costs at most 8·M overlays, most of which end at the first row.

use super::{Case, Placement};
use crate::puzzles::kit::grid::Row;

/// A placement that opens the lock, if there is one.
pub fn solve(case: &Case) -> Option<Placement> {
    let Some(grooves) = Grooves::of(case) else {
        // With nothing to fill, the key fits beside the lock.
        return Some(Placement { quarter_turns: 0, row: 0, column: case.lock().rows() as isize });
    };
    let key = case.key().words();
    match key.len().next_power_of_two() {
        ..=4 => search::<4>(key, &grooves),
        8 => search::<8>(key, &grooves),
        16 => search::<16>(key, &grooves),
        32 => search::<32>(key, &grooves),
        _ => search::<64>(key, &grooves),
    }
}

/// A lock that has a groove, with the rows and columns that bound all of them.
struct Grooves<'a> {
    lock: &'a [Row],
    /// A bit for each column of the lock.
    inside: u64,
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
    /// The columns of the first and the last groove in row `top`.
    anchor: usize,
    anchor_row_end: usize,
}

impl<'a> Grooves<'a> {
    fn of(case: &'a Case) -> Option<Self> {
        let lock = case.lock().words();
        let inside = lowest_bits(lock.len());
        let top = lock.iter().position(|row| row.low != inside)?;
        let bottom = lock.iter().rposition(|row| row.low != inside)?;
        let columns = inside & !lock.iter().fold(inside, |solid, row| solid & row.low);
        let anchor_row = inside & !lock[top].low;
        Some(Self {
            lock,
            inside,
            top,
            bottom,
            left: columns.trailing_zeros() as usize,
            right: columns.ilog2() as usize,
            anchor: anchor_row.trailing_zeros() as usize,
            anchor_row_end: anchor_row.ilog2() as usize,
        })
    }

    /// Whether teeth and grooves coincide in every lock row that the key crosses.
    fn are_filled_by(&self, key: &[u64], row: isize, column: isize) -> bool {
        let (to_right, to_left) = (column.max(0), (-column).max(0));
        let key_rows = &key[(-row).max(0) as usize..];
        let lock_rows = &self.lock[row.max(0) as usize..];
        key_rows.iter().zip(lock_rows).all(|(teeth, lock)| {
            (teeth << to_right >> to_left) & self.inside == self.inside & !lock.low
        })
    }
}

/// Tries the four turns of a key, held in a square of `SIDE` words.
fn search<const SIDE: usize>(rows: &[Row], grooves: &Grooves) -> Option<Placement> {
    let side = rows.len();
    let spare_rows = (side - 1).checked_sub(grooves.bottom - grooves.top)?;
    let spare_columns = (side - 1).checked_sub(grooves.right - grooves.left)?;
    // Key columns from which the key covers the bounding box, and those from which it overhangs.
    let covering = lowest_bits(spare_columns + 1) << (grooves.anchor - grooves.left);
    let overhanging_both_sides =
        lowest_bits(side.saturating_sub(grooves.lock.len() - grooves.anchor))
            & !lowest_bits(grooves.anchor + 1);

    let mut key = [0; SIDE];
    key.iter_mut().zip(rows).for_each(|(word, row)| *word = row.low);
    for quarter_turns in 0..4 {
        for (key_row, &teeth) in key[..=spare_rows].iter().enumerate() {
            let Some(last_column) = teeth.checked_ilog2() else { continue };
            let first_tooth = 1 << teeth.trailing_zeros();
            let by_last_tooth = 1 << last_column >> (grooves.anchor_row_end - grooves.anchor);
            let mut on_anchor =
                (first_tooth | by_last_tooth | overhanging_both_sides) & teeth & covering;
            while on_anchor != 0 {
                let row = grooves.top as isize - key_row as isize;
                let column = grooves.anchor as isize - on_anchor.trailing_zeros() as isize;
                if grooves.are_filled_by(&key[..side], row, column) {
                    return Some(Placement { quarter_turns, row, column });
                }
                on_anchor &= on_anchor - 1;
            }
        }
        // Upside down and then transposed is a clockwise turn.
        key[..side].reverse();
        transpose(&mut key);
    }
    None
}

/// Swaps the top-right and bottom-left quarters of every block, for ever smaller blocks.
fn transpose<const SIDE: usize>(matrix: &mut [u64; SIDE]) {
    swap_quarters::<SIDE, 32>(matrix);
    swap_quarters::<SIDE, 16>(matrix);
    swap_quarters::<SIDE, 8>(matrix);
    swap_quarters::<SIDE, 4>(matrix);
    swap_quarters::<SIDE, 2>(matrix);
    swap_quarters::<SIDE, 1>(matrix);
}

/// `HALF` is half the side of a block. Constant sizes let the compiler unroll and vectorize.
fn swap_quarters<const SIDE: usize, const HALF: usize>(matrix: &mut [u64; SIDE]) {
    // `HALF` ones and `HALF` zeros, repeated.
    let left_halves = u64::MAX / ((1 << HALF) + 1);
    for block in matrix.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = block.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> HALF ^ *lower) & left_halves;
            *upper ^= differing << HALF;
            *lower ^= differing;
        }
    }
}

fn lowest_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}
