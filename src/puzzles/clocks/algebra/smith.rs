//! The Smith form of a square matrix modulo 4.
//!
//! The pivot is an odd entry while there is one, and a 2 after that. Either way it divides every
//! entry that is left, so its row and its column can be cleared.

use super::packed::{entry, transposed, unit};
use crate::puzzles::kit::grid::Row;

/// `U·T·V` is diagonal, and `U` and `V` are invertible.
pub(in crate::puzzles::clocks) struct Smith {
    pub u_rows: Vec<Row>,
    /// Each entry is 1, 2 or 0.
    pub diagonal: Vec<u8>,
    pub v_columns: Vec<Row>,
}

impl Smith {
    pub fn of(mut columns: Vec<Row>) -> Self {
        let side = columns.len();
        let identity: Vec<Row> = (0..side).map(unit).collect();
        let mut smith =
            Self { u_rows: identity.clone(), diagonal: vec![0; side], v_columns: identity };
        for step in 0..side {
            let remaining =
                (step..side).flat_map(|row| (step..side).map(move |column| (row, column)));
            let holding = |value: u8| {
                remaining.clone().find(|&(row, column)| entry(columns[column], row) == value)
            };
            let Some((row, column)) = [1, 3, 2].into_iter().find_map(holding) else { break };

            eliminate(&mut columns, &mut smith.v_columns, step, column, row);
            let mut rows = transposed(&columns);
            smith.diagonal[step] = eliminate(&mut rows, &mut smith.u_rows, step, row, step);
            columns = transposed(&rows);
        }
        smith
    }
}

/// Moves line `chosen` to `step` and clears entry `index` in the lines after it, doing the same to
/// `record`. Returns the pivot.
fn eliminate(
    lines: &mut [Row],
    record: &mut [Row],
    step: usize,
    chosen: usize,
    index: usize,
) -> u8 {
    lines.swap(step, chosen);
    record.swap(step, chosen);
    if entry(lines[step], index) == 3 {
        (lines[step], record[step]) = (-lines[step], -record[step]);
    }
    let pivot = entry(lines[step], index);
    for other in step + 1..lines.len() {
        let factor = entry(lines[other], index) / pivot;
        lines[other] = lines[other] + -lines[step] * factor;
        record[other] = record[other] + -record[step] * factor;
    }
    pivot
}
