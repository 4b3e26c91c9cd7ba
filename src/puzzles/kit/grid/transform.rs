//! Geometry for generators, shrinkers, laws and pictures.
//!
//! Solvers and evidence checkers must not use it: a bug that two of them shared would be
//! invisible to a comparison.

use super::{Grid, Row};

impl Grid {
    pub(crate) fn transposed(&self) -> Self {
        let gathered = |plane: fn(&Row) -> u64, column: usize| {
            self.words().iter().rev().fold(0, |word, row| word << 1 | plane(row) >> column & 1)
        };
        let has_high_bits = self.words().iter().any(|row| row.high != 0);
        let row = |column: usize| Row {
            low: gathered(|row| row.low, column),
            high: if has_high_bits { gathered(|row| row.high, column) } else { 0 },
        };
        Self::from_words(self.rows(), (0..self.columns()).map(row).collect())
    }

    pub(crate) fn upside_down(&self) -> Self {
        Self::from_words(self.columns(), self.words().iter().rev().copied().collect())
    }

    /// Turned clockwise.
    pub(crate) fn turned(&self, quarter_turns: u8) -> Self {
        let mirrored = |plane: u64| plane.reverse_bits() >> (64 - self.columns());
        let half_turned = || {
            self.words()
                .iter()
                .rev()
                .map(|row| Row { low: mirrored(row.low), high: mirrored(row.high) })
        };
        match quarter_turns % 4 {
            0 => self.clone(),
            1 => self.upside_down().transposed(),
            2 => Self::from_words(self.columns(), half_turned().collect()),
            _ => self.transposed().upside_down(),
        }
    }

    /// One of the square's eight symmetries: 0 to 3 are turns, 4 to 7 turns of the mirror image.
    pub(crate) fn symmetry(&self, index: u8) -> Self {
        match index {
            0..4 => self.turned(index),
            _ => self.upside_down().turned(index - 4),
        }
    }

    /// The part of the given shape whose top-left corner is at `corner`. What lies outside
    /// the grid reads as `fill`.
    pub(crate) fn window(&self, corner: (isize, isize), shape: (usize, usize), fill: u8) -> Self {
        let to_left = corner.1.max(0) as u32;
        let to_right = (-corner.1).max(0) as u32;
        let whole_row = |columns: usize| Row::filled(columns, 1).low;
        let moved =
            |plane: u64| plane.unbounded_shr(to_left).unbounded_shl(to_right) & whole_row(shape.1);
        let outside = Row::filled(shape.1, fill);
        let covered = moved(whole_row(self.columns()));
        let row = |row: usize| match row
            .checked_add_signed(corner.0)
            .and_then(|row| self.words().get(row))
        {
            Some(word) => Row {
                low: moved(word.low) | outside.low & !covered,
                high: moved(word.high) | outside.high & !covered,
            },
            None => outside,
        };
        Self::from_words(shape.1, (0..shape.0).map(row).collect())
    }

    /// Without the given row and column, where there is one.
    pub(crate) fn without(&self, row: Option<usize>, column: Option<usize>) -> Self {
        let skip = |index: usize, gone: Option<usize>| {
            index + usize::from(gone.is_some_and(|gone| index >= gone))
        };
        Self::from_fn(
            self.rows() - usize::from(row.is_some()),
            self.columns() - usize::from(column.is_some()),
            |r, c| self.get(skip(r, row), skip(c, column)),
        )
    }

    /// Each cell replaced by `value(row, column, old value)`.
    pub(crate) fn map(&self, mut value: impl FnMut(usize, usize, u8) -> u8) -> Self {
        Self::from_fn(self.rows(), self.columns(), |row, column| {
            value(row, column, self.get(row, column))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transforms_move_cells_where_their_names_say() {
        let grid = Grid::from_fn(2, 3, |row, column| [[1, 2, 3], [0, 0, 1]][row][column]);
        assert_eq!(grid.transposed().to_string(), "10/20/31");
        assert_eq!(grid.turned(1).to_string(), "01/02/13");
        assert_eq!(grid.turned(2).to_string(), "100/321");
        assert_eq!(grid.turned(3).to_string(), "31/20/10");
        assert_eq!(grid.symmetry(4).to_string(), "001/123");
        assert_eq!(grid.window((-1, 1), (2, 3), 0).to_string(), "000/230");
        assert_eq!(grid.window((1, -1), (2, 5), 3).to_string(), "30013/33333");
        assert_eq!(grid.without(Some(1), Some(1)).to_string(), "13");
    }
}
