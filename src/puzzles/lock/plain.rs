//! Puts each tooth in turn on the first groove, cell by cell. It confirms a "false" at any size.
//!
//! Some tooth lies on that groove in every placement that opens the lock, so none is missed. A
//! placement opens it if every groove has a tooth on it and no other tooth is over the lock, which a
//! table of running totals tells at once.

use super::{Case, GROOVE, Placement, TOOTH};

/// Every placement that opens the lock. A lock without grooves gets only one, beside it.
pub(super) fn placements(case: &Case) -> impl Iterator<Item = Placement> + use<> {
    let (lock, side) = (case.lock(), case.lock().rows() as isize);
    let grooves: Vec<(isize, isize)> = lock
        .positions()
        .filter(|&(row, column)| lock.get(row, column) == GROOVE)
        .map(|(row, column)| (row as isize, column as isize))
        .collect();
    let beside = grooves.is_empty().then_some(Placement { quarter_turns: 0, row: side, column: 0 });
    let key: Vec<Vec<u8>> = case.key().to_rows();
    let on_the_lock = (0..4).flat_map(move |quarter_turns| {
        let Some(&(first_row, first_column)) = grooves.first() else { return Vec::new() };
        let key = Key::turned(&key, quarter_turns);
        let corners =
            key.teeth.iter().map(|(row, column)| (first_row - row, first_column - column));
        let opens = |&(top, left): &(isize, isize)| {
            key.teeth_within(-top, -left, side) == grooves.len()
                && grooves
                    .iter()
                    .all(|(row, column)| key.teeth_within(row - top, column - left, 1) == 1)
        };
        corners
            .filter(opens)
            .map(|(row, column)| Placement { quarter_turns, row, column })
            .collect()
    });
    beside.into_iter().chain(on_the_lock)
}

struct Key {
    side: usize,
    teeth: Vec<(isize, isize)>,
    /// For each corner between cells, in reading order, the teeth above it and to its left.
    totals: Vec<u16>,
}

impl Key {
    fn turned(cells: &[Vec<u8>], quarter_turns: u8) -> Self {
        let (side, last) = (cells.len(), cells.len() - 1);
        let (mut teeth, mut totals) = (Vec::new(), vec![0; (side + 1) * (side + 1)]);
        for row in 0..side {
            let mut in_row = 0;
            for column in 0..side {
                let cell = match quarter_turns {
                    0 => cells[row][column],
                    1 => cells[last - column][row],
                    2 => cells[last - row][last - column],
                    _ => cells[column][last - row],
                };
                if cell == TOOTH {
                    teeth.push((row as isize, column as isize));
                    in_row += 1;
                }
                let above = row * (side + 1) + column + 1;
                totals[above + side + 1] = totals[above] + in_row;
            }
        }
        Self { side, teeth, totals }
    }

    /// The teeth in a square, which may reach beyond the key.
    fn teeth_within(&self, top: isize, left: isize, length: isize) -> usize {
        let inside = |index: isize| index.clamp(0, self.side as isize) as usize;
        let total =
            |row: isize, column: isize| self.totals[inside(row) * (self.side + 1) + inside(column)];
        let (bottom, right) = (top + length, left + length);
        usize::from(
            total(bottom, right) + total(top, left) - total(top, right) - total(bottom, left),
        )
    }
}
