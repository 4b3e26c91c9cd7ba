//! Tries all 4^n first rows, and chases each down the board.
//!
//! Once the moves of a row are made, only the clock below can still turn one of its hands. So the
//! first row's moves force all the others, and they are a solution if the last row ends at twelve.
//!
//! The chase is bit-sliced: a `Slice` holds the same clock in 256 different attempts, so one
//! word operation advances 64 of them. It costs 4^n·n²/256 steps of a few dozen such operations.

use std::array;

use super::{Case, Solution};
use crate::puzzles::kit::TooCostly;
use crate::puzzles::kit::grid::Grid;

const LONGEST_SIDE: usize = 12;
/// The attempts of one batch differ in this many leading columns of the first row.
const SLICED_COLUMNS: usize = 4;
const WORDS: usize = 4;

/// The solution with the fewest moves. Refuses a board larger than 12×12.
pub fn solve(case: &Case) -> Result<Solution, TooCostly> {
    let (hands, n) = (case.hands(), case.side());
    TooCostly::check("first-row", "first rows", 2 * n, 2 * LONGEST_SIDE)?;
    if let Some(fewest) =
        solutions(hands).into_iter().map(Solution::Turns).min_by_key(Solution::moves)
    {
        return Ok(fewest);
    }
    // Being neighbours is mutual, so moves that change no hand are weights that no move changes.
    let weights = solutions(&Grid::filled(n, n, 0)).into_iter().find(|weights| {
        let terms = hands
            .positions()
            .map(|(row, column)| weights.get(row, column) * hands.get(row, column));
        terms.fold(0, u8::wrapping_add) % 4 != 0
    });
    Ok(Solution::Weights(weights.expect("an unsolvable board has a weighting")))
}

/// Every solution of a board of at most 12×12.
pub(super) fn solutions(hands: &Grid) -> Vec<Grid> {
    let n = hands.rows();
    let sliced_hands: Vec<Slice> = hands
        .positions()
        .map(|(row, column)| Slice::ALL[usize::from(hands.get(row, column))])
        .collect();
    // The moves at each clock, inside a border of zeros. Row n + 1 gets the moves that a row
    // below the board would have to make.
    let stride = n + 2;
    let mut turns = vec![Slice::ALL[0]; stride * stride];
    let mut found = Vec::new();
    let sliced_columns = n.min(SLICED_COLUMNS);
    for batch in 0..4_usize.pow((n - sliced_columns) as u32) {
        // The batch number counts through the other columns, the last one fastest.
        let first_changed =
            if batch == 0 { 0 } else { n - 1 - batch.trailing_zeros() as usize / 2 };
        for column in first_changed..n {
            turns[stride + 1 + column] = match Slice::COUNTING.get(column) {
                Some(&counting) => counting,
                None => Slice::ALL[batch >> (2 * (n - 1 - column)) & 3],
            };
        }
        for (row, hands) in sliced_hands.chunks_exact(n).enumerate() {
            // A change spreads one column to the left in each row. Beyond it the last batch stands.
            let start = first_changed.saturating_sub(row + 1);
            let (done, below) = turns[row * stride + start..].split_at_mut(2 * stride);
            let (above, here) = done.split_at(stride);
            for (((below, above), here), hand) in
                below[1..].iter_mut().zip(&above[1..]).zip(here.windows(3)).zip(&hands[start..])
            {
                *below = hand.plus(above).plus(&here[0]).plus(&here[1].plus(&here[2])).negated();
            }
        }
        let leftover = &turns[(n + 1) * stride..];
        for word in 0..WORDS {
            let mut solved = leftover
                .iter()
                .fold(u64::MAX, |solved, slice| solved & !slice.low[word] & !slice.high[word]);
            while solved != 0 {
                let attempt = 64 * word + solved.trailing_zeros() as usize;
                // On a narrow board the later attempts repeat the earlier ones.
                if attempt >> (2 * sliced_columns) == 0 {
                    found.push(Grid::from_fn(n, n, |row, column| {
                        turns[(row + 1) * stride + column + 1].get(attempt)
                    }));
                }
                solved &= solved - 1;
            }
        }
    }
    found
}

/// 256 numbers modulo 4: their low bits and their high bits.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Slice {
    low: [u64; WORDS],
    high: [u64; WORDS],
}

impl Slice {
    /// Each value, in every attempt.
    const ALL: [Self; 4] = {
        let (off, on) = ([0; WORDS], [u64::MAX; WORDS]);
        [
            Self { low: off, high: off },
            Self { low: on, high: off },
            Self { low: off, high: on },
            Self { low: on, high: on },
        ]
    };

    /// Entry `d` holds, in each attempt, base-4 digit `d` of that attempt's number.
    const COUNTING: [Self; SLICED_COLUMNS] = [
        Self { low: [0xaaaa_aaaa_aaaa_aaaa; WORDS], high: [0xcccc_cccc_cccc_cccc; WORDS] },
        Self { low: [0xf0f0_f0f0_f0f0_f0f0; WORDS], high: [0xff00_ff00_ff00_ff00; WORDS] },
        Self { low: [0xffff_0000_ffff_0000; WORDS], high: [0xffff_ffff_0000_0000; WORDS] },
        Self { low: [0, u64::MAX, 0, u64::MAX], high: [0, 0, u64::MAX, u64::MAX] },
    ];

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Self {
            low: array::from_fn(|word| self.low[word] ^ other.low[word]),
            high: array::from_fn(|word| {
                self.high[word] ^ other.high[word] ^ (self.low[word] & other.low[word])
            }),
        }
    }

    #[inline]
    fn negated(&self) -> Self {
        Self { low: self.low, high: array::from_fn(|word| self.high[word] ^ self.low[word]) }
    }

    fn get(&self, attempt: usize) -> u8 {
        let bit = |plane: &[u64; WORDS]| (plane[attempt / 64] >> (attempt % 64) & 1) as u8;
        bit(&self.low) + 2 * bit(&self.high)
    }
}
