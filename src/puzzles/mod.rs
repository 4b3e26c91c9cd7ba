//! The one list of puzzles, and the kit that they are built from.
//!
//! Each puzzle's folder has the same files. `generate` or `survey` makes a case, the optimized
//! solvers and the `reference` answer it, and `evidence` checks each answer. If they disagree,
//! `shrink` proposes smaller cases and `draw` shows the last. `faults` are wrong solvers that all
//! of this must catch.

pub mod clocks;
pub mod coins;
pub mod kit;
pub mod lock;

use kit::{Puzzle, Spec};

/// Every puzzle.
pub const PUZZLES: &[&Spec] = &[lock::Case::SPEC, coins::Case::SPEC, clocks::Case::SPEC];

kit::interop::case_traits!(lock::Case);
kit::interop::case_traits!(coins::Case);
kit::interop::case_traits!(clocks::Case);

/// `with_puzzle!(spec, P => work)` does `work` with `P` as the case type that `spec` describes.
#[doc(hidden)]
#[macro_export]
macro_rules! with_puzzle {
    ($spec:expr, $case:ident => $work:expr) => {
        $crate::with_puzzle!($spec, $case => $work, among lock coins clocks)
    };
    ($spec:expr, $case:ident => $work:expr, among $($puzzle:ident)*) => {
        match $spec.name {
            $(stringify!($puzzle) => {
                type $case = $crate::$puzzle::Case;
                $work
            })*
            _ => unreachable!("every spec is in the list"),
        }
    };
}

/// Every planted fault's name, with its puzzle.
pub fn all_faults() -> Vec<(&'static str, &'static Spec)> {
    let of_puzzle = |&spec: &&'static Spec| -> Vec<_> {
        with_puzzle!(spec, P => P::FAULTS.iter().map(|fault| (fault.name, spec)).collect())
    };
    PUZZLES.iter().flat_map(of_puzzle).collect()
}
