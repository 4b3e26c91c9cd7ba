//! Puts each tooth in turn on the first groove. It confirms a "false" at any size.
//!
//! Some tooth lies on that groove in every placement that opens the lock, so none is missed. The
//! teeth of one key row are tried together: a few more grooves sift them, and each that is left is
//! then compared with the whole lock.

use super::{Case, Placement};

/// This many grooves sift the teeth. Each leaves about half of them.
const SIEVES: usize = 8;

/// Every placement that opens the lock. A lock without grooves gets only one, beside it.
pub(super) fn placements(case: &Case) -> impl Iterator<Item = Placement> + use<> {
    let side = case.lock().rows();
    let grooves =
        Vec::from_iter(case.lock().words().iter().map(|row| !row.low & u64::MAX >> (64 - side)));
    let sieves = Vec::from_iter(cells(&grooves).take(SIEVES));
    let beside =
        sieves.is_empty().then_some(Placement { quarter_turns: 0, row: side as isize, column: 0 });
    let mut key = Vec::from_iter(case.key().words().iter().map(|row| row.low));
    let on_the_lock = (0..4).flat_map(move |quarter_turns| {
        let Some(&(first_row, first_column)) = sieves.first() else { return Vec::new() };
        if quarter_turns > 0 {
            key = turned_clockwise(&key);
        }
        let sifted = |key_row: isize| {
            let has_tooth_on = |&(row, column): &(isize, isize)| {
                moved(row_of(&key, key_row + row - first_row), first_column - column)
            };
            sieves.iter().fold(
                u64::MAX,
                |teeth, groove| if teeth == 0 { 0 } else { teeth & has_tooth_on(groove) },
            )
        };
        let teeth = Vec::from_iter((0..key.len() as isize).map(sifted));
        let corners = cells(&teeth).map(|(row, column)| (first_row - row, first_column - column));
        let opens = |&(top, left): &(isize, isize)| {
            let fits = |row: usize| {
                moved(row_of(&key, row as isize - top), left) & u64::MAX >> (64 - side)
                    == grooves[row]
            };
            // A wrong placement most likely shows beside the first groove.
            (first_row as usize..side).chain((0..first_row as usize).rev()).all(fits)
        };
        corners
            .filter(opens)
            .map(|(row, column)| Placement { quarter_turns, row, column })
            .collect()
    });
    beside.into_iter().chain(on_the_lock)
}

/// The row and the column of each bit that is set, in reading order.
fn cells(rows: &[u64]) -> impl Iterator<Item = (isize, isize)> {
    (0..).zip(rows).flat_map(|(row, &bits)| {
        let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| (row, rest.trailing_zeros() as isize))
    })
}

/// A row beyond the key has no teeth.
fn row_of(key: &[u64], row: isize) -> u64 {
    usize::try_from(row).ok().and_then(|row| key.get(row)).map_or(0, |teeth| *teeth)
}

fn moved(bits: u64, to_the_right: isize) -> u64 {
    let distance = to_the_right.unsigned_abs() as u32;
    if to_the_right < 0 { bits.unbounded_shr(distance) } else { bits.unbounded_shl(distance) }
}

/// Each column, read from the bottom up, becomes a row.
fn turned_clockwise(key: &[u64]) -> Vec<u64> {
    let mut turned = vec![0; key.len()];
    for teeth in key {
        for (column, row) in turned.iter_mut().enumerate() {
            *row = *row << 1 | teeth >> column & 1;
        }
    }
    turned
}
