//! Vectors and matrices modulo 4, with up to 64 entries of a vector in two words.
//!
//! This arithmetic belongs to the algebra solver alone.

use std::ops::{Add, Mul, Neg};

use crate::puzzles::kit::grid::Row;

impl Add for Row {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { low: self.low ^ other.low, high: self.high ^ other.high ^ (self.low & other.low) }
    }
}

impl Neg for Row {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { low: self.low, high: self.high ^ self.low }
    }
}

impl Mul<u8> for Row {
    type Output = Self;

    #[inline]
    fn mul(self, factor: u8) -> Self {
        (0..factor).fold(Self::default(), |sum, _| sum.add(self))
    }
}

pub(in crate::puzzles::clocks) fn unit(index: usize) -> Row {
    Row { low: 1 << index, high: 0 }
}

#[inline]
pub(in crate::puzzles::clocks) fn entry(vector: Row, index: usize) -> u8 {
    ((vector.low >> index & 1) + 2 * (vector.high >> index & 1)) as u8
}

/// The sum of the entries, as ordinary numbers.
#[inline]
pub(in crate::puzzles::clocks) fn sum(vector: &Row) -> u32 {
    vector.low.count_ones() + 2 * vector.high.count_ones()
}

/// A square matrix's rows from its columns, or its columns from its rows.
pub(in crate::puzzles::clocks) fn transposed(vectors: &[Row]) -> Vec<Row> {
    let across = |index: usize| {
        let prepend = |line: Row, vector: &Row| Row {
            low: 2 * line.low + (vector.low >> index & 1),
            high: 2 * line.high + (vector.high >> index & 1),
        };
        vectors.iter().rev().fold(Row::default(), prepend)
    };
    (0..vectors.len()).map(across).collect()
}

/// A matrix as every sum of each eight adjacent columns, so that a product is a few look-ups.
pub(in crate::puzzles::clocks) struct Matrix(Vec<[Row; 256]>);

impl Matrix {
    pub fn from_columns(columns: &[Row]) -> Self {
        let sums = |eight: &[Row]| {
            std::array::from_fn(|chosen| {
                let terms = (0..).zip(eight).filter(|(index, _)| chosen >> index & 1 == 1);
                terms.fold(Row::default(), |sum, (_, &column)| sum + column)
            })
        };
        Self(columns.chunks(8).map(sums).collect())
    }

    #[inline]
    pub fn times(&self, vector: Row) -> Row {
        let bytes = vector.low.to_le_bytes().into_iter().zip(vector.high.to_le_bytes());
        let terms =
            self.0.iter().zip(bytes).map(|(sums, (once, twice))| {
                sums[usize::from(once)] + sums[usize::from(twice)] * 2
            });
        terms.fold(Row::default(), Row::add)
    }
}
