//! The grid type: up to 64×64 cells of two bits, a row in two machine words.

mod transform;

use std::fmt;

use smallvec::SmallVec;

use crate::report::{Cell, Panel, Tone};

/// The longest side that a grid can have.
pub const MAX_SIDE: usize = 64;

/// One row. Bit `c` of `low` and of `high` are the two bits of the cell in column `c`.
/// Bits past the last column are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    pub low: u64,
    pub high: u64,
}

impl Row {
    pub fn filled(columns: usize, value: u8) -> Self {
        let plane = |bit: u8| u64::from(bit & 1) * (u64::MAX >> (64 - columns));
        Self { low: plane(value), high: plane(value >> 1) }
    }
}

/// Holds every coin and clock board of the judge without allocating.
pub(crate) type Rows = SmallVec<[Row; 10]>;

/// A rectangle of values from 0 to 3, with sides from 1 to [`MAX_SIDE`].
///
/// It displays as rows of digits with `/` between them.
#[derive(PartialEq, Eq, Hash)]
pub struct Grid {
    columns: usize,
    words: Rows,
}

impl Grid {
    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.words.len()
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The value of one cell, counted from 0.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> u8 {
        assert!(column < self.columns, "column {column} is outside the grid");
        let Row { low, high } = self.words[row];
        ((low >> column & 1) | (high >> column & 1) << 1) as u8
    }

    /// The grid as nested vectors, as the judge passes it to a solution.
    pub fn to_rows<T: From<u8>>(&self) -> Vec<Vec<T>> {
        let cells = |row: usize| (0..self.columns).map(move |column| self.get(row, column).into());
        (0..self.rows()).map(|row| cells(row).collect()).collect()
    }

    pub(crate) fn from_words(columns: usize, words: Rows) -> Self {
        Self { columns, words }
    }

    pub(crate) fn from_fn(
        rows: usize,
        columns: usize,
        mut value: impl FnMut(usize, usize) -> u8,
    ) -> Self {
        let mut grid = Self::filled(rows, columns, 0);
        for (row, word) in grid.words.iter_mut().enumerate() {
            for column in 0..columns {
                let value = u64::from(value(row, column));
                word.low |= (value & 1) << column;
                word.high |= (value >> 1 & 1) << column;
            }
        }
        grid
    }

    pub(crate) fn filled(rows: usize, columns: usize, value: u8) -> Self {
        Self::from_words(columns, Rows::from_elem(Row::filled(columns, value), rows))
    }

    #[inline]
    pub(crate) fn words(&self) -> &[Row] {
        &self.words
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [Row] {
        &mut self.words
    }

    /// The sum of all cells.
    #[inline]
    pub(crate) fn sum(&self) -> u32 {
        let count = |row: &Row| row.low.count_ones() + 2 * row.high.count_ones();
        if self.rows().max(self.columns) > 8 {
            return self.words.iter().map(count).sum();
        }
        // Counting bits is slow without a special instruction, so a small grid is made one row.
        let join = |all: Row, row: &Row| Row {
            low: all.low << 8 | row.low,
            high: all.high << 8 | row.high,
        };
        count(&self.words.iter().fold(Row::default(), join))
    }

    /// Stores `value` modulo 4.
    pub(crate) fn set(&mut self, row: usize, column: usize, value: u8) {
        let (word, value) = (&mut self.words[row], u64::from(value));
        word.low = word.low & !(1 << column) | (value & 1) << column;
        word.high = word.high & !(1 << column) | (value >> 1 & 1) << column;
    }

    /// The value at a position that may be outside the grid.
    #[inline]
    pub(crate) fn at(&self, row: isize, column: isize) -> Option<u8> {
        let row = usize::try_from(row).ok()?;
        let column = usize::try_from(column).ok()?;
        (row < self.rows() && column < self.columns).then(|| self.get(row, column))
    }

    /// The digits under a title, with all but 0 in this tone.
    pub(crate) fn panel(&self, title: impl Into<String>, tone: Tone) -> Panel {
        Panel::new(title, (self.rows(), self.columns()), |row, column| {
            Cell::digit(self.get(row, column), tone)
        })
    }

    /// The positions of the cells that hold 1 or 3, in reading order.
    pub(crate) fn ones(&self) -> impl Iterator<Item = (usize, usize)> {
        self.words().iter().enumerate().flat_map(|(row, word)| {
            let mut rest = word.low;
            std::iter::from_fn(move || {
                let column = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest ^= 1 << column;
                Some((row, column))
            })
        })
    }

    /// Every (row, column), in reading order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let columns = self.columns;
        (0..self.rows()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }
}

// The derived version would copy the rows one at a time.
impl Clone for Grid {
    #[inline]
    fn clone(&self) -> Self {
        Self::from_words(self.columns, Rows::from_slice(&self.words))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.positions().try_for_each(|(row, column)| {
            let separator = if row > 0 && column == 0 { "/" } else { "" };
            write!(f, "{separator}{}", self.get(row, column))
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
