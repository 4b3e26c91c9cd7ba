//! Differential testing for three grid puzzles: [`lock`] and key, 2D [`coins`] flipping, and
//! [`clocks`]. Each module has a `Case` that cannot be built invalid, a fast `solve`, and an
//! exhaustive `reference`.
//!
//! # Check a solver of your own
//!
//! One call tries it on legal cases and returns the smallest one on which it is wrong or panics.
//! In a `#[test]`, [`assert_correct`] panics with a drawing of that case.
//!
//! ```
//! use gridcheck::{Answer, Check, coins};
//!
//! // A first attempt, which counts coins where it should count flips.
//! fn solution(beginning: Vec<Vec<i32>>, target: Vec<Vec<i32>>) -> usize {
//!     beginning.concat().iter().zip(target.concat()).filter(|(a, b)| **a != *b).count()
//! }
//!
//! let wrong = Check::new()
//!     .run(|case: &coins::Case| solution(case.beginning().to_rows(), case.target().to_rows()))
//!     .unwrap_err();
//! assert_eq!(wrong.case().to_string(), "beginning=00 target=11");
//! assert_eq!(wrong.expected(), Some(Answer::Integer(1)));
//! assert_eq!(wrong.actual(), Some(Answer::Integer(2)));
//!
//! gridcheck::assert_correct(|case: &coins::Case| coins::solve(case).moves());
//! ```
//!
//! # Use the cases in your own properties and fuzz targets
//!
//! Every `Case` implements [`quickcheck::Arbitrary`], with the minimizer's shrinking steps. It has
//! any size up to 64; [`Legal`] keeps it within the judge's limits.
//!
//! ```
//! use gridcheck::{Legal, clocks};
//!
//! fn at_most_three_moves_a_clock(Legal(case): Legal<clocks::Case>) -> bool {
//!     let side = case.hands().rows() as u32;
//!     clocks::solve(&case).unwrap().moves().is_some_and(|moves| moves <= 3 * side * side)
//! }
//!
//! quickcheck::quickcheck(at_most_three_moves_a_clock as fn(_) -> bool);
//! ```
//!
//! It implements [`arbitrary::Arbitrary`] too, and any bytes make a case. So a cargo-fuzz target is
//! `fuzz_target!(|case: lock::Case| target(case));` with a function like this one:
//!
//! ```
//! use arbitrary::{Arbitrary, Unstructured};
//! use gridcheck::lock;
//!
//! fn target(case: lock::Case) {
//!     assert_eq!(lock::solve(&case).is_some(), lock::reference::solve(&case).is_some());
//! }
//!
//! target(lock::Case::arbitrary_take_rest(Unstructured::new(b"any bytes"))?);
//! # Ok::<(), arbitrary::Error>(())
//! ```

mod check;
#[cfg(feature = "cli")]
mod cli;
mod fuzz;
mod grid;
mod interop;
mod notation;
mod picture;
mod puzzle;
mod puzzles;
#[cfg(all(feature = "cli", unix))]
mod submission;
mod verify;

pub use check::{Check, assert_correct};
pub use grid::{Grid, MAX_SIDE};
pub use interop::Legal;
pub use notation::ParseError;
pub use puzzle::{Answer, CaseError, TooCostly};
pub use puzzles::{clocks, coins, lock};
pub use verify::{Counterexample, Minimality, Verdict};

/// One of [`lock::Case`], [`coins::Case`] and [`clocks::Case`]. Other crates cannot implement it.
pub trait AnyCase: puzzle::Puzzle {}

/// The machinery behind this project's own binary, tests, benchmarks and fuzz targets.
/// It is not part of the public API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::check::number_from_environment;
    #[cfg(feature = "cli")]
    pub use crate::cli::main as run_command_line;
    pub use crate::fuzz::*;
    pub use crate::interop::from_bytes;
    pub use crate::notation::{Reader, Record, to_json, to_pretty_json};
    pub use crate::puzzle::*;
    pub use crate::puzzles::{PUZZLES, Task, all_faults, dispatch};
    pub use crate::verify::*;
}
