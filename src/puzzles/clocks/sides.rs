//! What is known of each side, so that no solver under test decides what is legal or affordable.

use std::sync::OnceLock;

use super::{Case, reference};

/// The sides at which a solvable board has several solutions, each with the base-2 logarithm of how
/// many. At these and no others, some boards cannot be solved. Tests hold both the algebra and the
/// plain solver to it.
const SEVERAL: [(usize, usize); 28] = [
    (4, 6),
    (5, 4),
    (9, 12),
    (11, 12),
    (14, 6),
    (16, 12),
    (17, 4),
    (19, 24),
    (23, 28),
    (24, 6),
    (29, 16),
    (30, 30),
    (32, 30),
    (33, 24),
    (34, 6),
    (35, 12),
    (39, 48),
    (41, 4),
    (44, 6),
    (47, 60),
    (49, 12),
    (50, 12),
    (53, 4),
    (54, 6),
    (59, 36),
    (61, 60),
    (62, 36),
    (64, 42),
];

/// Sides with more solutions than 2 to this power are too slow to draw at random.
const QUICK_LOG2: usize = 16;
/// Sides with more than 2 to this power are refused.
const SOLVED_LOG2: usize = 24;

/// A solvable board of this side has 2 to this power solutions.
pub(super) fn solutions_log2(side: usize) -> usize {
    SEVERAL.iter().find(|&&(known, _)| known == side).map_or(0, |&(_, log2)| log2)
}

pub(super) fn is_solved(side: usize) -> bool {
    solutions_log2(side) <= SOLVED_LOG2
}

pub(super) fn quick_at_or_below(side: usize) -> usize {
    (1..=side).rev().find(|&side| solutions_log2(side) <= QUICK_LOG2).unwrap_or(1)
}

/// The sides that have several solutions, and few enough to be drawn at random.
pub(super) fn quick_with_several() -> impl Iterator<Item = usize> {
    SEVERAL.iter().filter(|&&(_, log2)| log2 <= QUICK_LOG2).map(|&(side, _)| side)
}

/// A board is solvable if every way of moving that changes no hand weighs it as 0. The reference
/// lists those ways, once for each side.
pub(super) fn is_legal_board_solvable(case: &Case) -> bool {
    static WEIGHTS: [OnceLock<Vec<Vec<u8>>>; 9] = [const { OnceLock::new() }; 9];
    let (n, hands) = (case.side(), case.hands());
    let weighs_nothing = |weights: &Vec<u8>| {
        let terms = hands
            .positions()
            .zip(weights)
            .map(|((row, column), weight)| hands.get(row, column) * weight);
        terms.fold(0, u8::wrapping_add) % 4 == 0
    };
    solutions_log2(n) == 0
        || WEIGHTS[n]
            .get_or_init(|| reference::solutions(&vec![0; n * n], n))
            .iter()
            .all(weighs_nothing)
}
