//! Pictures of the moves that solve a clock board, or of the weights that show that none do.

use super::{Case, Solution};
use crate::report::{Picture, Tone};

pub(super) fn solution(case: &Case, solution: &Solution) -> Picture {
    match solution {
        Solution::Turns(turns) => Picture {
            panels: vec![turns.panel("moves", Tone::Good)],
            caption: vec!["Make this many moves at each clock, in any order.".to_owned()],
        },
        Solution::Weights(weights) => {
            let products =
                weights.map(|row, column, weight| weight * case.hands().get(row, column));
            let sum = products
                .positions()
                .fold(0, |sum, (row, column)| (sum + products.get(row, column)) % 4);
            Picture {
                panels: vec![
                    weights.panel("weights", Tone::Filled),
                    products.panel("weight * hand", Tone::Bad),
                ],
                caption: vec![
                    "The weights of the clocks that any one move turns add up to 0 (mod 4)."
                        .to_owned(),
                    format!(
                        "So the sum of weight * hand stays {sum} (mod 4), but a solved board has 0."
                    ),
                ],
            }
        }
    }
}
