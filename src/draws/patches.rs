//! Long runs and repeated blocks inside a list that is otherwise random. Carries, matches and
//! compressed spans go wrong there, and no style of single draws makes them.

use smallvec::SmallVec;

use super::random::{Words, mix};
use super::steering::Range;

/// A list is cut into this many parts. Every second is a patch, and any may be empty.
const PARTS: [usize; 4] = [3, 3, 5, 7];
/// A repeated block has one of these lengths, or is half of its patch, or all of it.
const SHORT_BLOCKS: [usize; 5] = [1, 1, 2, 3, 8];

const SIMPLEST: Range = Range { low: 0, high: 0 };
const HIGHEST: Range = Range { low: i128::MAX, high: i128::MAX };

/// Some elements in a row.
pub(super) struct Piece {
    pub length: usize,
    /// Pieces with the same seed get the same draws.
    pub seed: u64,
    /// How far their values are to be from the simplest.
    pub wish: Option<Range>,
}

/// All repeated blocks of a case begin alike, so its lists have parts in common too.
pub(super) fn pieces(length: usize, case_seed: u64, words: &mut Words) -> SmallVec<[Piece; 8]> {
    let mut ends: SmallVec<[usize; 8]> =
        (1..words.pick(&PARTS)).map(|_| words.below(length + 1)).collect();
    ends.push(length);
    ends.sort_unstable();
    let (mut pieces, mut start) = (SmallVec::new(), 0);
    for (number, end) in ends.into_iter().enumerate() {
        let length = end - std::mem::replace(&mut start, end);
        let whole = Piece { length, seed: words.next(), wish: None };
        match words.below(8) {
            _ if length == 0 => {}
            _ if number % 2 == 0 => pieces.push(whole),
            0..4 => pieces.push(Piece { wish: Some(SIMPLEST), ..whole }),
            4 => pieces.push(Piece { wish: Some(HIGHEST), ..whole }),
            _ => {
                let short = words.pick(&SHORT_BLOCKS);
                let block = words.pick(&[short, short, length.div_ceil(2), length]);
                let repeat = |at: usize| Piece {
                    length: block.min(length - at),
                    seed: mix(case_seed, 0),
                    wish: None,
                };
                pieces.extend((0..length).step_by(block).map(repeat));
            }
        }
    }
    pieces
}
