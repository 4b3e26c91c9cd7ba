//! Checks a placement without searching.
//!
//! It follows each tooth to where the placement puts it. Different teeth land on different
//! cells. So if every tooth on the lock lands in a groove, and they are as many as the grooves,
//! they cover exactly the grooves, and "true" is proved. "False" has no evidence.

use super::{Case, GROOVE, Placement};

pub(super) fn check(case: &Case, placement: &Placement) -> Result<(), String> {
    let (key, lock) = (case.key(), case.lock());
    let last = key.rows() - 1;
    let mut filled = 0;
    for (row, column) in key.ones() {
        let (turned_row, turned_column) = match placement.quarter_turns {
            0 => (row, column),
            1 => (column, last - row),
            2 => (last - row, last - column),
            3 => (last - column, row),
            turns => return Err(format!("{turns} is not a number of quarter turns")),
        };
        let lock_row = placement.row.saturating_add_unsigned(turned_row);
        let lock_column = placement.column.saturating_add_unsigned(turned_column);
        match lock.at(lock_row, lock_column) {
            None => {}
            Some(GROOVE) => filled += 1,
            Some(_) => {
                return Err(format!("teeth collide at row {lock_row}, column {lock_column}"));
            }
        }
    }
    let grooves = lock.rows() * lock.columns() - lock.sum() as usize;
    if filled != grooves {
        return Err(format!("only {filled} of {grooves} grooves are filled"));
    }
    Ok(())
}
