//! Finds the smallest input on which fast code disagrees with a reference.
//!
//! # Compare any two functions
//!
//! Write the generator at the problem's full limits. Nobody writes a shrinker.
//!
//! ```
//! use gridcheck::{Draws, compare};
//!
//! let slow = |v: &Vec<u32>| v.iter().map(|&x| u64::from(x)).sum::<u64>() / v.len() as u64;
//! let fast = |v: &Vec<u32>| v.iter().map(|&x| u64::from(x) / v.len() as u64).sum::<u64>();
//! let means = compare(slow, fast).inputs(|d: &mut Draws| d.vec(1..=100_000, |d| d.int(0..=u32::MAX)));
//! assert_eq!(means.run().unwrap_err().case(), &[1, 1]);
//! ```
//!
//! [`property`] needs no reference, and [`model`] compares a structure with a model of it, step by
//! step. Each makes a [`Comparison`], which also runs as a quickcheck property and as a cargo-fuzz target.
//!
//! # Check a solver of one of the three puzzles
//!
//! They are [`lock`] and key, 2D [`coins`] flipping, and [`clocks`]. Each module has a `Case` that
//! cannot be built invalid, a fast `solve`, and an exhaustive `reference`.
//!
//! One call tries a solver on legal cases and returns the smallest one on which it is wrong or panics.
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

// A lighter build leaves out some users of the shared code. The full one tells what is really unused.
#![cfg_attr(not(all(feature = "cli", unix)), allow(dead_code, unused_imports))]

#[macro_use]
extern crate tr;

mod api;
#[cfg(all(feature = "cli", unix))]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod draws;
mod engine;
#[cfg(feature = "format")]
mod format;
#[cfg(any(feature = "puzzles", feature = "format"))]
mod pasted;
#[cfg(all(feature = "cli", unix))]
mod problem;
#[cfg(feature = "puzzles")]
mod puzzles;
mod report;
#[cfg(all(feature = "cli", unix))]
mod runner;
#[cfg(feature = "format")]
mod statement;
#[cfg(feature = "format")]
mod text;

#[cfg(feature = "puzzles")]
pub use api::{Check, Suite, assert_correct, assert_saved_cases, read_cases};
pub use api::{
    Comparison, Counterexample, Holds, Model, Pair, Steps, assert_property, assume, compare, label,
    model, model_from, property,
};
pub use draws::{Draws, Integer, Length};
pub use engine::{Minimality, Verdict};
#[cfg(feature = "puzzles")]
pub use puzzles::{
    clocks, coins,
    kit::grid::{Grid, MAX_SIDE},
    kit::interop::{AnyCase, Legal},
    kit::notation::{ParseError, Record},
    kit::{Answer, CaseError, TooCostly},
    lock,
};

/// What this project's own binary, tests and benchmarks need beyond the public API.
/// It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::main as run_command_line;
    pub use crate::engine::{
        Budget, Ending, Event, Finding, Judge, Limits, Plan, Stopped, Tally, run,
    };
    #[cfg(feature = "format")]
    pub use crate::format::{Format, FormatError, Mismatch};
    #[cfg(feature = "puzzles")]
    pub use crate::puzzles::{
        PUZZLES, all_faults,
        kit::interop::from_bytes,
        kit::notation::{Reader, to_json, to_pretty_json},
        kit::{
            Breadth, Choices, Contender, Domain, Effort, Failure, Family, Fault, Function,
            GridSpace, Outcome, Puzzle, PuzzleJudge, Rank, Reply, Searcher, Seeded, Shard, Size,
            Solver, Solvers, Support, Sweep, agreement, diagnose, find_fault, generate,
            generate_at, rank, search_at_random, search_small_to_large,
        },
    };
    #[cfg(feature = "format")]
    pub use crate::statement::{Statement, Terms, draft, translation};
}
