//! Pictures of the moves that solve a clock board, or of the weights that show that none do.

use super::{Case, Solution};
use crate::report::{Picture, Tone};

pub(super) fn solution(case: &Case, solution: &Solution) -> Picture {
    match solution {
        Solution::Turns(turns) => Picture {
            panels: vec![turns.panel(tr!("moves"), Tone::Good)],
            caption: vec![tr!("Make this many moves at each clock, in any order.")],
        },
        Solution::Weights(weights) => {
            let products =
                weights.map(|row, column, weight| weight * case.hands().get(row, column));
            let sum = products
                .positions()
                .fold(0, |sum, (row, column)| (sum + products.get(row, column)) % 4);
            Picture {
                panels: vec![
                    weights.panel(tr!("weights"), Tone::Filled),
                    products.panel(tr!("weight * hand"), Tone::Bad),
                ],
                caption: vec![
                    tr!("The weights of the clocks that any one move turns add up to 0 (mod 4)."),
                    tr!(
                        "So the sum of weight * hand stays {sum} (mod 4), but a solved board has 0.",
                        sum
                    ),
                ],
            }
        }
    }
}
